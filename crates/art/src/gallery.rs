//! Dungeon Miners pictures as pixels and PNG, and contact sheets of all the art.
//!
//! ```
//! use dungeon_miners_art::gallery::Image;
//!
//! let image = Image::from_svg(&dungeon_miners_miner_art::collection_svg())?;
//! assert_eq!(image.width(), 1024);
//! assert!(image.to_png().starts_with(b"\x89PNG"));
//! # Ok::<(), dungeon_miners_art::gallery::BadSvg>(())
//! ```

mod expansions;
mod grid;
mod image;
mod samples;
mod sheets;

pub use image::{BadSvg, Image};
pub use sheets::Sheet;
