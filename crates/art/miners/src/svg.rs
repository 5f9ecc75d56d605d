//! Writes SVG: paths along the edges of whole pixels, each path in one colour.

use alloc::vec::Vec;

use crate::packed::Sheet;
use crate::palette::Colour;
use crate::text::{Document, Text};

/// A position in the picture, in pixels from the top left.
pub type Point = (u8, u8);

/// Pictures declare a width of about this much, so that rasterisers make them large.
const NOMINAL_WIDTH: u64 = 1024;

/// A picture being written.
pub struct Svg {
    pub(crate) text: Text,
    /// The sheet that the last tile came from, and its bytes.
    pub(crate) loaded: Option<(&'static Sheet, Vec<u8>)>,
}

impl Svg {
    /// Starts a square picture `side` pixels wide, that is expected to take `capacity` bytes.
    pub fn new(side: u8, capacity: usize) -> Self {
        Self::oblong(side, side, capacity)
    }

    /// As [`Self::new`], for a picture that need not be square.
    #[inline(always)]
    pub fn oblong(width: u8, height: u8, capacity: usize) -> Self {
        let (width, height) = (u64::from(width), u64::from(height));
        // A whole number of screen pixels to each of ours, so that all come out equally large.
        let zoom = NOMINAL_WIDTH / width;
        let mut text = Text::document(capacity);
        text.push(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#).number(zoom * width);
        text.push(r#"" height=""#).number(zoom * height);
        text.push(r#"" viewBox="0 0 "#).number(width).push(" ").number(height);
        text.push(r#"" shape-rendering="crispEdges">"#);
        Self { text, loaded: None }
    }

    /// Appends markup as it stands.
    pub fn markup(&mut self, markup: &str) -> &mut Self {
        self.text.push(markup);
        self
    }

    /// Appends a colour as `#rrggbb`.
    pub fn colour(&mut self, colour: Colour) {
        self.text.push_bytes(&hex(colour).to_le_bytes()[..7]);
    }

    /// Ends an `<animate` tag, whose `values` are still open, as a loop of this length.
    pub fn end_animation(&mut self, seconds: u64) {
        self.text.push(r#"" dur=""#).number(seconds).push(r#"s" repeatCount="indefinite"/>"#);
    }

    /// Draws a plain rectangle.
    #[inline(never)]
    pub fn rect(&mut self, (x, y): Point, width: u8, height: u8, colour: Colour) {
        self.open_path(colour);
        self.tag(|tag| {
            // Filling draws the fourth side.
            tag.put(b"M").number(x).put(b" ").number(y);
            tag.put(b"h").number(width).put(b"v").number(height).put(b"H").number(x).put(br#""/>"#);
        });
    }

    /// Begins a path, up to its data.
    #[inline(always)]
    pub(crate) fn open_path(&mut self, colour: Colour) {
        self.tag(|tag| {
            tag.put(b"<path fi").put(br#"ll=""#).put(&hex(colour).to_le_bytes()).put(br#" d=""#);
        });
    }

    /// Moves all that `draw` draws right by `x` and down by `y`.
    #[inline(always)]
    pub(crate) fn moved(&mut self, (x, y): Point, draw: impl FnOnce(&mut Self)) {
        let is_moved = x | y != 0;
        if is_moved {
            self.text.push(r#"<g transform="translate("#).number(x.into());
            self.text.push(" ").number(y.into()).push(r#")">"#);
        }
        draw(self);
        if is_moved {
            self.markup("</g>");
        }
    }

    /// Draws a group again, moved right by `x`.
    #[inline(never)]
    pub(crate) fn reuse(&mut self, id: u8, x: u8) {
        self.tag(|tag| {
            tag.put(b"<use hre").put(br##"f="#"##).put(&[id]);
            if x > 0 {
                tag.put(br#"" x=""#).number(x);
            }
            tag.put(br#""/>"#);
        });
    }

    #[inline(always)]
    fn tag(&mut self, write: impl FnOnce(&mut Tag)) {
        let mut tag = Tag { bytes: &mut self.text.spare(TAG).as_chunks_mut().0[0], len: 0 };
        write(&mut tag);
        let len = tag.len;
        self.text.advance(len);
    }

    /// Closes the picture.
    pub fn finish(mut self) -> Document {
        self.text.push("</svg>");
        self.text.finish()
    }
}

/// The eight characters `#rrggbb"`.
#[inline(always)]
fn hex(colour: Colour) -> u64 {
    const EACH: u64 = 0x0101_0101_0101;
    let rgb = u64::from(colour.0);
    let bytes = rgb >> 16 & 0xff | rgb << 8 & 0xff << 16 | rgb << 32 & 0xff << 32;
    let digits = (bytes >> 4 | bytes << 8) & (0x0f * EACH);
    let letters = (digits + 6 * EACH) >> 4 & EACH;
    let characters = digits + u64::from(b'0') * EACH + u64::from(b'a' - b'0' - 10) * letters;
    characters << 8 | u64::from_le_bytes(*b"#\0\0\0\0\0\0\"")
}

const TAG: usize = 48;

/// A stretch of output that was bounds-checked once, and is then written a word at a time.
struct Tag<'a> {
    bytes: &'a mut [u8; TAG],
    len: usize,
}

impl Tag<'_> {
    /// Appends up to eight characters.
    #[inline(always)]
    fn put<const N: usize>(&mut self, text: &[u8; N]) -> &mut Self {
        let mut word = [0; 8];
        word[..N].copy_from_slice(text);
        self.word(u64::from_le_bytes(word), N)
    }

    /// Appends a number in decimal, with no branch.
    #[inline(always)]
    fn number(&mut self, value: u8) -> &mut Self {
        let value = u32::from(value);
        // Divisions by 100 and by 10, which are exact for a byte.
        let (hundreds, tens) = ((value * 41) >> 12, (value * 205) >> 11);
        let digits = hundreds | (tens - 10 * hundreds) << 8 | (value - 10 * tens) << 16;
        let zeros = (digits | 1 << 16).trailing_zeros() / 8;
        self.word(((digits | 0x30_3030) >> (8 * zeros)).into(), 3 - zeros as usize)
    }

    #[inline(always)]
    fn word(&mut self, word: u64, len: usize) -> &mut Self {
        self.bytes[self.len..self.len + 8].copy_from_slice(&word.to_le_bytes());
        self.len += len;
        self
    }
}
