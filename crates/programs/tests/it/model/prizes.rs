//! The model's prize rules: who may claim what, and who takes the second prize.

use super::rules::{Model, Outcome, require};
use crate::support::*;

impl Model {
    /// In a beacon game, the shares since the escape before. In an instant one, all the pot but for
    /// the shares of the mints after the escape.
    pub fn claimable(&self, id: u64) -> U256 {
        match self.escapees.binary_search(&id) {
            Err(_) => U256::ZERO,
            Ok(_) if self.is_instant() => {
                self.pot.saturating_sub(self.share() * uint(self.supply() - (id + 46)))
            }
            Ok(_) if id <= self.last_claimed => U256::ZERO,
            Ok(0) => self.share() * uint(id + 46),
            Ok(place) => self.share() * uint(id - self.escapees[place - 1]),
        }
    }

    /// The oldest escapee that still has a prize.
    pub fn next_winner(&self) -> Option<u64> {
        self.escapees.iter().copied().find(|&id| id > self.last_claimed)
    }

    pub fn claim(&mut self, sender: Address, token_id: U256) -> Outcome<()> {
        let owner = self.token(token_id)?.owner;
        require(sender == owner, ERC721IncorrectOwner { sender, tokenId: token_id, owner })?;
        self.claim_for(sender, token_id)
    }

    pub fn claim_for(&mut self, sender: Address, token_id: U256) -> Outcome<()> {
        let (owner, id) = (self.token(token_id)?.owner, token_id.to());
        if self.is_instant() {
            self.require_approval(sender, token_id)?;
        }
        let (status, prize) = (self.miner(id).status, self.claimable(id));
        require(status == Status::Escaped, NotEscaped { tokenId: token_id, status: status.id() })?;
        let taken = PrizeTaken { tokenId: token_id, lastClaimed: uint(self.last_claimed) };
        require(!prize.is_zero(), taken)?;

        let second = prize / uint(10);
        let first = prize - second;
        let drawn = if self.is_instant() {
            instant_draw(id, first.to(), self.supply())
        } else {
            let next = self.next_winner().unwrap();
            require(id == next, EarlierPrizeUnpaid { tokenId: token_id, earlierId: uint(next) })?;
            beacon_draw(id, &self.hashes[id as usize + 46].0)
        };
        let second_winner = self.token(uint(drawn))?.owner;
        (self.pot, self.last_claimed) = (self.pot - prize, id);
        self.count(if sender == owner { "claims" } else { "claims for another" });
        self.pay_or_owe(owner, first);
        self.pay_or_owe(second_winner, second);
        Ok(())
    }
}
