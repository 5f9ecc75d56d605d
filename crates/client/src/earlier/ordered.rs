//! The beacon game of release 0.2.0, which has no seasons. It pays escapees in order, seals one round
//! to a call, and stops its mints behind a round that is overdue.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::getRoundsCall;
use dungeon_miners_abi::{Awaited, MAX_TOKENS_PAGE};

use crate::{Block, Contract, Result};

alloy_sol_types::sol! {
    /// The errors that only such a game has.
    #[allow(missing_docs, reason = "the macro adds public items without any")]
    interface IOrderedGame {
        error RoundOverdue(uint64 round);
        error EarlierPrizeUnpaid(uint256 tokenId, uint256 earlierId);
    }
}

/// What `getQueue` would give, if token `first_id` is the oldest that is arriving.
pub(crate) async fn queue(game: &Contract, first_id: u64, block: Block) -> Result<Vec<Awaited>> {
    let page = getRoundsCall { firstId: U256::from(first_id), count: U256::from(MAX_TOKENS_PAGE) };
    let entry = |(id, round)| Awaited { round, tokenId: id, gift: U256::ZERO };
    Ok((first_id..).zip(game.view(page, block).await?).map(entry).collect())
}
