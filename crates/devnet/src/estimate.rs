//! Gas estimation.

use revm::context::TxEnv;

use crate::{
    chain::Chain,
    context::At,
    settings::TX_GAS_CAP,
    tx::{Receipt, Tx},
};

/// Once its trials have used this much gas, the search settles for the best limit so far.
const SEARCH_BUDGET: u64 = 4 * TX_GAS_CAP;

/// For a transaction that uses more, it settles for a limit within a fiftieth of the lowest, much as
/// Nitro does. Each trial of a call that carries many rounds verifies them all.
const EXACT_UP_TO: u64 = 3_000_000;

impl Chain {
    /// The lowest gas limit with which a transaction succeeds as the next block. For one of
    /// several million gas the limit may be a little higher than it need be.
    ///
    /// # Errors
    ///
    /// The receipt of a transaction that fails with all the gas that it is allowed.
    pub fn estimate_gas(&self, tx: Tx) -> Result<u64, Box<Receipt>> {
        self.estimate_at(self.env(tx), self.pending_block())
    }

    pub(crate) fn estimate_at(&self, env: TxEnv, at: At) -> Result<u64, Box<Receipt>> {
        // Trials are free, or a sender who can afford the estimate but not the cap would get none.
        let trial = |gas_limit| self.call_at(TxEnv { gas_limit, gas_price: 0, ..env.clone() }, at);
        let mut enough = env.gas_limit.min(TX_GAS_CAP);
        let unlimited = trial(enough);
        if !unlimited.is_success() {
            return Err(Box::new(unlimited));
        }
        let mut too_little = unlimited.gas_used - 1;
        // Most transactions need only a little more than they use, for the 63/64 rule.
        let mut guess = (unlimited.gas_used + 2300) * 64 / 63;
        let mut spent = 0;
        let slack = if unlimited.gas_used > EXACT_UP_TO { unlimited.gas_used / 50 } else { 1 };
        while enough - too_little > slack && spent < SEARCH_BUDGET {
            let limit = guess.min(too_little.midpoint(enough));
            let receipt = trial(limit);
            spent += receipt.gas_used;
            if receipt.is_success() {
                enough = limit;
            } else {
                too_little = limit;
            }
            guess = too_little * 2;
        }
        Ok(enough)
    }
}
