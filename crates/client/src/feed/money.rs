//! Gifts and claims. The books say how much came and went between two snapshots, and the logs whose
//! it was, so one that an endpoint leaves out is noticed.

use alloy_primitives::U256;
use alloy_rpc_types_eth::Log;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, PaymentDeferred, Refunded, SecondPrizesPaid, Sponsored,
};
use tokio::time::sleep;

use super::Event;
use crate::node::{LogSearch, decoded, events_of, lag_pause};
use crate::prizes::awards;
use crate::{B256, Contract, Error, Payout, Result, Snapshot, history};

/// How often blocks are read again that lack a log which they must have.
const MAX_MISSES: u32 = 12;

/// The logs that [`in_transaction`] reads.
pub(super) const SIGNATURES: [B256; 5] = [
    Sponsored::SIGNATURE_HASH,
    Claimed::SIGNATURE_HASH,
    SecondPrizesPaid::SIGNATURE_HASH,
    Refunded::SIGNATURE_HASH,
    PaymentDeferred::SIGNATURE_HASH,
];

/// The gifts and claims among one transaction's logs.
pub(super) fn in_transaction(logs: &[Log]) -> impl Iterator<Item = Event> {
    let gifts = logs.iter().filter_map(decoded::<Sponsored>);
    let payouts = Payout::all_in(logs.iter().map(|log| &log.inner));
    (gifts.map(|Sponsored { sponsor, amount }| Event::Sponsored { sponsor, amount }))
        .chain(payouts.into_iter().map(Event::Claimed))
}

/// The gifts and claims between two snapshots. None came before block `first`.
pub(super) async fn between(
    game: &Contract,
    (before, now): (&Snapshot, &Snapshot),
    first: u64,
) -> Result<Vec<Event>> {
    let has_claims = match now.rules.has_seasons {
        true => now.last_claimed != before.last_claimed,
        false => now.last_claimed > before.last_claimed,
    };
    // An endpoint that will not give its logs is no reason to stop telling the rest.
    let mut events = match has_claims {
        false => Vec::new(),
        true => match history::payouts_since(game, before, now).await {
            Ok(payouts) => payouts.into_iter().map(Event::Claimed).collect(),
            Err(error) => return Ok(vec![Event::ClaimUnlogged(error)]),
        },
    };
    if now.rules.has_seasons && first <= now.block {
        let left = moved(game, before, now).await?.map(|wei| wei.saturating_sub(sum(&events)));
        match others(game, first, now.block, left).await {
            Ok(others) => events.extend(others),
            Err(error) => events.push(Event::ClaimUnlogged(error)),
        }
    }
    Ok(events)
}

/// The wei that was given, and that tokens paid out. A shutdown in between hides that.
async fn moved(game: &Contract, before: &Snapshot, now: &Snapshot) -> Result<Option<U256>> {
    if now.is_shut_down() && !before.is_shut_down() {
        return Ok(None);
    }
    let (old, new) = (before.books.funds, now.books.funds);
    let won = awards::total(&awards::read(game, old.wins..new.wins, now.block).await?);
    let shares = now.price.shares(new.cut_off.saturating_sub(old.cut_off));
    let given = (new.gifts + won).saturating_sub(old.gifts + shares);
    let paid = (old.held + won).saturating_sub(new.held);
    // A reorg that takes a win back moves no money.
    Ok(Some(U256::from(if new.wins < old.wins { 0 } else { given + paid })))
}

fn sum(events: &[Event]) -> U256 {
    let wei = |event: &Event| match event {
        Event::Sponsored { amount, .. } => *amount,
        Event::Claimed(payout) => payout.total() + payout.second,
        _ => U256::ZERO,
    };
    events.iter().map(wei).sum()
}

/// The gifts, and the claims of tokens that had no prize of their own. It searches from the newest
/// block back, until they come to `wei`.
async fn others(game: &Contract, first: u64, newest: u64, wei: Option<U256>) -> Result<Vec<Event>> {
    let filter = events_of::<Sponsored>(game.address()).event_signature(SIGNATURES.to_vec());
    let mut search = LogSearch::new(&game.node, filter);
    let is_whole = |events: &[Event]| wei.is_some_and(|wei| sum(events) >= wei);
    for misses in 1..=MAX_MISSES {
        let (mut events, mut last) = (Vec::new(), newest);
        while !is_whole(&events) && last >= first {
            let (logs, from) = search.last_of(first..=last).await?;
            let found = logs.chunk_by(|a, b| a.transaction_hash == b.transaction_hash);
            let is_told = |event: &Event| matches!(event, Event::Claimed(it) if it.has_prize());
            events.splice(..0, found.flat_map(in_transaction).filter(|event| !is_told(event)));
            last = from - 1;
        }
        if wei.is_none() || is_whole(&events) {
            return Ok(events);
        }
        sleep(lag_pause(misses)).await;
    }
    Err(Error::BlockLogsMissing { block: newest })
}
