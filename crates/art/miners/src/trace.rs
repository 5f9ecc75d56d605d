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
    /// A hash table from colour to layer, where 0 also marks a free slot.
    slots: Box<[u8; 2 * PLACES]>,
}

impl Tracing {
    /// Sorts a canvas's pixels, a run of one colour at a time.
    #[inline(never)]
    pub fn of(canvas: &Canvas) -> Self {
        let mut this = Self { layers: Vec::with_capacity(PLACES / 2), slots: boxed(0) };
        // Past any layer until a place is seen, so that the bounds check is also the test for that.
        let mut layer_of = [u16::MAX; PLACES];
        layer_of[0] = this.find_or_add(Colour::CLEAR);
        this.layers[0].shape[canvas.rows().len()..].fill(u64::MAX);
        for (y, row) in (0..SIDE).zip(canvas.rows()) {
            // Each is one bit: the first pixel of this run, and of the next.
            let (mut starts, mut start) = (run_starts(row), 1u64);
            while start != 0 {
                let place = usize::from(row[start.trailing_zeros() as usize % SIDE]);
                let Some(layer) = this.layers.get_mut(usize::from(layer_of[place])) else {
                    layer_of[place] = this.find_or_add(canvas.palette()[place]);
                    continue;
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

    /// The number of a colour's layer. Several of the palette's places may have the same colour.
    #[cold]
    #[inline(never)]
    fn find_or_add(&mut self, colour: Colour) -> u16 {
        let mut slot = (colour.0.wrapping_mul(0x9e37_79b1) >> 23) as usize;
        while self.slots[slot] != 0 && self.layers[usize::from(self.slots[slot])].colour != colour {
            slot = (slot + 1) % self.slots.len();
        }
        if self.slots[slot] == 0 {
            self.slots[slot] = self.layers.len() as u8;
            self.layers.push(Layer { colour, rows: 0, shape: boxed(0) });
        }
        self.slots[slot].into()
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
