//! Writes a set of pixels as path data that goes round its edges, for the fill rule `evenodd`.
//!
//! The corners of any row pair up into horizontal edges, and those of any column into vertical
//! ones. Following the two in turn closes a loop.

use alloc::boxed::Box;

use crate::canvas::SIDE;
use crate::memory::boxed;
use crate::window::{Window, decimal};

/// A set of pixels: a word for each row, with the lowest bit leftmost.
pub type Shape = [u64; SIDE];

/// A shape may have this many corners, over twice what any portrait's has. Their indexes are taken
/// modulo this, which spares the bounds checks.
const CORNERS: usize = 2_048;

/// Corners 0 and 1 stand for none.
const FIRST: usize = 2;

/// An x, a y, and the two bytes of the corner at the other end of the vertical edge. As a word it
/// takes one load.
type Corner = [u8; 4];

/// Draws shapes, one after another.
pub struct Pen {
    /// In reading order. So the ends of a horizontal edge differ in their lowest bit.
    corners: Box<[Corner; CORNERS]>,
    /// For each column, the corner whose vertical edge has not ended yet.
    open: [u16; 2 * SIDE],
    /// The corners that a loop may start from: those with two edges that lead down from their row.
    starts: Box<[u16; CORNERS / 2]>,
    start_count: usize,
    /// For each distance, as a wrapping byte: the length of a command that takes it, then its
    /// characters.
    distances: Box<[u32; 256]>,
}

impl Pen {
    pub fn new() -> Self {
        // As data, this table would cost five times the gas.
        let mut distances = boxed(0);
        for distance in 0..SIDE as u8 + 1 {
            let (digits, count) = decimal(distance);
            let (back, count) = (digits << 8 | u32::from(b'-'), count as u32);
            distances[usize::from(distance.wrapping_neg())] = back << 8 | (count + 2);
            distances[usize::from(distance)] = digits << 8 | (count + 1);
        }
        Self {
            corners: boxed([0; 4]),
            open: [0; 2 * SIDE],
            starts: boxed(0),
            start_count: 0,
            distances,
        }
    }

    /// Finds a shape's corners. It has pixels only in the rows that have a bit in `rows`, and
    /// `row(y, above)` gives those of row `y`.
    #[inline(always)]
    pub fn outline(&mut self, rows: u64, mut row: impl FnMut(usize, u64) -> u64) {
        let (mut count, mut start_count) = (FIRST, 0);
        let (mut changes, mut above) = (rows | rows << 1, 0);
        while changes != 0 || above != 0 {
            // With no row left this is the line under the canvas, where the shape ends.
            let y = changes.trailing_zeros() as usize;
            let below =
                row(y % SIDE, above) * u64::from(rows & changes & changes.wrapping_neg() != 0);
            let edges = above ^ below;
            let (mut lefts, mut rights) = (edges & !(edges << 1), edges & !(edges >> 1));
            while lefts != 0 {
                let left = self.add(count, lefts.trailing_zeros(), y);
                let right = self.add(count + 1, rights.trailing_zeros() + 1, y);
                // No branch: it is always noted, and counted only if it is one.
                self.starts[start_count % (CORNERS / 2)] = count as u16;
                start_count += usize::from(left | right == 0);
                (lefts, rights, count) = (lefts & (lefts - 1), rights & (rights - 1), count + 2);
            }
            (changes, above) = (changes & changes.wrapping_sub(1), below);
        }
        assert!(count <= CORNERS);
        self.start_count = start_count;
    }

    /// Notes a corner, and returns the one above that it is joined to, or 0.
    #[inline(always)]
    fn add(&mut self, corner: usize, x: u32, y: usize) -> u16 {
        let open = &mut self.open[x as usize % (2 * SIDE)];
        let partner = *open;
        *open = corner as u16 & (u32::from(partner).wrapping_sub(1) >> 16) as u16;
        self.corners[corner % CORNERS] =
            (x | (y as u32) << 8 | u32::from(partner) << 16).to_le_bytes();
        join(&mut self.corners, partner.into(), corner);
        partner
    }

    /// Appends the path data of the shape that was outlined last, and ends the path.
    #[inline(never)]
    pub fn write(&mut self, out: &mut Window) {
        let (corners, distances) = (&mut *self.corners, &*self.distances);
        let mut put = |command: u8, from: u32, to: u32| {
            let number = distances[usize::from(to.wrapping_sub(from) as u8)];
            *out.next() = (number & !0xff | u32::from(command)).to_le_bytes();
            out.len += number as usize & 0xff;
        };
        let mut pen = 0;
        for &start in &self.starts[..self.start_count] {
            let (mut index, end) = (usize::from(start), usize::from(start) + 1);
            let mut from = u32::from_le_bytes(corners[index % CORNERS]);
            if from >> 16 == 0 {
                continue;
            }
            put(b'm', pen, from);
            put(b' ', pen >> 8, from >> 8);
            loop {
                // This edge can start no other loop.
                join(corners, index & !1, 0);
                index = (from >> 16) as usize;
                pen = u32::from_le_bytes(corners[index % CORNERS]);
                put(b'v', from >> 8, pen >> 8);
                if index == end {
                    // Filling draws the last edge.
                    break;
                }
                index ^= 1;
                from = u32::from_le_bytes(corners[index % CORNERS]);
                put(b'h', pen, from);
            }
        }
        out.close_tag();
    }
}

/// Notes the corner at the other end of one's vertical edge.
#[inline(always)]
fn join(corners: &mut [Corner; CORNERS], corner: usize, partner: usize) {
    corners[corner % CORNERS][2..].copy_from_slice(&(partner as u16).to_le_bytes());
}
