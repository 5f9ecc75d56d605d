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

mod fields;
pub mod input;

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256};
use serde::{Serialize, Serializer};
use serde_json::Value;

use self::fields::{Fields, Verbatim};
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
    /// A beacon game names this in the same way.
    #[serde(serialize_with = "checksummed", skip_serializing_if = "Option::is_none")]
    pub beacon: Option<Address>,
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
    /// More endpoints of the same chain, to turn to in order when one fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fallback_rpcs: Vec<String>,
    /// The relays of a beacon game, to ask in turn. Each URL ends in the drand chain's hash.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub relays: Vec<String>,
    /// The chain's name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain_name: Option<String>,
    /// The symbol of the chain's coin, which has 18 decimals. Without one it is ETH.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// A block explorer's URL, under which `/tx/HASH` and `/address/ADDRESS` lead to pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explorer: Option<String>,
    /// The release of the command that deployed the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    /// The transaction that created each program, and each fragment, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub transactions: BTreeMap<String, B256>,
    /// The keys that this release does not know, so that rewriting a file loses none.
    #[serde(flatten)]
    others: BTreeMap<String, Verbatim>,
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
            others: BTreeMap::new(),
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
        if bytes.len() > MAX_BYTES {
            return Err(Invalid::new("it is over the limit of 1 MiB"));
        }
        // As a browser decodes it.
        Self::parse_text(&String::from_utf8_lossy(bytes))
    }

    /// Reads a file that is already decoded, whatever its size.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse), but for the size.
    pub fn parse_text(text: &str) -> Result<Self, Invalid> {
        if text.trim_matches(is_blank).is_empty() {
            return Err(Invalid::new("it is empty"));
        }
        let mut fields = Fields::parse(text.as_bytes())?;
        check_format(&mut fields)?;

        let mut warnings = Vec::new();
        if text.contains(char::REPLACEMENT_CHARACTER) {
            warnings.push(Invalid::new("some of its letters were not read: save it as UTF-8"));
        }
        let address = |value: &Value| input::address(input::string(value)?.trim_matches(is_blank));
        let url = |value: &Value| input::string(value).map(str::to_owned);
        let urls = |value: &Value| match value {
            Value::Array(list) => list.iter().map(url).collect(),
            one => url(one).map(|url| vec![url]),
        };
        let text = |read: fn(&str) -> Result<String, Invalid>| {
            move |value: &Value| read(input::string(value)?)
        };
        let hashes = |value: &Value| {
            let entries = value.as_object().ok_or_else(|| Invalid::new("expected an object"))?;
            let hash = |hash| input::hex_bytes(input::string(hash)?).map(B256::new);
            entries.iter().map(|(name, value)| Ok((name.clone(), hash(value)?))).collect()
        };
        Ok(Self {
            format: FORMAT,
            chain_id: fields.required("chain_id", input::number)?,
            game: fields.required("game", address)?,
            renderer: or_warn(fields.optional("renderer", address), &mut warnings),
            portraits: or_warn(fields.optional("portraits", address), &mut warnings),
            beacon: or_warn(fields.optional("beacon", address), &mut warnings),
            expeditions: fields.optional("expeditions", address)?,
            training: fields.optional("training", address)?,
            block: fields.optional("block", input::number)?.unwrap_or(0),
            rpc: or_warn(fields.optional("rpc", url), &mut warnings),
            fallback_rpcs: or_warn(fields.optional("fallback_rpcs", urls), &mut warnings)
                .unwrap_or_default(),
            relays: or_warn(fields.optional("relays", urls), &mut warnings).unwrap_or_default(),
            chain_name: or_warn(
                fields.if_readable("chain_name", text(input::label)),
                &mut warnings,
            ),
            currency: or_warn(fields.if_readable("currency", text(input::label)), &mut warnings),
            explorer: or_warn(fields.if_readable("explorer", text(input::website)), &mut warnings),
            release: fields.if_readable("release", text(input::label)).unwrap_or_default(),
            transactions: fields
                .if_readable("transactions", hashes)
                .ok()
                .flatten()
                .unwrap_or_default(),
            others: fields.unread(),
            warnings,
        })
    }

    /// What was left out of the file as unreadable, for a client to tell its user: a bad `renderer`,
    /// `portraits`, `beacon`, `chain_name`, `currency` or `explorer`, an endpoint or a relay that is
    /// no string, or letters that are not UTF-8.
    ///
    /// These are no errors, since a game plays without them and sites of 0.1.0 serve such files.
    pub fn warnings(&self) -> &[Invalid] {
        &self.warnings
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let mut file = self.clone();
        // A value that could not be read gives way to one that has been set since.
        let set = [
            ("chain_name", self.chain_name.is_some()),
            ("currency", self.currency.is_some()),
            ("explorer", self.explorer.is_some()),
            ("release", self.release.is_some()),
            ("transactions", !self.transactions.is_empty()),
        ];
        file.others.retain(|key, _| !set.contains(&(key, true)));
        serde_json::to_string_pretty(&file).expect("its keys are strings") + "\n"
    }
}

fn check_format(fields: &mut Fields) -> Result<(), Invalid> {
    let read = |value: &Value| match value.as_f64() {
        // The site of 0.1.0 takes any number up to 1, whole or not.
        Some(number) if number <= 1.0 => Ok(1),
        _ => input::number(value),
    };
    match fields.optional("format", read)? {
        Some(format) if format > FORMAT => Err(Invalid::new(format!(
            "it has format {format}, and this release reads format {FORMAT}. Update Dungeon Miners"
        ))),
        _ => Ok(()),
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

fn or_warn<T>(value: Result<Option<T>, Invalid>, warnings: &mut Vec<Invalid>) -> Option<T> {
    value.unwrap_or_else(|why| {
        warnings.push(why);
        None
    })
}

/// With its checksum, an address that is later edited by mistake is refused.
fn checksummed<S: Serializer>(
    address: &(impl Into<Option<Address>> + Copy),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    (*address).into().map(|address| address.to_checksum(None)).serialize(serializer)
}
