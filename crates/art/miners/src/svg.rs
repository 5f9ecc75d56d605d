//! Writes SVG: paths of closed rectangles, each path in one colour.
//!
//! A path's data is relative, so what repeats in a picture is written once and then copied.

use crate::canvas::Colour;
use crate::text::{Document, Text};

/// A position in the picture, in pixels from the top left.
pub type Point = (u8, u8);

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: u8,
    pub y: u8,
    pub width: u8,
    pub height: u8,
}

/// Pictures declare a width of about this much, so that rasterisers make them large.
const NOMINAL_WIDTH: u64 = 1024;

/// `m-64 63v170h170v-170`
const LONGEST_RECT: usize = 20;
/// `M170 170`
const LONGEST_MOVE: usize = 8;

/// A picture being written.
pub struct Svg(Text);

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
        Self(text)
    }

    /// Appends markup as it stands.
    pub fn markup(&mut self, markup: &str) -> &mut Self {
        self.0.push(markup);
        self
    }

    /// Appends a colour as `#rrggbb`.
    pub fn colour(&mut self, colour: Colour) {
        self.0.push_bytes(&hex(colour).to_le_bytes()[..7]);
    }

    /// Ends an `<animate` tag, whose `values` are still open, as a loop of this length.
    pub fn end_animation(&mut self, seconds: u64) {
        self.0.push(r#"" dur=""#).number(seconds).push(r#"s" repeatCount="indefinite"/>"#);
    }

    /// Takes back the end of the last path's tag, so that attributes and children can follow.
    pub fn reopen(&mut self) -> &mut Self {
        self.0.truncate(self.0.len() - "/>".len());
        self
    }

    /// Draws a plain rectangle.
    #[inline(never)]
    pub fn rect(&mut self, place: Point, width: u8, height: u8, colour: Colour) {
        self.path(colour, &[place], 1, || Rect { x: 0, y: 0, width, height });
    }

    /// Draws `count` rectangles, which `next` gives in turn, at each of `places`.
    #[inline(always)]
    pub fn path(
        &mut self,
        colour: Colour,
        places: &[Point],
        count: usize,
        mut next: impl FnMut() -> Rect,
    ) {
        let Some((&first, others)) = places.split_first() else { return };
        self.open_path(colour, first);
        let out = self.0.spare(count * LONGEST_RECT + WINDOW);
        let (mut len, mut pen) = (0, (0, 0));
        for _ in 0..count {
            let Rect { x, y, width, height } = next();
            // Down, right and up: filling closes the fourth side.
            let mut out = Window::new(out, len);
            out.put(b"m", x.wrapping_sub(pen.0));
            out.put(b" ", y.wrapping_sub(pen.1));
            out.put(b"v", height);
            out.put(b"h", width);
            out.put(b"v-", height);
            len += out.len;
            pen = (x + width, y);
        }
        self.repeat_and_close(len, others);
    }

    #[inline(never)]
    fn open_path(&mut self, colour: Colour, place: Point) {
        let out = self.0.spare(24 + WINDOW);
        out[..12].copy_from_slice(br#"<path fill=""#);
        out[12..20].copy_from_slice(&hex(colour).to_le_bytes());
        out[20..24].copy_from_slice(br#" d=""#);
        let len = 24 + move_to(out, 24, place);
        self.0.advance(len);
    }

    /// Keeps the `data` bytes just written, and copies them for each of `places`.
    #[inline(never)]
    fn repeat_and_close(&mut self, data: usize, places: &[Point]) {
        let out = self.0.spare(data + places.len() * (LONGEST_MOVE + data) + WINDOW);
        let (original, copies) = out.split_at_mut(data);
        let mut len = 0;
        for &place in places {
            len += move_to(copies, len, place);
            copies[len..len + data].copy_from_slice(original);
            len += data;
        }
        copies[len..len + 3].copy_from_slice(br#""/>"#);
        self.0.advance(data + len + 3);
    }

    /// Closes the picture.
    pub fn finish(mut self) -> Document {
        self.0.push("</svg>");
        self.0.finish()
    }
}

/// The eight characters `#rrggbb"`.
fn hex(colour: Colour) -> u64 {
    let mut word = u64::from_le_bytes(*b"#\0\0\0\0\0\0\"");
    unrolled!(i in [1, 2, 3, 4, 5, 6] {
        let digit = b"0123456789abcdef"[(colour.0 >> (24 - 4 * i)) as usize % 16];
        word |= u64::from(digit) << (8 * i);
    });
    word
}

/// Writes an absolute move at `at`, and returns its length.
#[inline(always)]
fn move_to(out: &mut [u8], at: usize, (x, y): Point) -> usize {
    let mut out = Window::new(out, at);
    out.put(b"M", x);
    out.put(b" ", y);
    out.len
}

const WINDOW: usize = 32;

/// A stretch of output that was bounds-checked once, and is then written a word at a time.
struct Window<'a> {
    bytes: &'a mut [u8; WINDOW],
    len: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn new(out: &'a mut [u8], at: usize) -> Self {
        // The mask shows the compiler that the sum can't overflow, which spares a second check.
        let at = at & (usize::MAX >> 1);
        Self { bytes: &mut out[at..at + WINDOW].as_chunks_mut().0[0], len: 0 }
    }

    /// Appends a command and a number from -64 to 191, given modulo 256.
    #[inline(always)]
    fn put<const N: usize>(&mut self, command: &[u8; N], number: u8) {
        let number = NUMBERS[usize::from(number)];
        let mut word = (u64::from(number) << (8 * N)).to_le_bytes();
        word[..N].copy_from_slice(command);
        self.bytes[self.len..self.len + 8].copy_from_slice(&word);
        self.len += N + (number >> 24) as usize % 4;
    }
}

/// Each number's characters in the low bytes, and their count in the top one.
static NUMBERS: [u32; 256] = {
    let mut numbers = [0; 256];
    let mut value: i32 = -64;
    while value < 192 {
        let (mut rest, mut characters, mut count) = (value.unsigned_abs(), 0, 0);
        while rest > 0 || count == 0 {
            characters = characters << 8 | (b'0' as u32 + rest % 10);
            (rest, count) = (rest / 10, count + 1);
        }
        if value < 0 {
            (characters, count) = (characters << 8 | b'-' as u32, count + 1);
        }
        numbers[value as u8 as usize] = count << 24 | characters;
        value += 1;
    }
    numbers
};
