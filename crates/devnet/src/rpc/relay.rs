//! A drand relay for the dev network, which signs no round later than the chain's clock.

use std::sync::Arc;

use alloy_primitives::hex;
use axum::{
    Router,
    extract::{Path, State},
    http::StatusCode,
    routing::get,
};
use dungeon_miners_drand::{DEV, dev_signer};
use serde_json::json;

use super::{
    api::Api,
    error::{Error, Refusal},
};

pub(super) fn url(origin: &str) -> String {
    format!("{origin}/{}", DEV.chain_hash)
}

pub(super) fn routes() -> Router<Arc<Api>> {
    let routes = Router::new().route("/info", get(info)).route("/public/{round}", get(round));
    routes.fallback(async || unknown())
}

async fn info() -> String {
    let info = json!({
        "public_key": hex::encode(DEV.key),
        "period": DEV.schedule.period,
        "genesis_time": DEV.schedule.genesis,
        "hash": DEV.chain_hash,
        "groupHash": hex::encode([0; 32]),
        "schemeID": "bls-unchained-g1-rfc9380",
        "metadata": { "beaconID": "devnet" },
    });
    info.to_string()
}

async fn round(State(api): State<Arc<Api>>, Path(round): Path<String>) -> Result<String, Refusal> {
    let latest = DEV.schedule.latest_at(api.state().node.chain.clock());
    let round = match round.as_str() {
        "latest" | "0" => latest,
        number => number.parse().map_err(|_| unknown())?,
    };
    if round > latest {
        return Err(Refusal(StatusCode::TOO_EARLY, Error::refused("that round is still to come")));
    }
    let signature = dev_signer::sign(round);
    let (randomness, signature) =
        (hex::encode(dev_signer::randomness(&signature)), hex::encode(signature));
    Ok(json!({ "round": round, "randomness": randomness, "signature": signature }).to_string())
}

fn unknown() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, Error::bad_request("ask for /info or /public/ROUND"))
}
