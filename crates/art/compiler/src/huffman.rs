//! Prefix codes for 32 symbols, short enough that one table look-up decodes a symbol.

const SYMBOLS: usize = 32;
const LONGEST: u32 = 8;

pub struct Code {
    /// Each symbol's bits, lowest first, and how many there are.
    words: [(u32, u32); SYMBOLS],
}

impl Code {
    /// A code that suits these symbols. Every code starts at the longest, and the one that saves
    /// the most bits for the room that it takes is shortened until no room is left.
    pub fn fit(symbols: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0u64; SYMBOLS];
        symbols.for_each(|symbol| counts[usize::from(symbol)] += 1);
        let mut used: Vec<usize> = (0..SYMBOLS).filter(|&symbol| counts[symbol] > 0).collect();
        let mut lengths = [LONGEST; SYMBOLS];
        let mut room = (1 << LONGEST) - used.len();
        while let Some(&best) = used
            .iter()
            .filter(|&&symbol| lengths[symbol] > 1 && 1 << (LONGEST - lengths[symbol]) <= room)
            .max_by_key(|&&symbol| counts[symbol] << lengths[symbol])
        {
            room -= 1 << (LONGEST - lengths[best]);
            lengths[best] -= 1;
        }

        used.sort_by_key(|&symbol| lengths[symbol]);
        let mut words = [(0, 0); SYMBOLS];
        let mut next = 0u8;
        for symbol in used {
            words[symbol] = (next.reverse_bits().into(), lengths[symbol]);
            next = next.wrapping_add(1 << (LONGEST - lengths[symbol]));
        }
        Self { words }
    }

    /// How many bits a symbol takes, or would take if it had a code.
    pub fn length(&self, symbol: u8) -> u32 {
        match self.words[usize::from(symbol)].1 {
            0 => LONGEST,
            length => length,
        }
    }

    /// For each value of the next eight bits: the symbol times 8, plus its length less one.
    pub fn table(&self) -> [u8; 1 << LONGEST] {
        let mut table = [0; 1 << LONGEST];
        for (symbol, &(bits, length)) in (0..).zip(&self.words).filter(|(_, word)| word.1 > 0) {
            for entry in table[bits as usize..].iter_mut().step_by(1 << length) {
                *entry = symbol << 3 | (length - 1) as u8;
            }
        }
        table
    }
}

/// Appends bits to a sheet, lowest first, from a new byte.
pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    written: usize,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { written: 8 * bytes.len(), bytes }
    }

    pub fn bits(&mut self, value: u32, count: u32) {
        for bit in 0..count {
            self.bytes.resize(self.written / 8 + 1, 0);
            self.bytes[self.written / 8] |= ((value >> bit & 1) as u8) << (self.written % 8);
            self.written += 1;
        }
    }

    pub fn symbol(&mut self, code: &Code, symbol: u8) {
        let (bits, length) = code.words[usize::from(symbol)];
        self.bits(bits, length);
    }
}
