//! Living with endpoints that limit, lag, stall and fail.
//!
//! Each `now` is in milliseconds, on any clock that never goes back.

pub mod answer;
pub mod clock;
mod fields;
pub mod height;
pub mod keys;
pub mod pace;
pub mod request_size;
pub mod retrial;
pub mod retry;

/// How many calls of one long read are under way together. A browser allows a host no more.
pub const CALLS_AT_ONCE: usize = 6;

/// How long the command waits for one answer, unless it is told otherwise.
pub const ANSWER_TIMEOUT_MS: u64 = 20_000;

/// How long the site does. A player is looking on, and it asks for less at once.
pub const PAGE_ANSWER_TIMEOUT_MS: u64 = 10_000;
