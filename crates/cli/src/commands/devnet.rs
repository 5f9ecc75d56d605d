//! `dungeon-miners devnet`.

mod players;
mod state;

use std::io::ErrorKind;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use alloy_primitives::Address;
use anyhow::{Context, Result, anyhow, ensure};
use console::style;
use dungeon_miners_chain::{dev::CHAIN_ID, dev::DevAccount};
use dungeon_miners_client::Deployment;
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS};
use dungeon_miners_engine::{Curve, Entropy};
use dungeon_miners_programs::{Settings, devnet};

use self::state::StateFile;
use crate::files;
use crate::flags::entropy::{self, NewEntropy};
use crate::flags::values::{self, Named};
use crate::local_game::LocalGame;
use crate::output::Output;
use crate::reports::offline::{Account, Devnet};
use crate::text::format::{self, eth};

const MAX_PREMINT: u64 = 100_000;
/// It is in the future, since a keeper takes a clock that is behind its own for trouble.
const REPEATABLE_START: u64 = 4_102_444_800;
const DEPLOYER: Address = DEV_ACCOUNTS[0].address;
const THE_GAME: &str = "The game";

/// Run a local chain, with the game and its expansions deployed on it
///
/// Serves JSON-RPC on 127.0.0.1 as chain 412346, with ten funded accounts, until you stop it. It
/// runs the compiled Stylus programs and charges Nitro's gas for them, but it is not Nitro: there
/// is no L1 fee.
///
/// On the default port, every other command finds the game and an account with no flags.
#[derive(clap::Args)]
pub struct Args {
    /// The port to serve on; 0 picks a free one
    #[arg(short, long, default_value_t = 8547)]
    port: u16,

    /// Make a block this often [default: a block for each transaction]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    block_time: Option<Duration>,

    /// Save the chain in this file, and resume from it if it exists. Its game keeps its settings
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,

    /// Start the clock at 2100-01-01 and not now, so that --premint gives the same Miners at
    /// every start
    #[arg(long)]
    repeatable: bool,

    /// Start with an empty chain, to deploy on yourself
    #[arg(long, conflicts_with_all = ["deployment", "premint", "bots"])]
    no_deploy: bool,

    /// The expected number of hashes for one mint
    #[arg(long, default_value = "100,000", value_parser = values::positive)]
    #[arg(help_heading = THE_GAME)]
    difficulty: NonZeroU64,

    /// How fast monsters grow
    #[arg(long, default_value = "standard", value_parser = Named(&Curve::ALL))]
    #[arg(help_heading = THE_GAME)]
    curve: Curve,

    /// Where token hashes come from: the devnet's own beacon, about 18 seconds after a mint, or at
    /// once from the proof of work
    #[arg(long, default_value = "beacon", value_parser = NewEntropy, help_heading = THE_GAME)]
    entropy: Entropy,

    /// How long after its newest mint anyone may close a season, from 1min to 30d [default: 3d]
    #[arg(long, value_name = "TIME", value_parser = entropy::lull, help_heading = THE_GAME)]
    lull: Option<u32>,

    /// Write the contracts' addresses to this file, for the site and the other commands
    #[arg(long, value_name = "FILE")]
    #[arg(help_heading = THE_GAME)]
    deployment: Option<PathBuf>,

    /// Start with this many Miners, up to 100,000, owned by the dev accounts in turn. Each is
    /// really mined, so give a large number with --difficulty 1
    #[arg(long, value_name = "N", value_parser = premint)]
    #[arg(help_heading = THE_GAME)]
    premint: Option<u64>,

    /// Have other players mint this often, and claim what they win
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    #[arg(help_heading = THE_GAME)]
    bots: Option<Duration>,

    /// Have the bots stop once a season has this many Miners, wait out the lull, and bring on the
    /// finale if nobody else does [default: they never stop]
    #[arg(long, value_name = "N", value_parser = values::positive, requires = "bots")]
    #[arg(help_heading = THE_GAME)]
    season_length: Option<NonZeroU64>,
}

impl Args {
    fn new_chain(&self) -> Chain {
        if self.repeatable { Chain::starting_at(REPEATABLE_START) } else { Chain::starting_now() }
    }
}

fn premint(text: &str) -> Result<u64> {
    let count = values::whole(text)?;
    ensure!(count <= MAX_PREMINT, "the limit is {}", format::thousands(MAX_PREMINT));
    Ok(count)
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let Args { difficulty, curve, entropy, .. } = *args;
    let lull = entropy::lull_for(entropy, args.lull)?;
    let settings = Settings { difficulty, curve, entropy, lull, ..Settings::dev(DEPLOYER) };
    ensure!(
        args.season_length.is_none() || entropy == Entropy::Beacon,
        "an instant game has no seasons, so --season-length cannot be used with --entropy instant"
    );
    let state = args.state.as_deref().map(StateFile::open).transpose()?;
    let saved = state.as_ref().map(StateFile::load).transpose()?.flatten();
    let (chain, saved_game) =
        saved.map_or_else(|| (args.new_chain(), None), |(chain, game)| (chain, Some(game)));
    let config = Config { port: args.port, block_time: args.block_time };
    let server = Server::start(chain, config).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!(
                "port {} is in use. Stop what is on it, or choose another with --port",
                args.port
            )
        }
        _ => anyhow!(error).context(format!("cannot serve on port {}", args.port)),
    })?;
    let (server, is_resumed) = (Arc::new(server), saved_game.is_some());
    let game = match saved_game {
        Some(game) => game,
        None => (!args.no_deploy).then(|| deploy(&settings, args, &server)).transpose()?,
    };
    if let Some(path) = &args.deployment {
        let mut file = game.clone().context("the saved chain has no game for --deployment")?;
        file.rpc = Some(server.url());
        file.relays.extend(file.beacon.map(|_| server.beacon_url()));
        files::save(path, file.to_json())?;
    }
    let local = |game: &Deployment| server.with_chain(|chain| LocalGame::at(chain, game.game));
    let bots = args
        .bots
        .zip(game.as_ref())
        .map(|(interval, game)| local(game).map(|game| (game, interval)));
    let bots = bots.transpose().context("the bots cannot play the saved game")?;
    if let Some(state) = state {
        state.keep(Arc::clone(&server), game.clone())?;
    }
    announce(args, &server, game.as_ref(), (!is_resumed).then_some(&settings), out);
    match bots {
        Some((game, interval)) => {
            players::play_for_ever(&server, game, interval, args.season_length)
        }
        None => server.wait(),
    }
}

fn deploy(settings: &Settings, args: &Args, server: &Server) -> Result<Deployment> {
    // One hold on the chain, so that no client sees a game half made.
    let (contracts, expansions) = server.with_chain(|chain| -> Result<_> {
        // Its clock has run since the server began, and a second more could mean another round.
        *chain = args.new_chain();
        let contracts = devnet::deploy(chain, DEPLOYER, settings)?;
        let expansions = devnet::deploy_expansions(chain, DEPLOYER, contracts.game)?;
        let game = LocalGame::at(chain, contracts.game)?;
        players::premint(chain, game, settings.curve, args.premint.unwrap_or(0))?;
        Ok((contracts, expansions))
    })?;
    let mut file = Deployment::new(CHAIN_ID, contracts.game);
    (file.renderer, file.portraits) = (Some(contracts.renderer), Some(contracts.portraits));
    (file.expeditions, file.training) = (Some(expansions.expeditions), Some(expansions.training));
    file.beacon = Some(contracts.beacon);
    Ok(file)
}

fn announce(
    args: &Args,
    server: &Server,
    deployed: Option<&Deployment>,
    new_settings: Option<&Settings>,
    out: Output,
) {
    let url = server.url();
    out.report(&Devnet {
        rpc: url.clone(),
        beacon_url: server.beacon_url(),
        game: deployed.map(|file| file.game),
        expeditions: deployed.and_then(|file| file.expeditions),
        training: deployed.and_then(|file| file.training),
        accounts: DEV_ACCOUNTS.map(|DevAccount { address, key }| Account { address, key }).into(),
    });

    out.say(style("Dev accounts. Their keys are public: never send them real ETH.").bold());
    for (index, account) in DEV_ACCOUNTS.iter().enumerate() {
        out.say(format_args!("  {index}  {}  {}", account.address, style(account.key).dim()));
    }
    out.heading(format_args!("Chain {CHAIN_ID} is ready at {url}"));
    let flag = if args.port == 8547 { String::new() } else { format!(" --rpc-url {url}") };
    if let Some(&Deployment {
        game,
        expeditions: Some(expeditions),
        training: Some(training),
        ..
    }) = deployed
    {
        out.say(format_args!("The game is at {game}."));
        match new_settings {
            Some(settings) => tell_settings(settings, out),
            None => out.say("It goes on as it was saved, whatever the flags say of its settings."),
        }
        out.say(format_args!("Expeditions are at {expeditions}.\nTraining is at {training}."));
        out.heading("Play from another terminal");
        out.say(format_args!("  dungeon-miners mint{flag}\n  dungeon-miners watch --claim{flag}"));
    }
    match &args.state {
        Some(path) => {
            out.say(format_args!("\nCtrl-C stops the chain, which is saved in {}.", path.display()))
        }
        None => out.say("\nCtrl-C stops the chain, and nothing is saved without --state."),
    }
}

fn tell_settings(
    &Settings { price, difficulty, curve, entropy, lull, .. }: &Settings,
    out: Output,
) {
    let (price, work) = (eth(price.wei()), format::hashes(difficulty.get()));
    out.say(format_args!(
        "A mint costs {price} and about {work} ({curve} curve, {entropy} entropy)."
    ));
    if entropy == Entropy::Beacon {
        let lull = format::period(lull.into());
        out.say(format_args!("Anyone can close a season after {lull} without a mint."));
    }
}
