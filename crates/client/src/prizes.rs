//! What each escapee is owed.

use alloy_primitives::Address;
use dungeon_miners_engine::Entropy;
use dungeon_miners_engine::prize::{self, Price};

use crate::{Game, Result, Snapshot, Tokens};

/// The prizes at one block.
#[derive(Clone, Debug)]
pub struct Prizes {
    price: Price,
    last_claimed: u64,
    /// The unpaid escapees whose prizes no later one can take, oldest first.
    reserved: Vec<u64>,
}

impl Prizes {
    /// In a beacon game each escapee has its own prize. In the others, it includes those before it.
    /// `tokens` must have all since the last claim.
    pub fn among(tokens: &Tokens, at: &Snapshot) -> Self {
        let reserved = match at.mode {
            Entropy::Beacon => tokens.escapees(at.last_claimed).map(|token| token.id).collect(),
            _ => Vec::new(),
        };
        Self { price: at.price, last_claimed: at.last_claimed, reserved }
    }

    /// The whole prize of token `id` in wei, supposing that it has escaped.
    pub fn of(&self, id: u64) -> u128 {
        let previous = self.reserved.iter().rfind(|&&earlier| earlier < id);
        prize::prize(self.price, id, previous.copied().unwrap_or(self.last_claimed))
    }
}

impl Game {
    /// As [`Prizes::among`], reading the tokens if it needs them.
    pub async fn prizes(&self, at: &Snapshot) -> Result<Prizes> {
        let tokens = match at.mode {
            Entropy::Beacon => self.unpaid_tokens(at).await?,
            _ => Tokens::new(at.curve, Vec::new()),
        };
        Ok(Prizes::among(&tokens, at))
    }

    /// The newest Miner of `owner` that has a prize. Claiming that collects all that `owner` has won.
    pub async fn best_prize(&self, owner: Address) -> Result<Option<u64>> {
        let at = self.snapshot().await?;
        let tokens = self.unpaid_tokens(&at).await?;
        Ok(tokens
            .escapees(at.last_claimed)
            .filter(|token| token.owner == owner)
            .last()
            .map(|token| token.id))
    }

    async fn unpaid_tokens(&self, at: &Snapshot) -> Result<Tokens> {
        self.tokens(at, at.last_claimed + 1..=at.supply).await
    }
}
