//! Consecutive tokens, and their runs as the engine replays them.

use alloy_primitives::{Address, keccak256};
use dungeon_miners_engine::{Choices, Curve, Hash, Log, Miner, Run};

/// Keccak-256, as the engine wants it.
pub fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
}

/// All that a game records of one Miner.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub id: u64,
    pub owner: Address,
    /// `None` while it is arriving.
    pub hash: Option<Hash>,
    pub choices: Choices,
}

/// Tokens with consecutive ids. A run goes as far as the roster's later tokens take it.
pub struct Roster {
    curve: Curve,
    tokens: Vec<Token>,
}

impl Roster {
    pub fn new(curve: Curve, tokens: Vec<Token>) -> Self {
        Self { curve, tokens }
    }

    /// Adds the next token.
    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn get(&self, id: u64) -> Option<&Token> {
        self.from(id).first().filter(|token| token.id == id)
    }

    /// The tokens from `id` on.
    pub fn from(&self, id: u64) -> &[Token] {
        &self.tokens[self.tokens.partition_point(|token| token.id < id)..]
    }

    /// Where a token's run stands. Quicker than [`Roster::log`].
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

    fn hashes_after(&self, token: &Token) -> impl Iterator<Item = Hash> {
        self.from(token.id + 1).iter().map_while(|later| later.hash)
    }
}
