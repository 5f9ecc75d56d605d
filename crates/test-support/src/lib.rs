//! What the tests of every crate share.

pub mod metadata;
#[cfg(feature = "pixels")]
pub mod pixels;
