//! The rules, art, odds and nonce search of Dungeon Miners, as WASM for the site.
//!
//! This crate only translates, so that the site holds no rule of its own. It has two functions
//! from bytes to bytes: [`search`] for the mining workers, and `answer`, which speaks JSON, for all
//! else. `rules.rs` lists each request with its answer, and the `site-typescript` program writes
//! them out as the site's types.

#[cfg(feature = "rules")]
mod rules;
mod search;
#[cfg(feature = "typescript")]
pub mod typescript;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "rules")]
pub use rules::answer;
pub use search::search;
