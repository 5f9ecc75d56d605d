//! The beacon, the beacon game, and the expansions beside it.

mod expansions;
mod gas;
mod minting;
mod model;
mod prizes;
mod steering;
mod verifier;

/// What every file here uses.
mod prelude {
    pub use alloy_primitives::{Address, B256, Bytes, U256};
    pub use alloy_sol_types::{SolCall, SolError, SolValue};
    pub use dungeon_miners_abi::IDungeonMiners::claimForCall;
    pub use dungeon_miners_abi::IDungeonMiners::*;
    pub use dungeon_miners_abi::IDungeonMiners::*;
    pub use dungeon_miners_devnet::{Chain, Receipt, Tx};
    pub use dungeon_miners_drand::DEV;
    pub use dungeon_miners_engine::{Choices, Status};
    pub use dungeon_miners_test_support::compiled::*;

    pub fn claim_for(id: u64) -> claimForCall {
        claimForCall { tokenId: uint(id) }
    }

    pub fn time_of(round: u64) -> u64 {
        DEV.schedule.time_of(round)
    }
}
