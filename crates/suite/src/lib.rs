//! The compiled Dungeon Miners programs, and their deployment on the devnet.
