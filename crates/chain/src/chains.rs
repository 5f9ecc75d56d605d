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
    /// Its usual block explorer.
    pub explorer: Option<&'static str>,
}

/// Arbitrum's public chains, and the dev chain.
pub const KNOWN_CHAINS: &[KnownChain] = &[
    known(42_161, "arbitrum", "Arbitrum One", Some("https://arbiscan.io")),
    known(42_170, "arbitrum-nova", "Arbitrum Nova", Some("https://arbitrum-nova.blockscout.com")),
    known(421_614, "arbitrum-sepolia", "Arbitrum Sepolia", Some("https://sepolia.arbiscan.io")),
    known(dev::CHAIN_ID, "dev", "Arbitrum dev chain", None),
];

const fn known(
    id: u64,
    key: &'static str,
    title: &'static str,
    explorer: Option<&'static str>,
) -> KnownChain {
    KnownChain { id, key, title, explorer }
}

/// "chain 42161 (arbitrum)", or "chain 7" for one that is not known.
pub fn chain_name(chain_id: u64) -> String {
    match KNOWN_CHAINS.iter().find(|chain| chain.id == chain_id) {
        Some(chain) => format!("chain {chain_id} ({})", chain.key),
        None => format!("chain {chain_id}"),
    }
}
