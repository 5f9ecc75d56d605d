//! Base64, a word at a time and with no branch.
//!
//! A token's picture is encoded twice, which is the largest cost of `tokenURI`. [`Twice`] does both
//! in one pass, for little over half the gas of two.

use alloc::boxed::Box;

use crate::memory::{EACH, boxed};
use crate::text::Text;

/// How many characters `count` bytes become.
pub const fn encoded_len(count: usize) -> usize {
    count.div_ceil(3) * 4
}

/// Appends the base64 of any bytes.
#[inline(never)]
pub fn encode(out: &mut Text, bytes: &[u8]) {
    let (sixes, rest) = bytes.as_chunks();
    let mut last = [0; 6];
    last[..rest.len()].copy_from_slice(rest);
    let spare = out.spare(8 * sixes.len() + 8);
    encode_sixes(sixes, spare);
    encode_sixes(&[last], &mut spare[8 * sixes.len()..]);
    spare[(bytes.len() * 4).div_ceil(3)..encoded_len(bytes.len())].fill(b'=');
    out.advance(encoded_len(bytes.len()));
}

#[inline(never)]
fn encode_sixes(sixes: &[[u8; 6]], out: &mut [u8]) {
    for (&[a, b, c, d, e, f], out) in sixes.iter().zip(out.as_chunks_mut().0) {
        *out = characters(sextets(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))).to_le_bytes();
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
const fn characters(sextets: u64) -> u64 {
    /// 1 in each byte that is at least `bound`.
    #[inline(always)]
    const fn from(sextets: u64, bound: u64) -> u64 {
        (sextets + (64 - bound) * EACH) >> 6 & EACH
    }
    let alphanumeric = sextets + 65 * EACH + 6 * from(sextets, 26) - 75 * from(sextets, 52);
    alphanumeric - 15 * from(sextets, 62) + 3 * from(sextets, 63)
}

static ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bytes that [`Twice`] encodes for each turn of its loop, and the characters that they become.
const BLOCK: usize = 8 * 9;
const ENCODED_BLOCK: usize = 8 * 16;

/// Four characters, or a term of them.
type Quad = [u8; 4];

/// Tables for the base64 of base64.
///
/// Three sextets become three inner characters, and those become four outer ones. The four are the
/// sum of a term for the first two sextets and a term for the last. That works because the last
/// adds only 0 or 1 to the third outer sextet, which is a multiple of 4, and the alphabet has no
/// gap after any such.
pub struct Twice {
    pairs: Box<[Quad; 64 * 64]>,
    lasts: [Quad; 64],
}

impl Twice {
    /// Building the tables takes a twentieth of the gas that they would cost as data.
    pub fn new() -> Self {
        let outer = |bits: u8| ALPHABET[usize::from(bits % 64)];
        let mut this = Self { pairs: boxed([0; 4]), lasts: [[0; 4]; 64] };
        // Past the first outer character, only the two lowest bits of the first inner one matter.
        let mut rests = [[[0; 4]; 64]; 4];
        for (sextet, &inner) in ALPHABET.iter().enumerate() {
            this.lasts[sextet] = [0, 0, inner >> 6, outer(inner)];
            unrolled!(low in [0, 1, 2, 3] {
                rests[low][sextet] = [0, outer((low as u8) << 4 | inner >> 4), outer(inner << 2), 0];
            });
        }
        for (row, &inner) in this.pairs.as_chunks_mut::<64>().0.iter_mut().zip(ALPHABET) {
            let first = u64::from(outer(inner >> 2)) * 0x1_0000_0001;
            let rest = rests[usize::from(inner % 4)].as_flattened().as_chunks().0;
            let row = row.as_flattened_mut().as_chunks_mut().0;
            unrolled!(quarter in [0, 8, 16, 24] {
                unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                    row[quarter + i] = (first | u64::from_le_bytes(rest[quarter + i])).to_le_bytes();
                });
            });
        }
        this
    }

    /// Appends the base64 of the base64 of all but the last few bytes, and returns those.
    #[inline(never)]
    pub fn encode<'a>(&self, out: &mut Text, bytes: &'a [u8]) -> &'a [u8] {
        let (blocks, rest) = bytes.as_chunks();
        self.encode_blocks(blocks, out.spare(blocks.len() * ENCODED_BLOCK).as_chunks_mut().0);
        out.advance(blocks.len() * ENCODED_BLOCK);
        rest
    }

    #[inline(never)]
    fn encode_blocks(&self, blocks: &[[u8; BLOCK]], out: &mut [[u8; ENCODED_BLOCK]]) {
        let (pairs, lasts) = (&*self.pairs, &self.lasts);
        for (block, out) in blocks.iter().zip(out) {
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let nine = &block.as_chunks().0[i];
                let mut words = [0; 2];
                unrolled!(quad in [0, 1, 2, 3] {
                    let pair = u32::from_le_bytes(pairs[bits(nine, 18 * quad, 12)]);
                    let last = u32::from_le_bytes(lasts[bits(nine, 18 * quad + 12, 6)]);
                    words[quad / 2] |= (u64::from(pair) + u64::from(last)) << (32 * (quad % 2));
                });
                out.as_chunks_mut().0[2 * i] = words[0].to_le_bytes();
                out.as_chunks_mut().0[2 * i + 1] = words[1].to_le_bytes();
            });
        }
    }
}

/// `count` bits from bit `start` on, highest first. Three loads of four bytes serve all the fields.
#[inline(always)]
fn bits(nine: &[u8; 9], start: usize, count: usize) -> usize {
    let byte = (start / 24 * 3).min(5);
    let word = u32::from_be_bytes(nine[byte..].as_chunks().0[0]);
    (word >> (32 + 8 * byte - start - count)) as usize % (1 << count)
}
