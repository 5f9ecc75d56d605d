//! What `dungeon-miners-art` draws the expansions with. It is no part of the public API.

pub use crate::base64::encode as encode_base64;
pub use crate::canvas::{Canvas, SIDE};
pub use crate::colour::Colour;
pub use crate::metadata::{attribute, word};
pub use crate::packed::Sheet;
pub use crate::portrait::puppet::Puppet;
pub use crate::sheet::{Flag, Ramp, SLOTS, Slot, Sprite};
pub use crate::svg::{Point, Svg};
pub use crate::text::{Document, Text};
pub use crate::tiles::Tile;
pub use crate::trace::Tracing;

/// Every sprite, ramp, slot and flag of `sprites/`, named by the build script.
pub mod sprites {
    use super::{Flag, Ramp, Sheet, Slot, Sprite, Tile};
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}
