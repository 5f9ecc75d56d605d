//! The Solidity interfaces of the Dungeon Miners contracts, as Rust types.
