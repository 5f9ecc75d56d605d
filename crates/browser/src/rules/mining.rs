//! Mining by hand, for the Guide.

use std::num::NonZeroU64;

use dungeon_miners_engine::Hash;
use dungeon_miners_engine::mining::Window;
use serde::Serialize;

use super::input::Bytes32;
use super::keccak;

/// A hash, and the window that it had to fall in.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlacedHash {
    hash: Bytes32,
    low: Bytes32,
    high: Bytes32,
    inside: bool,
}

pub fn hash_text(text: &str, prev: &Hash, difficulty: NonZeroU64) -> PlacedHash {
    let (hash, window) = (keccak(text.as_bytes()), Window::new(prev, difficulty));
    PlacedHash {
        hash: Bytes32(hash),
        low: Bytes32(window.low),
        high: Bytes32(window.high),
        inside: window.contains(&hash),
    }
}
