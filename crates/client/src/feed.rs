//! Following a game. Events are worked out from the difference between two snapshots, so that none
//! can be missed. While nothing happens, a poll is one call.

mod event;
mod money;
mod past;

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{
    getSeasonsCall, hashOfCall, lastClaimedCall, roundOfCall, sealedSupplyCall, totalSupplyCall,
};
use dungeon_miners_engine::LAST_CHAMBER;

pub use self::event::Event;
use self::past::Past;
use crate::node::{ChainHead, LAG_BLOCKS, View};
use crate::prizes::awards;
use crate::{Block, Books, Error, Game, Result, Snapshot, Token, Tokens, Win, earlier};

/// Whether a feed has told all that has been decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// It began at an earlier block.
    Behind,
    /// It has said that it lacks a round.
    OutOfDate,
    UpToDate,
}

/// How many of each thing the feed has told of, besides tokens.
#[derive(Clone, Copy, Debug)]
struct Told {
    closes: u32,
    finales: u32,
    wins: u64,
}

impl Told {
    /// All that the chain has sealed.
    fn of(at: &Snapshot) -> Self {
        let Books { counts, funds, .. } = at.books;
        Self { closes: counts.closed, finales: counts.finales, wins: funds.wins }
    }

    fn at_most(self, other: Self) -> Self {
        Self {
            closes: self.closes.min(other.closes),
            finales: self.finales.min(other.finales),
            wins: self.wins.min(other.wins),
        }
    }

    /// Tells of the closes and finales of the seasons that end before token `id`.
    fn seasons_before(&mut self, id: u64, tokens: &Tokens, events: &mut Vec<Event>) {
        let untold = (1..).zip(tokens.closes()).skip(self.finales as usize);
        for (season, close) in untold.take_while(|(_, close)| close.last_id < id) {
            if season > self.closes {
                events.push(Event::SeasonClosed { season, last_id: close.last_id });
                self.closes = season;
            }
            if close.seed.is_some() {
                events.push(Event::Finale { season });
                events.extend(tokens.finale_steps(season).into_iter().map(Event::Stepped));
                self.finales = season;
            }
        }
    }
}

/// A place in a game's history, which each poll moves up to the present.
#[derive(Debug)]
pub struct Feed {
    game: Game,
    at: Snapshot,
    /// The tokens that may still be in the dungeon, and a few before them.
    tokens: Tokens,
    /// The newest token whose entry has been told.
    told: u64,
    also_told: Told,
    last_head: ChainHead,
    /// What is to be told before all that.
    past: Option<Past>,
    progress: Progress,
}

impl Feed {
    /// Starts at the latest block.
    pub async fn start(game: &Game) -> Result<Self> {
        Self::start_at(game, game.snapshot().await?).await
    }

    /// Starts with what happened in `block`. Its first polls tell the past, a part at a time, until
    /// [`Event::UpToDate`]. That takes the logs, and the state of only the newest few blocks.
    ///
    /// # Errors
    ///
    /// `NoSuchBlock` for one past the block to come, or the endpoint's failure.
    pub async fn start_from(game: &Game, block: u64) -> Result<Self> {
        let now = game.snapshot().await?;
        if block > now.block + 1 {
            return Err(Error::NoSuchBlock { block, newest: now.block });
        }
        // A node that lags leaves out the newest logs, so those blocks are told from the state.
        let last = block.saturating_sub(1).max(now.block.saturating_sub(LAG_BLOCKS));
        let (last, then) = match now.back_to(game.contract(), last).await {
            // A node that has just started has no state but the newest.
            Err(Error::NodeRefused(_)) => (now.block, Some(now)),
            then => (last, then?),
        };
        let deployed = Some(game.deployment().block).filter(|&deployed| deployed <= now.block);
        let past = then.and_then(|_| Past::new(block.max(deployed.unwrap_or(0)), last));
        let feed = Self::start_at(game, then.unwrap_or(now.before_any_mint(last))).await?;
        Ok(Self { past, progress: Progress::Behind, ..feed })
    }

    async fn start_at(game: &Game, at: Snapshot) -> Result<Self> {
        let tokens = game.tokens(&at, window_from(at.sealed_supply())..=at.supply).await?;
        Ok(Self {
            game: game.clone(),
            at,
            tokens,
            told: at.sealed_supply(),
            also_told: Told::of(&at),
            last_head: ChainHead::default(),
            past: None,
            progress: Progress::UpToDate,
        })
    }

    /// Whether it is still telling the past, so that the next poll need not wait.
    pub fn is_behind(&self) -> bool {
        self.progress == Progress::Behind
    }

    /// The game as of the last poll that brought news.
    pub fn snapshot(&self) -> &Snapshot {
        &self.at
    }

    /// All that has happened since the last success. A failure loses nothing, so just poll again.
    pub async fn poll(&mut self) -> Result<Vec<Event>> {
        let head = self.game.node().read_head(&self.views(), Block::Pending).await?;
        Ok(self.advance(&head).await?.unwrap_or_default())
    }

    pub(crate) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    pub(crate) fn last_head(&self) -> &ChainHead {
        &self.last_head
    }

    /// What a poll asks. A game that lacks one of these views gives no answer to it.
    pub(crate) fn views(&self) -> Vec<View> {
        let known =
            self.expected().into_iter().chain(self.sealing_counters()).map(|(view, _)| view);
        let next = self.told + 1;
        let books = self.at.rules.has_seasons.then(|| Books::view(self.game.contract()));
        let tokens = [self.round_of(self.told), self.round_of(next), self.hash_of(next)];
        known.chain(tokens).chain(books).chain(self.next_finale()).collect()
    }

    /// Reads on if `head` shows news. There may be some that makes no event.
    pub(crate) async fn advance(&mut self, head: &ChainHead) -> Result<Option<Vec<Event>>> {
        if let Some(past) = self.past.as_mut().filter(|past| !past.is_told()) {
            return past.read_on(&self.game).await.map(Some);
        }
        let has_news = self.is_behind() || self.has_news(head).await?;
        let events = if has_news { Some(self.read_on().await?) } else { None };
        self.last_head = head.clone();
        Ok(events)
    }

    /// What a poll shows while nothing happens. Each hash builds on the last, so one stands for all.
    fn expected(&self) -> Vec<(View, U256)> {
        let (game, at) = (self.game.contract(), &self.at);
        let mut words = vec![
            (game.view_of(&totalSupplyCall), U256::from(at.supply)),
            (game.view_of(&lastClaimedCall), U256::from(at.last_claimed)),
        ];
        let sealed = self.tokens.all().iter().filter(|token| token.id <= at.sealed_supply());
        let newest = sealed.rev().find_map(|token| Some((token.id, token.hash?)));
        words.extend(newest.map(|(id, hash)| (self.hash_of(id), U256::from_be_bytes(hash))));
        words
    }

    /// Likewise, but a game has only one of the two.
    fn sealing_counters(&self) -> [(View, U256); 2] {
        let (game, at) = (self.game.contract(), &self.at);
        [
            (game.view_of(&sealedSupplyCall), U256::from(at.sealed_supply())),
            (earlier::unsealed_view(game), U256::from(at.unsealed_block.unwrap_or(0))),
        ]
    }

    async fn has_news(&self, head: &ChainHead) -> Result<bool> {
        let differs = |(view, word): &(View, U256)| head.get(view) != Some(*word);
        let newest = self.round_of(self.told);
        let last_round = self.last_head.get(&newest).map(|round| (newest, round));
        let counters = self.sealing_counters().into_iter().filter(|it| head.get(&it.0).is_some());
        if self.expected().into_iter().chain(counters).chain(last_round).any(|it| differs(&it))
            || head.get(&self.hash_of(self.told + 1)).is_some()
            || self.at.rules.has_seasons
                && Books::in_head(self.game.contract(), head) != Some(self.at.books)
        {
            return Ok(true);
        }
        let round = match self.next_finale() {
            Some(view) => (head.output(&view))
                .and_then(|output| getSeasonsCall::abi_decode_returns(output).ok())
                .and_then(|seasons| Some(seasons.first()?.round)),
            None => head.number(&self.round_of(self.told + 1)),
        };
        let Some(round @ 1..) = round.filter(|_| !self.at.is_shut_down()) else { return Ok(false) };
        Ok(round <= self.game.known_beacon().await?.newest_round(head.time).await?)
    }

    async fn read_on(&mut self) -> Result<Vec<Event>> {
        let (now, before) = (self.game.snapshot().await?, self.at);
        let mut tokens =
            self.game.tokens(&now, window_from(self.told.min(now.supply))..=now.supply).await?;
        let is_replaced = |old: &&Token| match tokens.get(old.id) {
            Some(new) => old.hash.zip(new.hash).is_some_and(|(old, new)| old != new),
            None => old.id > now.supply,
        };
        let (mut events, mut told, mut also_told) = (Vec::new(), self.told, self.also_told);
        if let Some(replaced) =
            self.tokens.all().iter().find(is_replaced).filter(|token| token.id <= told)
        {
            if self.tokens.all().first().is_some_and(|oldest| oldest.id == replaced.id) {
                (self.at, self.tokens, self.told) = (now, tokens, now.sealed_supply());
                (self.also_told, self.progress) = (Told::of(&now), Progress::UpToDate);
                return Ok(vec![Event::Restarted(now)]);
            }
            told = replaced.id - 1;
            tokens = self.game.tokens(&now, window_from(told)..=now.supply).await?;
            events.push(Event::Reorganised { from: replaced.id });
        }
        if !events.is_empty() || now.books.counts.closed < also_told.closes {
            also_told = also_told.at_most(Told::of(&now));
        }
        // The last poll showed no gift or claim that has not been told.
        let first_block = (before.block + 1).max(self.last_head.block.saturating_sub(1));
        let payments = money::between(self.game.contract(), (&before, &now), first_block).await?;
        for &token in tokens.since(told + 1).iter().filter(|token| token.hash.is_some()) {
            also_told.seasons_before(token.id, &tokens, &mut events);
            // A snapshot does not show whether a payment came before or after a mint.
            let pot = payments.is_empty().then(|| {
                now.pot()
                    .saturating_to::<u128>()
                    .saturating_sub(now.price.shares(now.supply - token.id))
            });
            events.push(Event::Entered { token, pot });
            events.extend(tokens.steps(token.id).into_iter().map(Event::Stepped));
            told = token.id;
        }
        also_told.seasons_before(u64::MAX, &tokens, &mut events);
        let won = self.wins_after(also_told.wins, &now, &tokens).await?;
        also_told.wins += won.len() as u64;
        events.extend(won.into_iter().map(Event::Won));
        events.extend((now.is_shut_down() && !before.is_shut_down()).then_some(Event::ShutDown));
        events.extend(payments);
        let progress =
            if tokens.out_of_date.is_some() { Progress::OutOfDate } else { Progress::UpToDate };
        if std::mem::replace(&mut self.progress, progress) != progress {
            events.push(tokens.out_of_date.clone().map_or(Event::UpToDate, Event::OutOfDate));
        }
        tokens.keep_since(window_from(told));
        (self.at, self.tokens, self.told, self.also_told) = (now, tokens, told, also_told);
        Ok(events)
    }

    /// The wins after the first `skip`, with those that published rounds decide.
    async fn wins_after(&self, skip: u64, at: &Snapshot, tokens: &Tokens) -> Result<Vec<Win>> {
        let sealed = at.books.funds.wins;
        let awarded = awards::read(self.game.contract(), skip..sealed, at.block).await?;
        let coming = tokens.coming_wins().iter().skip(skip.saturating_sub(sealed) as usize);
        Ok(awarded.iter().map(|it| it.win).chain(coming.map(|(win, _)| win.into())).collect())
    }

    /// The view of the season whose finale is the next thing to tell, if that is no token.
    fn next_finale(&self) -> Option<View> {
        let played = self.also_told.finales;
        let close = self.tokens.closes().get(played as usize)?;
        let season = getSeasonsCall { skip: U256::from(played), count: U256::ONE };
        (close.last_id <= self.told).then(|| self.game.contract().view_of(&season))
    }

    fn hash_of(&self, id: u64) -> View {
        self.game.contract().view_of(&hashOfCall { tokenId: U256::from(id) })
    }

    fn round_of(&self, id: u64) -> View {
        self.game.contract().view_of(&roundOfCall { tokenId: U256::from(id) })
    }
}

/// The oldest token that the mint after `id` can move.
fn window_from(id: u64) -> u64 {
    id.saturating_sub(LAST_CHAMBER.into())
}
