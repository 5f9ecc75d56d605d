//! `dungeon-miners demo`.

mod play;
mod tale;

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use alloy_primitives::U256;
use anyhow::{Context, Result};
use dungeon_miners_abi::IDungeonMiners::{getMinerCall, tokenURICall};
use dungeon_miners_engine::Status;
use serde::Serialize;
use serde_json::json;

use self::play::Playthrough;
use crate::commands::claim::Payout;
use crate::output::Output;
use crate::roster::Token;
use crate::{files, input, picture};

/// The pause after each mint, so that a reader can follow.
const PACE: Duration = Duration::from_millis(90);

/// A game that runs longer than this hurries to its end.
const PACED_MINTS: u64 = 80;

/// Play a whole game on a chain inside this process
///
/// Deploys the compiled contracts, and has four players mine real proofs of work and mint until a
/// Miner escapes. Then claims the prize, and saves an exploring, a dead and an escaped Miner's
/// pictures from `tokenURI`. It needs no network and no key.
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the pictures
    #[arg(long, value_name = "DIR", default_value = "demo")]
    out: PathBuf,

    /// Play the same game again [default: a new one]
    #[arg(long, value_parser = input::whole)]
    seed: Option<u64>,
}

/// A token's picture, saved.
#[derive(Serialize)]
struct Saved {
    status: String,
    id: u64,
    svg: String,
    png: String,
    gas_used: u64,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    files::make_folder(&args.out)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    tale::prologue(out);
    let mut game = Playthrough::start(seed)?;
    tale::rules(out, &game);

    let (mut winner, mut has_death) = (None, false);
    let winner = loop {
        let turn = game.mint()?;
        tale::turn(out, &game, &turn);
        let fallen = |status| turn.steps.iter().find(|step| step.status() == status);
        has_death |= fallen(Status::Dead).is_some();
        winner = fallen(Status::Escaped).map(|step| step.token).or(winner);
        if let Some(winner) = winner.filter(|_| has_death) {
            break winner;
        }
        if stdout().is_terminal() && !out.is_json() && turn.token.id <= PACED_MINTS {
            thread::sleep(PACE);
        }
    };
    tale::escape(out, &game, &winner);

    let mut pictures = Vec::new();
    for status in [Status::Exploring, Status::Dead, Status::Escaped] {
        let token = game.deepest(status).with_context(|| format!("no Miner is {status}"))?;
        pictures.push(save(&game, token, status, &args.out)?);
    }
    let (_, read_gas) = game.view(&getMinerCall { tokenId: U256::from(winner.id) })?;
    let (claimed, claim_gas) = game.claim(&winner)?;
    tale::payout(out, &game, &claimed)?;

    let mut gas = vec![("mine, on average".to_owned(), game.mean_mint_gas())];
    gas.extend([("claim".to_owned(), claim_gas), ("getMiner, escaped".to_owned(), read_gas)]);
    gas.extend(
        pictures.iter().map(|saved| (format!("tokenURI, {}", saved.status), saved.gas_used)),
    );
    tale::epilogue(out, &gas, &pictures, seed);
    out.report(&json!({
        "seed": seed,
        "mints": game.roster.tokens().len(),
        "hashes": game.hashes,
        "claim": Payout::from(&claimed),
        "gas_used": { "mine": game.mean_mint_gas(), "claim": claim_gas, "get_miner": read_gas },
        "pictures": pictures,
    }));
    Ok(())
}

fn save(game: &Playthrough, token: &Token, status: Status, folder: &Path) -> Result<Saved> {
    let (uri, gas_used) = game.view(&tokenURICall { tokenId: U256::from(token.id) })?;
    let image = picture::from_token_uri(&uri)?;
    let status = status.name().to_lowercase();
    let [svg, png] = ["svg", "png"].map(|extension| folder.join(format!("{status}.{extension}")));
    files::save(&svg, &image)?;
    files::save(&png, picture::to_png(&image)?)?;
    let [svg, png] = [svg, png].map(|path| path.display().to_string());
    Ok(Saved { status, id: token.id, svg, png, gas_used })
}
