//! Pictures: out of a `tokenURI`, into PNG, and onto the terminal.

use std::env;
use std::fmt::Write;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_miners_art::gallery::Image;
use serde::Deserialize;

/// The SVG in a `tokenURI`, decoded as a marketplace does it.
pub fn from_token_uri(uri: &str) -> Result<String> {
    #[derive(Deserialize)]
    struct Metadata {
        image: String,
    }
    let decode = || -> Result<String> {
        let metadata: Metadata = serde_json::from_slice(&data_uri(uri, "application/json")?)?;
        Ok(String::from_utf8(data_uri(&metadata.image, "image/svg+xml")?)?)
    };
    decode().context("the token's metadata is malformed")
}

fn data_uri(uri: &str, media_type: &str) -> Result<Vec<u8>> {
    let encoded = uri.strip_prefix(&format!("data:{media_type};base64,"));
    Ok(BASE64_STANDARD.decode(encoded.with_context(|| format!("expected {media_type} data"))?)?)
}

/// An SVG as a PNG file's bytes.
pub fn to_png(svg: &str) -> Result<Vec<u8>> {
    Ok(Image::from_svg(svg)?.to_png())
}

/// Draws an SVG's own pixels, two to a character. Gives no lines if they would not fit `columns`,
/// or if standard output takes no colour.
pub fn in_terminal(svg: &str, columns: usize) -> Vec<String> {
    let image = console::colors_enabled().then(|| Image::with_zoom(svg, 1).ok()).flatten();
    let Some(image) = image.filter(|image| image.width() as usize <= columns) else {
        return Vec::new();
    };
    let true_colour =
        env::var("COLORTERM").is_ok_and(|depth| ["truecolor", "24bit"].contains(&&*depth));
    let ink = |x, y| match image.pixel(x, y) {
        [.., 0] => None,
        [r, g, b, _] if true_colour => Some(format!("2;{r};{g};{b}")),
        [r, g, b, _] => Some(format!("5;{}", nearest_of_256([r, g, b]))),
    };
    let line = |y| {
        let mut line = String::new();
        for x in 0..image.width() {
            let _ = match (ink(x, y), ink(x, y + 1)) {
                (Some(top), Some(bottom)) => write!(line, "\x1b[48;{top}m\x1b[38;{bottom}m▄"),
                (Some(top), None) => write!(line, "\x1b[0m\x1b[38;{top}m▀"),
                (None, Some(bottom)) => write!(line, "\x1b[0m\x1b[38;{bottom}m▄"),
                (None, None) => write!(line, "\x1b[0m "),
            };
        }
        line + "\x1b[0m"
    };
    (0..image.height()).step_by(2).map(line).collect()
}

/// The nearest colour in xterm's palette: its 6×6×6 cube, then its 24 greys.
fn nearest_of_256(wanted: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let colour = |index: u8| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|step| LEVELS[usize::from((index - 16) / step % 6)]),
    };
    let distance = |&index: &u8| -> u32 {
        colour(index).into_iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (16..=255).min_by_key(distance).unwrap_or_default()
}
