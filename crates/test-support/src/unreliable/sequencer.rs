//! What may befall a transaction before it runs: dearer L1 data, or being dropped.

use std::collections::HashSet;

use alloy_consensus::{Transaction, TxEnvelope};
use alloy_eips::Decodable2718;
use alloy_primitives::{B256, hex, keccak256};
use serde_json::{Value, json};

use crate::unreliable::gateway::failure;
use crate::unreliable::luck::Luck;
use crate::unreliable::{Faults, lag};

const BASE_GAS: u64 = 21_000;

#[derive(Default)]
pub struct Sequencer {
    is_l1_doubled: bool,
    dropped: HashSet<B256>,
    passed_on: HashSet<B256>,
}

impl Sequencer {
    /// The devnet's estimate, with the gas for L1 data.
    pub fn estimate(&self, execution: &Value, faults: &Faults) -> Value {
        let gas = lag::number(execution).expect("an estimate is a number") + self.l1_gas(faults);
        json!(format!("{gas:#x}"))
    }

    /// The answer to a transaction that is not to reach the devnet.
    pub fn intercept(
        &mut self,
        call: &Value,
        faults: &mut Faults,
        luck: &mut Luck,
    ) -> Option<Result<Value, Value>> {
        let (hash, gas_limit) = hash_and_gas_limit(&call["params"][0], luck);
        if self.passed_on.contains(&hash) {
            return None;
        }
        if !self.dropped.contains(&hash) {
            self.is_l1_doubled =
                self.is_l1_doubled || luck.by_chance("dearer L1 gas", faults.l1_doubling_chance);
            if faults.l1_gas > 0
                && gas_limit.is_some_and(|gas| gas < BASE_GAS + self.l1_gas(faults))
            {
                return Some(Err(failure(-32000, "intrinsic gas too low")));
            }
            let chance = if faults.drops > 0 { 1.0 } else { faults.drop_chance };
            if !luck.by_chance("dropped transaction", chance) {
                self.is_l1_doubled = false;
                self.passed_on.insert(hash);
                return None;
            }
            faults.drops = faults.drops.saturating_sub(1);
            self.dropped.insert(hash);
        }
        Some(Ok(json!(hash.to_string())))
    }

    fn l1_gas(&self, faults: &Faults) -> u64 {
        faults.l1_gas << u8::from(self.is_l1_doubled)
    }
}

/// One that the node is to sign has no hash yet, so it is given any.
fn hash_and_gas_limit(transaction: &Value, luck: &mut Luck) -> (B256, Option<u64>) {
    match transaction.as_str().and_then(|raw| hex::decode(raw).ok()) {
        Some(raw) => {
            let signed = TxEnvelope::decode_2718_exact(&raw);
            (keccak256(&raw), signed.ok().map(|signed| signed.gas_limit()))
        }
        None => (keccak256(luck.dice.u64(..).to_be_bytes()), lag::number(&transaction["gas"])),
    }
}
