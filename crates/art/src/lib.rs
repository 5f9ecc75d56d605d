//! The pictures and metadata of Dungeon Miners.
