//! The model's payments.

use super::rules::{Model, Outcome, require};
use crate::support::*;

impl Model {
    pub fn move_ether(&mut self, from: Address, to: Address, wei: U256) {
        self.ether.insert(from, self.ether[&from].checked_sub(wei).expect("an overdraft"));
        self.ether.insert(to, self.ether[&to] + wei);
    }

    pub fn total_owed(&self) -> U256 {
        self.owed.values().sum()
    }

    pub fn locked(&mut self, pay: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        require(!self.paying, ReentrantCall {})?;
        self.paying = true;
        pay(self)?;
        self.paying = false;
        Ok(())
    }

    pub fn pay_or_owe(&mut self, account: Address, wei: U256) {
        if !wei.is_zero() && !self.send(account, wei) {
            *self.owed.entry(account).or_default() += wei;
            self.count("payments deferred");
        }
    }

    pub fn withdraw(&mut self, account: Address, to: Address) -> Outcome<()> {
        require(!to.is_zero() && to != self.game, InvalidRecipient { to })?;
        let amount = self.owed.remove(&account).unwrap_or_default();
        require(!amount.is_zero(), NothingOwed { account })?;
        self.count("withdrawals");
        require(self.send(to, amount), PaymentFailed { to, amount })
    }

    pub fn withdraw_treasury(&mut self) -> Outcome<()> {
        let to = self.settings.treasury;
        let arriving = self.arriving().iter().filter(|_| !self.is_shut_down);
        let refundable: U256 =
            arriving.map(|token| self.price(token.choices.item.id()) - self.share()).sum();
        let amount = self.ether[&self.game] - self.pot - self.total_owed() - refundable;
        if amount.is_zero() {
            return Ok(());
        }
        self.count("treasury payments");
        require(self.send(to, amount), PaymentFailed { to, amount })
    }

    /// Pays `to`. If it refuses, whatever it did meanwhile is undone too.
    fn send(&mut self, to: Address, wei: U256) -> bool {
        let before = self.clone();
        self.move_ether(self.game, to, wei);
        let accepted = self.react(to);
        if !accepted {
            *self = before;
        }
        accepted
    }
}
