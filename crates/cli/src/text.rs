//! Words for people. Nothing here prints.

pub mod cast;
pub mod chain;
pub mod earlier;
pub mod expansions;
pub mod format;
pub mod headline;
pub mod jobs;
pub mod prizes;
pub mod seasons;
pub mod story;
