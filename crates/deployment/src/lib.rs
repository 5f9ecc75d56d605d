//! The deployment file, which says where a game is.
//!
//! This is its only parser: the client links it, and the site runs it as WASM. It does no I/O.
//!
//! ```
//! use dungeon_miners_deployment::Deployment;
//!
//! let text = r#"{ "chain_id": 42161, "game": "0x1111111111111111111111111111111111111111" }"#;
//! let deployment = Deployment::parse(text.as_bytes())?;
//! assert_eq!((deployment.chain_id, deployment.training), (42_161, None));
//! # Ok::<(), dungeon_miners_deployment::Invalid>(())
//! ```
#![forbid(unsafe_code)]

pub mod input;

use std::collections::BTreeMap;

use alloy_primitives::Address;
use serde::{Serialize, Serializer};
use serde_json::Value;

use self::input::Fields;
pub use self::input::Invalid;

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u64 = 1;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 1 << 20;

/// The contents of a deployment file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deployment {
    format: u64,
    /// The chain that the game is on.
    pub chain_id: u64,
    /// The game contract.
    #[serde(serialize_with = "checksummed")]
    pub game: Address,
    /// The game names its renderer itself, but not while it is expired.
    #[serde(serialize_with = "checksummed", skip_serializing_if = "Option::is_none")]
    pub renderer: Option<Address>,
    /// The renderer names this in the same way.
    #[serde(serialize_with = "checksummed", skip_serializing_if = "Option::is_none")]
    pub portraits: Option<Address>,
    /// A game need not have the expansions, and does not know of them.
    #[serde(serialize_with = "checksummed", skip_serializing_if = "Option::is_none")]
    pub expeditions: Option<Address>,
    /// The training contract that spends those expeditions' resources.
    #[serde(serialize_with = "checksummed", skip_serializing_if = "Option::is_none")]
    pub training: Option<Address>,
    /// Where searches of the logs start.
    pub block: u64,
    /// An endpoint for players, as it was written. Each client has its own rules for URLs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rpc: Option<String>,
    /// The keys that this release does not know, so that rewriting a file loses none.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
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
            expeditions: None,
            training: None,
            block: 0,
            rpc: None,
            others: BTreeMap::new(),
        }
    }

    /// Reads a file's bytes. Only `chain_id` and `game` must be there.
    ///
    /// # Errors
    ///
    /// If the file is too large, is not a JSON object, has a newer format, or has a bad value.
    pub fn parse(bytes: &[u8]) -> Result<Self, Invalid> {
        if bytes.len() > MAX_BYTES {
            return Err(Invalid::new("it is over the limit of 1 MiB"));
        }
        if bytes.trim_ascii().is_empty() {
            return Err(Invalid::new("it is empty"));
        }
        let mut fields = Fields::parse(bytes)?;
        let format = fields.optional("format", input::number)?.unwrap_or(FORMAT);
        if format > FORMAT {
            return Err(Invalid::new(format!(
                "it has format {format}, and this release reads format {FORMAT}. \
                 Update Dungeon Miners"
            )));
        }
        let address = |value: &Value| input::address(input::string(value)?);
        Ok(Self {
            format: FORMAT,
            chain_id: fields.required("chain_id", input::number)?,
            game: fields.required("game", address)?,
            renderer: fields.optional("renderer", address)?,
            portraits: fields.optional("portraits", address)?,
            expeditions: fields.optional("expeditions", address)?,
            training: fields.optional("training", address)?,
            block: fields.optional("block", input::number)?.unwrap_or(0),
            rpc: fields.optional("rpc", |value| input::string(value).map(str::to_owned))?,
            others: fields.unread().collect(),
        })
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }
}

/// With its checksum, an address that is later edited by mistake is refused.
fn checksummed<S: Serializer>(
    address: &(impl Into<Option<Address>> + Copy),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    (*address).into().map(|address| address.to_checksum(None)).serialize(serializer)
}
