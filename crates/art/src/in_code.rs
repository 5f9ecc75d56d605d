//! Constant bytes that a program carries as instructions.
//!
//! Every call to a program pays 0.88 gas for each byte of its data, and 0.13 for each byte of its
//! code. As the arguments of calls, eight bytes take about eleven.

use alloc::string::String;
use alloc::vec::Vec;

/// The bytes that one call appends.
pub const STEP: usize = 32;

/// The most that [`in_code!`] has steps for.
pub const MOST_BYTES: usize = 16 * 16 * STEP;

/// A constant `&[u8]` as a new `Vec<u8>`.
macro_rules! in_code {
    ($bytes:expr) => {
        in_code!($bytes, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])
    };
    ($bytes:expr, $digits:tt) => {{
        const BYTES: &[u8] = $bytes;
        const { assert!(BYTES.len() <= $crate::in_code::MOST_BYTES) };
        let mut out = alloc::vec::Vec::new();
        in_code!(@rows out, $digits, $digits);
        out.truncate(const { BYTES.len() });
        out
    }};
    (@rows $out:ident, [$($row:literal)*], $digits:tt) => {
        $(in_code!(@row $out, $row, $digits);)*
    };
    (@row $out:ident, $row:literal, [$($column:literal)*]) => {$({
        use $crate::in_code::{STEP, append, word};
        const AT: usize = $crate::in_code::start($row, $column);
        if const { AT < BYTES.len() } {
            const WORDS: [u64; STEP / 8] =
                [word(BYTES, AT, 0), word(BYTES, AT, 1), word(BYTES, AT, 2), word(BYTES, AT, 3)];
            append(&mut $out, WORDS[0], WORDS[1], WORDS[2], WORDS[3]);
        }
    })*};
}
pub(crate) use in_code;

pub const fn start(row: usize, column: usize) -> usize {
    (16 * row + column) * STEP
}

/// A word of the step that starts at `at`, with zeros past the end.
pub const fn word(bytes: &[u8], at: usize, index: usize) -> u64 {
    let (mut word, mut place, at) = ([0; 8], 0, at + 8 * index);
    while place < 8 && at + place < bytes.len() {
        word[place] = bytes[at + place];
        place += 1;
    }
    u64::from_le_bytes(word)
}

#[inline(never)]
pub fn append(out: &mut Vec<u8>, a: u64, b: u64, c: u64, d: u64) {
    out.extend_from_slice([a, b, c, d].map(u64::to_le_bytes).as_flattened());
}

/// One line of ASCII text. Checking for UTF-8 would take more code than all this saves.
#[inline(never)]
pub fn line(text: &[u8], number: usize) -> String {
    let (mut line, mut at) = (String::new(), 0);
    for &byte in text {
        if byte == b'\n' {
            at += 1;
        } else if at == number {
            line.push(char::from(byte & 0x7f));
        }
    }
    line
}
