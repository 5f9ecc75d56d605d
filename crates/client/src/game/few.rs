//! An owner's few Miners in a large game, without reading every token.
//!
//! The logs only say where to look. The list is whole once it is as long as the owner's balance.

use std::collections::BTreeSet;

use alloy_primitives::Address;
use alloy_rpc_types_eth::Log;
use dungeon_miners_abi::IDungeonMiners::{Transfer, balanceOfCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::LAST_CHAMBER;

use super::pages::stored_tokens;
use crate::node::{LogSearch, decoded, events_of};
use crate::{Game, Prizes, Result, Snapshot, Tokens, side_by_side};

/// The runs of so many come to 600 kB. With more, it is better to read all once, and keep that.
const MOST_MINERS: usize = 40;

/// Likewise if the logs take more calls than this.
const MOST_SEARCH_STEPS: u32 = 8;

/// The undecided tokens, and the runs of `owner`'s older ones. `None` if that is not the quicker way.
pub async fn tokens_of(game: &Game, at: &Snapshot, owner: Address) -> Result<Option<Tokens>> {
    let (first_recent, block) = (Prizes::first_needed(at), at.block.into());
    // The game refuses to count the tokens of the zero address.
    if first_recent < 2 * u64::from(MAX_TOKENS_PAGE) || owner.is_zero() {
        return Ok(None);
    }
    let balance: usize = game.contract.view(balanceOfCall { owner }, block).await?.saturating_to();
    if balance > MOST_MINERS {
        return Ok(None);
    }
    let recent = game.undecided(at).await?;
    let held = recent.all().iter().filter(|token| token.owner == owner).count();
    let Some(ids) = find(game, at, owner, balance.saturating_sub(held), first_recent).await? else {
        return Ok(None);
    };
    let run = |&id: &u64| id..=(id + u64::from(LAST_CHAMBER)).min(first_recent - 1);
    let runs = ids.iter().map(|id| stored_tokens(&game.contract, run(id), block));
    let mut old = side_by_side(runs.collect()).await?.concat();
    old.sort_by_key(|token| token.id);
    old.dedup();
    Ok(Some(recent.after(old, Vec::new())))
}

/// The `count` tokens before `end` that `owner` holds, if the logs soon lead to them all.
async fn find(
    game: &Game,
    at: &Snapshot,
    owner: Address,
    count: usize,
    end: u64,
) -> Result<Option<BTreeSet<u64>>> {
    let mut search = arrivals(game, owner).within(MOST_SEARCH_STEPS);
    let (mut held, mut blocks) = (BTreeSet::new(), game.deployment.block..at.block + 1);
    while held.len() < count && !blocks.is_empty() {
        let Ok((logs, first)) = search.last_of(blocks.start..=blocks.end - 1).await else { break };
        let ids = Vec::from_iter(BTreeSet::from_iter(ids_in(&logs).filter(|&id| id < end)));
        held.extend(game.owned_by(at, owner, &ids).await?);
        blocks.end = first;
    }
    Ok(Some(held).filter(|held| held.len() == count))
}

/// A search for the transfers to `owner`.
pub fn arrivals(game: &Game, owner: Address) -> LogSearch<'_> {
    LogSearch::new(game.node(), events_of::<Transfer>(game.address()).topic2(owner))
}

/// The tokens that such logs name.
pub fn ids_in(logs: &[Log]) -> impl Iterator<Item = u64> {
    logs.iter().filter_map(decoded::<Transfer>).map(|transfer| transfer.tokenId.saturating_to())
}
