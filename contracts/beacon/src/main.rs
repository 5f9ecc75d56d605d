//! Prints the interface and the constructor's signature for `cargo stylus`.

extern crate alloc;

// A binary can't link a `cdylib`, so it compiles the contract again.
mod contract;
mod field;
mod points;
mod precompiles;
mod verifying;

fn main() {
    stylus_sdk::abi::export::handle_license_and_pragma();
    stylus_sdk::abi::export::print_from_args::<contract::Beacon>();
}
