//! The module of the nonce search.

#![cfg_attr(target_family = "wasm", no_main)]

#[unsafe(no_mangle)]
extern "C" fn search() -> usize {
    dungeon_miners_browser::wasm::apply(|request| {
        dungeon_miners_browser::search(request).map(Vec::from).unwrap_or_default()
    })
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
