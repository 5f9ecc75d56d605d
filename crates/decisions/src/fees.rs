//! What a transaction offers for gas, and when it is signed again with the same nonce.

use dungeon_miners_abi::gas_limit;

/// How often a transaction is sent while it has no receipt.
pub const RESEND_MS: u64 = 2_000;

/// One that no node knows after this long has been dropped.
pub const DROPPED_MS: u64 = 3_500;

/// How often one call is signed, if other transactions take its nonce, or again for one nonce.
pub const MAX_SIGNINGS: u32 = 8;

/// However often it is replaced, a fee cap rises little past this many times a fresh one.
const MAX_RAISE: u128 = 3;

/// What to offer for gas. Amounts are in wei.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fees {
    /// In place of the estimate and its margins.
    pub gas_limit: Option<u64>,
    /// The most for each unit of gas, in place of twice the gas price and the tip.
    pub max_fee: Option<u128>,
    /// For each unit of gas, on a chain that orders transactions by it.
    pub tip: u128,
    /// Sends the type of transaction from before EIP-1559, whose whole `max_fee` is on offer.
    pub is_legacy: bool,
}

/// What one transaction offers. Amounts are in wei for each unit of gas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The most gas.
    pub gas_limit: u64,
    /// The most in all.
    pub max_fee: u128,
    /// The most above the base fee.
    pub tip: u128,
}

impl Fees {
    /// The base fee can rise before the transaction runs.
    pub fn max_fee(&self, gas_price: u128) -> u128 {
        self.max_fee.unwrap_or(gas_price.saturating_mul(2).saturating_add(self.tip))
    }

    /// The offer for a call with this estimate and margin. It outbids a `rival` with the same nonce
    /// by the eighth that nodes ask, as far as these fees leave it free to, and so differs from it:
    /// a node that has dropped a transaction may ignore the same bytes.
    pub fn offer(&self, estimate: u64, margin: u64, price: u128, rival: Option<Offer>) -> Offer {
        let fresh_fee = self.max_fee(price);
        let (mut gas, mut max_fee, mut tip) = (gas_limit(estimate, margin), fresh_fee, self.tip);
        if let Some(rival) = rival {
            let outbid = |fee: u128, fresh: u128| {
                let raised = fee.saturating_add(fee / 8).min(fresh.saturating_mul(MAX_RAISE));
                fresh.max(raised.max(fee).saturating_add(1))
            };
            match self.max_fee {
                None => max_fee = outbid(rival.max_fee, fresh_fee),
                Some(_) => gas += u64::from(gas == rival.gas_limit),
            }
            tip = if self.tip == 0 { outbid(rival.tip.min(8), 0) } else { tip };
        }
        Offer { gas_limit: self.gas_limit.unwrap_or(gas), max_fee, tip: tip.min(max_fee) }
    }
}

impl Offer {
    /// Whether the chain now asks more than this, as it does when L1's data has become dearer.
    pub fn is_outrun(&self, estimate: u64, gas_price: u128) -> bool {
        estimate > self.gas_limit || gas_price > self.max_fee
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replacement_outbids_its_rival_but_not_without_end() {
        let fees = Fees::default();
        let first = fees.offer(100_000, 0, 1_000, None);
        assert_eq!(first, Offer { gas_limit: 120_000, max_fee: 2_000, tip: 0 });
        assert!(!first.is_outrun(120_000, 2_000));
        assert!(first.is_outrun(120_001, 1) && first.is_outrun(1, 2_001));

        let second = fees.offer(200_000, 0, 1_000, Some(first));
        assert_eq!(second, Offer { gas_limit: 240_000, max_fee: 2_251, tip: 1 });
        let last = (0..100).fold(second, |rival, _| fees.offer(200_000, 0, 1_000, Some(rival)));
        assert!((6_000..6_101).contains(&last.max_fee) && last.tip < 10);
    }

    #[test]
    fn what_the_user_has_set_is_never_raised() {
        let capped = Fees { max_fee: Some(1_500), tip: 7, ..Fees::default() };
        let first = capped.offer(100_000, 0, 1_000, None);
        assert_eq!(
            capped.offer(100_000, 0, 1_000, Some(first)),
            Offer { gas_limit: 120_001, ..first }
        );
        let fixed = Fees { gas_limit: Some(120_000), ..capped };
        assert_eq!(fixed.offer(500_000, 0, 9_000, Some(first)), first);
    }
}
