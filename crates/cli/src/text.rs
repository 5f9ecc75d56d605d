//! Words for people.

pub mod card;
pub mod cast;
pub mod chain;
pub mod expansions;
pub mod format;
pub mod headline;
pub mod prizes;
pub mod sealing;
pub mod story;
