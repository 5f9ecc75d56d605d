//! Cuts a canvas into rectangles, grouped by colour, and writes them as SVG.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, Colour, SIDE, boxed};
use crate::svg::{Point, Rect, Svg};

const PIXELS: usize = SIDE * SIDE;

/// The rectangles of one colour, as a list linked through [`Tracing::next`].
struct Group {
    colour: u32,
    count: usize,
    first: usize,
    last: usize,
    /// One more than the position of the previous group with the same hash.
    chain: usize,
}

/// A canvas as rectangles.
pub struct Tracing {
    rects: Box<[[u8; 4]; PIXELS]>,
    next: Box<[u16; PIXELS]>,
    groups: Vec<Group>,
}

impl Tracing {
    pub fn new() -> Self {
        Self { rects: boxed([0; 4]), next: boxed(0), groups: Vec::with_capacity(160) }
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
        for group in &self.groups {
            let mut at = group.first;
            svg.path(colour.unwrap_or(Colour(group.colour)), places, group.count, || {
                let [x, y, width, height] = self.rects[at % PIXELS];
                at = self.next[at % PIXELS].into();
                Rect { x, y, width, height }
            });
        }
    }

    /// Finds each row's runs of one colour, of which only the bits in `mask` count. A run that
    /// repeats the one above it makes that rectangle taller.
    #[inline(never)]
    fn trace_bits(&mut self, canvas: &Canvas, mask: u32) {
        self.groups.clear();
        let mut buckets = [0; 256];
        // For each column, the run that would continue the rectangle that starts there.
        let mut open = [(0u64, 0usize); SIDE];
        let mut count = 0;
        let mut edges = [0; 2 * SIDE];
        for (y, row) in canvas.rows().iter().enumerate() {
            let mut x = 0;
            for &end in find_edges(row, canvas.width(), mask, &mut edges) {
                let start = core::mem::replace(&mut x, end);
                let (colour, width) = (row[usize::from(start) % SIDE] & mask, end - start);
                if colour == 0 {
                    continue;
                }
                let run = u64::from(colour) << 32 | u64::from(width) << 8 | y as u64;
                let (expected, rect) = &mut open[usize::from(start) % SIDE];
                if core::mem::replace(expected, run + 1) == run {
                    self.rects[*rect % PIXELS][3] += 1;
                } else {
                    *rect = count;
                    self.rects[count % PIXELS] = [start, y as u8, width, 1];
                    self.file(count, colour, &mut buckets);
                    count += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn file(&mut self, rect: usize, colour: u32, buckets: &mut [usize; 256]) {
        let bucket = &mut buckets[(colour.wrapping_mul(0x9e37_79b1) >> 24) as usize];
        let mut link = *bucket;
        while let Some(group) = self.groups.get_mut(link.wrapping_sub(1)) {
            if group.colour == colour {
                self.next[group.last % PIXELS] = rect as u16;
                (group.last, group.count) = (rect, group.count + 1);
                return;
            }
            link = group.chain;
        }
        self.groups.push(Group { colour, count: 1, first: rect, last: rect, chain: *bucket });
        *bucket = self.groups.len();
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
