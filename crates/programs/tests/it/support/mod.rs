//! What nearly every test of the game uses.

pub mod counterparties;
mod finales;
mod scripted;
pub mod storage;

use std::path::{Path, PathBuf};

pub use alloy_primitives::{Address, B256, Bytes, U256, hex, keccak256};
pub use alloy_sol_types::{SolCall, SolError, SolValue};
pub use dungeon_miners_abi::IDungeonMiners::*;
pub use dungeon_miners_devnet::{Chain, DeployError, Receipt, Status as TxStatus, Tx};
pub use dungeon_miners_engine::{Choices, Class, Curve, Entropy, Gender, Hash, Item, Status};
pub use dungeon_miners_programs::Settings;
pub use dungeon_miners_test_support::compiled::*;

pub use self::counterparties::*;
pub use self::finales::*;
pub use self::scripted::*;
pub use self::storage::{count_as_minter, rig_46_escapes};

/// The kinds of game that can be deployed.
pub const KINDS: [Entropy; 2] = [Entropy::Beacon, Entropy::Instant];

pub fn claim(id: u64) -> claimCall {
    claimCall { tokenId: uint(id) }
}

pub fn claim_for(id: u64) -> claimForCall {
    claimForCall { tokenId: uint(id) }
}

pub fn seal_and_claim(rounds: &[u64], id: u64, with_second: bool) -> sealAndClaimCall {
    let sealRoundsCall { rounds, signatures } = seal_rounds(rounds);
    sealAndClaimCall { rounds, signatures, tokenId: uint(id), withSecond: with_second }
}

pub fn owed(game: &Game, account: Address) -> u128 {
    game.view(&owedCall { account }).to()
}

pub fn ether(game: &Game, account: Address) -> u128 {
    game.chain.balance(account).to()
}

pub fn claimable(game: &Game, id: u64) -> u128 {
    game.view(&claimableCall { tokenId: uint(id) }).to()
}

/// Claims as the owner, and returns the whole prize that left the game.
pub fn collect_prize(game: &mut Game, id: u64) -> u128 {
    let before = game.chain.balance(game.contracts.game);
    game.act(game.owner(id), &claim(id));
    (before - game.chain.balance(game.contracts.game)).to()
}

/// The work that `nonce` shows, written apart from the engine's.
pub fn work(sender: Address, prev: B256, nonce: U256) -> B256 {
    keccak256((sender, prev, nonce).abi_encode_packed())
}

/// The window's `low` and `high`, by 256-bit division.
pub fn bounds(prev: B256, difficulty: u64) -> (U256, U256) {
    let width = U256::MAX / uint(difficulty);
    let low = U256::from_be_bytes(prev.0) % width.wrapping_neg();
    (low, low + width)
}

/// The receipt of a deployment that its constructor must refuse.
#[track_caller]
pub fn refused_deployment(chain: &mut Chain, wasm: &[u8], args: &[u8]) -> Receipt {
    match chain.deploy(OPERATOR, wasm, Some(args)) {
        Err(DeployError::Failed(receipt)) => Receipt::clone(&receipt),
        other => panic!("expected a revert, found {other:?}"),
    }
}

/// A path from the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
