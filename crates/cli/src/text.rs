//! Words for people.

pub mod card;
pub mod expansions;
pub mod format;
pub mod headline;
pub mod sealing;
pub mod story;
