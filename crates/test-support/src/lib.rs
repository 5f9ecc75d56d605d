//! What the tests of every crate share.

#[cfg(feature = "basics")]
pub mod accounts;
#[cfg(feature = "compiled")]
pub mod compiled;
pub mod metadata;
#[cfg(feature = "native")]
pub mod native;
#[cfg(feature = "pixels")]
pub mod pixels;
#[cfg(feature = "basics")]
pub mod values;
