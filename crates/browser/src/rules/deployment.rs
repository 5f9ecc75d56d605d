//! The site's `deployment.json`.

use dungeon_miners_chain::deployment::{self as file, Invalid};
use serde::Serialize;

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// What the site uses of a deployment file.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Deployment {
    chain_id: u64,
    game: Address,
    expeditions: Option<Address>,
    training: Option<Address>,
    /// In decimal.
    block: String,
    /// As it was written.
    rpc: Option<String>,
    /// As they were written.
    fallback_rpcs: Vec<String>,
    /// Likewise.
    relays: Vec<String>,
    chain_name: Option<String>,
    currency: Option<String>,
    /// An HTTP or HTTPS URL, with no last slash.
    explorer: Option<String>,
    /// What was left out as unreadable.
    warnings: Vec<String>,
}

/// With its checksum.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "`0x${string}`"))]
struct Address(String);

pub fn parse(text: &str) -> Result<Deployment, Invalid> {
    let file = file::Deployment::parse_text(text)?;
    // viem holds a chain's id as a `number`.
    if file.chain_id > MAX_SAFE_INTEGER {
        let why = format!("chain {} is too large for a browser to hold exactly", file.chain_id);
        return Err(Invalid::new(why).within("bad `chain_id`"));
    }
    Ok(Deployment {
        chain_id: file.chain_id,
        game: Address(file.game.to_checksum(None)),
        expeditions: file.expeditions.map(|address| Address(address.to_checksum(None))),
        training: file.training.map(|address| Address(address.to_checksum(None))),
        block: file.block.to_string(),
        warnings: file.warnings().iter().map(ToString::to_string).collect(),
        rpc: file.rpc,
        fallback_rpcs: file.fallback_rpcs,
        relays: file.relays,
        chain_name: file.chain_name,
        currency: file.currency,
        explorer: file.explorer,
    })
}
