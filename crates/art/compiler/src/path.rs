//! Joins a path's corners into loops, and writes those as short SVG path data.

use super::corners::Corner;

/// A position: x, then y.
type Point = (usize, usize);

/// The data of a path with these corners, moved right and down by `origin`.
pub fn data(corners: Vec<Corner>, origin: Point) -> String {
    let mut loops = loops(corners);
    loops.iter_mut().flatten().for_each(|point| *point = (point.0 + origin.0, point.1 + origin.1));
    let (mut data, mut pen) = (String::new(), (0, 0));
    while !loops.is_empty() {
        // Filling draws a loop's last side, so the best start is near and follows a long command.
        let cost = |&(index, at): &(usize, usize)| {
            let points: &Vec<Point> = &loops[index];
            let last = line(points[(at + points.len() - 1) % points.len()], points[at]);
            (jump(pen, points[at]).len() as isize - last.len() as isize, points[at])
        };
        let starts = (0..loops.len()).flat_map(|i| (0..loops[i].len()).map(move |at| (i, at)));
        let (index, at) = starts.min_by_key(cost).unwrap_or_default();
        let mut points = loops.remove(index);
        points.rotate_left(at);
        data += &jump(pen, points[0]);
        data.extend(points.windows(2).map(|pair| line(pair[0], pair[1])));
        pen = points[points.len() - 1];
    }
    data
}

/// Each loop goes along a row from a positive corner, and along a column from a negative one.
fn loops(mut corners: Vec<Corner>) -> Vec<Vec<Point>> {
    corners.sort();
    let in_row = partners(&corners, |corner| corner.y);
    let in_column = partners(&corners, |corner| corner.x);
    let (mut loops, mut seen) = (Vec::new(), vec![false; corners.len()]);
    for mut at in 0..corners.len() {
        let mut points = Vec::new();
        while !std::mem::replace(&mut seen[at], true) {
            let Corner { x, y, sign } = corners[at];
            points.push((x, y));
            at = if sign > 0 { in_row[at] } else { in_column[at] };
        }
        loops.extend((!points.is_empty()).then_some(points));
    }
    loops
}

/// Pairs the corners of each line as brackets pair, so that no side runs back over another. Some
/// rasterisers would draw that as a hair.
fn partners(corners: &[Corner], line: fn(&Corner) -> usize) -> Vec<usize> {
    let (mut partners, mut open) = (vec![0; corners.len()], vec![Vec::<usize>::new(); 65]);
    for (index, corner) in corners.iter().enumerate() {
        let open = &mut open[line(corner)];
        match open.pop_if(|other| corners[*other].sign != corner.sign) {
            Some(other) => (partners[index], partners[other]) = (other, index),
            None => open.push(index),
        }
    }
    partners
}

fn line(from: Point, to: Point) -> String {
    match offset(from, to) {
        (0, dy) => shorter(format!("V{}", to.1), format!("v{dy}")),
        (dx, _) => shorter(format!("H{}", to.0), format!("h{dx}")),
    }
}

fn jump(from: Point, to: Point) -> String {
    let (dx, dy) = offset(from, to);
    shorter(format!("M{} {}", to.0, to.1), format!("m{dx}{}{dy}", if dy < 0 { "" } else { " " }))
}

fn shorter(absolute: String, relative: String) -> String {
    std::cmp::min_by_key(absolute, relative, String::len)
}

fn offset(from: Point, to: Point) -> (isize, isize) {
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}
