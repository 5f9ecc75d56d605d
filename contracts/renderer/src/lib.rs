//! The deployable renderer program: metadata, the map, and the pictures of an arriving Miner and
//! of the collection. All the drawing is in `dungeon-miners-miner-art`.

extern crate alloc;

mod contract;
