//! Following one owner's finished Miners beside a [`Feed`].
//!
//! A task ends and tools cool by the clock, which each poll of the feed brings for nothing. All else
//! takes a transaction, nearly always the owner's. So it reads the Miners again when the owner's nonce
//! has moved, and otherwise only seldom, for a gift or a contract wallet.

use std::collections::BTreeMap;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{balanceOfCall, ownerOfCall};
use dungeon_miners_engine::Miner;

use super::{Activity, Expansions, Standing, Standings};
use crate::contract::MINERS_PER_CALL;
use crate::tokens::is_finished;
use crate::{Block, Error, Event, Feed, Game, Result, Token, Tokens};

/// How often it asks for the owner's nonce.
const POLLS_PER_CHECK: usize = 10;

/// How often it reads the Miners regardless, for each call's worth of them.
const POLLS_PER_READ: usize = 60;

/// What a [`StandingWatcher`] needs from one poll of a feed. It owns its data, so that the watcher can run
/// apart from the feed, and never hold up a claim.
#[derive(Debug)]
pub struct FeedUpdate {
    block: u64,
    time: u64,
    /// The tokens that entered, and those whose runs ended, with how.
    news: Vec<(Token, Option<Miner>)>,
    has_gone_back: bool,
}

impl FeedUpdate {
    /// After the poll of `feed` that gave `events`.
    pub fn new(feed: &Feed, events: &[Event]) -> Self {
        let news = events.iter().filter_map(|event| match event {
            Event::Entered { token, .. } => Some((*token, None)),
            Event::Stepped(step) if is_finished(&step.chamber.after) => {
                Some((step.token, Some(step.chamber.after)))
            }
            _ => None,
        });
        let goes_back = |event| matches!(event, &Event::Reorganised { .. } | &Event::Restarted(_));
        Self {
            block: feed.last_head().block,
            time: feed.last_head().time,
            news: news.collect(),
            has_gone_back: events.iter().any(goes_back),
        }
    }
}

/// How a Miner now stands, where that is news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StandingChange {
    /// Which.
    pub id: u64,
    /// As in [`Standing`].
    pub activity: Option<Activity>,
    /// Likewise.
    pub hero_power: Option<u32>,
    /// The activity and the power that were last told, if it has been seen before.
    pub before: Option<(Option<Activity>, Option<u32>)>,
}

/// Tells how one owner's finished Miners stand, and then each change.
#[derive(Debug)]
pub struct StandingWatcher {
    game: Game,
    owner: Address,
    /// The expeditions and the training contract that the caller named.
    named: [Option<Address>; 2],
    reader: Option<Standings>,
    /// All of the owner's Miners, each with its last state once its run is over.
    owned: BTreeMap<u64, Option<Miner>>,
    /// The newest token at the last read.
    seen_supply: Option<u64>,
    standings: BTreeMap<u64, Standing>,
    told: BTreeMap<u64, (Option<Activity>, Option<u32>)>,
    time: u64,
    block: u64,
    /// The feed's block and the owner's nonce at the last read.
    read_at: (u64, Option<u64>),
    polls_since_check: usize,
    polls_since_read: usize,
    must_read: bool,
}

impl StandingWatcher {
    /// The addresses are as for [`Expansions::find`].
    pub fn new(
        game: &Game,
        owner: Address,
        expeditions: Option<Address>,
        training: Option<Address>,
    ) -> Self {
        Self {
            game: game.clone(),
            owner,
            named: [expeditions, training],
            reader: None,
            owned: BTreeMap::new(),
            seen_supply: None,
            standings: BTreeMap::new(),
            told: BTreeMap::new(),
            time: 0,
            block: 0,
            read_at: (0, None),
            polls_since_check: 0,
            polls_since_read: 0,
            must_read: true,
        }
    }

    /// The chain's time at the last update.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// Takes in a poll of the feed. It must be given each one.
    pub fn take(&mut self, update: FeedUpdate) {
        (self.block, self.time) = (update.block, update.time);
        self.polls_since_check += 1;
        self.polls_since_read += 1;
        for (token, end) in update.news.into_iter().filter(|(token, _)| token.owner == self.owner) {
            let known = self.owned.entry(token.id).or_default();
            *known = end.or(*known);
            self.must_read |= end.is_some();
        }
        if update.has_gone_back {
            (self.owned, self.reader, self.must_read) = (BTreeMap::new(), None, true);
            self.seen_supply = None;
        }
    }

    /// What has changed since the last look, and why any reading failed. That is tried again later.
    pub async fn look(&mut self) -> (Vec<StandingChange>, Option<Error>) {
        let failure = self.read_if_due().await.err();
        self.told.retain(|id, _| self.standings.contains_key(id));
        let sight = |(&id, &Standing { expedition, hero_power }): (&u64, &Standing)| {
            let activity = expedition.map(|expedition| expedition.activity(self.time));
            let before = self.told.insert(id, (activity, hero_power));
            let is_news = before.unwrap_or_default() != (activity, hero_power);
            is_news.then_some(StandingChange { id, activity, hero_power, before })
        };
        (self.standings.iter().filter_map(sight).collect(), failure)
    }

    async fn read_if_due(&mut self) -> Result<()> {
        let (block, nonce) = self.read_at;
        if !self.must_read {
            if self.polls_since_check < POLLS_PER_CHECK || self.block == block {
                return Ok(());
            }
            self.polls_since_check = 0;
            let calls = self.owned.len().div_ceil(MINERS_PER_CALL).max(1);
            if self.polls_since_read < POLLS_PER_READ * calls
                && Some(self.game.node().nonce(self.owner, Block::Latest).await?) == nonce
            {
                return Ok(());
            }
        }
        (self.must_read, self.polls_since_check, self.polls_since_read) = (false, 0, 0);
        // If this fails, the next check reads again.
        self.read_at = (0, None);
        self.read().await
    }

    async fn read(&mut self) -> Result<()> {
        let at = self.game.snapshot().await?;
        let nonce = self.game.node().nonce(self.owner, at.block.into()).await.ok();
        // The feed tells of a mint only once its round is out, but the balance counts it at once.
        if let Some(seen) = self.seen_supply.filter(|&seen| seen < at.supply) {
            let new = self.game.tokens(&at, seen + 1..=at.supply).await?;
            self.owned.extend(self.own_among(&new));
        }
        if !self.owns_the_same(at.block).await? {
            self.owned = self.own_among(&self.game.tokens_of(&at, self.owner).await?);
        }
        self.seen_supply = Some(at.supply);
        let finished = self.owned.iter().filter_map(|(&id, &end)| Some((id, end?)));
        let finished = BTreeMap::from_iter(finished);
        let (mut standings, failure) = match &self.reader {
            _ if finished.is_empty() => Default::default(),
            Some(reader) => reader.read(&finished, at.block).await,
            None => {
                let [expeditions, training] = self.named;
                let found = Expansions::find(&self.game, expeditions, training).await?;
                self.reader.insert(Standings::new(found)).read(&finished, at.block).await
            }
        };
        for (id, new) in &mut standings {
            if let Some(old) = self.standings.get(id) {
                new.expedition = new.expedition.or(old.expedition);
                new.hero_power = new.hero_power.or(old.hero_power);
            }
        }
        self.standings = standings;
        // A stopped contract stays so for long, and is not worth asking at each check.
        if matches!(failure, None | Some(Error::Stopped { .. })) {
            self.read_at = (self.block, nonce);
        }
        failure.map_or(Ok(()), Err)
    }

    fn own_among(&self, tokens: &Tokens) -> BTreeMap<u64, Option<Miner>> {
        let own = tokens.all().iter().filter(|token| token.owner == self.owner);
        own.map(|token| (token.id, Some(tokens.miner(token)).filter(is_finished))).collect()
    }

    async fn owns_the_same(&self, block: u64) -> Result<bool> {
        let (game, ids) = (self.game.contract(), Vec::from_iter(self.owned.keys().copied()));
        let count = game.view(balanceOfCall { owner: self.owner }, block.into()).await?;
        if count != U256::from(ids.len()) {
            return Ok(false);
        }
        let owners = game.view_each(|id| ownerOfCall { tokenId: id }, &ids, block).await?;
        Ok(owners.into_iter().all(|owner| owner == Some(self.owner)))
    }
}
