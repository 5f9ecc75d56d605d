//! `dungeon-miners list`.

use alloy_primitives::Address;
use anyhow::Result;
use console::style;
use dungeon_miners_abi::IDungeonMiners::owedCall;
use dungeon_miners_engine::{Log, Status};
use rayon::prelude::*;
use serde::Serialize;

use crate::card::Record;
use crate::game::Connection;
use crate::input::{self, Named};
use crate::output::Output;
use crate::roster::Token;
use crate::story;
use crate::wallet::Wallet;
use crate::words::{self, eth};

/// List an owner's Miners
#[derive(clap::Args)]
pub struct Args {
    /// The owner [default: the wallet's address]
    #[arg(value_parser = input::address)]
    owner: Option<Address>,

    /// Only the Miners that stand so
    #[arg(long, value_parser = Named(&Status::ALL))]
    status: Option<Status>,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    wallet: Wallet,
}

#[derive(Serialize)]
struct Report {
    block: u64,
    owner: Address,
    owed: String,
    miners: Vec<Record>,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let owner = args.owner.map_or_else(|| args.wallet.address(game.deployment.chain_id), Ok)?;
    let at = game.snapshot()?;
    let roster = game.roster(&at, 1..=at.supply)?;
    let owed = game.view(&owedCall { account: owner }, at.block.into())?;
    let runs: Vec<(&Token, Log)> = (roster.tokens().par_iter())
        .filter(|token| token.owner == owner)
        .map(|token| (token, roster.log(token)))
        .filter(|(_, log)| args.status.is_none_or(|status| log.miner().status == status))
        .collect();

    if out.is_json() {
        let miners =
            runs.iter().map(|(token, log)| Record::new(token, log.miner(), at.prize(token.id)));
        out.report(&Report {
            block: at.block,
            owner,
            owed: owed.to_string(),
            miners: miners.collect(),
        });
        return Ok(());
    }
    if !runs.is_empty() {
        out.say(style("  Miner  Class     Item                   HP  Where").dim());
    }
    let mut best_prize = None;
    for (token, log) in &runs {
        let (miner, prize) = (log.miner(), at.prize(token.id));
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
    let total = format!("\n{owner} has {}", words::count(runs.len() as u64, &kind));
    match only {
        Some(_) => format!("{total}."),
        None => {
            format!("{total}: {}.", story::census(runs.iter().map(|(_, log)| log.miner().status)))
        }
    }
}
