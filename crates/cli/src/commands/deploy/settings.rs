//! What to deploy, from the flags.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use anyhow::{Context, Result, bail};
use dungeon_miners_chain::{chain_name, dev};
use dungeon_miners_client::deploy::{Plan, Settings};
use dungeon_miners_client::{Deployment, Node, read_deployment};
use dungeon_miners_drand::{DEV, Network, QUICKNET};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Curve, Entropy};
use dungeon_miners_programs::{BEACON, EXPEDITIONS, GAME, PORTRAITS, RENDERER, TRAINING};

use crate::flags::entropy::{self, NewEntropy};
use crate::flags::values::{self, Named};
use crate::output;

const SETTINGS: &str = "The game's settings, which can never be changed";
const REUSE: &str = "Programs to use instead of deploying them";

#[derive(clap::Args)]
#[command(next_help_heading = "What to deploy")]
pub struct Choices {
    /// Leave out expeditions and hero training
    #[arg(long, conflicts_with_all = ["add_to", "expeditions", "training"])]
    no_expansions: bool,

    /// Deploy only expeditions and hero training, for the game in this file, and update it
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["treasury", "price", "difficulty", "curve", "entropy", "lull"])]
    #[arg(conflicts_with_all = ["portraits", "renderer", "game", "beacon"])]
    pub add_to: Option<PathBuf>,

    /// Receives what the pot does not [default: on a dev chain, dev account 0]
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = SETTINGS)]
    pub treasury: Option<Address>,

    /// Of a mint, with its unit: 0.08ether, 500gwei, 1000000000wei
    #[arg(long, default_value = "0.08ether", value_parser = values::price, help_heading = SETTINGS)]
    price: Price,

    /// The expected number of hashes for one mint [default: 84,000,000; on a dev chain 100,000]
    #[arg(long, value_name = "N", value_parser = values::positive, help_heading = SETTINGS)]
    difficulty: Option<NonZeroU64>,

    /// How fast monsters grow
    #[arg(long, default_value = "standard", value_parser = Named(&Curve::ALL))]
    #[arg(help_heading = SETTINGS)]
    curve: Curve,

    /// Where token hashes come from. Minters can steer an instant game, so it is for play money
    #[arg(long, default_value = "beacon", value_parser = NewEntropy, help_heading = SETTINGS)]
    entropy: Entropy,

    /// How long after its newest mint anyone may close a season, from 1min to 30d [default: 3d]
    #[arg(long, value_name = "TIME", value_parser = entropy::lull, help_heading = SETTINGS)]
    lull: Option<u32>,

    /// The game's beacon: a new one for quicknet or dev, or the one at an address. An instant game
    /// uses it only for the expansions [default: quicknet; on the devnet dev]
    #[arg(long, value_name = "NETWORK|ADDRESS", value_parser = beacon, help_heading = SETTINGS)]
    beacon: Option<BeaconChoice>,

    /// Portraits that are on the chain
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = REUSE)]
    portraits: Option<Address>,

    /// A renderer that uses them
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = REUSE)]
    renderer: Option<Address>,

    /// A game that is on the chain, with the programs that it calls
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = REUSE)]
    game: Option<Address>,

    /// That game's expeditions
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = REUSE)]
    expeditions: Option<Address>,

    /// The training that uses those
    #[arg(long, value_name = "ADDRESS", value_parser = real_address, help_heading = REUSE)]
    training: Option<Address>,
}

#[derive(Clone, Copy)]
enum BeaconChoice {
    New(&'static Network),
    At(Address),
}

fn beacon(text: &str) -> Result<BeaconChoice> {
    match [&QUICKNET, &DEV]
        .into_iter()
        .find(|network| network.name.eq_ignore_ascii_case(text.trim()))
    {
        Some(network) => Ok(BeaconChoice::New(network)),
        None => {
            real_address(text).map(BeaconChoice::At).context("expected quicknet, dev or an address")
        }
    }
}

fn real_address(text: &str) -> Result<Address> {
    Some(values::address(text)?)
        .filter(|address| !address.is_zero())
        .context("it is the zero address")
}

impl Choices {
    pub async fn plan(&self, node: &Node) -> Result<Plan> {
        let mut plan = match &self.add_to {
            Some(file) => Plan::expansions_for(read_whole(file)?),
            None => self.new_game(node).await?,
        };
        for (program, address) in [
            (PORTRAITS, self.portraits),
            (RENDERER, self.renderer),
            (GAME, self.game),
            (EXPEDITIONS, self.expeditions),
            (TRAINING, self.training),
        ] {
            if let Some(address) = address {
                plan.reuse(&program, address);
            }
        }
        Ok(plan)
    }

    async fn new_game(&self, node: &Node) -> Result<Plan> {
        let settings = self.settings(node.chain_id().await?)?;
        let network = match self.beacon {
            Some(BeaconChoice::New(network)) => network,
            // No other node relays its rounds.
            _ if node.is_devnet().await? => &DEV,
            _ => &QUICKNET,
        };
        let mut plan = Plan::game(settings, network, !self.no_expansions);
        if let Some(BeaconChoice::At(address)) = self.beacon {
            plan.reuse(&BEACON, address);
        }
        Ok(plan)
    }

    fn settings(&self, chain_id: u64) -> Result<Settings> {
        let usual = if chain_id == dev::CHAIN_ID {
            Settings::dev(self.treasury.unwrap_or(dev::DEV_ACCOUNTS[0].address))
        } else {
            if self.entropy == Entropy::Instant {
                output::warn("minters can steer an instant game. Use it for play money only");
            }
            let needed = || format!("--treasury is needed on {}", chain_name(chain_id));
            Settings::public(self.treasury.with_context(needed)?)
        };
        Ok(Settings {
            price: self.price,
            difficulty: self.difficulty.unwrap_or(usual.difficulty),
            curve: self.curve,
            entropy: self.entropy,
            lull: entropy::lull_for(self.entropy, self.lull)?,
            ..usual
        })
    }
}

/// A file that is written again must lose nothing.
fn read_whole(path: &Path) -> Result<Deployment> {
    let deployment = read_deployment(path)?;
    match deployment.warnings().first() {
        Some(flaw) => bail!("cannot update {}: {flaw}", path.display()),
        None => Ok(deployment),
    }
}
