//! SVG to pixels, through resvg.

use std::fmt;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

/// The widest and tallest image. A picture may come from any contract, so its size is not trusted.
const MAX_SIDE: u32 = 4_096;

/// Why some text could not be drawn.
#[derive(Debug)]
pub struct BadSvg(String);

impl fmt::Display for BadSvg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot draw the picture: {}", self.0)
    }
}

impl std::error::Error for BadSvg {}

/// A rasterised picture. Of an animated one, it is the first frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(pub(crate) Pixmap);

impl Image {
    /// Draws an SVG at the size that it declares: about 1,024 pixels a side for ours.
    ///
    /// # Errors
    /// If it is not SVG, or would be over 4,096 pixels a side.
    pub fn from_svg(svg: &str) -> Result<Self, BadSvg> {
        let tree = parse(svg)?;
        draw(&tree, tree.size().width().ceil() as u32)
    }

    /// Draws an SVG `width` pixels wide. Pixel art is even only at multiples of its own width.
    ///
    /// # Errors
    /// If it is not SVG, or would be empty or over 4,096 pixels a side.
    pub fn with_width(svg: &str, width: u32) -> Result<Self, BadSvg> {
        draw(&parse(svg)?, width)
    }

    /// Draws one of our pictures with `zoom` pixels a side for each of the art's own. At 1 a
    /// portrait is 64 pixels wide, and a map 170.
    ///
    /// # Errors
    /// As [`Self::with_width`], and if it has no `viewBox` of whole numbers.
    pub fn with_zoom(svg: &str, zoom: u32) -> Result<Self, BadSvg> {
        let tree = parse(svg)?;
        let view_box = svg.split_once("viewBox=\"").map_or("", |(_, rest)| rest);
        match view_box.split(' ').nth(2).map(str::parse::<u32>) {
            Some(Ok(width)) => draw(&tree, width.saturating_mul(zoom)),
            _ => Err(BadSvg("it has no viewBox of whole numbers".to_owned())),
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// A pixel's red, green, blue and alpha. Outside the image all four are 0.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let pixel = (x < self.width() && y < self.height()).then(|| self.0.pixel(x, y)).flatten();
        pixel.map(|p| p.demultiply()).map_or([0; 4], |p| [p.red(), p.green(), p.blue(), p.alpha()])
    }

    /// The image as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        self.0.encode_png().expect("a pixmap is never empty, and writing to memory cannot fail")
    }
}

fn parse(svg: &str) -> Result<Tree, BadSvg> {
    let mut resolvers = Resolvers::default();
    // By default an `<image>` may name a file on this computer.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| BadSvg(error.to_string()))
}

fn draw(tree: &Tree, width: u32) -> Result<Image, BadSvg> {
    let scale = width as f32 / tree.size().width();
    let height = (tree.size().height() * scale).round() as u32;
    let fits = width <= MAX_SIDE && height <= MAX_SIDE;
    let Some(mut pixmap) = fits.then(|| Pixmap::new(width, height)).flatten() else {
        return Err(BadSvg(format!("{width}×{height} is not from 1 to {MAX_SIDE} pixels a side")));
    };
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(Image(pixmap))
}
