//! An example, and no part of a game: it imports Miners whose run is over, and remembers the
//! strongest. `docs/examples/HallOfFame.sol` is the same in Solidity.

extern crate alloc;

mod contract;
