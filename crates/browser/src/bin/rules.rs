//! The module that reads a game.

#![cfg_attr(target_family = "wasm", no_main)]

#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    dungeon_miners_browser::wasm::apply(|request| {
        dungeon_miners_browser::answer(request).into_bytes()
    })
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
