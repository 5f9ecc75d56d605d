//! The TypeScript that is generated for the site. None of this is in its WASM.

mod constants;
mod protocol;

pub use constants::constants;
pub use protocol::protocol;
