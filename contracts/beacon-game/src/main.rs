//! Prints the interface and the constructor's signature for `cargo stylus`.

fn main() {
    dungeon_miners_game::beacon::export_abi();
}
