//! A sheet's bytes, kept in a program's code.
//!
//! Each call of a Stylus program pays 0.88 gas for a byte of its data, and 0.75 even if it is
//! cached. As a constant in code that stores it, the same byte costs 0.2, or 0.02.

use alloc::vec;
use alloc::vec::Vec;

/// The bytes that one [`Sheet::fill`] writes.
type Line = [u8; 128];

/// The sprites of one folder of `sprites/`. A program carries only the sheets that it draws from.
pub struct Sheet {
    lines: usize,
    write: fn(&mut [Line]),
}

impl Sheet {
    /// A sheet of this many lines, which `write` fills.
    pub const fn new(lines: usize, write: fn(&mut [Line])) -> Self {
        Self { lines, write }
    }

    /// Fills a line. A word takes fewer bytes of code as an argument than in any other way.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "an array would be compiled to data")]
    #[rustfmt::skip]
    pub fn fill(
        line: &mut Line,
        a: u64, b: u64, c: u64, d: u64, e: u64, f: u64, g: u64, h: u64,
        i: u64, j: u64, k: u64, l: u64, m: u64, n: u64, o: u64, p: u64,
    ) {
        let words = [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p];
        unrolled!(at in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            line.as_chunks_mut().0[at] = words[at].to_le_bytes();
        });
    }

    /// Its bytes.
    #[inline(always)]
    pub(crate) fn load(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.lines * size_of::<Line>()];
        (self.write)(bytes.as_chunks_mut().0);
        bytes
    }
}
