//! The prizes that a game with seasons has awarded on the chain.

use std::ops::Range;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::getWinsCall;
use serde::{Deserialize, Serialize};

use crate::kept::Kept;
use crate::store::Store;
use crate::{Contract, Result, Snapshot, Win, side_by_side};

/// So many wins fit a result of 100,000 bytes.
const WINS_PER_CALL: u64 = 200;

/// Fewer are read as quickly as a file of them is checked.
const WORTH_KEEPING: u64 = 16;

/// A win, and what its two tokens could collect when it was read.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Award {
    pub win: Win,
    pub claimable: [U256; 2],
}

impl From<dungeon_miners_abi::Win> for Award {
    fn from(it: dungeon_miners_abi::Win) -> Self {
        let win = Win {
            id: it.tokenId,
            first: it.first.saturating_to(),
            second_id: it.secondTokenId,
            second: it.second.saturating_to(),
            is_claimed: it.isClaimed,
        };
        Self { win, claimable: [it.claimable, it.secondClaimable] }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct KeptAwards {
    awards: Vec<Award>,
    /// All that tokens held then.
    held: U256,
}

/// The awards at these places in the list, from 0.
pub(crate) async fn read(game: &Contract, places: Range<u64>, block: u64) -> Result<Vec<Award>> {
    let skips = places.clone().step_by(WINS_PER_CALL as usize);
    let pages = skips.map(|skip| page(game, skip, WINS_PER_CALL.min(places.end - skip), block));
    Ok(side_by_side(pages.collect()).await?.concat())
}

async fn page(game: &Contract, skip: u64, count: u64, block: u64) -> Result<Vec<Award>> {
    let call = getWinsCall { skip: U256::from(skip), count: U256::from(count) };
    let wins = game.view(call, block.into()).await?;
    if wins.len() as u64 != count {
        return Err(game.node.garbled("the wrong number of wins"));
    }
    Ok(wins.into_iter().map(Award::from).collect())
}

/// The wei of all these prizes.
pub(crate) fn total(awards: &[Award]) -> u128 {
    awards.iter().map(|it| it.win.first + it.win.second).sum()
}

/// Every award, oldest first. Where several name a token, the last has its true sum.
///
/// A token gains only by a new win, so of the kept ones only those that held money can have changed,
/// and only if some has been paid out.
pub(super) async fn all(game: &Contract, at: &Snapshot, folder: &Store) -> Result<Vec<Award>> {
    let funds = at.books.funds;
    let (file, KeptAwards { mut awards, held }) = match funds.wins {
        ..WORTH_KEEPING => Default::default(),
        _ => Kept::open(&game.node, folder, "wins.json", at.block).await?,
    };
    let new = read(game, awards.len() as u64..funds.wins, at.block).await?;
    let has_paid = held + U256::from(total(&new)) != U256::from(funds.held) || at.is_shut_down();
    if has_paid {
        let open = (0..).zip(&awards).filter(|(_, it)| it.claimable != [U256::ZERO; 2]);
        let places = Vec::from_iter(open.map(|(place, _)| place));
        let one = |skip| getWinsCall { skip, count: U256::ONE };
        for (&place, wins) in places.iter().zip(game.view_each(one, &places, at.block).await?) {
            let win = wins.and_then(|mut wins| wins.pop()).ok_or_else(|| game.unrecognised())?;
            awards[place as usize] = win.into();
        }
    }
    let has_changed = has_paid || !new.is_empty();
    awards.extend(new);
    let kept = KeptAwards { awards, held: U256::from(funds.held) };
    if has_changed {
        file.save(&kept);
    }
    Ok(kept.awards)
}
