//! Whether a game moves on, and holds the money that it must.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{roundOfCall, totalOwedCall};
use dungeon_miners_engine::beacon::LEAD_SECONDS;
use dungeon_miners_engine::ledger::{OVERDUE_SECONDS, shuts_down_from};

use super::Fault;
use crate::{Game, Result, Snapshot};

/// A game's seasons and money at one block.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Its books.
    pub at: Snapshot,
    /// The chain's time.
    pub now: u64,
    /// The wei that it holds.
    pub balance: U256,
    /// The wei that is not the treasury's: the pot, possible refunds and refused payments.
    pub reserved: U256,
    /// When the newest Miner was minted. A game without rounds keeps no record of that.
    pub last_mint: Option<u64>,
}

impl Progress {
    /// As of the newest block.
    pub async fn read(game: &Game) -> Result<Self> {
        let (at, node) = (game.snapshot().await?, game.node());
        let reserved = at.reserved() + game.contract().view(totalOwedCall, at.block.into()).await?;
        let balance = node.balance(game.address(), at.block.into()).await?;
        Ok(Self {
            at,
            now: node.time().await?,
            balance,
            reserved,
            last_mint: last_mint(game, &at).await?,
        })
    }

    /// For how many seconds the open season could have been closed, if it can be.
    pub fn closable_for(&self) -> Option<u64> {
        self.now.checked_sub(self.at.closes_at()?)
    }

    /// For how many seconds the oldest round that the game awaits could have been sealed.
    pub fn sealable_for(&self) -> Option<u64> {
        self.now.checked_sub(self.at.books.shut_down_at?.saturating_sub(shuts_down_from(0)))
    }

    /// The wei that `withdrawTreasury` would send.
    pub fn treasury(&self) -> U256 {
        self.balance.saturating_sub(self.reserved)
    }

    /// Whether the balance is enough for all that is reserved.
    pub fn is_covered(&self) -> bool {
        self.balance >= self.reserved
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        if !self.is_covered() {
            return Some(Fault::Shortfall(self.reserved - self.balance));
        }
        let is_overdue = self.sealable_for().is_some_and(|seconds| seconds > OVERDUE_SECONDS);
        let overdue = self.at.books.shut_down_at.filter(|_| is_overdue).map(Fault::Overdue);
        overdue.or(self.at.is_shut_down().then_some(Fault::ShutDown))
    }
}

/// The books forget it when a season closes, but a token's round is only seconds after its mint.
async fn last_mint(game: &Game, at: &Snapshot) -> Result<Option<u64>> {
    if at.books.counts.last_mint != 0 || at.supply == 0 || !at.rules.has_rounds {
        return Ok(Some(at.books.counts.last_mint).filter(|&time| time != 0));
    }
    let newest = roundOfCall { tokenId: U256::from(at.supply) };
    let round = game.contract().view(newest, at.block.into()).await?;
    let schedule = game.known_beacon().await?.schedule();
    Ok((round != 0).then(|| schedule.time_of(round).saturating_sub(LEAD_SECONDS)))
}
