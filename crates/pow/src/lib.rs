//! The Dungeon Miners nonce search.
