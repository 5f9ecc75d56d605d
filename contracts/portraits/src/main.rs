//! Prints the interface and the constructor's signature for `cargo stylus`.

extern crate alloc;

// A binary can't link a `cdylib`, so it compiles the contract again.
mod contract;

fn main() {
    dungeon_miners_abi::export_abi::<contract::Portraits>();
}
