//! Tests of the Miners' pictures and metadata.

mod formats;
mod map;
mod metadata;
mod support;
mod traits;
