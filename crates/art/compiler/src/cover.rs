//! Covers a sprite with few rectangles.
//!
//! Inks are painted one over another, so an early ink may spread under all the later ones: an
//! outline becomes a few solid blocks. The order is searched for the fewest rectangles.

use super::resolve::Sprite;

/// A rectangle's side is one symbol, which counts from 1 to here.
pub const LONGEST_SIDE: usize = 32;

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A set of pixels: one word for each row, and the lowest bit leftmost.
type Mask = Vec<u64>;

/// Each ink's position and its rectangles, from the top down, in the order of painting.
pub fn cover(sprite: &Sprite) -> Vec<(usize, Vec<Rect>)> {
    let mask = |ink: u8| -> Mask {
        let row =
            |row: &[u8]| row.iter().rev().fold(0, |bits, &at| bits << 1 | u64::from(at == ink));
        sprite.pixels.chunks(sprite.width).map(row).collect()
    };
    let masks: Vec<Mask> = (1..=sprite.inks.len() as u8).map(mask).collect();
    let count = |order: &[usize]| paint(&masks, order).iter().map(|ink| ink.1.len()).sum::<usize>();

    let mut order: Vec<usize> = (0..masks.len()).collect();
    for ink in (0..masks.len()).cycle().take(2 * masks.len()) {
        order.retain(|&other| other != ink);
        let with_ink_at = |place| [&order[..place], &[ink], &order[place..]].concat();
        let best = (0..=order.len()).map(with_ink_at).min_by_key(|order| count(order));
        order = best.unwrap_or_default();
    }
    paint(&masks, &order)
}

fn paint(masks: &[Mask], order: &[usize]) -> Vec<(usize, Vec<Rect>)> {
    let mut allowed = vec![0; masks.first().map_or(0, Vec::len)];
    let mut inks = Vec::new();
    for &ink in order.iter().rev() {
        allowed.iter_mut().zip(&masks[ink]).for_each(|(allowed, own)| *allowed |= own);
        inks.push((ink, rects(masks[ink].clone(), &allowed)));
    }
    inks.reverse();
    inks
}

/// Takes the first pixel still `wanted` with as many others as one rectangle can, until none is left.
fn rects(mut wanted: Mask, allowed: &Mask) -> Vec<Rect> {
    let mut rects = Vec::new();
    for y in 0..wanted.len() {
        while wanted[y] != 0 {
            let first = wanted[y].trailing_zeros();
            let (mut open, mut best) = (u64::MAX, (0, 0, 0));
            for height in 1..=LONGEST_SIDE.min(wanted.len() - y) {
                open &= allowed[y + height - 1];
                if open >> first & 1 == 0 {
                    break;
                }
                let span = span_around(open, first);
                let rows = wanted[y..y + height].iter().map(|row| row & span);
                let gain: u32 = rows.clone().map(u64::count_ones).sum();
                if gain > best.0 {
                    best = (gain, height, rows.fold(0, |all, row| all | row));
                }
            }
            let (_, height, columns) = best;
            let (x, end) = (columns.trailing_zeros(), u64::BITS - columns.leading_zeros());
            wanted[y..y + height].iter_mut().for_each(|row| *row &= !columns);
            rects.push(Rect { x: x as usize, y, width: (end - x) as usize, height });
        }
    }
    rects
}

/// The unbroken bits of `row` around bit `at`, as many as a rectangle's side allows.
fn span_around(row: u64, at: u32) -> u64 {
    let right = (row >> at).trailing_ones().min(LONGEST_SIDE as u32);
    let left = ((row << (63 - at)).leading_ones() - 1).min(LONGEST_SIDE as u32 - right);
    ((1 << (left + right)) - 1) << (at - left)
}
