//! What a checkup finds that does not stop a game from being played.

use alloy_primitives::Address;
use dungeon_miners_abi::IDungeonMiners::treasuryCall;
use dungeon_miners_chain::dev;

use crate::deploy::TreasuryFlaw;
use crate::error::if_answered;
use crate::{Block, Endpoint, Fairness, Game, Result, Snapshot};

/// Something that a game's players or its operator should know.
#[derive(Debug)]
#[non_exhaustive]
pub enum Caveat {
    /// Its outcomes can be steered.
    Unfair(Fairness),
    /// Its income is lost at this address.
    Treasury(Address, TreasuryFlaw),
}

/// A drand relay, and what it did in place of serving a recent round.
pub type RelayHealth = (Endpoint, Result<(), String>);

pub(super) async fn of(game: &Game, at: &Snapshot) -> Result<Vec<Caveat>> {
    if game.chain_id() == dev::CHAIN_ID {
        return Ok(Vec::new());
    }
    let unfair = Some(game.fairness(at).await?).filter(|&fairness| fairness != Fairness::Fair);
    let treasury = game.contract().view(treasuryCall, Block::Latest).await?;
    // Trying a payment takes more of an endpoint than the rest of a checkup does.
    let flaw = if_answered(TreasuryFlaw::of(game.node(), treasury).await)?.flatten();
    let loss = flaw.filter(|flaw| flaw.loses_income()).map(|flaw| Caveat::Treasury(treasury, flaw));
    Ok(unfair.map(Caveat::Unfair).into_iter().chain(loss).collect())
}
