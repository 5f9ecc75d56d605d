//! Covers a sprite with few rectangles.
//!
//! Inks are painted one over another, so an early ink may spread under all the later ones: an
//! outline becomes a few solid blocks. The order is searched for the fewest corners.

use std::collections::HashMap;

use super::corners::{self, Corner, Rect};
use super::resolve::Sprite;

/// A set of pixels: one word for each row, and the lowest bit leftmost.
type Mask = Vec<u64>;

/// Each ink's position and the corners of its path, in the order of painting.
pub fn cover(sprite: &Sprite) -> Vec<(usize, Vec<Corner>)> {
    let mask = |ink: u8| -> Mask {
        let row =
            |row: &[u8]| row.iter().rev().fold(0, |bits, &at| bits << 1 | u64::from(at == ink));
        sprite.pixels.chunks(sprite.width).map(row).collect()
    };
    let masks: Vec<Mask> = (1..=sprite.inks.len() as u8).map(mask).collect();
    let path = |(ink, allowed): &(usize, Mask)| fewest_corners(&masks[*ink], allowed);
    let mut counted = HashMap::new();
    let mut count = |order: &[usize]| -> usize {
        let layers = layers(&masks, order);
        layers.map(|layer| *counted.entry(layer).or_insert_with_key(|key| path(key).len())).sum()
    };

    let mut order: Vec<usize> = (0..masks.len()).collect();
    for ink in (0..masks.len()).cycle().take(2 * masks.len()) {
        order.retain(|&other| other != ink);
        let with_ink_at = |place| [&order[..place], &[ink], &order[place..]].concat();
        let best = (0..=order.len()).map(with_ink_at).min_by_key(|order| count(order));
        order = best.unwrap_or_default();
    }
    layers(&masks, &order).map(|layer| (layer.0, path(&layer))).collect()
}

/// Each ink of `order`, with the pixels that it may cover: its own, and those of the later inks.
fn layers(masks: &[Mask], order: &[usize]) -> impl Iterator<Item = (usize, Mask)> + use<> {
    let mut allowed = vec![0; masks.first().map_or(0, Vec::len)];
    let mut layers = Vec::new();
    for &ink in order.iter().rev() {
        allowed.iter_mut().zip(&masks[ink]).for_each(|(allowed, own)| *allowed |= own);
        layers.push((ink, allowed.clone()));
    }
    layers.into_iter().rev()
}

/// The best of four covers, one from each corner of the sprite.
fn fewest_corners(wanted: &Mask, allowed: &Mask) -> Vec<Corner> {
    let from = |(right, bottom): (bool, bool)| {
        let flipped = |mask: &Mask| -> Mask {
            let row = |y| mask[if bottom { mask.len() - 1 - y } else { y }];
            (0..mask.len())
                .map(row)
                .map(|row| if right { row.reverse_bits() } else { row })
                .collect()
        };
        let mut rects = rects(flipped(wanted), &flipped(allowed));
        for Rect { x, y, width, height } in &mut rects {
            *x = if right { u64::BITS as usize - *x - *width } else { *x };
            *y = if bottom { wanted.len() - *y - *height } else { *y };
        }
        corners::of(&rects)
    };
    let covers = [(false, false), (true, false), (false, true), (true, true)].map(from);
    covers.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

/// Takes the first pixel still `wanted` with as many others as one rectangle can, until none is left.
fn rects(mut wanted: Mask, allowed: &Mask) -> Vec<Rect> {
    let mut rects = Vec::new();
    for y in 0..wanted.len() {
        while wanted[y] != 0 {
            let first = wanted[y].trailing_zeros();
            let (mut open, mut best) = (u64::MAX, (0, 0, 0));
            for height in 1..=wanted.len() - y {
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

/// The unbroken bits of `row` around bit `at`.
fn span_around(row: u64, at: u32) -> u64 {
    let right = (row >> at).trailing_ones();
    let left = (row << (63 - at)).leading_ones() - 1;
    u64::MAX >> (u64::BITS - left - right) << (at - left)
}
