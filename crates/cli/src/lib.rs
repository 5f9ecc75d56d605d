//! Play Dungeon Miners from the command line.
