//! Consecutive tokens, and their runs as the engine replays them.

use std::collections::BTreeMap;

use alloy_primitives::{Address, keccak256};
use dungeon_miners_engine::{Chamber, Choices, Curve, Hash, LAST_CHAMBER, Log, Miner, Run, Status};

pub(crate) fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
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

/// Tokens with consecutive ids. A run goes as far as the later ones among them take it.
#[derive(Clone, Debug)]
pub struct Tokens {
    curve: Curve,
    tokens: Vec<Token>,
}

impl Tokens {
    /// `tokens` must be in order, with no gap.
    pub fn new(curve: Curve, tokens: Vec<Token>) -> Self {
        Self { curve, tokens }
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
        self.since(after + 1).iter().filter(|token| self.miner(token).status == Status::Escaped)
    }

    /// An owner's Miners whose runs are over, by id.
    pub fn finished(&self, owner: Address) -> BTreeMap<u64, Miner> {
        let own = self.tokens.iter().filter(|token| token.owner == owner);
        own.map(|token| (token.id, self.miner(token))).filter(|(_, it)| is_finished(it)).collect()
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
        let earlier = self.since(id.saturating_sub(LAST_CHAMBER.into()));
        let step = |token: &Token| {
            let chamber = self.log(token).chambers.into_iter().nth((id - token.id - 1) as usize)?;
            Some(Step { token: *token, chamber })
        };
        earlier.iter().take_while(|token| token.id < id).filter_map(step).collect()
    }

    fn hashes_after(&self, token: &Token) -> impl Iterator<Item = Hash> {
        self.since(token.id + 1).iter().map_while(|later| later.hash)
    }
}
