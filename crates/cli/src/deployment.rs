//! The deployment file, which says where a game is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use alloy_primitives::Address;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::files;
use crate::input::{self, Fields};
use crate::rpc::Endpoint;

/// Where the file is looked for when none is named.
pub const DEFAULT_PATH: &str = "deployment.json";

const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// The contents of a deployment file.
pub struct Deployment {
    pub chain_id: u64,
    pub game: Address,
    /// The game names its renderer itself, but not while it is expired.
    pub renderer: Option<Address>,
    pub portraits: Option<Address>,
    /// A game need not have the expansions, and does not know of them.
    pub expeditions: Option<Address>,
    pub training: Option<Address>,
    /// Where searches of the logs start.
    pub block: u64,
    pub rpc: Option<Endpoint>,
}

impl Deployment {
    /// A game of which only the address is known.
    pub fn of(chain_id: u64, game: Address) -> Self {
        let (renderer, portraits, expeditions, training) = (None, None, None, None);
        Self { chain_id, game, renderer, portraits, expeditions, training, block: 0, rpc: None }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of 1 MiB");
            ensure!(!bytes.trim_ascii().is_empty(), "it is empty");
            Self::parse(&Fields::parse(&bytes)?)
        };
        read().with_context(|| format!("cannot use the deployment file {}", path.display()))
    }

    fn parse(fields: &Fields) -> Result<Self> {
        let format = fields.optional("format", input::number)?.unwrap_or(FORMAT);
        ensure!(
            format <= FORMAT,
            "it has format {format}, and this release reads format {FORMAT}. Update dungeon-miners"
        );
        let address = |value: &Value| input::address(input::string(value)?);
        Ok(Self {
            chain_id: fields.required("chain_id", input::number)?,
            game: fields.required("game", address)?,
            renderer: fields.optional("renderer", address)?,
            portraits: fields.optional("portraits", address)?,
            expeditions: fields.optional("expeditions", address)?,
            training: fields.optional("training", address)?,
            block: fields.optional("block", input::number)?.unwrap_or(0),
            rpc: fields.optional("rpc", |value| input::string(value)?.parse())?,
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(&json!({
            "format": FORMAT,
            "chain_id": self.chain_id,
            "game": self.game,
            "renderer": self.renderer,
            "portraits": self.portraits,
            "expeditions": self.expeditions,
            "training": self.training,
            "block": self.block,
            "rpc": self.rpc.as_ref().map(Endpoint::url),
        }))?;
        files::save(path, text + "\n")
    }
}
