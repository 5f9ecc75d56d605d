//! The model's prizes and payments.

use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::Status;
use dungeon_miners_test_support::compiled::uint;

use super::rules::{Block, Model, Outcome, require};

impl Model {
    pub fn move_ether(&mut self, from: Address, to: Address, wei: U256) {
        self.ether.insert(from, self.ether[&from].checked_sub(wei).expect("an overdraft"));
        self.ether.insert(to, self.ether[&to] + wei);
    }

    pub fn total_owed(&self) -> U256 {
        self.owed.values().sum()
    }

    /// All the pot, but for the shares of the mints after the escape.
    pub fn claimable(&self, block: Block, id: u64) -> U256 {
        if self.miner(block, id).status != Status::Escaped {
            return U256::ZERO;
        }
        self.pot.saturating_sub(self.share() * uint(self.supply() - (id + 46)))
    }

    pub fn locked(&mut self, pay: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        require(!self.paying, ReentrantCall {})?;
        self.paying = true;
        pay(self)?;
        self.paying = false;
        Ok(())
    }

    pub fn claim(&mut self, block: Block, sender: Address, token_id: U256) -> Outcome<()> {
        let owner = self.token(token_id)?.owner;
        require(sender == owner, ERC721IncorrectOwner { sender, tokenId: token_id, owner })?;
        self.seal(block);
        let id = token_id.to();
        let status = self.miner(block, id).status;
        require(status == Status::Escaped, NotEscaped { tokenId: token_id, status: status.id() })?;
        let prize = self.claimable(block, id);
        let taken = PrizeTaken { tokenId: token_id, lastClaimed: uint(self.last_claimed) };
        require(!prize.is_zero(), taken)?;

        let second = prize / uint(10u8);
        let first = prize - second;
        let supply = uint(self.supply());
        let draw = U256::from_be_bytes(keccak256((token_id, first).abi_encode()).0) % supply;
        let second_winner = self.token(if draw.is_zero() { supply } else { draw })?.owner;
        self.pot -= prize;
        self.last_claimed = id;
        self.count("claims");
        for (account, part) in [(owner, first), (second_winner, second)] {
            if !self.send(block, account, part) {
                *self.owed.entry(account).or_default() += part;
                self.count("payments deferred");
            }
        }
        Ok(())
    }

    pub fn withdraw(&mut self, block: Block, account: Address, to: Address) -> Outcome<()> {
        require(!to.is_zero() && to != self.game, InvalidRecipient { to })?;
        let amount = self.owed.remove(&account).unwrap_or_default();
        require(!amount.is_zero(), NothingOwed { account })?;
        self.count("withdrawals");
        require(self.send(block, to, amount), PaymentFailed { to, amount })
    }

    pub fn withdraw_treasury(&mut self, block: Block) -> Outcome<()> {
        let to = self.settings.treasury;
        let amount = self.ether[&self.game] - self.pot - self.total_owed();
        if amount.is_zero() {
            return Ok(());
        }
        self.count("treasury payments");
        require(self.send(block, to, amount), PaymentFailed { to, amount })
    }

    /// Pays `to`. If it refuses, whatever it did meanwhile is undone too.
    fn send(&mut self, block: Block, to: Address, wei: U256) -> bool {
        let before = self.clone();
        self.move_ether(self.game, to, wei);
        let accepted = self.react(block, to);
        if !accepted {
            *self = before;
        }
        accepted
    }
}
