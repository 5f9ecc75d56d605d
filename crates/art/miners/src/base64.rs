//! Base64, six bytes to a 64-bit word, with no table and no branch.
//!
//! A token's picture passes through it twice, which is the largest cost of `tokenURI`. An encoder
//! that looks up one character at a time takes about three times the gas.

use crate::text::Text;

/// Bytes that are encoded between two checks of the loop's bounds.
pub const BLOCK: usize = 96;
const ENCODED_BLOCK: usize = BLOCK / 3 * 4;

/// Appends the base64 of any bytes.
pub fn encode(out: &mut Text, bytes: &[u8]) {
    encode_all::<true>(out, bytes);
}

/// Appends the base64 of ASCII text that has none of `>`, `?`, `~` and DEL, such as base64 itself.
/// Only those could give a `+` or a `/`, so the steps for them are left out.
pub fn encode_plain(out: &mut Text, text: &[u8]) {
    encode_all::<false>(out, text);
}

/// How many characters `count` bytes become.
pub const fn encoded_len(count: usize) -> usize {
    count.div_ceil(3) * 4
}

#[inline(always)]
fn encode_all<const SYMBOLS: bool>(out: &mut Text, bytes: &[u8]) {
    let (blocks, rest) = bytes.as_chunks();
    let spare = out.spare((blocks.len() + 1) * ENCODED_BLOCK).as_chunks_mut().0;
    encode_blocks::<SYMBOLS>(blocks, spare);
    if !rest.is_empty() {
        let mut last = [0; BLOCK];
        last[..rest.len()].copy_from_slice(rest);
        let spare = &mut spare[blocks.len()..];
        encode_blocks::<SYMBOLS>(&[last], spare);
        spare[0][(rest.len() * 4).div_ceil(3)..].fill(b'=');
    }
    out.advance(encoded_len(bytes.len()));
}

#[inline(never)]
fn encode_blocks<const SYMBOLS: bool>(blocks: &[[u8; BLOCK]], out: &mut [[u8; ENCODED_BLOCK]]) {
    for (block, out) in blocks.iter().zip(out) {
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            // The last word is loaded two bytes early, so as to stay inside the block.
            let start = (6 * i).min(BLOCK - 8);
            let word = u64::from_le_bytes(block[start..].as_chunks().0[0]) >> (8 * (6 * i - start));
            out.as_chunks_mut().0[i] = characters::<SYMBOLS>(sextets(word)).to_le_bytes();
        });
    }
}

/// Spreads a word's six low bytes over its eight bytes, six bits to each.
#[inline(always)]
const fn sextets(word: u64) -> u64 {
    const BOTH: u64 = 0x1_0000_0001;
    let triples = word & 0xff_ffff | word << 8 & 0xff_ffff << 32;
    triples >> 2 & (0x3f * BOTH)
        | triples << 12 & (0x3000 * BOTH)
        | triples >> 4 & (0x0f00 * BOTH)
        | triples << 10 & (0x3c_0000 * BOTH)
        | triples >> 6 & (0x03_0000 * BOTH)
        | triples << 8 & (0x3f00_0000 * BOTH)
}

/// Turns eight sextets into their characters at once. No byte carries into the next.
#[inline(always)]
const fn characters<const SYMBOLS: bool>(sextets: u64) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    /// 1 in each byte that is at least `bound`.
    #[inline(always)]
    const fn from(sextets: u64, bound: u64) -> u64 {
        (sextets + (64 - bound) * EACH) >> 6 & EACH
    }
    let alphanumeric = sextets + 65 * EACH + 6 * from(sextets, 26) - 75 * from(sextets, 52);
    if SYMBOLS {
        alphanumeric - 15 * from(sextets, 62) + 3 * from(sextets, 63)
    } else {
        alphanumeric
    }
}

/// As `encode`, in a twentieth of the code, for a program whose other calls matter more.
#[inline(never)]
pub fn encode_small(out: &mut Text, bytes: &[u8]) {
    for chunk in bytes.chunks(6) {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        let mut text = characters::<true>(sextets(u64::from_le_bytes(word))).to_le_bytes();
        text[(chunk.len() * 4).div_ceil(3)..].fill(b'=');
        out.push_bytes(&text[..encoded_len(chunk.len())]);
    }
}
