//! From the command line to a game: the endpoint, the chain and the address.

use std::path::{Path, PathBuf};
use std::time::Duration;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::Address;
use anyhow::{Context, Result, bail, ensure};
use dungeon_miners_abi::IDungeonMiners;
use dungeon_miners_devnet::{CHAIN_ID, STYLUS_DEPLOYER};

use super::Game;
use crate::deployment::{self, Deployment};
use crate::rpc::{Endpoint, Rpc};
use crate::{input, programs};

const LOCAL_ENDPOINT: &str = "http://127.0.0.1:8547";

const KNOWN_CHAINS: [(&str, u64); 4] = [
    ("arbitrum", 42_161),
    ("arbitrum-nova", 42_170),
    ("arbitrum-sepolia", 421_614),
    ("dev", CHAIN_ID),
];

alloy_sol_types::sol! {
    /// What StylusDeployer logs for each program that it constructs.
    event ContractDeployed(address deployedContract);
}

/// The flags that say which game to play.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Connection {
    /// The RPC endpoint [default: the deployment file's, else http://127.0.0.1:8547]
    #[arg(short, long, value_name = "URL", env = "ETH_RPC_URL", hide_env_values = true)]
    rpc_url: Option<String>,

    /// The game's address [default: the deployment file's; on a dev chain, the newest game]
    #[arg(long, value_name = "ADDRESS", value_parser = input::address)]
    game: Option<Address>,

    /// The file that says where the game is [default: ./deployment.json, if there is one]
    #[arg(long, value_name = "FILE", env = "DUNGEON_MINERS_DEPLOYMENT", hide_env_values = true)]
    deployment: Option<PathBuf>,

    /// Stop unless the endpoint is on this chain: an id, or arbitrum, arbitrum-nova,
    /// arbitrum-sepolia or dev
    #[arg(long, value_parser = chain_id)]
    chain: Option<u64>,

    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = input::seconds)]
    #[arg(env = "ETH_RPC_TIMEOUT", hide_env_values = true)]
    rpc_timeout: Duration,
}

impl Connection {
    /// Reaches the endpoint, and checks that it is on the right chain and that the game is there.
    pub fn open(&self) -> Result<Game> {
        let file = self.file();
        let listed = file.map(Deployment::read).transpose()?;
        let endpoint = match self.rpc_url.as_deref().filter(|url| !url.trim().is_empty()) {
            Some(url) => url.parse().context("bad --rpc-url or ETH_RPC_URL")?,
            None => match listed.as_ref().and_then(|listed| listed.rpc.clone()) {
                Some(endpoint) => endpoint,
                None => LOCAL_ENDPOINT.parse::<Endpoint>()?,
            },
        };
        let rpc = Rpc::new(endpoint, self.rpc_timeout);
        let chain_id = rpc.chain_id()?;
        if let Some(wanted) = self.chain {
            expect_chain(&rpc, chain_id, wanted, "--chain asks for")?;
        }
        let listed = listed.filter(|listed| self.game.is_none_or(|game| game == listed.game));
        let is_listed = listed.is_some();
        let deployment = match file.zip(listed) {
            Some((file, listed)) => {
                let source = format!("the game in {} is on", file.display());
                expect_chain(&rpc, chain_id, listed.chain_id, &source)?;
                listed
            }
            None => {
                let game = self.game.map_or_else(|| discover(&rpc, chain_id), Ok)?;
                Deployment::of(chain_id, game)
            }
        };
        ensure!(
            !rpc.code(deployment.game)?.is_empty(),
            "there is no contract at {} on {}. Check --rpc-url, and {}",
            deployment.game,
            chain_name(chain_id),
            file.map_or("--game".into(), |file| format!("that {} is up to date", file.display())),
        );
        Ok(Game { rpc, deployment, is_listed })
    }

    fn file(&self) -> Option<&Path> {
        let default = Path::new(deployment::DEFAULT_PATH);
        self.deployment.as_deref().or((self.game.is_none() && default.exists()).then_some(default))
    }
}

fn expect_chain(rpc: &Rpc, found: u64, wanted: u64, source: &str) -> Result<()> {
    ensure!(
        found == wanted,
        "wrong chain: {} is {}, but {source} {}. Give --rpc-url an endpoint of that chain",
        rpc.endpoint(),
        chain_name(found),
        chain_name(wanted),
    );
    Ok(())
}

/// Finds the newest game on a dev chain. On a public one, anybody could plant a look-alike.
fn discover(rpc: &Rpc, chain_id: u64) -> Result<Address> {
    ensure!(
        chain_id == CHAIN_ID,
        "which game on {}? Name it with --game ADDRESS or --deployment FILE",
        chain_name(chain_id)
    );
    for address in deployed_programs(rpc)?.into_iter().rev() {
        let is_game = match rpc.view(address, &IDungeonMiners::symbolCall, Block::Latest) {
            Ok(symbol) => symbol == "MINER",
            // An expired game answers nothing, but can be known by its code.
            Err(_) => programs::is_release(rpc, address, &dungeon_miners_suite::GAME)?,
        };
        if is_game {
            return Ok(address);
        }
    }
    bail!(
        "found no game on the dev chain at {}. Deploy one with scripts/deploy.sh, or name it with \
         --game ADDRESS",
        rpc.endpoint()
    )
}

/// Every program that StylusDeployer has constructed, oldest first.
pub fn deployed_programs(rpc: &Rpc) -> Result<Vec<Address>> {
    let deployed = rpc.events::<ContractDeployed>(STYLUS_DEPLOYER, 0..=rpc.block_number()?)?;
    Ok(deployed.iter().map(|event| event.deployedContract).collect())
}

/// "chain 42161 (arbitrum)".
pub fn chain_name(chain_id: u64) -> String {
    match KNOWN_CHAINS.iter().find(|(_, id)| *id == chain_id) {
        Some((name, _)) => format!("chain {chain_id} ({name})"),
        None => format!("chain {chain_id}"),
    }
}

fn chain_id(text: &str) -> Result<u64> {
    match KNOWN_CHAINS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
        Some(&(_, id)) => Ok(id),
        None => input::whole(text).context("expected a chain's id or name"),
    }
}
