//! Turns an ink's rectangles into few corners, as each corner is one command of a path.
//!
//! A path fills the pixels that it winds round, whichever way and however often. So two rectangles
//! that meet at a corner, side by side or diagonally, can both do without it.

/// Some pixels of a sprite.
#[derive(Clone, Copy)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A point where a path turns. A pixel's winding is the sum of the signs above and left of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    pub y: usize,
    pub x: usize,
    pub sign: i8,
}

/// The corners of a path that fills just these rectangles.
pub fn of(rects: &[Rect]) -> Vec<Corner> {
    let signs = shared_signs(rects).unwrap_or_else(|| vec![1; rects.len()]);
    let mut corners = Vec::new();
    rects.iter().zip(signs).for_each(|(rect, sign)| add(&mut corners, rect, sign));
    corners
}

/// Winds each rectangle in turn the way that leaves fewer corners. Two that overlap must agree, or
/// they would leave a hole, so it gives `None` if one overlaps others of both ways.
fn shared_signs(rects: &[Rect]) -> Option<Vec<i8>> {
    let (mut corners, mut signs) = (Vec::new(), Vec::new());
    for rect in rects {
        let agrees = |sign: &i8| {
            rects.iter().zip(&signs).all(|(other, its)| its == sign || !rect.overlaps(other))
        };
        let shared = |&sign: &i8| {
            rect.corners(-sign).iter().filter(|opposite| corners.contains(*opposite)).count()
        };
        let sign = [-1, 1].into_iter().filter(agrees).max_by_key(shared)?;
        add(&mut corners, rect, sign);
        signs.push(sign);
    }
    Some(signs)
}

fn add(corners: &mut Vec<Corner>, rect: &Rect, sign: i8) {
    for (corner, opposite) in rect.corners(sign).into_iter().zip(rect.corners(-sign)) {
        match corners.iter().position(|&known| known == opposite) {
            Some(index) => _ = corners.swap_remove(index),
            None => corners.push(corner),
        }
    }
}

impl Rect {
    fn corners(&self, sign: i8) -> [Corner; 4] {
        let (x, y, right, bottom) = (self.x, self.y, self.x + self.width, self.y + self.height);
        [(x, y, sign), (right, y, -sign), (x, bottom, -sign), (right, bottom, sign)]
            .map(|(x, y, sign)| Corner { x, y, sign })
    }

    fn overlaps(&self, other: &Self) -> bool {
        let starts_before_end = |a: &Self, b: &Self| a.x < b.x + b.width && a.y < b.y + b.height;
        starts_before_end(self, other) && starts_before_end(other, self)
    }
}
