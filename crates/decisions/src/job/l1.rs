//! The gas that pays for a job's data on the parent chain, which can be most of its cost.
//!
//! Arbitrum adds it to every estimate. So a client has a transfer estimated that carries as much data
//! as the job's average transaction, and all that is not that transfer's own gas is this part.

use alloy_primitives::{Address, keccak256};

use super::step::BASE_GAS;
use super::{Call, Job, Step};

/// Where that transfer goes. There is no code there.
pub const SAMPLE_RECIPIENT: Address = Address::repeat_byte(0xa2);

/// For a byte of calldata that is not zero.
const BYTE_GAS: u64 = 16;

// What is left of each part of a call once it is compressed, as it is before it is priced.
const CALL_BYTES: u64 = 48;
const ROUND_BYTES: u64 = 104;
const ORDER_BYTES: u64 = 8;

impl Step {
    fn bytes(&self) -> u64 {
        let orders = match &self.call {
            Call::Batch { orders } => orders.len() as u64,
            _ => 0,
        };
        CALL_BYTES + ROUND_BYTES * self.rounds.len() as u64 + ORDER_BYTES * orders
    }
}

impl Job {
    /// The calldata of that transfer. It has no zero, and can't be compressed.
    pub fn sample_calldata(&self) -> Vec<u8> {
        let repeated = self.steps.last().map_or(0, Step::bytes).saturating_mul(self.repeats);
        let all = self.steps.iter().map(Step::bytes).fold(repeated, u64::saturating_add);
        let noise = (0..u64::MAX).flat_map(|word| keccak256(word.to_be_bytes()).0);
        let length = all.div_ceil(self.transactions().max(1)) as usize;
        noise.filter(|&byte| byte != 0).take(length).collect()
    }

    /// Adds the part to each step's gas, given the transfer's estimate.
    pub fn add_l1_gas(&mut self, estimate: u64) {
        let own = BASE_GAS + BYTE_GAS * self.sample_calldata().len() as u64;
        for step in &mut self.steps {
            step.gas = step.gas.saturating_add(estimate.saturating_sub(own));
        }
    }
}
