//! The tokens and finales that wait for their rounds, and what those are going to bring.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{getQueueCall, getSeasonsCall};
use dungeon_miners_abi::{Awaited, MAX_TOKENS_PAGE, Season};
use dungeon_miners_decisions::freshness::{self, Unknown};
use dungeon_miners_engine::outlook::{Outlook, Recent};
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{Hash, LAST_CHAMBER, hashes};

use crate::tokens::{Ahead, is_finished, keccak, no_tokens};
use crate::{Game, OutOfDate, Result, Snapshot, Token, Tokens, earlier};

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

    let now = if queue.is_empty() { 0 } else { game.known_beacon().await?.now().await? };
    let last_id = tokens.last().map_or(0, |token| token.id);
    let wanted = &queue[..queue.iter().take_while(|entry| entry.tokenId <= last_id).count()];
    let (randomness, causes) = randomness_of(game, wanted, now).await?;
    for (entry, randomness) in queue.iter().zip(&randomness) {
        outlook.seal(randomness);
        wins.extend(Vec::from_iter(outlook.wins().skip(wins.len()).map(|&win| (win, entry.round))));
    }
    tokens.iter_mut().for_each(|token| token.hash = outlook.recent().hash(token.id));
    let newest_id = tokens.iter().rfind(|token| token.hash.is_some()).map_or(0, |token| token.id);
    let mut tokens = Tokens::new(at.curve, tokens).with_closes(outlook.recent().closes.clone());
    tokens.ahead = at.rules.has_seasons.then_some(Ahead { outlook, wins });
    if last_id == at.supply && !queue.is_empty() {
        let schedule = game.known_beacon().await?.schedule();
        let unknown = queue[randomness.len()..].iter().map(|entry| Unknown {
            round: entry.round,
            published_at: if entry.round == 0 { 0 } else { schedule.time_of(entry.round) },
        });
        let counts = at.books.counts;
        let unread =
            (counts.next_place() - counts.oldest_place()).saturating_sub(queue.len() as u64);
        let gap = freshness::gap(&Vec::from_iter(unknown), unread, now);
        tokens.out_of_date = gap.map(|gap| OutOfDate { gap, newest_id, causes });
    }
    Ok(tokens)
}

/// That of each entry, as far as its round is out at the time `now` and a relay has it. If none has,
/// it also gives what they answered.
async fn randomness_of(game: &Game, entries: &[Awaited], now: u64) -> Result<(Vec<Hash>, String)> {
    if entries.is_empty() {
        return Ok(Default::default());
    }
    let beacon = game.known_beacon().await?;
    let published = 1..=beacon.schedule().latest_at(now);
    let due = entries.iter().map(|entry| entry.round).take_while(|round| published.contains(round));
    let served = beacon.rounds(&Vec::from_iter(due)).await?;
    let randomness = served.rounds.iter().map(|round| round.randomness.0).collect();
    Ok((randomness, served.outage.map(|outage| outage.causes).unwrap_or_default()))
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
