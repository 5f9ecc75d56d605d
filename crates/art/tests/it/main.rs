//! Tests of the pictures, the metadata and the sprite compiler.

mod compiler;
mod expansions;
mod formats;
mod map;
mod metadata;
mod pixels;
mod support;
mod traits;
