//! Which game to play, and through which endpoint.

use std::path::{Path, PathBuf};
use std::time::Duration;

use alloy_primitives::Address;
use anyhow::{Context, Result};
use dungeon_miners_chain::KNOWN_CHAINS;
use dungeon_miners_client::expansions::{Expansions, StandingWatcher};
use dungeon_miners_client::{Endpoint, Game, Locator, Notice};

use super::values;
use crate::output::Output;
use crate::text::chain;

/// Where the deployment file is looked for, and written, when none is named.
pub const DEFAULT_FILE: &str = "deployment.json";

/// The flags that say which game to play.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Connection {
    /// The RPC endpoint, HTTP or WebSocket. Repeat it for others to turn to
    /// [default: the deployment file's, else http://127.0.0.1:8547]
    #[arg(short, long, value_name = "URL", env = "ETH_RPC_URL", hide_env_values = true)]
    rpc_url: Vec<String>,

    /// The game's address [default: the deployment file's; on a dev chain, the newest game]
    #[arg(long, value_name = "ADDRESS", value_parser = values::address)]
    game: Option<Address>,

    /// The file that says where the game is, or its URL [default: ./deployment.json, if there is one]
    #[arg(long, value_name = "FILE", env = "DUNGEON_MINERS_DEPLOYMENT", hide_env_values = true)]
    deployment: Option<PathBuf>,

    /// Stop unless the endpoint is on this chain: an id, or arbitrum, arbitrum-nova,
    /// arbitrum-sepolia or dev
    #[arg(long, value_parser = chain_id)]
    chain: Option<u64>,

    /// A drand relay, ending in the drand chain's hash. Repeat it for several
    /// [default: the deployment file's, else the network's public ones]
    #[arg(long, value_name = "URL", env = "DUNGEON_MINERS_RELAYS", hide_env_values = true)]
    #[arg(value_delimiter = ',')]
    relay: Vec<String>,

    #[command(flatten)]
    data: DataFolder,

    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = values::seconds)]
    #[arg(env = "ETH_RPC_TIMEOUT", hide_env_values = true)]
    rpc_timeout: Duration,
}

/// The flag that says where the command keeps its own files.
#[derive(clap::Args)]
pub struct DataFolder {
    /// Where transactions are recorded before they are sent, and searches are kept
    /// [default: dungeon-miners in your folder for programs' state]
    #[arg(long, value_name = "DIR", env = "DUNGEON_MINERS_DATA", hide_env_values = true)]
    data_dir: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> Option<PathBuf> {
        let usual =
            || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("dungeon-miners"));
        self.data_dir.clone().or_else(usual)
    }
}

impl Connection {
    /// Opens the game, with its progress told on `out`.
    pub async fn open(&self, out: Output) -> Result<Game> {
        self.open_with(out.listener()).await
    }

    pub async fn open_with(
        &self,
        listener: impl Fn(Notice<'_>) + Send + Sync + 'static,
    ) -> Result<Game> {
        let mut locator = Locator::new().timeout(self.rpc_timeout).on_notice(listener);
        for url in &self.rpc_url {
            locator = endpoint(Some(url))?.into_iter().fold(locator, Locator::endpoint);
        }
        if let Some(folder) = self.data.path() {
            locator = locator.data_folder(folder);
        }
        if let Some(game) = self.game {
            locator = locator.game(game);
        }
        if let Some(file) = self.file() {
            locator = locator.deployment_file(file);
        }
        if let Some(chain_id) = self.chain {
            locator = locator.chain(chain_id);
        }
        for url in self.relay.iter().filter(|url| !url.trim().is_empty()) {
            locator = locator.relay(url.parse().context("bad --relay or DUNGEON_MINERS_RELAYS")?);
        }
        let game = locator.open().await?;
        chain::describe(game.deployment());
        Ok(game)
    }

    fn file(&self) -> Option<&Path> {
        let default = Path::new(DEFAULT_FILE);
        self.deployment.as_deref().or((self.game.is_none() && default.exists()).then_some(default))
    }
}

/// The flags that say where the expansions are.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct ExpansionAddresses {
    /// The expeditions contract [default: the deployment file's; on a dev chain, the game's newest]
    #[arg(long, value_name = "ADDRESS", value_parser = values::address)]
    #[arg(env = "DUNGEON_MINERS_EXPEDITIONS", hide_env_values = true)]
    expeditions: Option<Address>,

    /// The training contract [default: found in the same way]
    #[arg(long, value_name = "ADDRESS", value_parser = values::address)]
    #[arg(env = "DUNGEON_MINERS_TRAINING", hide_env_values = true)]
    training: Option<Address>,
}

impl ExpansionAddresses {
    pub async fn find(&self, game: &Game) -> Result<Expansions> {
        Ok(Expansions::find(game, self.expeditions, self.training).await?)
    }

    pub fn watcher(&self, game: &Game, owner: Address) -> StandingWatcher {
        StandingWatcher::new(game, owner, self.expeditions, self.training)
    }
}

/// Reads `--rpc-url`. This is not left to clap, whose error would quote an API key.
pub fn endpoint(url: Option<&str>) -> Result<Option<Endpoint>> {
    let url = url.filter(|url| !url.trim().is_empty());
    url.map(str::parse).transpose().context("bad --rpc-url or ETH_RPC_URL")
}

fn chain_id(text: &str) -> Result<u64> {
    match KNOWN_CHAINS.iter().find(|chain| chain.key.eq_ignore_ascii_case(text.trim())) {
        Some(chain) => Ok(chain.id),
        None => values::whole(text).context("expected a chain's id or name"),
    }
}
