//! Cuts a canvas into rectangles, grouped by colour, and writes them as SVG.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, Colour, SIDE, boxed};
use crate::svg::{Point, Rect, Svg};

const PIXELS: usize = SIDE * SIDE;

/// A canvas must have fewer colours than this, which is several times what any portrait has.
const COLOURS: usize = 512;

/// The rectangles of one colour, as a list linked through [`Tracing::next`].
#[derive(Clone, Copy)]
struct Group {
    /// The colour xor [`CLEAR`], which leaves 0 to mark a free group.
    key: u32,
    first: u16,
    count: u16,
}

const FREE: Group = Group { key: 0, first: 0, count: 0 };

/// The key of clear pixels. No colour has this alpha.
const CLEAR: u32 = 1 << 24;

/// A canvas as rectangles.
pub struct Tracing {
    /// Left, top, right and bottom, in reading order.
    rects: Box<[[u8; 4]; PIXELS]>,
    next: Box<[u16; PIXELS]>,
    /// A hash table by colour.
    groups: Box<[Group; COLOURS]>,
    used: Vec<u16>,
}

impl Tracing {
    /// One with no rectangles.
    #[expect(clippy::new_without_default, reason = "it allocates too much to be made implicitly")]
    pub fn new() -> Self {
        let (rects, next, groups) = (boxed([0; 4]), boxed(0), boxed(FREE));
        Self { rects, next, groups, used: Vec::with_capacity(COLOURS / 2) }
    }

    /// Becomes the canvas in its own colours.
    pub fn trace(&mut self, canvas: &Canvas) {
        self.trace_bits(canvas, u32::MAX);
    }

    /// Becomes all that is drawn on the canvas, as one shape.
    pub fn trace_silhouette(&mut self, canvas: &Canvas) {
        self.trace_bits(canvas, Colour::rgb([0; 3]).0);
    }

    /// Writes a path for each colour, at each of `places`, in `colour` if one is given.
    #[inline(never)]
    pub fn write(&self, svg: &mut Svg, colour: Option<Colour>, places: &[Point]) {
        for &slot in &self.used {
            let Group { key, first, count } = self.groups[usize::from(slot) % COLOURS];
            if key == CLEAR {
                continue;
            }
            let mut at = usize::from(first);
            svg.path(colour.unwrap_or(Colour(key ^ CLEAR)), places, count.into(), || {
                let [x, y, right, bottom] = self.rects[at % PIXELS];
                at = self.next[at % PIXELS].into();
                Rect { x, y, width: right - x, height: bottom - y }
            });
        }
    }

    /// Only the bits of a colour that are in `mask` count.
    #[inline(never)]
    fn trace_bits(&mut self, canvas: &Canvas, mask: u32) {
        while let Some(slot) = self.used.pop() {
            self.groups[usize::from(slot) % COLOURS] = FREE;
        }
        // Backwards, so that pushing on the front leaves each list in reading order.
        for rect in (0..self.cut(canvas, mask)).rev() {
            let [x, y, ..] = self.rects[rect % PIXELS];
            let key = canvas.pixel(x, y).0 & mask ^ CLEAR;
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 23) as usize;
            if self.groups[slot].key != key {
                slot = self.find_or_add(key, slot) % COLOURS;
            }
            let group = &mut self.groups[slot];
            self.next[rect % PIXELS] = group.first;
            (group.first, group.count) = (rect as u16, group.count + 1);
        }
    }

    /// Makes a rectangle of each row's runs of one colour, and counts them. A run that repeats the
    /// one above it makes that rectangle taller instead.
    #[inline(always)]
    fn cut(&mut self, canvas: &Canvas, mask: u32) -> usize {
        // For each column: the run that would continue the rectangle that starts there, and that
        // rectangle.
        let (mut expected, mut open) = ([0u64; SIDE], [0usize; SIDE]);
        let (mut count, mut edges) = (0, [0; 2 * SIDE]);
        for (y, row) in (0u8..).zip(canvas.rows()) {
            let mut left = 0;
            for &right in find_edges(row, canvas.width(), mask, &mut edges) {
                let x = usize::from(left) % SIDE;
                let run =
                    u64::from(row[x] & mask) << 32 | u64::from(u16::from_le_bytes([y, right]));
                let is_new = usize::from(core::mem::replace(&mut expected[x], run + 1) != run);
                // No branch: a new rectangle is always written, and counted only if it is one.
                open[x] += (count - open[x]) * is_new;
                self.rects[count % PIXELS] = [left, y, right, 0];
                self.rects[open[x] % PIXELS][3] = y + 1;
                (count, left) = (count + is_new, right);
            }
        }
        count
    }

    #[cold]
    fn find_or_add(&mut self, key: u32, mut slot: usize) -> usize {
        while self.groups[slot % COLOURS].key != key {
            if self.groups[slot % COLOURS].key == FREE.key {
                self.groups[slot % COLOURS].key = key;
                self.used.push(slot as u16);
                assert!(self.used.len() < COLOURS);
                break;
            }
            slot += 1;
        }
        slot
    }
}

/// The column just past each of a row's runs. Every pixel is noted and only an edge is kept, which
/// needs no branch.
#[inline(always)]
fn find_edges<'a>(
    row: &[u32; SIDE],
    width: usize,
    mask: u32,
    edges: &'a mut [u8; 2 * SIDE],
) -> &'a [u8] {
    let (mut count, mut x, mut previous) = (0, 0, row[0] & mask);
    for eight in &row.as_chunks::<8>().0[..width.div_ceil(8)] {
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
            edges[count % (2 * SIDE)] = x + i as u8;
            count += usize::from(eight[i] & mask != previous);
            previous = eight[i] & mask;
        });
        x += 8;
    }
    edges[count % (2 * SIDE)] = x;
    &edges[..=count % (2 * SIDE)]
}
