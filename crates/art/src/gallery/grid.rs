//! Lays pictures out in rows, with captions.

use font8x8::legacy::BASIC_LEGACY;
use resvg::tiny_skia::{Color, Pixmap, PremultipliedColorU8};

use crate::gallery::Image;

const GAP: u32 = 8;
const GLYPH: u32 = 8;

/// One cell: pictures side by side, over a caption that may be empty.
pub struct Tile {
    pub pictures: Vec<Image>,
    pub caption: String,
}

impl Tile {
    pub fn new(caption: impl Into<String>, zoom: u32, svgs: &[String]) -> Self {
        let draw = |svg: &String| Image::with_zoom(svg, zoom).expect("our own pictures are valid");
        Self { pictures: svgs.iter().map(draw).collect(), caption: caption.into() }
    }

    fn width(&self) -> u32 {
        self.pictures.iter().map(Image::width).sum::<u32>().max(self.caption.len() as u32 * GLYPH)
    }

    fn height(&self) -> u32 {
        let caption = if self.caption.is_empty() { 0 } else { GLYPH + GAP };
        self.pictures.iter().map(Image::height).max().unwrap_or(0) + caption
    }
}

/// Sets each section's tiles in rows of `columns`. A section starts on a new row.
pub fn lay_out(sections: &[Vec<Tile>], columns: usize) -> Image {
    let pitch =
        |size: fn(&Tile) -> u32| sections.iter().flatten().map(size).max().unwrap_or(0) + GAP;
    let (across, down) = (pitch(Tile::width), pitch(Tile::height));
    let rows: Vec<&[Tile]> = sections.iter().flat_map(|tiles| tiles.chunks(columns)).collect();
    let mut sheet = blank(GAP + across * columns as u32, GAP + down * rows.len() as u32);

    for (row, tiles) in (0..).zip(rows) {
        for (column, tile) in (0..).zip(tiles) {
            let (mut x, bottom) = (GAP + across * column, down * (row + 1));
            write(&mut sheet, x, bottom - GLYPH, &tile.caption);
            for picture in &tile.pictures {
                paste(&mut sheet, x, GAP + down * row, &picture.0);
                x += picture.width();
            }
        }
    }
    Image(sheet)
}

/// Sets sheets one below another, for tiles too unlike in size to share a grid.
pub fn stack(parts: &[Image]) -> Image {
    let width = parts.iter().map(Image::width).max().unwrap_or(GAP);
    let mut sheet = blank(width, parts.iter().map(Image::height).sum());
    let mut top = 0;
    for part in parts {
        paste(&mut sheet, 0, top, &part.0);
        top += part.height();
    }
    Image(sheet)
}

fn blank(width: u32, height: u32) -> Pixmap {
    let mut sheet = Pixmap::new(width, height).expect("a sheet has a margin, so it is never empty");
    sheet.fill(Color::from_rgba8(0x24, 0x1e, 0x3c, 0xff));
    sheet
}

/// Pixel art is either opaque or clear, so nothing needs blending.
fn paste(sheet: &mut Pixmap, left: u32, top: u32, picture: &Pixmap) {
    let stride = sheet.width();
    for (y, row) in (top..).zip(picture.pixels().chunks(picture.width() as usize)) {
        let under = &mut sheet.pixels_mut()[(y * stride + left) as usize..];
        under.iter_mut().zip(row).filter(|(_, over)| over.is_opaque()).for_each(|(a, b)| *a = *b);
    }
}

fn write(sheet: &mut Pixmap, left: u32, top: u32, text: &str) {
    let ink = PremultipliedColorU8::from_rgba(0xe4, 0xe0, 0xf4, 0xff).expect("it is opaque");
    let stride = sheet.width();
    for (left, byte) in (left..).step_by(GLYPH as usize).zip(text.bytes()) {
        for (y, bits) in (top..).zip(BASIC_LEGACY[usize::from(byte & 0x7f)]) {
            for x in (0..GLYPH).filter(|x| bits >> x & 1 == 1) {
                sheet.pixels_mut()[(y * stride + left + x) as usize] = ink;
            }
        }
    }
}
