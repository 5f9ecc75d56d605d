//! Past claims, from the newest back.
//!
//! A prize's size tells which Miner was paid before, so a claim that an endpoint leaves out is always
//! missed. From release 0.2.0 on a claim also logs the block of that one, and nothing is searched.

use std::collections::BTreeMap;

use alloy_primitives::{Address, Log, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{ClaimFollows, lastClaimBlockCall};
use dungeon_miners_abi::IDungeonMiners::{Claimed, PaymentDeferred};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::LAG_BLOCKS;
use crate::node::{Search, decoded, events_of, lag_pause};
use crate::{Error, Game, Result, Snapshot};

/// How often a range is read again that lacks a claim which it must have.
const MAX_MISSES: u32 = 16;

/// How a claimed prize was split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Payout {
    /// The Miner that escaped.
    pub id: u64,
    /// Its owner.
    pub winner: Address,
    /// The winner's part, in wei.
    pub first: U256,
    /// Whether the winner refused that, so that the game keeps it for them to withdraw.
    pub is_first_owed: bool,
    /// The Miner that drew the second prize.
    pub second_id: u64,
    /// Its owner.
    pub second_winner: Address,
    /// The second prize, in wei.
    pub second: U256,
    /// Whether that was refused.
    pub is_second_owed: bool,
}

impl Payout {
    /// The claims among one game's logs, oldest first.
    pub fn all_in<'a>(logs: impl IntoIterator<Item = &'a Log>) -> Vec<Self> {
        let mut payouts: Vec<Self> = Vec::new();
        for log in logs {
            if let Ok(claimed) = Claimed::decode_log_data(log) {
                payouts.push(Self {
                    id: claimed.tokenId.saturating_to(),
                    winner: claimed.winner,
                    first: claimed.first,
                    is_first_owed: false,
                    second_id: claimed.secondTokenId.saturating_to(),
                    second_winner: claimed.secondWinner,
                    second: claimed.second,
                    is_second_owed: false,
                });
            } else if let (Ok(owed), Some(last)) =
                (PaymentDeferred::decode_log_data(log), payouts.last_mut())
            {
                last.is_first_owed |= (owed.account, owed.amount) == (last.winner, last.first);
                last.is_second_owed |=
                    (owed.account, owed.amount) == (last.second_winner, last.second);
            }
        }
        payouts
    }

    /// Each recipient that refused its wei.
    pub fn deferred(&self) -> impl Iterator<Item = (Address, U256)> + use<> {
        let first = self.is_first_owed.then_some((self.winner, self.first));
        first.into_iter().chain(self.is_second_owed.then_some((self.second_winner, self.second)))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Found {
    /// Each claim by its Miner, with the last block that the claim before it can be in.
    claims: BTreeMap<String, (Payout, u64)>,
    /// The Miner whose claim a search stopped at, and the last block that it can be in.
    stopped_at: Option<(u64, u64)>,
}

impl Game {
    /// Every claim so far, oldest first.
    ///
    /// # Errors
    ///
    /// `SearchUnfinished`, after which another call goes on from there; `LogsMissing`; or the
    /// endpoint's failure.
    pub async fn payouts(&self, at: &Snapshot) -> Result<Vec<Payout>> {
        let name = format!("winners-{}.json", self.address());
        let (mut found, mut search) = (self.recall(&name).await?, self.claims_search());
        let first_block = self.deployment().block;
        let first_block = if first_block <= at.block { first_block } else { 0 };
        let payouts = self.walk_back(at, (0, first_block), &mut search, &mut found).await;
        if search.was_long() {
            self.keep(&name, &found, at.block).await;
        }
        payouts
    }

    /// The claims since an earlier snapshot.
    pub(crate) async fn payouts_since(
        &self,
        before: &Snapshot,
        at: &Snapshot,
    ) -> Result<Vec<Payout>> {
        let after = (before.last_claimed, before.block.saturating_sub(LAG_BLOCKS));
        self.walk_back(at, after, &mut self.claims_search(), &mut Found::default()).await
    }

    fn claims_search(&self) -> Search<'_> {
        let events = [
            Claimed::SIGNATURE_HASH,
            ClaimFollows::SIGNATURE_HASH,
            PaymentDeferred::SIGNATURE_HASH,
        ];
        Search::new(
            self.node(),
            events_of::<Claimed>(self.address()).event_signature(events.to_vec()),
        )
    }

    async fn walk_back(
        &self,
        at: &Snapshot,
        (after_id, first_block): (u64, u64),
        search: &mut Search<'_>,
        found: &mut Found,
    ) -> Result<Vec<Payout>> {
        let link = match self.node().view(self.address(), lastClaimBlockCall, at.block.into()).await
        {
            Err(Error::Reverted(_)) => None,
            link => Some(link?),
        };
        let (mut wanted, mut last) = (at.last_claimed, link.unwrap_or(at.block));
        let (mut payouts, mut misses) = (Vec::new(), 0);
        while wanted > after_id {
            if let Some(&(payout, before)) = found.claims.get(&wanted.to_string()) {
                let mints = (payout.first + payout.second) / U256::from(at.price.shares(1));
                (wanted, last, misses) =
                    (wanted.saturating_sub(mints.saturating_to::<u64>().max(1)), before, 0);
                payouts.push(payout);
                continue;
            }
            if let Some((_, block)) = found.stopped_at.filter(|&(id, _)| id == wanted) {
                last = last.min(block);
            }
            let (logs, first) = search.last_of(first_block.min(last)..=last).await?;
            let claims =
                logs.iter().enumerate().filter(|(_, log)| decoded::<Claimed>(log).is_some());
            for (payout, (place, log)) in
                Payout::all_in(logs.iter().map(|log| &log.inner)).into_iter().zip(claims)
            {
                let follows = logs.get(place + 1).and_then(decoded::<ClaimFollows>);
                let before = follows.map(|link| link.previousBlock).or(log.block_number);
                found.claims.insert(payout.id.to_string(), (payout, before.unwrap_or(last)));
            }
            if found.claims.contains_key(&wanted.to_string()) {
                continue;
            }
            let has_older = logs.iter().any(|log| {
                decoded::<Claimed>(log).is_some_and(|old| old.tokenId < U256::from(wanted))
            });
            if link.is_none() && first > first_block && !has_older {
                last = first - 1;
                found.stopped_at = Some((wanted, last));
            } else if misses < MAX_MISSES {
                // A node that lags has left it out, which it does only near the newest block.
                (misses, found.stopped_at) = (misses + 1, None);
                last = if link.is_some() { last } else { at.block };
                sleep(lag_pause(misses) / 4).await;
            } else {
                return Err(Error::LogsMissing { id: wanted });
            }
        }
        payouts.reverse();
        Ok(payouts)
    }
}
