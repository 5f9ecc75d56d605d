//! The chains that earlier releases saved, which `releases/README.md` describes.

use std::fs::File;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
#[cfg(feature = "served")]
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_devnet::{Chain, SavedChain};
use serde_json::Value;

#[cfg(feature = "served")]
use crate::served::ServedGame;

/// Each saved game's release and kind.
pub const GAMES: [(&str, &str); 7] = [
    ("0.1.0", "instant"),
    ("0.1.0", "sealed"),
    ("0.2.0", "instant"),
    ("0.2.0", "sealed"),
    ("0.2.0", "beacon"),
    ("0.3.0", "instant"),
    ("0.3.0", "beacon"),
];

/// Whether a saved game names a beacon, from which its expansions roll.
pub fn has_beacon(release: &str, kind: &str) -> bool {
    kind == "beacon" || !["0.1.0", "0.2.0"].contains(&release)
}

/// Where a saved game's files are.
pub fn folder(release: &str, kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../releases/{release}/saved/{kind}"))
}

/// The text of a file for `devnet --state`, from which the chain resumes at the time that it stopped.
pub fn state(release: &str, kind: &str) -> String {
    let mut state = read(release, kind);
    // A devnet adds the time since then to its clock, which would in the end expire the programs.
    state["saved_at"] = u64::MAX.into();
    state.to_string()
}

/// A saved chain, and the addresses of its game, expeditions and training.
pub fn chain(release: &str, kind: &str) -> (Chain, [Address; 3]) {
    let mut state = read(release, kind);
    let saved: SavedChain = serde_json::from_value(state["chain"].take()).unwrap();
    let address = |name| state["game"][name].as_str().unwrap().parse().unwrap();
    (Chain::try_from(saved).unwrap(), ["game", "expeditions", "training"].map(address))
}

/// Serves a saved game from this process, until the server is dropped.
#[cfg(feature = "served")]
pub fn serve(release: &str, kind: &str) -> (Server, ServedGame) {
    let (chain, [game, expeditions, training]) = chain(release, kind);
    let server = Server::start(chain, Config { port: 0, ..Config::default() }).unwrap();
    let url = server.url();
    (server, ServedGame { url, game, expeditions, training })
}

fn read(release: &str, kind: &str) -> Value {
    let mut file = File::open(folder(release, kind).join("chain.json.br")).unwrap();
    let mut text = Vec::new();
    brotli::BrotliDecompress(&mut file, &mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}
