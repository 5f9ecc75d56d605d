//! Past claims, from the newest back.
//!
//! Each claim logs the block of the one before, so no range has to be searched, and a claim that an
//! endpoint leaves out is noticed. Without seasons, a prize's size also tells which Miner was paid before.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use alloy_primitives::{B256, U256};
use alloy_rpc_types_eth::Log;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{
    ClaimFollows, Claimed, PaymentDeferred, Refunded, SecondPrizesPaid, lastClaimBlockCall,
};
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use crate::node::{
    BlockTimes, LAG_BLOCKS, LogSearch, SavedSearch, decoded, events_of, lag_pause, logged_time,
};
use crate::store::Store;
use crate::{Contract, Error, Payout, Result, Snapshot, earlier};

/// How often a range is read again that lacks a claim which it must have.
const MAX_MISSES: u32 = 16;

/// A prize's claim, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastPayout {
    /// Who won what.
    pub payout: Payout,
    /// Its block's Unix time.
    pub time: u64,
    /// Its block.
    pub block: u64,
    /// Its transaction.
    pub transaction: B256,
}

/// Where a claim is. Its time is 0 until that is known.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Place {
    time: u64,
    block: u64,
    transaction: B256,
}

#[derive(Default, Serialize, Deserialize)]
struct Found {
    /// Each claim by its Miner, with the last block that the claim before it can be in.
    claims: BTreeMap<String, (Payout, u64)>,
    /// The Miner whose claim a search stopped at, and the last block that it can be in.
    stopped_at: Option<(u64, u64)>,
    /// With seasons: each block's claims, and the block of the claim before them.
    #[serde(default)]
    blocks: BTreeMap<String, (Vec<Payout>, u64)>,
    /// Each claim's place, by its Miner. Earlier releases kept none.
    #[serde(default)]
    places: BTreeMap<String, Place>,
}

impl Found {
    fn note_places(&mut self, logs: &[Log]) {
        let place = |log: &Log| {
            let (block, transaction) = (log.block_number?, log.transaction_hash?);
            let place = Place { time: logged_time(log).unwrap_or(0), block, transaction };
            Some((decoded::<Claimed>(log)?.tokenId.to_string(), place))
        };
        self.places.extend(logs.iter().filter_map(place));
    }

    fn with_place(&self, payout: Payout) -> Result<PastPayout> {
        let place = self.places.get(&payout.id.to_string());
        let &Place { time, block, transaction } =
            place.ok_or(Error::LogsMissing { id: payout.id })?;
        Ok(PastPayout { payout, time, block, transaction })
    }
}

/// Every claim so far, oldest first. The game was deployed in `first_block`, or later.
pub(crate) async fn payouts(
    game: &Contract,
    at: &Snapshot,
    first_block: u64,
    store: &Store,
) -> Result<Vec<PastPayout>> {
    let saved = SavedSearch::new(&game.node, store, format!("winners-{}.json", game.address()));
    let (mut found, mut search): (Found, _) = (saved.recall().await?, claims_search(game));
    let recalled = found.places.len();
    let first_block = if first_block <= at.block { first_block } else { 0 };
    let payouts = walk_back(game, at, (0, first_block), &mut search, &mut found).await;
    let lacks_times = found.places.values().any(|place| place.time == 0);
    let times = found.places.values_mut().map(|place| (place.block, &mut place.time));
    let timed = BlockTimes::new(&game.node).fill(times).await;
    if search.was_long() || lacks_times || found.places.len() > recalled {
        saved.keep(&found, at.block).await;
    }
    timed.and(payouts)?.into_iter().map(|payout| found.with_place(payout)).collect()
}

/// The claims since an earlier snapshot.
pub(crate) async fn payouts_since(
    game: &Contract,
    before: &Snapshot,
    at: &Snapshot,
) -> Result<Vec<Payout>> {
    let after = match at.rules.has_seasons {
        true => (0, before.block + 1),
        false => (before.last_claimed, before.block.saturating_sub(LAG_BLOCKS)),
    };
    walk_back(game, at, after, &mut claims_search(game), &mut Found::default()).await
}

fn claims_search(game: &Contract) -> LogSearch<'_> {
    let events = vec![
        Claimed::SIGNATURE_HASH,
        ClaimFollows::SIGNATURE_HASH,
        PaymentDeferred::SIGNATURE_HASH,
        SecondPrizesPaid::SIGNATURE_HASH,
        Refunded::SIGNATURE_HASH,
    ];
    LogSearch::new(&game.node, events_of::<Claimed>(game.address()).event_signature(events))
}

async fn walk_back(
    game: &Contract,
    at: &Snapshot,
    (after_id, first_block): (u64, u64),
    search: &mut LogSearch<'_>,
    found: &mut Found,
) -> Result<Vec<Payout>> {
    // Without this link, the blocks are searched from the newest back.
    let link = earlier::if_present(game.view(lastClaimBlockCall, at.block.into()).await)?;
    if let Some(last) = link.filter(|_| at.rules.has_seasons) {
        return follow_links(first_block.max(1)..=last, search, found).await;
    }
    let (mut wanted, mut last) = (at.last_claimed, link.unwrap_or(at.block));
    let (mut payouts, mut misses) = (Vec::new(), 0);
    while wanted > after_id {
        if let Some(&(payout, before)) = found.claims.get(&wanted.to_string()) {
            if !found.places.contains_key(&wanted.to_string()) {
                // Without links, `before` is the claim's own block.
                let block = if link.is_some() { last } else { before };
                found.note_places(&search.last_of(block..=block).await?.0);
            }
            let mints = (payout.first + payout.second) / U256::from(at.price.shares(1));
            (wanted, last, misses) =
                (wanted.saturating_sub(mints.saturating_to::<u64>().max(1)), before, 0);
            payouts.push(payout);
            continue;
        }
        if let Some((_, block)) = found.stopped_at.filter(|&(id, _)| id == wanted) {
            last = last.min(block);
        }
        // No block before those of the older claims that are known is read again.
        let older = found.claims.values().filter(|(payout, _)| payout.id < wanted);
        let first_block = older.map(|&(_, before)| before).fold(first_block, u64::max);
        let (logs, first) = search.last_of(first_block.min(last)..=last).await?;
        found.note_places(&logs);
        let claims = logs.iter().enumerate().filter(|(_, log)| decoded::<Claimed>(log).is_some());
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
        let has_older = logs
            .iter()
            .any(|log| decoded::<Claimed>(log).is_some_and(|old| old.tokenId < U256::from(wanted)));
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

/// The claims in `blocks`, the last of which has one. They can be of any Miners, in any order.
async fn follow_links(
    blocks: RangeInclusive<u64>,
    search: &mut LogSearch<'_>,
    found: &mut Found,
) -> Result<Vec<Payout>> {
    let ((first, mut last), mut payouts, mut misses) = (blocks.into_inner(), Vec::new(), 0);
    while last >= first {
        if let Some((claims, before)) = found.blocks.get(&last.to_string()) {
            payouts.extend(claims.iter().rev());
            (last, misses) = ((*before).min(last - 1), 0);
            continue;
        } else if misses > MAX_MISSES {
            return Err(Error::BlockLogsMissing { block: last });
        }
        sleep(lag_pause(misses) / 4).await;
        misses += 1;
        let known = found.blocks.keys().filter_map(|block| block.parse::<u64>().ok());
        let unread =
            known.filter(|&block| block < last).fold(first, |from, block| from.max(block + 1));
        let (logs, _) = search.last_of(unread..=last).await?;
        found.note_places(&logs);
        for logs in logs.chunk_by(|a, b| a.block_number == b.block_number) {
            let link = logs.iter().find_map(decoded::<ClaimFollows>);
            let Some((block, link)) = logs[0].block_number.zip(link) else { continue };
            let transactions = logs.chunk_by(|a, b| a.transaction_hash == b.transaction_hash);
            let claims =
                transactions.flat_map(|logs| Payout::all_in(logs.iter().map(|log| &log.inner)));
            let claims = claims.filter(Payout::has_prize).collect();
            found.blocks.insert(block.to_string(), (claims, link.previousBlock));
        }
    }
    payouts.reverse();
    Ok(payouts)
}
