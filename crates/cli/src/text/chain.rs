//! What the deployment file says of its chain. A run plays one game, so it is set once.

use std::sync::OnceLock;

use alloy_primitives::B256;
use dungeon_miners_chain::{KNOWN_CHAINS, chain_name};
use dungeon_miners_client::Deployment;

static DEPLOYMENT: OnceLock<Deployment> = OnceLock::new();

pub fn describe(deployment: &Deployment) {
    DEPLOYMENT.get_or_init(|| deployment.clone());
}

/// The symbol of its coin.
pub fn currency() -> &'static str {
    DEPLOYMENT.get().and_then(|file| file.currency.as_deref()).unwrap_or("ETH")
}

/// "Deep Rock (chain 7)", or "chain 42161 (arbitrum)".
pub fn name(chain_id: u64) -> String {
    let file = DEPLOYMENT.get().filter(|file| file.chain_id == chain_id);
    match file.and_then(|file| file.chain_name.as_deref()) {
        Some(name) => format!("{name} (chain {chain_id})"),
        None => chain_name(chain_id),
    }
}

/// A transaction's page in the explorer, or else its hash.
pub fn transaction(hash: B256) -> String {
    let usual = |id| KNOWN_CHAINS.iter().find(|chain| chain.id == id)?.explorer;
    match DEPLOYMENT.get().and_then(|file| file.explorer.as_deref().or(usual(file.chain_id))) {
        Some(explorer) => format!("{explorer}/tx/{hash}"),
        None => hash.to_string(),
    }
}
