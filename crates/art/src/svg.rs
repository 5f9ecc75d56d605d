//! Writes canvases as SVG: one path of closed rectangles for each colour.
//!
//! A picture is a stack of layers. A layer is traced once and can be stamped in many places, since
//! its path data is relative and is simply copied.

use alloc::vec::Vec;

use crate::canvas::{Canvas, Colour};
use crate::text::Text;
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
        let mut text = Text::with_capacity(capacity);
        text.push(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#).number(width);
        text.push(r#"" height=""#).number(width);
        text.push(r#"" viewBox="0 0 "#).number(side).push(" ").number(side);
        text.push(r#"" shape-rendering="crispEdges">"#);
        Self { text, tracer: Tracer::new() }
    }

    /// Appends markup as it stands.
    pub fn markup(&mut self, markup: &str) {
        self.text.push(markup);
    }

    /// Draws the canvas with its top left at each of `places`, and clears it.
    pub fn stamp(&mut self, canvas: &mut Canvas, places: &[Point]) {
        if let Some((&first, others)) = places.split_first() {
            self.tracer.trace(canvas);
            for group in self.tracer.groups() {
                path(&mut self.text, &self.tracer, group, first, others);
            }
        }
        canvas.clear();
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.text.push("</svg>");
        self.text.into_bytes()
    }
}

fn path(text: &mut Text, tracer: &Tracer, group: &Group, first: Point, others: &[Point]) {
    open_path(text, group.colour);
    move_to(text, first);
    let start = text.len();
    let out = text.spare(group.count * LONGEST_RECT + WINDOW);
    let (mut len, mut pen) = (0, (0, 0));
    for rect in tracer.rects(group) {
        // Down, right and up; filling closes the fourth side.
        let mut out = Window::new(&mut out[len..]);
        let height = short_number(rect.height.into());
        out.put(b"m", short_number(i32::from(rect.x) - pen.0));
        out.put(b" ", short_number(i32::from(rect.y) - pen.1));
        out.put(b"v", height);
        out.put(b"h", short_number(rect.width.into()));
        out.put(b"v-", height);
        len += out.len;
        pen = (i32::from(rect.x + rect.width), i32::from(rect.y));
    }
    text.advance(len);
    for &place in others {
        move_to(text, place);
        text.repeat(start, len);
    }
    text.push(r#""/>"#);
}

fn open_path(text: &mut Text, colour: Colour) {
    const OPENING: &[u8; 24] = br##"<path fill="#000000" d=""##;
    let out = &mut text.spare(OPENING.len())[..OPENING.len()];
    out.copy_from_slice(OPENING);
    unrolled!(i in [0, 1, 2, 3, 4, 5] {
        out[13 + i] = b"0123456789abcdef"[(colour.0 >> (20 - 4 * i)) as usize % 16];
    });
    text.advance(OPENING.len());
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
