//! Cuts a canvas into rectangles, and groups them by colour.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, Colour, SIDE, boxed};

const PIXELS: usize = SIDE * SIDE;

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: u8,
    pub y: u8,
    pub width: u8,
    pub height: u8,
}

/// The rectangles of one colour, as a list linked through [`Tracer::next`].
pub struct Group {
    pub colour: Colour,
    pub count: usize,
    first: usize,
    last: usize,
    /// One more than the position of the previous group with the same hash.
    chain: usize,
}

pub struct Tracer {
    rects: Box<[[u8; 4]; PIXELS]>,
    next: Box<[u16; PIXELS]>,
    groups: Vec<Group>,
}

impl Tracer {
    pub fn new() -> Self {
        Self { rects: boxed([0; 4]), next: boxed(0), groups: Vec::with_capacity(128) }
    }

    /// Finds each row's runs of one colour. A run that repeats the one above it makes that taller.
    /// Only the bits of a colour that are in `mask` count.
    pub fn trace(&mut self, canvas: &Canvas, mask: u32) {
        self.groups.clear();
        let mut buckets = [0; 256];
        // For each column, the run that would continue the rectangle that starts there.
        let mut open = [(0u64, 0usize); SIDE];
        let mut count = 0;
        let mut edges = [0; 2 * SIDE];
        for (y, row) in canvas.rows[..canvas.extent.1].iter().enumerate() {
            let mut x = 0;
            for &end in find_edges(row, canvas.extent.0, mask, &mut edges) {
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
                    self.file(count, Colour(colour), &mut buckets);
                    count += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn file(&mut self, rect: usize, colour: Colour, buckets: &mut [usize; 256]) {
        let bucket = &mut buckets[(colour.0.wrapping_mul(0x9e37_79b1) >> 24) as usize];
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

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// A group's rectangles, in reading order.
    pub fn rects(&self, group: &Group) -> impl Iterator<Item = Rect> {
        let mut at = group.first;
        (0..group.count).map(move |_| {
            let [x, y, width, height] = self.rects[at % PIXELS];
            at = self.next[at % PIXELS].into();
            Rect { x, y, width, height }
        })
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
