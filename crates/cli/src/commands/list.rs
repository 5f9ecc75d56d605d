//! `dungeon-miners list`.

use std::collections::BTreeMap;

use alloy_primitives::Address;
use anyhow::Result;
use console::{Alignment, pad_str, style};
use dungeon_miners_client::expansions::{Activity, Standings};
use dungeon_miners_client::{Game, GameView, Token};
use dungeon_miners_engine::{Log, Status};
use rayon::prelude::*;

use crate::flags::values::{self, Named};
use crate::flags::{Connection, ExpansionAddresses, Wallet};
use crate::output::{self, Output};
use crate::reports::expedition::Census;
use crate::reports::game::{List, ListedMiner};
use crate::reports::{MinerRecord, StandingRecord};
use crate::text::format::{self, eth};
use crate::text::{expansions as text, story};

/// List an owner's Miners
///
/// For each whose run is over, it also shows its hero power, and whether it is ready to collect, out
/// on a task, cooling its tools or idle. It exits with 1 if a round that no relay gives may have
/// changed one of them.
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
    expansions: ExpansionAddresses,
    #[command(flatten)]
    wallet: Wallet,
}

/// The finished Miners in the expansions, as far as those could be read.
#[derive(Default)]
struct Finished {
    /// The chain's time.
    now: u64,
    /// By id: what it is doing, and its hero power.
    miners: BTreeMap<u64, (Option<Activity>, Option<u32>)>,
}

impl Finished {
    const TROUBLE: &str = "cannot tell how the finished Miners stand";

    async fn read(args: &Args, game: &Game, runs: &[(&Token, Log)], block: u64) -> Result<Self> {
        let miners = runs.iter().map(|(token, log)| (token.id, *log.miner()));
        let miners = miners.filter(|(_, it)| matches!(it.status, Status::Dead | Status::Escaped));
        let miners = BTreeMap::from_iter(miners);
        if miners.is_empty() {
            return Ok(Self::default());
        }
        let reader = Standings::new(args.expansions.find(game).await?);
        let (now, (standings, failure)) =
            tokio::join!(game.node().time(), reader.read(&miners, block));
        output::or_warn(failure.map_or(Ok(()), Err), Self::TROUBLE);
        let now = now?;
        let miners = standings.into_iter().map(|(id, standing)| {
            (id, (standing.expedition.map(|it| it.activity(now)), standing.hero_power))
        });
        Ok(Self { now, miners: miners.filter(|(_, known)| *known != (None, None)).collect() })
    }

    fn of(&self, id: u64) -> (Option<Activity>, Option<u32>) {
        self.miners.get(&id).copied().unwrap_or_default()
    }

    /// Two columns, or none if they would be empty throughout.
    fn columns(&self, power: &str, activity: &str) -> String {
        if self.miners.is_empty() {
            return String::new();
        }
        format!("{power:>5}  {}  ", pad_str(activity, 23, Alignment::Left, None))
    }

    fn row(&self, id: u64) -> String {
        let (activity, power) = self.of(id);
        let activity = activity.map(|activity| text::activity(activity, self.now));
        self.columns(
            &power.map_or(String::new(), |it| it.to_string()),
            &activity.unwrap_or_default(),
        )
    }
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let owner = args.owner.map_or_else(|| args.wallet.address(game.chain_id()), Ok)?;
    let view = game.view_of_owner(owner).await?;
    let GameView { at, tokens, prizes, out_of_date, .. } = &view;
    let owed = game.owed(owner, at.block.into()).await?;
    let runs: Vec<(&Token, Log)> = (tokens.all().par_iter())
        .filter(|token| token.owner == owner)
        .map(|token| (token, tokens.log(token)))
        .filter(|(_, log)| args.status.is_none_or(|status| log.miner().status == status))
        .collect();
    let finished = Finished::read(args, &game, &runs, at.block).await;
    let finished = output::or_warn(finished, Finished::TROUBLE).unwrap_or_default();

    let claimable = prizes.stakes().collectable(runs.iter().map(|(token, _)| token.id));
    // A Miner that `--status` leaves out may belong in the list by now.
    let is_behind = tokens.all().iter().any(|it| it.owner == owner && view.may_be_behind_on(it));

    if out.is_json() {
        let miners = runs.iter().map(|(token, log)| {
            let (activity, hero_power) = finished.of(token.id);
            ListedMiner {
                miner: MinerRecord::new(
                    token,
                    log.miner(),
                    prizes.of(token.id, log.miner().status),
                ),
                standing: StandingRecord::new(activity, hero_power),
            }
        });
        out.report(&List {
            block: at.block,
            out_of_date: out_of_date.as_ref().map(Into::into),
            owner,
            owed: owed.into(),
            claimable: claimable.into(),
            miners: miners.collect(),
        });
        return output::expect_up_to_date(out_of_date.as_ref(), is_behind);
    }
    if !runs.is_empty() {
        let columns = finished.columns("Power", "Expedition");
        out.say(
            style(format!("  Miner  Class     Item                   HP  {columns}Where")).dim(),
        );
    }
    for (token, log) in &runs {
        let (miner, stake) = (log.miner(), prizes.of(token.id, log.miner().status));
        let mut fate = story::fate(log);
        fate.extend(stake.up_to.map(|wei| format!(", for up to {}", eth(wei))));
        fate.extend(stake.won.map(|wei| format!(", won {}", eth(wei))));
        fate.extend(
            (stake.for_owner > 0).then(|| format!(", with {} to claim", eth(stake.for_owner))),
        );
        out.say(format_args!(
            "{:>7}  {:<8}  {:<16}  {:>7}  {}{}",
            format!("#{}", token.id),
            miner.class,
            miner.item,
            format!("{}/{}", miner.hp, miner.base_hp),
            finished.row(token.id),
            story::colour(miner.status).apply_to(fate),
        ));
    }
    out.say(summary(owner, args.status, &runs));
    let census = Census::of(finished.miners.values().filter_map(|&(activity, _)| activity));
    if let Some(counts) = census.in_words() {
        out.say(format_args!("On expeditions: {counts}."));
    }
    if census.ready > 0 {
        out.say("Collect them and send them out again with `dungeon-miners expedition --all`.");
    }
    if claimable > 0 {
        out.say(format_args!("Collect {} with `dungeon-miners claim`.", eth(claimable)));
    }
    if !owed.is_zero() {
        out.say(format_args!(
            "Collect the {} that it is owed with `dungeon-miners withdraw`.",
            eth(owed)
        ));
    }
    out.tell_seasons(at, game.node().time().await?);
    output::expect_up_to_date(out_of_date.as_ref(), is_behind)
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
