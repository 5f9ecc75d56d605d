//! What each escapee is owed.

use dungeon_miners_engine::prize::{self, Price};

use crate::{Snapshot, Tokens};

/// The prizes at one block.
#[derive(Clone, Debug)]
pub struct Prizes {
    price: Price,
    last_claimed: u64,
    /// The unpaid escapees whose prizes no later one can take, oldest first.
    reserved: Vec<u64>,
}

impl Prizes {
    /// In a beacon game each escapee has its own prize. In an `instant` game, it includes those before it.
    /// `tokens` must have all since the last claim.
    pub fn among(tokens: &Tokens, at: &Snapshot) -> Self {
        let reserved = match at.rules.reserves_prizes {
            true => tokens.escapees(at.last_claimed).map(|token| token.id).collect(),
            false => Vec::new(),
        };
        Self { price: at.price, last_claimed: at.last_claimed, reserved }
    }

    /// The whole prize of token `id` in wei, supposing that it has escaped.
    pub fn of(&self, id: u64) -> u128 {
        let previous = self.reserved.iter().rfind(|&&earlier| earlier < id);
        prize::prize(self.price, id, previous.copied().unwrap_or(self.last_claimed))
    }
}
