//! Every way in which ETH leaves the contract.
//!
//! After each call, `balance ≥ reserved + total owed`, and whatever is over is the treasury's. Midway
//! through a claim the second prize is in none of those sums, so the functions that pay share a
//! lock: without it, the winner's hook could sweep that prize to the treasury.
//!
//! The sums here count wei that the contract holds, so they cannot overflow.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{
    InsufficientGas, InvalidRecipient, NothingOwed, PaymentDeferred, PaymentFailed, ReentrantCall,
    TreasuryWithdrawn, Withdrawn,
};
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::log;
use dungeon_miners_engine::ledger;
use stylus_sdk::call::RawCall;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::State;

/// What a prize's recipient may spend: enough for a smart wallet, too little to block a claim.
const RECIPIENT_GAS: u64 = 100_000;

/// What must be left for all of [`RECIPIENT_GAS`] to arrive. A call keeps back a 64th (1,588), and
/// first costs up to 36,600: a cold address, a transfer and a new account. The rest is headroom.
const GAS_TO_PAY: u64 = 140_000;

impl DungeonMiners {
    /// Runs `pay` under the lock.
    pub(crate) fn paying(&mut self, pay: impl FnOnce(&mut Self) -> Result) -> Result {
        if self.swap_lock(true) {
            return Err(ReentrantCall {}.into());
        }
        let result = pay(self);
        self.swap_lock(false);
        result
    }

    /// Reads the state afresh, since a recipient may have minted while it was being paid.
    fn swap_lock(&mut self, is_paying: bool) -> bool {
        let state = self.state();
        self.save(&State { is_paying, ..state });
        state.is_paying
    }

    /// Sends part of a prize. What its recipient refuses is kept for it to withdraw.
    pub(crate) fn pay_or_owe(&mut self, account: Address, amount: u128) -> Result {
        if amount == 0 {
            return Ok(());
        }
        let amount = U256::from(amount);
        // Pending writes are paid for first, or they would come out of the gas just counted.
        self.vm().flush_cache(false);
        let left = self.vm().evm_gas_left();
        if left < GAS_TO_PAY {
            let (left, required) = (U256::from(left), U256::from(GAS_TO_PAY));
            return Err(InsufficientGas { left, required }.into());
        }
        if !self.send(account, amount, RECIPIENT_GAS) {
            self.owed.insert(account, self.owed.get(account) + amount);
            self.total_owed.set(self.total_owed.get() + amount);
            log::<PaymentDeferred>(self.vm(), account, amount);
        }
        Ok(())
    }

    pub(crate) fn pay_owed(&mut self, to: Address) -> Result {
        if self.is_dead_end(to) {
            return Err(InvalidRecipient { to }.into());
        }
        let account = self.vm().msg_sender();
        let amount = self.owed.get(account);
        if amount.is_zero() {
            return Err(NothingOwed { account }.into());
        }
        self.owed.insert(account, U256::ZERO);
        self.total_owed.set(self.total_owed.get() - amount);
        log::<Withdrawn>(self.vm(), (account, to), amount);
        self.send_or_revert(to, amount)
    }

    pub(crate) fn pay_treasury(&mut self) -> Result {
        self.terms()?;
        let reserved =
            if self.state().is_instant { self.instant_pot()? } else { ledger::reserved(self) };
        let reserved = U256::from(reserved) + self.total_owed.get();
        let amount = self.vm().balance(self.vm().contract_address()).saturating_sub(reserved);
        if amount.is_zero() {
            return Ok(());
        }
        let treasury = self.treasury.get();
        log::<TreasuryWithdrawn>(self.vm(), treasury, amount);
        self.send_or_revert(treasury, amount)
    }

    fn send_or_revert(&mut self, to: Address, amount: U256) -> Result {
        if !self.send(to, amount, u64::MAX) {
            return Err(PaymentFailed { to, amount }.into());
        }
        Ok(())
    }

    /// Return data is never copied, so a recipient can't make the game pay for a huge answer.
    fn send(&mut self, to: Address, amount: U256, gas: u64) -> bool {
        let call = RawCall::new_with_value(self.vm(), amount).gas(gas).skip_return_data();
        // SAFETY: the cache is written out and dropped first, so a recipient that calls back sees
        // the lock and the new balances, and all that it changes is read afresh afterwards.
        unsafe { call.clear_storage_cache().call(to, &[]) }.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use stylus_sdk::testing::TestVM;

    use super::*;

    #[test]
    fn the_lock_refuses_a_payment_inside_another_and_then_opens() {
        let mut game = DungeonMiners::from(&TestVM::new());
        let nested = game.paying(|game| game.paying(|_| Ok(())));
        assert_eq!(nested, Err(ReentrantCall {}.into()));
        assert_eq!(game.paying(|_| Ok(())), Ok(()));
    }
}
