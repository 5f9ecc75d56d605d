//! Writes canvases as SVG: one path of closed rectangles for each colour.
//!
//! A picture is a stack of layers. A layer is traced once and can be stamped in many places, since
//! its path data is relative and is simply copied.

use crate::canvas::{Canvas, Colour, SIDE};
use crate::text::{Document, Text};
use crate::trace::{Group, Tracer};

/// A position in the picture, in pixels from the top left.
pub type Point = (u8, u8);

/// Pictures declare a width of about this much, so that rasterisers make them large.
const NOMINAL_WIDTH: u64 = 1024;

pub struct Svg {
    text: Text,
    tracer: Tracer,
}

impl Svg {
    /// Starts a square picture `side` pixels wide, that is expected to take `capacity` bytes.
    pub fn new(side: u8, capacity: usize) -> Self {
        let side = u64::from(side);
        // A whole number of screen pixels to each of ours, so that all come out equally large.
        let width = NOMINAL_WIDTH / side * side;
        let mut text = Text::document(capacity);
        text.push(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#).number(width);
        text.push(r#"" height=""#).number(width);
        text.push(r#"" viewBox="0 0 "#).number(side).push(" ").number(side);
        text.push(r#"" shape-rendering="crispEdges">"#);
        Self { text, tracer: Tracer::new() }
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
    pub fn rect(&mut self, place: Point, width: u8, height: u8, colour: Colour) {
        open_path(&mut self.text, colour);
        move_to(&mut self.text, place);
        let mut out = Window::new(self.text.spare(WINDOW));
        out.sides(width, height);
        let len = out.len;
        self.text.advance(len);
        self.text.push(r#""/>"#);
    }

    /// Draws the canvas with its top left at each of `places`.
    pub fn stamp(&mut self, canvas: &Canvas, places: &[Point]) {
        let Some((&first, others)) = places.split_first() else { return };
        self.tracer.trace(canvas, u32::MAX);
        for group in self.tracer.groups() {
            open_path(&mut self.text, group.colour);
            move_to(&mut self.text, first);
            let start = self.text.len();
            path_data(&mut self.text, &self.tracer, group);
            let data = start..self.text.len();
            for &place in others {
                move_to(&mut self.text, place);
                self.text.repeat(data.clone());
            }
            self.text.push(r#""/>"#);
        }
    }

    /// All that is drawn on the canvas, as one shape.
    pub fn silhouette(&mut self, canvas: &Canvas) -> Shape {
        self.tracer.trace(canvas, Colour::rgb([0; 3]).0);
        let mut data = Text::with_capacity(0);
        if let Some(group) = self.tracer.groups().first() {
            path_data(&mut data, &self.tracer, group);
        }
        Shape(data)
    }

    /// Opens a path that fills `shape` at each of `places`. The caller ends the start tag.
    pub fn open_shape(&mut self, shape: &Shape, colour: Colour, places: &[Point]) {
        open_path(&mut self.text, colour);
        for &place in places {
            move_to(&mut self.text, place);
            self.text.push_bytes(shape.0.bytes());
        }
        self.text.push("\"");
    }

    pub fn finish(mut self) -> Document {
        self.text.push("</svg>");
        self.text.finish()
    }
}

/// A picture that is just one canvas.
pub fn whole(canvas: &Canvas) -> Document {
    let mut svg = Svg::new(SIDE as u8, 36_000);
    svg.stamp(canvas, &[(0, 0)]);
    svg.finish()
}

/// Path data, to be filled in several colours.
pub struct Shape(Text);

#[inline(never)]
fn path_data(text: &mut Text, tracer: &Tracer, group: &Group) {
    let out = text.spare(group.count * LONGEST_RECT + WINDOW);
    let (mut len, mut pen) = (0, (0, 0));
    for rect in tracer.rects(group) {
        let mut out = Window::new(&mut out[len..]);
        out.put(b"m", short_number(i32::from(rect.x) - pen.0));
        out.put(b" ", short_number(i32::from(rect.y) - pen.1));
        out.sides(rect.width, rect.height);
        len += out.len;
        pen = (i32::from(rect.x + rect.width), i32::from(rect.y));
    }
    text.advance(len);
}

fn open_path(text: &mut Text, colour: Colour) {
    let out = &mut text.spare(24)[..24];
    out[..12].copy_from_slice(br#"<path fill=""#);
    out[12..20].copy_from_slice(&hex(colour).to_le_bytes());
    out[20..].copy_from_slice(br#" d=""#);
    text.advance(24);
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

fn move_to(text: &mut Text, (x, y): Point) {
    let mut out = Window::new(text.spare(WINDOW));
    out.put(b"M", short_number(x.into()));
    out.put(b" ", short_number(y.into()));
    let len = out.len;
    text.advance(len);
}

/// `m-64 63v64h64v-64`
const LONGEST_RECT: usize = 17;
const WINDOW: usize = 40;

/// A stretch of output that was bounds-checked once, and is then written a word at a time.
struct Window<'a> {
    bytes: &'a mut [u8; WINDOW],
    len: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn new(out: &'a mut [u8]) -> Self {
        Self { bytes: out.first_chunk_mut().unwrap_or_else(|| unreachable!()), len: 0 }
    }

    /// Down, right and up: filling closes the fourth side.
    #[inline(always)]
    fn sides(&mut self, width: u8, height: u8) {
        let height = short_number(height.into());
        self.put(b"v", height);
        self.put(b"h", short_number(width.into()));
        self.put(b"v-", height);
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, command: &[u8; N], number: u32) {
        let mut word = (u64::from(number) << (8 * N)).to_le_bytes();
        word[..N].copy_from_slice(command);
        self.bytes[self.len % 32..][..8].copy_from_slice(&word);
        self.len += N + (number >> 24) as usize % 4;
    }
}

/// A number from -64 to 191: its characters in the low bytes, and their count in the top one.
#[inline(always)]
fn short_number(value: i32) -> u32 {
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
    NUMBERS[usize::from(value as u8)]
}
