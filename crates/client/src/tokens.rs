//! Tokens, and their runs as the engine replays them.

use std::collections::BTreeMap;

use alloy_primitives::{Address, keccak256};
use dungeon_miners_decisions::freshness::Gap;
use dungeon_miners_decisions::steps;
use dungeon_miners_engine::ledger::Entry;
use dungeon_miners_engine::ledger::Win;
use dungeon_miners_engine::outlook::{Outlook, Recent, season_index};
use dungeon_miners_engine::season::{Close, chamber_hash};
use dungeon_miners_engine::{Chamber, Choices, Curve, Hash, LAST_CHAMBER, Log, Miner, Run, Status};

pub(crate) fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
}

pub(crate) type Keccak = fn(&[u8]) -> Hash;

pub(crate) fn no_tokens(curve: Curve) -> Recent<Keccak> {
    let (genesis, tokens, closes) = Default::default();
    Recent { keccak, curve, genesis, first_id: 1, tokens, closes }
}

pub(crate) fn is_finished(miner: &Miner) -> bool {
    matches!(miner.status, Status::Dead | Status::Escaped)
}

/// All that a game records of one Miner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// From 1.
    pub id: u64,
    /// Who holds it.
    pub owner: Address,
    /// `None` while it is arriving.
    pub hash: Option<Hash>,
    /// What its minter chose.
    pub choices: Choices,
}

/// One Miner entering one chamber.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Who entered.
    pub token: Token,
    /// What happened there.
    pub chamber: Chamber,
}

impl Step {
    /// How the Miner stands afterwards.
    pub fn status(&self) -> Status {
        self.chamber.after.status
    }
}

/// How far a Miner has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// How it stands.
    pub status: Status,
    /// How many chambers it has left alive.
    pub chambers_cleared: u8,
}

/// That rounds have decided more than a reading shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfDate {
    /// What it lacks.
    pub gap: Gap,
    /// The newest Miner that it has in the dungeon, or 0.
    pub newest_id: u64,
    /// What each relay answered for the round.
    pub causes: String,
}

/// How far the published rounds take a game past what the chain has sealed.
#[derive(Clone, Debug)]
pub(crate) struct Ahead {
    pub outlook: Outlook<Keccak>,
    /// The wins that they decide, each with its round.
    pub wins: Vec<(Win, u64)>,
}

/// Tokens in the order of their ids. A run goes as far as those that follow it with no gap take it.
#[derive(Clone, Debug)]
pub struct Tokens {
    curve: Curve,
    tokens: Vec<Token>,
    closes: Vec<Close>,
    pub(crate) ahead: Option<Ahead>,
    /// It is known only if the newest token is among them.
    pub(crate) out_of_date: Option<OutOfDate>,
    /// How many chambers each of the game's first Miners cleared, whose runs are over.
    pub(crate) ends: Vec<u8>,
}

impl Tokens {
    /// `tokens` must be in order.
    pub fn new(curve: Curve, tokens: Vec<Token>) -> Self {
        Self { curve, tokens, closes: Vec::new(), ahead: None, out_of_date: None, ends: Vec::new() }
    }

    /// With every season that has been closed, oldest first.
    #[must_use]
    pub fn with_closes(self, closes: Vec<Close>) -> Self {
        Self { closes, ..self }
    }

    /// Every season that has been closed, oldest first.
    pub fn closes(&self) -> &[Close] {
        &self.closes
    }

    /// The season of token `id`, from 1.
    pub fn season_of(&self, id: u64) -> u32 {
        season_index(&self.closes, id) as u32 + 1
    }

    /// The newest 46 tokens of a closed season, as far as they are among these.
    pub fn finalists(&self, season: u32) -> impl Iterator<Item = &Token> {
        let last_id = self.close(season).map_or(0, |close| close.last_id);
        let newest = self.since((last_id + 1).saturating_sub(LAST_CHAMBER.into())).iter();
        let newest = newest.take_while(move |token| token.id <= last_id);
        newest.filter(move |token| self.season_of(token.id) == season)
    }

    /// The steps of a season's finale, in the order in which its hashes caused them.
    pub fn finale_steps(&self, season: u32) -> Vec<Step> {
        self.caused_by(Entry::Finale(season))
    }

    /// With tokens from before these, and the `ends` of the game's first ones.
    pub(crate) fn after(mut self, mut earlier: Vec<Token>, ends: Vec<u8>) -> Self {
        earlier.append(&mut self.tokens);
        Self { tokens: earlier, ends, ..self }
    }

    /// Replays the runs up to token `last`, which are over, for `ends`. Says whether any was new.
    pub(crate) fn note_ends(&mut self, last: u64) -> bool {
        let new = self.since(self.ends.len() as u64 + 1).iter().take_while(|it| it.id <= last);
        let new = Vec::from_iter(new.map(|token| self.miner(token).chambers_cleared()));
        self.ends.extend(&new);
        !new.is_empty()
    }

    /// Notes who holds token `id`, and says whether that is news.
    pub(crate) fn give(&mut self, id: u64, owner: Address) -> bool {
        let place = self.tokens.binary_search_by_key(&id, |token| token.id);
        place.is_ok_and(|place| std::mem::replace(&mut self.tokens[place].owner, owner) != owner)
    }

    /// Forgets the tokens before `id`.
    pub(crate) fn keep_since(&mut self, id: u64) {
        self.tokens.retain(|token| token.id >= id);
    }

    /// The wins that published rounds decide and the chain has yet to award, each with its round.
    pub(crate) fn coming_wins(&self) -> &[(Win, u64)] {
        self.ahead.as_ref().map_or(&[], |ahead| &ahead.wins)
    }

    /// Adds the next token.
    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
    }

    /// Oldest first.
    pub fn all(&self) -> &[Token] {
        &self.tokens
    }

    /// The token with this id.
    pub fn get(&self, id: u64) -> Option<&Token> {
        self.since(id).first().filter(|token| token.id == id)
    }

    /// The tokens from `id` on.
    pub(crate) fn since(&self, id: u64) -> &[Token] {
        &self.tokens[self.tokens.partition_point(|token| token.id < id)..]
    }

    /// The Miners with ids above `after` that have escaped.
    pub(crate) fn escapees(&self, after: u64) -> impl Iterator<Item = &Token> {
        self.since(after + 1).iter().filter(|token| self.reach(token).status == Status::Escaped)
    }

    /// An owner's Miners whose runs are over, by id.
    pub fn finished(&self, owner: Address) -> BTreeMap<u64, Miner> {
        let own = self.tokens.iter().filter(|token| token.owner == owner);
        own.map(|token| (token.id, self.miner(token))).filter(|(_, it)| is_finished(it)).collect()
    }

    /// How far a token's run has got. Among those of [`Game::view_of_all`](crate::Game::view_of_all),
    /// an old one needs no replay.
    pub fn reach(&self, token: &Token) -> Reach {
        match (token.id as usize).checked_sub(1).and_then(|place| self.ends.get(place)) {
            Some(&LAST_CHAMBER) => {
                Reach { status: Status::Escaped, chambers_cleared: LAST_CHAMBER }
            }
            Some(&chambers_cleared) => Reach { status: Status::Dead, chambers_cleared },
            None => {
                let miner = self.miner(token);
                Reach { status: miner.status, chambers_cleared: miner.chambers_cleared() }
            }
        }
    }

    /// Where a token's run stands. Quicker than [`Tokens::log`].
    pub fn miner(&self, token: &Token) -> Miner {
        let Some(hash) = token.hash else { return Miner::arriving(token.choices) };
        let mut run = Run::spawn(keccak, hash, token.choices, self.curve);
        for later in self.hashes_after(token) {
            if run.enter(&later).is_none() {
                break;
            }
        }
        *run.miner()
    }

    /// A token's whole run.
    pub fn log(&self, token: &Token) -> Log {
        match token.hash {
            Some(hash) => {
                Log::replay(keccak, hash, token.choices, self.curve, self.hashes_after(token))
            }
            None => Log { spawn: Miner::arriving(token.choices), chambers: Vec::new() },
        }
    }

    /// The steps that the hash of token `id` caused, deepest first.
    pub fn steps(&self, id: u64) -> Vec<Step> {
        self.caused_by(Entry::Token(id))
    }

    fn caused_by(&self, entry: Entry) -> Vec<Step> {
        let steps = steps::caused_by(entry, &self.closes, |id| Some(self.log(self.get(id)?)));
        let step = |(id, chamber)| Some(Step { token: *self.get(id)?, chamber });
        steps.into_iter().filter_map(step).collect()
    }

    fn hashes_after(&self, token: &Token) -> impl Iterator<Item = Hash> {
        let (close, later) = (self.close(self.season_of(token.id)), self.since(token.id + 1));
        (token.id + 1..).zip(0..).map_while(move |(id, place)| {
            chamber_hash(&keccak, close, id, |_| {
                later.get::<usize>(place).filter(|it| it.id == id)?.hash
            })
        })
    }

    fn close(&self, season: u32) -> Option<&Close> {
        self.closes.get((season as usize).checked_sub(1)?)
    }
}
