//! The chains that clients know by name.

use crate::dev;

/// A chain's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownChain {
    /// Its chain id.
    pub id: u64,
    /// As `cast --chain` takes it.
    pub key: &'static str,
    /// As wallets show it.
    pub title: &'static str,
}

/// Arbitrum's public chains, and the dev chain.
pub const KNOWN_CHAINS: &[KnownChain] = &[
    KnownChain { id: 42_161, key: "arbitrum", title: "Arbitrum One" },
    KnownChain { id: 42_170, key: "arbitrum-nova", title: "Arbitrum Nova" },
    KnownChain { id: 421_614, key: "arbitrum-sepolia", title: "Arbitrum Sepolia" },
    KnownChain { id: dev::CHAIN_ID, key: "dev", title: "Arbitrum dev chain" },
];

/// "chain 42161 (arbitrum)", or "chain 7" for one that is not known.
pub fn chain_name(chain_id: u64) -> String {
    match KNOWN_CHAINS.iter().find(|chain| chain.id == chain_id) {
        Some(chain) => format!("chain {chain_id} ({})", chain.key),
        None => format!("chain {chain_id}"),
    }
}
