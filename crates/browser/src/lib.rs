//! The rules, art, odds and nonce search of Dungeon Miners, as WASM for the npm package and the site.
//!
//! This crate only translates, so that they hold no rule of their own. It has three functions from
//! bytes to bytes, each of which becomes a module: [`search`] for mining, and `answer` and
//! `answer_film`, which speak JSON. `rules.rs` lists each request with its answer, and the
//! `site-typescript` program writes them out as types.

#[cfg(feature = "rules")]
mod rules;
mod search;
#[cfg(feature = "typescript")]
pub mod typescript;
#[cfg(feature = "wasm")]
pub mod wasm;

#[cfg(feature = "rules")]
pub use rules::{answer, answer_film};
pub use search::search;
