//! Splits a canvas into a shape for each colour, and writes those as SVG.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, PLACES, SIDE};
use crate::colour::Colour;
use crate::contour::{Pen, Shape};
use crate::memory::{boxed, nonzero_bits, word_at};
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
    /// Clear, and then each colour in the order in which it first shows.
    layers: Vec<Layer>,
    /// The layer of each of the palette's places, or [`UNSEEN`].
    layer_of: [u16; PLACES],
    /// A hash table from colour to layer, where 0 also marks a free slot.
    slots: [u8; 2 * PLACES],
}

/// Past any layer, so that the bounds check is also the test for a place that has none yet.
const UNSEEN: u16 = u16::MAX;

impl Tracing {
    /// Sorts a canvas's pixels, a run of one colour at a time.
    #[inline(never)]
    pub fn of(canvas: &Canvas) -> Self {
        let layers = Vec::with_capacity(PLACES / 2);
        let mut this = Self { layers, layer_of: [UNSEEN; PLACES], slots: [0; 2 * PLACES] };
        this.find_or_add(0, Colour::CLEAR).shape[canvas.rows().len()..].fill(u64::MAX);
        for (y, row) in (0..SIDE).zip(canvas.rows()) {
            // Each is one bit: the first pixel of this run, and of the next.
            let (mut starts, mut start) = (run_starts(row), 1u64);
            while start != 0 {
                let place = row[start.trailing_zeros() as usize % SIDE];
                let known = usize::from(this.layer_of[usize::from(place)]);
                let layer = match this.layers.get_mut(known) {
                    Some(layer) => layer,
                    None => this.find_or_add(place, canvas.palette()[usize::from(place)]),
                };
                starts ^= start;
                let next = starts & starts.wrapping_neg();
                layer.shape[y] |= next.wrapping_sub(start);
                layer.rows |= 1 << y;
                start = next;
            }
        }
        this
    }

    /// All that is drawn on the canvas.
    pub(crate) fn silhouette(&self) -> Shape {
        self.layers[0].shape.map(|clear| !clear)
    }

    /// Writes a path for each colour.
    pub fn write(&self, svg: &mut Svg) {
        self.write_with(&mut Pen::new(), svg.markup(r#"<g fill-rule="evenodd">"#));
        svg.markup("</g>");
    }

    /// As [`Self::write`], where the fill rule is `evenodd` already.
    #[inline(never)]
    pub(crate) fn write_with(&self, pen: &mut Pen, svg: &mut Svg) {
        let mut unpainted = self.silhouette();
        for Layer { colour, rows, shape } in &self.layers[1..] {
            pen.outline(*rows, |y, above| {
                // It runs on down under later layers, which spares an eighth of the corners.
                unpainted[y] &= !shape[y];
                shape[y] | above & unpainted[y]
            });
            svg.text.through_window(|out| pen.write(out.open_path(*colour)));
        }
    }

    /// Gives a place its layer, which it shares with any others of the same colour.
    #[cold]
    #[inline(never)]
    fn find_or_add(&mut self, place: u8, colour: Colour) -> &mut Layer {
        let mut slot = (colour.0.wrapping_mul(0x9e37_79b1) >> 23) as usize;
        while self.slots[slot] != 0 && self.layers[usize::from(self.slots[slot])].colour != colour {
            slot = (slot + 1) % self.slots.len();
        }
        if self.slots[slot] == 0 {
            self.slots[slot] = self.layers.len() as u8;
            self.layers.push(Layer { colour, rows: 0, shape: boxed(0) });
        }
        let layer = self.slots[slot];
        self.layer_of[usize::from(place)] = layer.into();
        &mut self.layers[usize::from(layer)]
    }
}

/// A bit for each pixel whose byte differs from the one on its left, and for the first.
#[inline(always)]
fn run_starts(row: &[u8; SIDE]) -> u64 {
    let mut starts = 1;
    unrolled!(x in [0, 8, 16, 24, 32, 40, 48, 56] {
        let lefts = if x == 0 { word_at(row, 0) << 8 } else { word_at(row, x - 1) };
        starts |= nonzero_bits(word_at(row, x) ^ lefts) << x;
    });
    starts
}
