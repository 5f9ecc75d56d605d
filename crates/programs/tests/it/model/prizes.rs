//! The model's prize rules: who may claim what, and who takes the second prize.

use std::mem::take;

use super::rules::{Model, Outcome, require};
use crate::support::*;

impl Model {
    /// In a beacon game, gives `winners` all that is sealed and not yet won. `hash` draws the second prizes.
    pub fn award(&mut self, winners: &[u64], hash: &Hash) {
        self.winners.extend(winners);
        if self.is_instant() {
            return;
        }
        let newest = self.seeds.len() as u64;
        let pot = self.share() * uint(newest - self.cut_off) + take(&mut self.sealed_gifts);
        self.cut_off = newest;
        for win in shared(pot, winners, hash, newest) {
            let winner = &mut self.tokens[win.tokenId.to::<usize>() - 1];
            (winner.win, winner.prize) = (Some(self.wins.len()), win.first);
            self.tokens[win.secondTokenId.to::<usize>() - 1].second_prizes += win.second;
            self.wins.push(win);
        }
    }

    /// In a beacon game, what the token holds. In an instant one, an escapee has all the pot but for
    /// the shares of the mints after its escape.
    pub fn claimable(&self, id: u64) -> U256 {
        if self.is_instant() && self.winners.contains(&id) {
            return self.pot.saturating_sub(self.share() * uint(self.supply() - (id + 46)));
        }
        let token = &self.tokens[id as usize - 1];
        token.prize + token.second_prizes + token.refund
    }

    /// The tokens that have something to claim, oldest first.
    pub fn holders(&self) -> impl Iterator<Item = u64> {
        (1..=self.supply()).filter(|&id| !self.claimable(id).is_zero())
    }

    pub fn claim(&mut self, sender: Address, token_id: U256) -> Outcome<()> {
        let owner = self.token(token_id)?.owner;
        require(sender == owner, ERC721IncorrectOwner { sender, tokenId: token_id, owner })?;
        self.claim_for(sender, token_id, true)
    }

    pub fn claim_for(&mut self, sender: Address, token_id: U256, with_second: bool) -> Outcome<()> {
        let (owner, id) = (self.token(token_id)?.owner, token_id.to());
        if self.is_instant() {
            self.require_approval(sender, token_id)?;
        }
        if self.claimable(id).is_zero() {
            let status = self.miner(id).status.id();
            require(self.winners.contains(&id), NotEscaped { tokenId: token_id, status })?;
            return Err(
                PrizeTaken { tokenId: token_id, lastClaimed: uint(self.last_claimed) }.abi_encode()
            );
        }
        let (first, second_winner, second) = if self.is_instant() {
            self.take_instant_prize(id)
        } else {
            let may_send = sender == owner || self.expects_eth(owner);
            require(may_send, OwnerMustClaim { tokenId: token_id, owner })?;
            self.empty_token(id, with_second)
        };
        self.pot -= first + second;
        self.count(if sender == owner { "claims" } else { "claims for another" });
        self.pay_or_owe(owner, first);
        self.pay_or_owe(second_winner, second);
        Ok(())
    }

    fn expects_eth(&self, account: Address) -> bool {
        !self.wallets.contains_key(&account) || self.turns.contains_key(&account)
    }

    /// Returns the owner's part, the second winner and its part.
    fn take_instant_prize(&mut self, id: u64) -> (U256, Address, U256) {
        let second = self.claimable(id) / uint(10);
        let first = self.claimable(id) - second;
        self.last_claimed = id;
        (first, self.tokens[instant_draw(id, first.to(), self.supply()) as usize - 1].owner, second)
    }

    /// As [`Self::take_instant_prize`], in a beacon game.
    fn empty_token(&mut self, id: u64, with_second: bool) -> (U256, Address, U256) {
        let (token, mut second_winner, mut second) =
            (self.tokens[id as usize - 1], Address::ZERO, U256::ZERO);
        if let Some(win) = token.win.filter(|_| !token.prize.is_zero()) {
            if id < self.last_claimed {
                self.count("claims out of order");
            }
            let drawn = self.wins[win].secondTokenId.to::<usize>() - 1;
            (self.last_claimed, second_winner) = (id, self.tokens[drawn].owner);
            if with_second && self.expects_eth(second_winner) {
                second = take(&mut self.tokens[drawn].second_prizes);
            } else {
                self.count("second prizes left with a token");
            }
        }
        if !token.refund.is_zero() {
            self.count("refunds");
        }
        let token = &mut self.tokens[id as usize - 1];
        let all = take(&mut token.prize) + take(&mut token.second_prizes) + take(&mut token.refund);
        (all, second_winner, second)
    }
}
