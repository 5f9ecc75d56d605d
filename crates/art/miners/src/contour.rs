//! Writes a set of pixels as path data that goes round its edges, for the fill rule `evenodd`.
//!
//! The corners of any row pair up into horizontal edges, and those of any column into vertical
//! ones. Following the two in turn closes a loop.

use alloc::boxed::Box;

use crate::canvas::SIDE;
use crate::memory::boxed;

/// A set of pixels: a word for each row, with the lowest bit leftmost.
pub type Shape = [u64; SIDE];

/// Indexes of corners and of text are taken modulo these, which spares the bounds checks.
const CORNERS: usize = 2_048;
const TEXT: usize = 8_192;

/// A shape may have this many corners, twice what any portrait's has. Each takes five bytes at most.
const MOST_CORNERS: usize = TEXT / 5;

/// Corners 0 and 1 stand for none.
const FIRST: usize = 2;

/// Draws shapes, one after another.
pub struct Pen {
    count: usize,
    /// Each corner's x and y, in reading order. So the ends of a horizontal edge differ in their lowest bit.
    places: Box<[[u8; 2]; CORNERS]>,
    /// The corner at the other end of each one's vertical edge.
    partners: Box<[u16; CORNERS]>,
    /// For each column, the corner whose vertical edge has not ended yet.
    open: [u16; 2 * SIDE],
    /// The corners that a loop may start from: those with two edges that lead down from their row.
    starts: Box<[u16; CORNERS / 2]>,
    start_count: usize,
    text: Box<[u8; TEXT + 8]>,
}

impl Pen {
    pub fn new() -> Self {
        let (places, partners, starts, text) = (boxed([0; 2]), boxed(0), boxed(0), boxed(0));
        Self { count: FIRST, places, partners, open: [0; 2 * SIDE], starts, start_count: 0, text }
    }

    /// Finds a shape's corners. `rows` has a bit for each row with any pixel, and `row(y, above)`
    /// gives row `y`.
    #[inline(always)]
    pub fn outline(&mut self, rows: u64, mut row: impl FnMut(usize, u64) -> u64) {
        let (mut count, mut start_count) = (FIRST, 0);
        let (mut changes, mut above) = (rows | rows << 1, 0);
        while changes != 0 || above != 0 {
            // With no row left this is the line under the canvas, where the shape ends.
            let y = changes.trailing_zeros() as usize;
            let below = row(y % SIDE, above) * u64::from(changes != 0);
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
        (self.count, self.start_count) = (count, start_count);
    }

    /// Notes a corner, and returns the one above that it is joined to, or 0.
    #[inline(always)]
    fn add(&mut self, corner: usize, x: u32, y: usize) -> u16 {
        let open = &mut self.open[x as usize % (2 * SIDE)];
        let partner = *open;
        *open = corner as u16 & (u32::from(partner).wrapping_sub(1) >> 16) as u16;
        self.places[corner % CORNERS] = [x as u8, y as u8];
        self.partners[corner % CORNERS] = partner;
        self.partners[usize::from(partner) % CORNERS] = corner as u16;
        partner
    }

    /// The path data of the shape that was outlined last.
    #[inline(never)]
    pub fn data(&mut self) -> &[u8] {
        assert!(self.count <= MOST_CORNERS);
        let (places, partners, text) = (&*self.places, &mut *self.partners, &mut *self.text);
        let mut len = 0;
        let mut put = |command: u8, from: u8, to: u8| {
            let number = NUMBERS[usize::from(to.wrapping_sub(from).wrapping_add(SIDE as u8))];
            let word = number & !0xff | u32::from(command);
            text[len % TEXT..][..4].copy_from_slice(&word.to_le_bytes());
            len += number as usize & 0xff;
        };
        let mut pen = [0, 0];
        for &start in &self.starts[..self.start_count] {
            let mut corner = usize::from(start) % CORNERS;
            if partners[corner] == 0 {
                continue;
            }
            let (end, [mut x, mut y]) = (corner + 1, places[corner]);
            put(b'm', pen[0], x);
            put(b' ', pen[1], y);
            loop {
                let next = usize::from(partners[corner]) % CORNERS;
                // This edge can start no other loop.
                partners[corner & !1] = 0;
                corner = next;
                put(b'v', y, places[corner][1]);
                if corner == end {
                    // Filling draws the last edge.
                    break;
                }
                corner ^= 1;
                put(b'h', x, places[corner][0]);
                [x, y] = places[corner];
            }
            pen = places[end % CORNERS];
        }
        &self.text[..len]
    }
}

/// For each number from -64 on: the length of a command that takes it, then its characters.
static NUMBERS: [u32; 256] = {
    let mut numbers = [0; 256];
    let mut value = -(SIDE as i32);
    while value <= SIDE as i32 {
        let (mut rest, mut characters, mut count) = (value.unsigned_abs(), 0, 0);
        while rest > 0 || count == 0 {
            characters = characters << 8 | (b'0' as u32 + rest % 10);
            (rest, count) = (rest / 10, count + 1);
        }
        if value < 0 {
            (characters, count) = (characters << 8 | b'-' as u32, count + 1);
        }
        numbers[(value + SIDE as i32) as usize] = characters << 8 | (1 + count);
        value += 1;
    }
    numbers
};
