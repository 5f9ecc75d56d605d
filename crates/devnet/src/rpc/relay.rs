//! A drand relay for the dev network, which signs no round later than the chain's clock.

use alloy_primitives::hex;
use dungeon_miners_drand::{DEV, dev_signer};
use hyper::StatusCode;
use serde_json::json;

use super::error::Error;

pub(super) fn url(origin: &str) -> String {
    format!("{origin}/{}", DEV.chain_hash)
}

pub(super) fn serves(path: &str) -> bool {
    path.starts_with(&url(""))
}

pub(super) fn answer(path: &str, now: u64) -> Result<String, (StatusCode, Error)> {
    let (route, latest) = (path.trim_start_matches(&url("")), DEV.schedule.latest_at(now));
    if route == "/info" {
        let info = json!({
            "public_key": hex::encode(DEV.key),
            "period": DEV.schedule.period,
            "genesis_time": DEV.schedule.genesis,
            "hash": DEV.chain_hash,
            "groupHash": hex::encode([0; 32]),
            "schemeID": "bls-unchained-g1-rfc9380",
            "metadata": { "beaconID": "devnet" },
        });
        return Ok(info.to_string());
    }
    let round = match route.strip_prefix("/public/") {
        Some("latest" | "0") => Some(latest),
        round => round.and_then(|round| round.parse().ok()),
    };
    let unknown = || (StatusCode::NOT_FOUND, Error::bad_request("ask for /info or /public/ROUND"));
    let round: u64 = round.ok_or_else(unknown)?;
    if round > latest {
        return Err((StatusCode::TOO_EARLY, Error::refused("that round is still to come")));
    }
    let signature = dev_signer::sign(round);
    let (randomness, signature) =
        (hex::encode(dev_signer::randomness(&signature)), hex::encode(signature));
    Ok(json!({ "round": round, "randomness": randomness, "signature": signature }).to_string())
}
