//! The deployable portraits program. It is apart from the renderer because every call pays for a
//! program's sprites, and a map needs none of these. All the drawing is in
//! `dungeon-miners-miner-art`.

extern crate alloc;

mod contract;
