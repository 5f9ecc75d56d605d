//! Writes SVG: paths along the edges of whole pixels, each path in one colour.

use alloc::vec::Vec;

use crate::colour::Colour;
use crate::packed::Sheet;
use crate::text::{Document, Text};
use crate::window::{WINDOW, Window};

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
        let mut text = Text::document(capacity + WINDOW);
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
        self.text.through_window(|out| {
            // Filling draws the fourth side.
            out.open_path(colour).put(b"M").number(x).put(b" ").number(y);
            out.put(b"h").number(width).put(b"v").number(height).put(b"H").number(x).close_tag();
        });
    }

    /// Moves all that `draw` draws right by `x` and down by `y`.
    #[inline(always)]
    pub(crate) fn moved(&mut self, (x, y): Point, draw: impl FnOnce(&mut Self)) {
        let is_moved = x | y != 0;
        if is_moved {
            self.open_moved(x, y);
        }
        draw(self);
        if is_moved {
            self.markup("</g>");
        }
    }

    #[inline(never)]
    fn open_moved(&mut self, x: u8, y: u8) {
        self.text.through_window(|out| {
            out.put(b"<g trans").put(br#"form="tr"#).put(b"anslate(");
            out.number(x).put(b" ").number(y).put(br#")">"#);
        });
    }

    /// Draws a group again, moved right by `x`.
    #[inline(never)]
    pub(crate) fn reuse(&mut self, id: u8, x: u8) {
        self.text.through_window(|out| {
            out.put(b"<use hre").put(br##"f="#"##).put(&[id]);
            if x > 0 {
                out.put(br#"" x=""#).number(x);
            }
            out.close_tag();
        });
    }

    /// Closes the picture.
    pub fn finish(mut self) -> Document {
        self.text.push("</svg>");
        self.text.finish()
    }
}

impl Window<'_> {
    /// Begins a path, up to its data.
    #[inline(always)]
    pub fn open_path(&mut self, colour: Colour) -> &mut Self {
        self.put(b"<path fi").put(br#"ll=""#).put(&hex(colour).to_le_bytes()).put(br#" d=""#)
    }

    /// Ends an attribute, and the element that it is the last of.
    #[inline(always)]
    pub fn close_tag(&mut self) {
        self.put(br#""/>"#);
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
