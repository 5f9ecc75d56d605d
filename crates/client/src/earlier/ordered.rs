//! The beacon game of release 0.2.0, which has no seasons. It pays escapees in order, seals one round
//! to a call, and stops its mints behind a round that is overdue.

use alloy_primitives::U256;
use alloy_sol_types::SolError;
use dungeon_miners_abi::IDungeonMiners::{claimForCall, getRoundsCall};
use dungeon_miners_abi::{Awaited, CLAIM_GAS_MARGIN, MAX_TOKENS_PAGE};

use self::IOrderedGame::{EarlierPrizeUnpaid, RoundOverdue};
use crate::{Block, Claim, Contract, Error, Notice, Result, Sender};

/// The most rounds that its mint carries.
pub(crate) const MAX_CARRIED_ROUNDS: usize = 8;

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

/// Whether a mint needs a seal first. Only a trial's refusal counts, as that has cost nothing.
pub(crate) fn is_overdue(error: &Error) -> bool {
    !error.was_sent() && refusal::<RoundOverdue>(error).is_some()
}

/// Has Miner `id` paid, after the escapees before it.
pub(crate) async fn claim_in_order(sender: &Sender, game: &Contract, id: u64) -> Result<Claim> {
    let claim_for =
        |id: u64| sender.claim(game, claimForCall { tokenId: U256::from(id) }, CLAIM_GAS_MARGIN);
    let mut paid = 0;
    loop {
        let error = match claim_for(id).await {
            Ok(claim) => return Ok(claim),
            Err(error) => error.or_already_paid(id),
        };
        let unpaid = refusal::<EarlierPrizeUnpaid>(&error).map(|it| it.earlierId.saturating_to());
        paid = unpaid.filter(|&unpaid: &u64| unpaid > paid).ok_or(error)?;
        match claim_for(paid).await.map_err(|error| error.or_already_paid(paid)) {
            Ok(claim) => game.node.notify(Notice::PaidEarlier(&claim)),
            Err(Error::AlreadyPaid { .. }) => {}
            Err(error) => return Err(error),
        }
    }
}

fn refusal<E: SolError>(error: &Error) -> Option<E> {
    match error {
        Error::Reverted(data) => E::abi_decode(data).ok(),
        Error::Unconfirmed { reason, .. }
        | Error::TransactionReverted { reason: Some(reason), .. } => refusal(reason),
        _ => None,
    }
}
