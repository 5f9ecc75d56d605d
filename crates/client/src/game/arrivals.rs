//! The tokens and finales that wait for their rounds, and what those are going to bring.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{getQueueCall, getSeasonsCall};
use dungeon_miners_abi::{Awaited, MAX_TOKENS_PAGE, Season};
use dungeon_miners_engine::outlook::{Outlook, Recent};
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{LAST_CHAMBER, hashes};

use crate::tokens::{Ahead, is_finished, keccak, no_tokens};
use crate::{Error, Game, Result, Snapshot, Token, Tokens, earlier};

/// So many seasons fit a result of 100,000 bytes.
const SEASONS_PER_CALL: u32 = 500;

/// The oldest thousand entries.
pub async fn queue(game: &Game, at: &Snapshot) -> Result<Vec<Awaited>> {
    let block = at.block.into();
    match (at.has_queue(), at.rules.has_seasons) {
        (false, _) => Ok(Vec::new()),
        (_, true) => {
            game.contract.view(getQueueCall { count: U256::from(MAX_TOKENS_PAGE) }, block).await
        }
        (_, false) => earlier::queue(&game.contract, at.sealed_supply() + 1, block).await,
    }
}

/// Every closed season, as the chain has it.
pub async fn seasons(game: &Game, at: &Snapshot) -> Result<Vec<Season>> {
    let mut seasons = Vec::new();
    for skip in (0..at.books.counts.closed).step_by(SEASONS_PER_CALL as usize) {
        let page = getSeasonsCall { skip: U256::from(skip), count: U256::from(SEASONS_PER_CALL) };
        seasons.extend(game.contract.view(page, at.block.into()).await?);
    }
    Ok(seasons)
}

/// Seals the queue ahead of the chain, as far as `tokens` go and the relays have their rounds.
/// They must begin no later than [`Recent::first_needed`].
pub async fn look_ahead(
    game: &Game,
    at: &Snapshot,
    mut tokens: Vec<Token>,
    closes: Vec<Close>,
) -> Result<Tokens> {
    let recent = Recent {
        genesis: hashes::genesis(&keccak, game.chain_id(), &game.address().0.0),
        first_id: tokens.first().map_or(1, |token| token.id),
        tokens: tokens.iter().map(|token| (token.hash, token.choices)).collect(),
        closes,
        ..no_tokens(at.curve)
    };
    let (queue, books) = (queue(game, at).await?, (at.books.counts, at.books.funds));
    let gifts = queue.iter().map(|entry| entry.gift.saturating_to());
    let (mut outlook, mut wins) = (Outlook::new(recent, at.price, books, gifts), Vec::new());

    let published = 1..=newest_round(game, &queue).await?;
    let last_id = tokens.last().map_or(0, |token| token.id);
    for entry in
        queue.iter().take_while(|it| published.contains(&it.round) && it.tokenId <= last_id)
    {
        match game.known_beacon().await?.round(entry.round).await {
            Ok(round) => outlook.seal(&round.randomness),
            Err(Error::NoRelay { .. }) => break,
            Err(error) => return Err(error),
        };
        wins.extend(Vec::from_iter(outlook.wins().skip(wins.len()).map(|&win| (win, entry.round))));
    }
    tokens.iter_mut().for_each(|token| token.hash = outlook.recent().hash(token.id));
    let mut tokens = Tokens::new(at.curve, tokens).with_closes(outlook.recent().closes.clone());
    tokens.ahead = at.rules.has_seasons.then_some(Ahead { outlook, wins });
    Ok(tokens)
}

/// If a Miner of `owner` lacks only a round to have its run end, or its finale played, waits for
/// that round. It says whether it waited.
pub async fn await_exit(
    game: &Game,
    at: &Snapshot,
    tokens: &Tokens,
    owner: Address,
) -> Result<bool> {
    let (mut season, mut awaited) = (at.books.counts.finales, 0);
    for entry in queue(game, at).await? {
        let decides = if entry.tokenId == 0 {
            season += 1;
            tokens.finalists(season).any(|token| token.owner == owner)
        } else {
            let leaving = tokens.get(entry.tokenId.saturating_sub(LAST_CHAMBER.into()));
            leaving.is_some_and(|it| it.owner == owner && !is_finished(&tokens.miner(it)))
        };
        awaited = if decides { awaited.max(entry.round) } else { awaited };
    }
    match awaited {
        0 => Ok(false),
        round => game.known_beacon().await?.await_round(round).await.map(|_| true),
    }
}

/// The newest round that is past. It asks nothing for an empty queue.
async fn newest_round(game: &Game, queue: &[Awaited]) -> Result<u64> {
    match queue {
        [] => Ok(0),
        _ => Ok(game.known_beacon().await?.schedule().latest_at(game.node().time().await?)),
    }
}
