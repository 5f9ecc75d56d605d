//! `cargo stylus export-abi` for a contract that takes a [`Miner`].

use std::fmt;

use stylus_sdk::abi::GenerateAbi;
use stylus_sdk::abi::export::internal::InnerTypes;
use stylus_sdk::abi::export::{handle_license_and_pragma, print_from_args};

use crate::{Miner, Standing};

/// Prints `T`'s interface, or its constructor's signature, as the command line asks.
///
/// The SDK neither declares a struct that is only ever an argument nor gives it a data location,
/// so solc would refuse its interface.
pub fn export_abi<T: GenerateAbi>() {
    handle_license_and_pragma();
    if std::env::args().any(|argument| argument == "constructor") {
        return print_from_args::<T>();
    }
    for declaration in Miner::inner_types().into_iter().chain(Standing::inner_types()) {
        println!("{}\n", declaration.name);
    }
    let interface = fmt::from_fn(T::fmt_abi).to_string();
    print!(
        "{}",
        interface
            .replace("Miner miner", "Miner calldata miner")
            .replace("Standing standing", "Standing calldata standing")
    );
}
