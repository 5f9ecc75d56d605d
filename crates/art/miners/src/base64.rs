//! Base64, with no branch in its loops.
//!
//! A token's picture is encoded twice, which is the largest cost of `tokenURI`. [`Twice`] does both
//! in one pass, which takes fewer loads, stores and steps than two.

use alloc::boxed::Box;

use crate::memory::{boxed, word_at};
use crate::text::Text;

static ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bytes that [`Twice`] encodes for each turn of its loop, and the characters that they become.
const BLOCK: usize = 8 * 9;
const ENCODED_BLOCK: usize = 8 * 16;

/// How many characters `count` bytes become.
pub const fn encoded_len(count: usize) -> usize {
    count.div_ceil(3) * 4
}

/// Appends the base64 of any bytes.
#[inline(never)]
pub fn encode(out: &mut Text, bytes: &[u8]) {
    let quad = |&[a, b, c]: &[u8; 3]| {
        [character(a >> 2), character(a << 4 | b >> 4), character(b << 2 | c >> 6), character(c)]
    };
    let (triples, rest) = bytes.as_chunks();
    for (triple, out) in triples.iter().zip(out.spare(4 * triples.len()).as_chunks_mut().0) {
        *out = quad(triple);
    }
    out.advance(4 * triples.len());
    if !rest.is_empty() {
        let last = quad(&[rest[0], *rest.get(1).unwrap_or(&0), 0]);
        out.push_bytes(&last[..=rest.len()]).push_bytes(&b"=="[rest.len() - 1..]);
    }
}

/// The character for a byte's six low bits.
#[inline(always)]
fn character(bits: u8) -> u8 {
    ALPHABET[usize::from(bits % 64)]
}

/// Tables for the base64 of base64.
///
/// Three sextets become three inner characters, and those become four outer ones. The four are the
/// sum of a term for the first two sextets and a term for the last. That works because the last
/// adds only 0 or 1 to the third outer sextet, which is a multiple of 4, and the alphabet has no
/// gap after any such.
pub struct Twice {
    pairs: Box<[[u8; 4]; 64 * 64]>,
    lasts: [[u8; 4]; 64],
}

impl Twice {
    /// Building the tables takes a twentieth of the gas that they would cost as data.
    pub fn new() -> Self {
        let mut this = Self { pairs: boxed([0; 4]), lasts: [[0; 4]; 64] };
        // Past the first outer character, only the two lowest bits of the first inner one matter.
        let mut rests = [[[0; 4]; 64]; 4];
        for (sextet, &inner) in ALPHABET.iter().enumerate() {
            this.lasts[sextet] = [0, 0, inner >> 6, character(inner)];
            unrolled!(low in [0, 1, 2, 3] {
                let second = character((low as u8) << 4 | inner >> 4);
                rests[low][sextet] = [0, second, character(inner << 2), 0];
            });
        }
        for (row, &inner) in this.pairs.as_chunks_mut::<64>().0.iter_mut().zip(ALPHABET) {
            let first = u64::from(character(inner >> 2)) * 0x1_0000_0001;
            let rest = rests[usize::from(inner % 4)].as_flattened();
            let row = row.as_flattened_mut().as_chunks_mut().0;
            unrolled!(quarter in [0, 8, 16, 24] {
                unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                    row[quarter + i] = (first | word_at(rest, 8 * (quarter + i))).to_le_bytes();
                });
            });
        }
        this
    }

    /// Appends the base64 of the base64 of all but the last few bytes, and returns those.
    #[inline(never)]
    pub fn encode<'a>(&self, out: &mut Text, bytes: &'a [u8]) -> &'a [u8] {
        let (pairs, lasts) = (&*self.pairs, &self.lasts);
        let (blocks, rest) = bytes.as_chunks::<BLOCK>();
        let spare = out.spare(blocks.len() * ENCODED_BLOCK).as_chunks_mut::<ENCODED_BLOCK>().0;
        for (block, out) in blocks.iter().zip(spare) {
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let (nine, mut words) = (&block.as_chunks().0[i], [0; 2]);
                unrolled!(quad in [0, 1, 2, 3] {
                    let pair = u32::from_le_bytes(pairs[bits(nine, 18 * quad, 12)]);
                    let last = u32::from_le_bytes(lasts[bits(nine, 18 * quad + 12, 6)]);
                    words[quad / 2] |= (u64::from(pair) + u64::from(last)) << (32 * (quad % 2));
                });
                out.as_chunks_mut().0[2 * i] = words[0].to_le_bytes();
                out.as_chunks_mut().0[2 * i + 1] = words[1].to_le_bytes();
            });
        }
        out.advance(blocks.len() * ENCODED_BLOCK);
        rest
    }
}

/// `count` bits from bit `start` on, highest first. Three loads of four bytes serve all the fields.
#[inline(always)]
fn bits(nine: &[u8; 9], start: usize, count: usize) -> usize {
    let byte = (start / 24 * 3).min(5);
    let word = u32::from_be_bytes(nine[byte..].as_chunks().0[0]);
    (word >> (32 + 8 * byte - start - count)) as usize % (1 << count)
}
