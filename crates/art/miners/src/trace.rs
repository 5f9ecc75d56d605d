//! Splits a canvas into a shape for each colour, and writes those as SVG.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, SIDE};
use crate::contour::{Pen, Shape};
use crate::memory::{boxed, nonzero_bits, word_at};
use crate::palette::{Colour, PLACES};
use crate::svg::Svg;

/// The pixels of one colour.
struct Layer {
    colour: Colour,
    /// A bit for each row that has any.
    rows: u64,
    shape: Box<Shape>,
}

/// A canvas as layers.
pub struct Tracing {
    /// All that is drawn on the canvas.
    pub(crate) silhouette: Shape,
    /// Each colour, in the order in which it first shows.
    layers: Vec<Layer>,
}

impl Tracing {
    /// Sorts a canvas's pixels, a run of one colour at a time.
    #[inline(never)]
    pub fn of(canvas: &Canvas) -> Self {
        // These two go by a colour's first place in the palette.
        let mut shapes: Box<[Option<Box<Shape>>; PLACES]> = boxed(None);
        let mut rows: Box<[u64; PLACES]> = boxed(0);
        let mut order = Vec::with_capacity(PLACES);
        let firsts = canvas.palette.firsts();
        for (y, row) in (0..SIDE).zip(canvas.rows()) {
            // Each is one bit: the first pixel of this run, and of the next.
            let (mut starts, mut start) = (run_starts(row), 1u64);
            while start != 0 {
                let place = firsts[usize::from(row[start.trailing_zeros() as usize % SIDE])];
                let shape = shapes[usize::from(place)].get_or_insert_with(|| {
                    order.push(place);
                    boxed(0)
                });
                starts ^= start;
                let next = starts & starts.wrapping_neg();
                shape[y] |= next.wrapping_sub(start);
                rows[usize::from(place)] |= 1 << y;
                start = next;
            }
        }
        let mut silhouette =
            shapes[0].take().map_or([u64::MAX; SIDE], |clear| clear.map(|row| !row));
        silhouette[canvas.rows().len()..].fill(0);
        let layer = |place: u8| {
            let shape = shapes[usize::from(place)].take()?;
            Some(Layer {
                colour: canvas.palette.colour(place),
                rows: rows[usize::from(place)],
                shape,
            })
        };
        Self { silhouette, layers: order.into_iter().filter_map(layer).collect() }
    }

    /// Writes a path for each colour.
    pub fn write(&self, svg: &mut Svg) {
        self.write_with(&mut Pen::new(), svg.markup(r#"<g fill-rule="evenodd">"#));
        svg.markup("</g>");
    }

    /// As [`Self::write`], where the fill rule is `evenodd` already.
    #[inline(never)]
    pub(crate) fn write_with(&self, pen: &mut Pen, svg: &mut Svg) {
        let mut unpainted = self.silhouette;
        for Layer { colour, rows, shape } in &self.layers {
            pen.outline(*rows, |y, above| {
                // It runs on down under later layers, which spares an eighth of the corners.
                let row = shape[y] | above & unpainted[y];
                unpainted[y] &= !shape[y];
                row * u64::from(shape[y] != 0)
            });
            svg.open_path(*colour);
            svg.text.push_bytes(pen.data()).push(r#""/>"#);
        }
    }
}

/// A bit for each pixel whose byte differs from the one on its left, and for the first.
#[inline(always)]
fn run_starts(row: &[u8; SIDE]) -> u64 {
    let (mut starts, mut previous) = (1, 0);
    unrolled!(x in [0, 8, 16, 24, 32, 40, 48, 56] {
        let group = word_at(row, x);
        starts |= nonzero_bits(group ^ (group << 8 | core::mem::replace(&mut previous, group) >> 56)) << x;
    });
    starts
}
