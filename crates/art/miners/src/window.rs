//! A stretch at the end of a text that is bounds-checked once, and then written a word at a time.

use crate::text::Text;

/// The most that may be written through one window: more than any tile, or any traced colour, takes.
const MOST: usize = 4_096;

/// The spare bytes that a text needs for a window. A last write may run past [`MOST`].
pub const WINDOW: usize = MOST + 16;

pub struct Window<'a> {
    bytes: &'a mut [u8; WINDOW],
    /// How much is kept. Whatever has been written past it is written over.
    pub len: usize,
}

impl Text {
    /// Appends what `write` puts in a window.
    #[inline(always)]
    pub(crate) fn through_window(&mut self, write: impl FnOnce(&mut Window)) {
        let mut window = Window { bytes: self.spare(WINDOW).try_into().unwrap(), len: 0 };
        write(&mut window);
        let len = window.len;
        assert!(len <= MOST);
        self.advance(len);
    }
}

impl Window<'_> {
    /// The next few bytes. The remainder spares a bounds check.
    #[inline(always)]
    pub fn next<const N: usize>(&mut self) -> &mut [u8; N] {
        &mut self.bytes[self.len % MOST..].as_chunks_mut().0[0]
    }

    /// Appends up to eight characters.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        let mut word = [0; 8];
        word[..N].copy_from_slice(text);
        *self.next() = word;
        self.len += N;
        self
    }

    /// Appends a number in decimal.
    #[inline(always)]
    pub fn number(&mut self, value: u8) -> &mut Self {
        let (digits, count) = decimal(value);
        *self.next() = digits.to_le_bytes();
        self.len += count;
        self
    }
}

/// A number's characters, with the first lowest, and how many there are. It takes no branch.
#[inline(always)]
pub fn decimal(value: u8) -> (u32, usize) {
    let value = u32::from(value);
    // Divisions by 100 and by 10, which are exact for a byte.
    let (hundreds, tens) = ((value * 41) >> 12, (value * 205) >> 11);
    let digits = hundreds | (tens - 10 * hundreds) << 8 | (value - 10 * tens) << 16;
    let zeros = (digits | 1 << 16).trailing_zeros() / 8;
    ((digits | 0x30_3030) >> (8 * zeros), 3 - zeros as usize)
}
