//! All that only the contracts of releases 0.1.0 and 0.2.0 need.
//!
//! | Contract | How it differs |
//! |---|---|
//! | A `sealed` game | The newest token's hash comes from its mint's block, and is stored later |
//! | An expansion without a beacon | An outcome comes from the block in which the action began |
//! | A beacon game of 0.2.0 | It has no seasons, pays in order, and stops its mints behind an overdue round |
//! | Any of 0.1.0 | It has no `claimFor`, `lastClaimBlock`, `relicsReceived` or `collectAndStart` |
//!
//! The chain forgets a block's hash, so the first two must store it in time. The next mint or action
//! does that, and so does [`store_block_hash`]. An outcome whose hash is forgotten is lost, which is
//! why the client begins no action there.

mod block_hashes;
mod ordered;
pub(crate) mod programs;
mod waiting;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use alloy_primitives::Address;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::lastClaimBlockCall;
use dungeon_miners_abi::IExpeditions::{TransferBatch, TransferSingle, collectAndStartCall};

pub use self::block_hashes::{HISTORY_BLOCKS, OutcomeRisk, StoredHash, store_block_hash};
pub(crate) use self::block_hashes::{
    await_block_after, hash_in_next_block, outcome, outcome_risk, unsealed_block, unsealed_view,
    uses_block_hashes, view_knowing_hash, view_once_hashed,
};
pub use self::ordered::IOrderedGame;
pub(crate) use self::ordered::queue;
pub(crate) use self::waiting::WaitingHashes;
use crate::node::{LAG_BLOCKS, LogSearch, SavedSearch, View, decoded, events_of};
use crate::store::Store;
use crate::{Contract, Error, Result};

alloy_sol_types::sol! {
    /// What a contract that rests on block hashes has, and today's contracts lack. A `sealed` game
    /// has only the first two functions.
    #[allow(missing_docs, reason = "the macro adds public items without any")]
    interface IBlockHashes {
        event BlockSealed(uint64 indexed blockNumber, bytes32 hash);

        error RunNotSealed(uint256 tokenId);
        error OutcomePending(uint256 tokenId);

        function seal() external;
        function unsealedBlock() external view returns (uint64);
        function usesBeacon() external view returns (bool);
        function collect(uint256 tokenId) external;
        /// It returns what `outcomeWith` does.
        function outcomeOf(uint256 tokenId) external view;
    }
}

/// What a view gave, or `None` if the contract is too old, or too new, to have it.
pub(crate) fn if_present<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(Error::Unrecognised { .. }) => Ok(None),
        answer => answer.map(Some),
    }
}

/// Release 0.1.0's expeditions have no `collectAndStart`.
pub(crate) async fn has_batches(expeditions: &Contract) -> Result<bool> {
    let nothing = collectAndStartCall { tokenIds: vec![], tasks: vec![], signatures: vec![] };
    Ok(if_present(expeditions.constant(nothing).await)?.is_some())
}

/// A view that a game answers just if it has `claimFor`.
pub(crate) fn claim_for_sign(game: &Contract) -> View {
    game.view_of(&lastClaimBlockCall)
}

/// The ids of all that `owner` received in `blocks`, for expeditions that don't list its relics.
pub(crate) async fn logged_items(
    expeditions: &Contract,
    owner: Address,
    blocks: RangeInclusive<u64>,
    store: &Store,
) -> Result<BTreeSet<u64>> {
    let (node, address, (first, last)) =
        (&expeditions.node, expeditions.address(), blocks.into_inner());
    let saved = SavedSearch::new(node, store, format!("relics-{address}-{owner}.json"));
    let (mut ids, searched): (BTreeSet<u64>, u64) = saved.recall().await?;
    let events = vec![TransferSingle::SIGNATURE_HASH, TransferBatch::SIGNATURE_HASH];
    let filter = events_of::<TransferSingle>(address).event_signature(events).topic3(owner);
    let (mut search, mut outcome) = (LogSearch::new(node, filter), Ok(()));
    let mut next = first.max(searched.saturating_sub(LAG_BLOCKS));
    while next <= last && outcome.is_ok() {
        outcome = search.first_of(next..=last).await.map(|(logs, covered)| {
            let singles = logs.iter().filter_map(decoded::<TransferSingle>).map(|log| log.id);
            let batches = logs.iter().filter_map(decoded::<TransferBatch>).flat_map(|log| log.ids);
            ids.extend(singles.chain(batches).map(|id| id.saturating_to::<u64>()));
            next = covered + 1;
        });
    }
    if search.was_long() {
        saved.keep(&(&ids, next), last).await;
    }
    outcome.map(|()| ids)
}
