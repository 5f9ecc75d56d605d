//! `dungeon-miners demo`.

mod finale;
mod narration;
mod play;

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use alloy_primitives::U256;
use anyhow::{Context, Result};
use dungeon_miners_abi::IDungeonMiners::{getMinerCall, tokenURICall};
use dungeon_miners_client::Token;
use dungeon_miners_engine::{Entropy, Status};

use self::play::{Playthrough, Turn};
use crate::flags::entropy::NewEntropy;
use crate::flags::values;
use crate::output::Output;
use crate::reports::offline::{Demo, DemoGas, SavedPicture};
use crate::{files, picture};

/// The pause after each mint, so that a reader can follow.
const PACE: Duration = Duration::from_millis(90);

/// A game that runs longer than this hurries to its end.
const PACED_MINTS: u64 = 80;

/// Play a whole game on a chain inside this process
///
/// Deploys the compiled contracts, and has four players mine real proofs of work and mint until a
/// Miner escapes and claims. Then the season ends in a finale, everybody is paid, and the contract
/// is left empty. It saves an exploring, a dead and an escaped Miner's pictures from `tokenURI`, and
/// needs no network and no key.
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the pictures
    #[arg(long, value_name = "DIR", default_value = "demo")]
    out: PathBuf,

    /// Play the same game again [default: a new one]
    #[arg(long, value_parser = values::whole)]
    seed: Option<u64>,

    /// Where token hashes come from: a beacon, or the proof of work
    #[arg(long, default_value = "beacon", value_parser = NewEntropy)]
    entropy: Entropy,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    files::make_folder(&args.out)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    narration::prologue(out);
    let mut game = Playthrough::start(seed, args.entropy)?;
    narration::rules(out, &game);

    let (mut winner, mut has_death) = (None, false);
    let winner = loop {
        let turn = play_turn(&mut game, out)?;
        let fallen = |status| turn.steps.iter().find(|step| step.status() == status);
        has_death |= fallen(Status::Dead).is_some();
        winner = winner.or(fallen(Status::Escaped).map(|step| step.token));
        if let Some(winner) = winner.filter(|_| has_death) {
            break winner;
        }
    };
    game.seal()?;
    narration::escape(out, &game, &winner)?;

    let mut pictures = Vec::new();
    for status in [Status::Exploring, Status::Dead, Status::Escaped] {
        let token = game.deepest(status).with_context(|| format!("no Miner is {status}"))?;
        pictures.push(save(&game, token, status, &args.out)?);
    }
    let (_, read_gas) = game.view(&getMinerCall { tokenId: U256::from(winner.id) })?;
    let (claimed, claim_gas) = game.claim(&winner)?;
    narration::payout(out, &game, &claimed)?;
    // The last mints are sealed apart, so they would flatter the average.
    let mint_gas = game.mean_mint_gas();
    let finale = game.has_seasons().then(|| finale::play(&mut game, out)).transpose()?;

    let mut gas = vec![("mint, on average".to_owned(), mint_gas)];
    gas.extend([("claim".to_owned(), claim_gas), ("getMiner, escaped".to_owned(), read_gas)]);
    gas.extend(
        pictures.iter().map(|saved| (format!("tokenURI, {}", saved.status), saved.gas_used)),
    );
    narration::epilogue(out, &gas, &pictures, seed);
    out.report(&Demo {
        seed,
        mints: game.tokens.all().len(),
        hashes: game.hashes,
        claim: claimed.into(),
        gift: game.gift.into(),
        finale,
        balance: game.balance(game.address()).into(),
        gas_used: DemoGas { mine: mint_gas, claim: claim_gas, get_miner: read_gas },
        pictures,
    });
    Ok(())
}

fn play_turn(game: &mut Playthrough, out: Output) -> Result<Turn> {
    let turn = game.mint()?;
    narration::turn(out, game, &turn)?;
    if stdout().is_terminal() && !out.is_json() && turn.token.id <= PACED_MINTS {
        thread::sleep(PACE);
    }
    Ok(turn)
}

fn save(game: &Playthrough, token: &Token, status: Status, folder: &Path) -> Result<SavedPicture> {
    let (uri, gas_used) = game.view(&tokenURICall { tokenId: U256::from(token.id) })?;
    let image = picture::from_token_uri(&uri)?;
    let status = status.name().to_lowercase();
    let [svg, png] = ["svg", "png"].map(|extension| folder.join(format!("{status}.{extension}")));
    files::save(&svg, &image)?;
    files::save(&png, picture::to_png(&image)?)?;
    let [svg, png] = [svg, png].map(|path| path.display().to_string());
    Ok(SavedPicture { status, id: token.id, svg, png, gas_used })
}
