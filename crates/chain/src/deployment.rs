//! The deployment file, which says where a game is.
//!
//! This is its only parser: the client links it, and the site runs it as WASM. It does no I/O.
//!
//! ```
//! use dungeon_miners_chain::deployment::Deployment;
//!
//! let text = r#"{ "chain_id": 42161, "game": "0x1111111111111111111111111111111111111111" }"#;
//! let deployment = Deployment::parse(text.as_bytes())?;
//! assert_eq!((deployment.chain_id, deployment.training), (42_161, None));
//! # Ok::<(), dungeon_miners_chain::deployment::Invalid>(())
//! ```

pub mod input;
pub mod json;
mod values;

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256};
use serde::{Deserialize, Serialize};

pub use self::input::Invalid;
use self::json::{BadKey, Object};
use self::values::{address, format, hashes, label, newest_format, number, url, urls, website};
use crate::text::read_text;

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u64 = 1;

/// A bad value of one of these makes the file unusable.
const VITAL: [&str; 6] = ["format", "chain_id", "game", "expeditions", "training", "block"];
/// A game plays without these, and sites of 0.1.0 serve bad ones, so those give only a warning.
const HELPFUL: [&str; 9] = [
    "renderer",
    "portraits",
    "beacon",
    "rpc",
    "fallback_rpcs",
    "relays",
    "chain_name",
    "currency",
    "explorer",
];
/// Nothing depends on these, and 0.1.0 left their names to its users, so bad ones give no warning.
const RECORDS: [&str; 2] = ["release", "transactions"];

/// The contents of a deployment file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deployment {
    #[serde(default = "newest_format", deserialize_with = "format")]
    format: u64,
    /// The chain that the game is on.
    #[serde(deserialize_with = "number")]
    pub chain_id: u64,
    /// The game contract.
    #[serde(with = "address")]
    pub game: Address,
    /// The game names its renderer itself, but not while it is expired.
    #[serde(default, with = "address", skip_serializing_if = "Option::is_none")]
    pub renderer: Option<Address>,
    /// The renderer names this in the same way.
    #[serde(default, with = "address", skip_serializing_if = "Option::is_none")]
    pub portraits: Option<Address>,
    /// A beacon game names this in the same way.
    #[serde(default, with = "address", skip_serializing_if = "Option::is_none")]
    pub beacon: Option<Address>,
    /// A game need not have the expansions, and does not know of them.
    #[serde(default, with = "address", skip_serializing_if = "Option::is_none")]
    pub expeditions: Option<Address>,
    /// The training contract that spends those expeditions' resources.
    #[serde(default, with = "address", skip_serializing_if = "Option::is_none")]
    pub training: Option<Address>,
    /// Where searches of the logs start.
    #[serde(default, deserialize_with = "number")]
    pub block: u64,
    /// An endpoint for players, as it was written. Each client has its own rules for URLs.
    #[serde(default, deserialize_with = "url", skip_serializing_if = "Option::is_none")]
    pub rpc: Option<String>,
    /// More endpoints of the same chain, to turn to in order when one fails.
    #[serde(default, deserialize_with = "urls", skip_serializing_if = "Vec::is_empty")]
    pub fallback_rpcs: Vec<String>,
    /// The relays of a beacon game, to ask in turn. Each URL ends in the drand chain's hash.
    #[serde(default, deserialize_with = "urls", skip_serializing_if = "Vec::is_empty")]
    pub relays: Vec<String>,
    /// The chain's name for people.
    #[serde(default, deserialize_with = "label", skip_serializing_if = "Option::is_none")]
    pub chain_name: Option<String>,
    /// The symbol of the chain's coin, which has 18 decimals. Without one it is ETH.
    #[serde(default, deserialize_with = "label", skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// A block explorer's URL, under which `/tx/HASH` and `/address/ADDRESS` lead to pages.
    #[serde(default, deserialize_with = "website", skip_serializing_if = "Option::is_none")]
    pub explorer: Option<String>,
    /// The release of the command that deployed the game.
    #[serde(default, deserialize_with = "label", skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    /// The transaction that created each program, and each fragment, by name.
    #[serde(default, deserialize_with = "hashes", skip_serializing_if = "BTreeMap::is_empty")]
    pub transactions: BTreeMap<String, B256>,
    /// The keys that this release does not know or could not read, so that rewriting loses none.
    #[serde(flatten, skip_deserializing)]
    others: Object,
    #[serde(skip)]
    warnings: Vec<Invalid>,
}

impl Deployment {
    /// A game of which only the address is known.
    pub fn new(chain_id: u64, game: Address) -> Self {
        Self {
            format: FORMAT,
            chain_id,
            game,
            renderer: None,
            portraits: None,
            beacon: None,
            expeditions: None,
            training: None,
            block: 0,
            rpc: None,
            fallback_rpcs: Vec::new(),
            relays: Vec::new(),
            chain_name: None,
            currency: None,
            explorer: None,
            release: None,
            transactions: BTreeMap::new(),
            others: Object::default(),
            warnings: Vec::new(),
        }
    }

    /// Reads a file's bytes. Only `chain_id` and `game` must be there.
    ///
    /// # Errors
    ///
    /// If the file is too large, is not a JSON object, has a newer format, or has a bad value
    /// other than those that give [`warnings`](Self::warnings).
    pub fn parse(bytes: &[u8]) -> Result<Self, Invalid> {
        Self::parse_text(&read_text(bytes).map_err(Invalid::new)?)
    }

    /// Reads a file that is already decoded, whatever its size.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse), but for the size.
    pub fn parse_text(text: &str) -> Result<Self, Invalid> {
        if input::trim(text).is_empty() {
            return Err(Invalid::new("it is empty"));
        }
        let mut object = Object::parse(text)?;
        // First, since a newer format may give the other keys other shapes.
        object.0.get("format").map(|value| format(&**value)).transpose().map_err(Invalid::new)?;

        let (mut others, mut warnings) = (Object::default(), Vec::new());
        if text.contains(char::REPLACEMENT_CHARACTER) {
            warnings.push(Invalid::new("some of its letters were not read: save it as UTF-8"));
        }
        let file = loop {
            match object.read::<Self>() {
                Ok(file) => break file,
                Err(BadKey { key: Some(key), why }) if !VITAL.contains(&&*key) => {
                    warnings.extend(HELPFUL.contains(&&*key).then_some(why));
                    others.0.extend([object.0.remove_entry(&key).expect("it was just read")]);
                }
                Err(BadKey { why, .. }) => return Err(why),
            }
        };
        let known = [&VITAL[..], &HELPFUL, &RECORDS].concat();
        others.0.extend(object.0.into_iter().filter(|(key, _)| !known.contains(&key.as_str())));
        Ok(Self { others, warnings, ..file })
    }

    /// What was left out of the file as unreadable, for a client to tell its user: a bad value that
    /// a game plays without, or letters that are not UTF-8.
    pub fn warnings(&self) -> &[Invalid] {
        &self.warnings
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let mut file = Self { others: Object::default(), ..self.clone() };
        // A value that could not be read gives way to one that has been set since.
        let set = serde_json::to_value(&file).expect("its keys are strings");
        let unset = self.others.0.clone().into_iter().filter(|(key, _)| set.get(key).is_none());
        file.others.0.extend(unset);
        serde_json::to_string_pretty(&file).expect("its keys are strings") + "\n"
    }
}
