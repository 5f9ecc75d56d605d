//! Reads a sheet's bits, lowest first.

/// A prefix code. For each value of the next eight bits: the symbol times 8, plus its length less 1.
pub type Code = [u8; 256];

pub struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
    word: u64,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0, word: 0 }
    }

    /// Makes at least 57 bits ready, so that the reads that follow need no checks.
    #[inline(always)]
    pub fn load(&mut self) {
        let start = self.position / 8;
        let bytes = self.bytes[start..start + 8].as_chunks().0[0];
        self.word = u64::from_le_bytes(bytes) >> (self.position % 8);
    }

    /// The next `count` bits, up to 8.
    #[inline(always)]
    pub fn take(&mut self, count: u8) -> u8 {
        let value = self.word & ((1 << count) - 1);
        self.word >>= count;
        self.position += usize::from(count);
        value as u8
    }

    /// The next symbol, below 32.
    #[inline(always)]
    pub fn symbol(&mut self, code: &Code) -> u8 {
        let entry = code[usize::from(self.word as u8)];
        self.take(entry % 8 + 1);
        entry / 8
    }
}
