//! What happened before a feed began. The logs give its order, and today's tokens its runs, so it
//! needs no old state.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use alloy_rpc_types_eth::Log;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{
    FinalePlayed, Mined, PrizeWon, Sealed, SeasonClosed, ShutDown, Transfer,
};
use dungeon_miners_engine::LAST_CHAMBER;

use super::{Event, money, window_from};
use crate::node::{LogSearch, decoded, events_of};
use crate::{Game, Result, Step, Token, Tokens, Win};

/// What has been found is told after this long, or this many logs.
const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_LOGS: usize = 2_000;

/// The blocks that are still to be told.
#[derive(Debug)]
pub(super) struct Past {
    next: u64,
    last: u64,
    /// Who held the Miners then, as far as the logs so far have shown.
    owners: HashMap<u64, Address>,
}

impl Past {
    /// `None` if there is no such block.
    pub fn new(first: u64, last: u64) -> Option<Self> {
        (first <= last).then(|| Self { next: first, last, owners: HashMap::new() })
    }

    pub fn is_told(&self) -> bool {
        self.next > self.last
    }

    /// The events of the next blocks. A failure loses nothing.
    pub async fn read_on(&mut self, game: &Game) -> Result<Vec<Event>> {
        let (logs, next) = self.next_logs(game).await?;
        let at = game.snapshot().await?;
        // A Miner enters when it gets its hash.
        let entry = |log: &Log| match at.rules.has_rounds {
            true => decoded::<Sealed>(log).map(|it| it.tokenId.saturating_to::<u64>()),
            false => decoded::<Mined>(log).map(|it| it.tokenId.saturating_to()),
        };
        let seasons = game.seasons(&at).await?;
        let finales = logs.iter().filter_map(decoded::<FinalePlayed>);
        let finales = finales.filter_map(|it| seasons.get((it.season as usize).checked_sub(1)?));
        let ids = Vec::from_iter(logs.iter().filter_map(entry).chain(finales.map(|it| it.lastId)));
        let tokens = match ids.iter().min().zip(ids.iter().max()) {
            Some((&oldest, &newest)) => game.tokens(&at, window_from(oldest)..=newest).await?,
            None => Tokens::new(at.curve, Vec::new()),
        };

        let mut events = Vec::new();
        for logs in logs.chunk_by(|a, b| a.transaction_hash == b.transaction_hash) {
            let transfers = logs.iter().filter_map(decoded::<Transfer>);
            self.owners.extend(transfers.map(|it| (it.tokenId.saturating_to::<u64>(), it.to)));
            for log in logs {
                self.tell(log, entry(log), &tokens, &mut events);
            }
            events.extend(money::in_transaction(logs));
        }
        if let Some(newest) = ids.iter().max() {
            self.owners.retain(|id, _| id + u64::from(LAST_CHAMBER) >= *newest);
        }
        self.next = next;
        Ok(events)
    }

    /// With the first block after them.
    async fn next_logs(&self, game: &Game) -> Result<(Vec<Log>, u64)> {
        let own = [
            Transfer::SIGNATURE_HASH,
            Mined::SIGNATURE_HASH,
            Sealed::SIGNATURE_HASH,
            SeasonClosed::SIGNATURE_HASH,
            FinalePlayed::SIGNATURE_HASH,
            PrizeWon::SIGNATURE_HASH,
            ShutDown::SIGNATURE_HASH,
        ];
        let signatures = [&own[..], &money::SIGNATURES].concat();
        let filter = events_of::<Mined>(game.address()).event_signature(signatures);
        let (mut search, start) = (LogSearch::new(game.node(), filter), Instant::now());
        let (mut logs, mut next) = (Vec::new(), self.next);
        while next <= self.last && logs.len() < MAX_LOGS && start.elapsed() < MAX_TIME {
            let (found, covered) = search.first_of(next..=self.last).await?;
            logs.extend(found);
            next = covered + 1;
        }
        Ok((logs, next))
    }

    fn tell(&self, log: &Log, entry: Option<u64>, tokens: &Tokens, events: &mut Vec<Event>) {
        let then = |token: Token| Token {
            owner: *self.owners.get(&token.id).unwrap_or(&token.owner),
            ..token
        };
        let step = |step: Step| Event::Stepped(Step { token: then(step.token), ..step });
        if let Some(&token) = entry.and_then(|id| tokens.get(id)) {
            events.push(Event::Entered { token: then(token), pot: None });
            events.extend(tokens.steps(token.id).into_iter().map(step));
        } else if let Some(closed) = decoded::<SeasonClosed>(log) {
            let (season, last_id) = (closed.season as u32, closed.lastId.saturating_to());
            events.push(Event::SeasonClosed { season, last_id });
        } else if let Some(played) = decoded::<FinalePlayed>(log) {
            events.push(Event::Finale { season: played.season as u32 });
            events.extend(tokens.finale_steps(played.season as u32).into_iter().map(step));
        } else if let Some(won) = decoded::<PrizeWon>(log) {
            events.push(Event::Won(Win {
                id: won.tokenId.saturating_to(),
                first: won.first.saturating_to(),
                second_id: won.secondTokenId.saturating_to(),
                second: won.second.saturating_to(),
                is_claimed: won.first.is_zero(),
            }));
        } else if log.topic0() == Some(&ShutDown::SIGNATURE_HASH) {
            events.push(Event::ShutDown);
        }
    }
}
