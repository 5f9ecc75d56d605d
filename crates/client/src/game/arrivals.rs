//! The arriving tokens, and the hashes that they are going to have.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{getRoundsCall, hashOfCall, roundOfCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::{Hash, LAST_CHAMBER, hashes};

use crate::tokens::{is_finished, keccak};
use crate::{Error, Game, Result, Round, Snapshot, Token, Tokens};

pub async fn due_rounds(game: &Game, at: &Snapshot, most: usize) -> Result<Vec<Round>> {
    let mut numbers = published_rounds(game, at, at.supply).await?;
    numbers.dedup();
    let mut rounds = Vec::new();
    for number in numbers.into_iter().take(most) {
        match game.known_beacon().await?.round(number).await {
            Ok(round) => rounds.push(round),
            Err(Error::NoRelay { .. }) if !rounds.is_empty() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(rounds)
}

/// The hashes of the arriving tokens up to `last`, as far as the relays have their rounds.
pub async fn coming_hashes(game: &Game, at: &Snapshot, last: u64) -> Result<Vec<Hash>> {
    let mut prev = match at.sealed_supply() {
        0 => hashes::genesis(&keccak, game.chain_id(), &game.address().0.0),
        id => game.contract.view(hashOfCall { tokenId: U256::from(id) }, at.block.into()).await?.0,
    };
    let mut coming = Vec::new();
    for (id, number) in (at.sealed_supply() + 1..).zip(published_rounds(game, at, last).await?) {
        let randomness = match game.known_beacon().await?.round(number).await {
            Ok(round) => round.randomness,
            Err(Error::NoRelay { .. }) => break,
            Err(error) => return Err(error),
        };
        prev = hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &randomness), id);
        coming.push(prev);
    }
    Ok(coming)
}

/// If all the mints that a Miner of `owner` needs have been made, and yet its run is not over, waits
/// for the round of its last chamber. It says whether it waited.
pub async fn await_exit(
    game: &Game,
    at: &Snapshot,
    tokens: &Tokens,
    owner: Address,
) -> Result<bool> {
    let exit_of = |token: &Token| token.id + u64::from(LAST_CHAMBER);
    let arriving = at.sealed_supply() + 1..=at.supply;
    let is_undecided = |token: &&Token| {
        token.owner == owner
            && arriving.contains(&exit_of(token))
            && !is_finished(&tokens.miner(token))
    };
    let Some(token) = tokens.all().iter().rfind(is_undecided) else { return Ok(false) };
    let call = roundOfCall { tokenId: U256::from(exit_of(token)) };
    match game.contract.view(call, at.block.into()).await? {
        0 => Ok(false),
        round => game.known_beacon().await?.await_round(round).await.map(|_| true),
    }
}

/// The round of each arriving token up to `last`, as far as those are past.
async fn published_rounds(game: &Game, at: &Snapshot, last: u64) -> Result<Vec<u64>> {
    let (mut rounds, mut next) = (Vec::new(), at.sealed_supply() + 1);
    if next > last {
        return Ok(rounds);
    }
    let published = 1..=game.known_beacon().await?.schedule().latest_at(game.node().time().await?);
    while next <= last {
        let count = u64::min(last - next + 1, MAX_TOKENS_PAGE.into());
        let call = getRoundsCall { firstId: U256::from(next), count: U256::from(count) };
        let page = game.contract.view(call, at.block.into()).await?;
        rounds.extend(page.iter().take_while(|round| published.contains(round)));
        next += count;
        if page.last().is_none_or(|round| !published.contains(round)) {
            break;
        }
    }
    Ok(rounds)
}
