//! What each escapee is owed.

use alloy_primitives::Address;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{LAST_CHAMBER, Mode, Status};

use crate::{Game, Result, Snapshot, Token};

/// The prizes at one block.
#[derive(Clone, Debug)]
pub struct Prizes {
    price: Price,
    last_claimed: u64,
    /// The unpaid escapees whose prizes no later one can take, oldest first.
    reserved: Vec<u64>,
}

impl Prizes {
    /// The whole prize of token `id` in wei, supposing that it has escaped.
    pub fn of(&self, id: u64) -> u128 {
        let previous = self.reserved.iter().rfind(|&&earlier| earlier < id);
        prize::prize(self.price, id, previous.copied().unwrap_or(self.last_claimed))
    }
}

impl Game {
    /// In a beacon game each escapee has its own prize. In the others, it includes those before it.
    pub async fn prizes(&self, at: &Snapshot) -> Result<Prizes> {
        let reserved = match at.mode {
            Mode::Beacon => self.escapees(at, at.last_claimed).await?.0,
            _ => Vec::new(),
        };
        let reserved = reserved.iter().map(|token| token.id).collect();
        Ok(Prizes { price: at.price, last_claimed: at.last_claimed, reserved })
    }

    /// The newest Miner of `owner` that has a prize. Claiming that collects all that `owner` has won.
    pub async fn best_prize(&self, owner: Address) -> Result<Option<u64>> {
        let at = self.snapshot().await?;
        let (escapees, _) = self.escapees(&at, at.last_claimed).await?;
        Ok(escapees.iter().rfind(|token| token.owner == owner).map(|token| token.id))
    }

    /// The escaped Miners with ids above `after`, and the last id whose run could be judged.
    pub(crate) async fn escapees(&self, at: &Snapshot, after: u64) -> Result<(Vec<Token>, u64)> {
        if after.saturating_add(LAST_CHAMBER.into()) >= at.supply {
            return Ok((Vec::new(), after));
        }
        let tokens = self.tokens(at, after + 1..=at.supply).await?;
        let all = tokens.all();
        let newest = all.iter().rfind(|token| token.hash.is_some()).map_or(0, |token| token.id);
        let escapees = all.iter().filter(|token| tokens.miner(token).status == Status::Escaped);
        Ok((escapees.copied().collect(), newest.saturating_sub(LAST_CHAMBER.into())))
    }
}
