//! `dungeon-miners list`.

use alloy_primitives::Address;
use anyhow::Result;
use console::style;
use dungeon_miners_client::{Prizes, Token};
use dungeon_miners_engine::{Log, Status};
use rayon::prelude::*;

use crate::flags::values::{self, Named};
use crate::flags::{Connection, Wallet};
use crate::output::Output;
use crate::reports::MinerRecord;
use crate::reports::game::List;
use crate::text::format::{self, eth};
use crate::text::story;

/// List an owner's Miners
#[derive(clap::Args)]
pub struct Args {
    /// The owner [default: the wallet's address]
    #[arg(value_parser = values::address)]
    owner: Option<Address>,

    /// Only the Miners that stand so
    #[arg(long, value_parser = Named(&Status::ALL))]
    status: Option<Status>,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    wallet: Wallet,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let owner = args.owner.map_or_else(|| args.wallet.address(game.chain_id()), Ok)?;
    let at = game.snapshot().await?;
    let tokens = game.tokens(&at, 1..=at.supply).await?;
    let prizes = Prizes::among(&tokens, &at);
    let owed = game.owed(owner, at.block.into()).await?;
    let runs: Vec<(&Token, Log)> = (tokens.all().par_iter())
        .filter(|token| token.owner == owner)
        .map(|token| (token, tokens.log(token)))
        .filter(|(_, log)| args.status.is_none_or(|status| log.miner().status == status))
        .collect();

    if out.is_json() {
        let miners = runs
            .iter()
            .map(|(token, log)| MinerRecord::new(token, log.miner(), prizes.of(token.id)));
        out.report(&List { block: at.block, owner, owed: owed.into(), miners: miners.collect() });
        return Ok(());
    }
    if !runs.is_empty() {
        out.say(style("  Miner  Class     Item                   HP  Where").dim());
    }
    let mut best_prize = None;
    for (token, log) in &runs {
        let (miner, prize) = (log.miner(), prizes.of(token.id));
        let mut fate = story::fate(log);
        if miner.status == Status::Escaped && prize > 0 {
            fate += &format!(", with {} to claim", eth(prize));
            best_prize = Some(prize);
        }
        out.say(format_args!(
            "{:>7}  {:<8}  {:<16}  {:>7}  {}",
            format!("#{}", token.id),
            miner.class,
            miner.item,
            format!("{}/{}", miner.hp, miner.base_hp),
            story::colour(miner.status).apply_to(fate),
        ));
    }
    out.say(summary(owner, args.status, &runs));
    if let Some(prize) = best_prize {
        out.say(format_args!("Collect a prize of {} with `dungeon-miners claim`.", eth(prize)));
    }
    if !owed.is_zero() {
        out.say(format_args!(
            "Collect the {} that it is owed with `dungeon-miners withdraw`.",
            eth(owed)
        ));
    }
    Ok(())
}

fn summary(owner: Address, only: Option<Status>, runs: &[(&Token, Log)]) -> String {
    let kind =
        only.map_or("Miner".to_owned(), |status| format!("{} Miner", status.name().to_lowercase()));
    if runs.is_empty() {
        return format!("{owner} has no {kind}s.");
    }
    let total = format!("\n{owner} has {}", format::count(runs.len() as u64, &kind));
    match only {
        Some(_) => format!("{total}."),
        None => {
            format!("{total}: {}.", story::census(runs.iter().map(|(_, log)| log.miner().status)))
        }
    }
}
