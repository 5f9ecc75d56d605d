//! Splits a canvas into a shape for each colour, and writes those as SVG.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::canvas::{Canvas, Colour, SIDE};
use crate::contour::{Pen, Shape};
use crate::memory::boxed;
use crate::svg::Svg;

/// A canvas must have fewer colours than this, which is several times what any portrait has.
const COLOURS: usize = 512;

const SLOTS: usize = 2 * COLOURS;

/// The pixels of one colour.
struct Layer {
    colour: u32,
    /// A bit for each row that has any.
    rows: u64,
    shape: Box<Shape>,
}

/// A canvas as layers.
pub struct Tracing {
    /// Clear, and then each colour in the order in which it first shows.
    layers: Vec<Layer>,
    /// A hash table from colour to layer, where 0 also marks a free slot.
    slots: Box<[u16; SLOTS]>,
}

impl Tracing {
    /// Sorts a canvas's pixels, a run of one colour at a time.
    #[inline(never)]
    pub fn of(canvas: &Canvas) -> Self {
        let mut this = Self { layers: Vec::with_capacity(COLOURS / 4), slots: boxed(0) };
        this.add(Colour::CLEAR.0);
        for (y, row) in (0..SIDE).zip(canvas.rows()) {
            // Each is one bit: the first pixel of this run, and of the next.
            let (mut starts, mut start) = (run_starts(row, canvas.width()), 1u64);
            while start != 0 {
                let colour = row[start.trailing_zeros() as usize % SIDE];
                let slot = (colour.wrapping_mul(0x9e37_79b1) >> 22) as usize;
                let layer = match &mut this.layers[usize::from(this.slots[slot])] {
                    layer if layer.colour == colour => layer,
                    _ => this.find_or_add(colour, slot),
                };
                starts ^= start;
                let next = starts & starts.wrapping_neg();
                layer.shape[y] |= next.wrapping_sub(start);
                layer.rows |= 1 << y;
                start = next;
            }
        }
        this.layers[0].shape[canvas.rows().len()..].fill(u64::MAX);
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
                let row = shape[y] | above & unpainted[y];
                unpainted[y] &= !shape[y];
                row * u64::from(shape[y] != 0)
            });
            svg.open_path(Colour(*colour));
            svg.text.push_bytes(pen.data()).push(r#""/>"#);
        }
    }

    #[cold]
    #[inline(never)]
    fn find_or_add(&mut self, colour: u32, mut slot: usize) -> &mut Layer {
        loop {
            let layer = usize::from(self.slots[slot % SLOTS]);
            if self.layers[layer].colour == colour {
                return &mut self.layers[layer];
            }
            if layer == 0 {
                self.slots[slot % SLOTS] = self.layers.len() as u16;
                return self.add(colour);
            }
            slot += 1;
        }
    }

    fn add(&mut self, colour: u32) -> &mut Layer {
        assert!(self.layers.len() < COLOURS);
        self.layers.push_mut(Layer { colour, rows: 0, shape: boxed(0) })
    }
}

/// A bit for each pixel that starts a run of one colour. All from column `width` on are clear.
#[inline(always)]
fn run_starts(row: &[u32; SIDE], width: usize) -> u64 {
    let (mut starts, mut previous) = (1, row[0]);
    for (index, sixteen) in row.as_chunks::<16>().0.iter().enumerate().take(width / 16 + 1) {
        let mut bits = 0u32;
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            bits |= u32::from(sixteen[i] != previous) << i;
            previous = sixteen[i];
        });
        starts |= u64::from(bits) << (16 * index);
    }
    starts
}
