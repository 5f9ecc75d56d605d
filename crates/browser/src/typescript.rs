//! The TypeScript that is generated for the site. None of this is in its WASM.

mod constants;
mod film_art;
mod protocol;

pub use constants::constants;
pub use film_art::film_art;
pub use protocol::protocol;
