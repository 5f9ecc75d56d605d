//! Prints the interface and the constructor's signature for `cargo stylus`.

fn main() {
    dungeon_miners_training::api::export_abi();
}
