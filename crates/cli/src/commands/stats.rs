//! `dungeon-miners stats`.

use alloy_primitives::{Address, U256};
use anyhow::Result;
use console::style;
use dungeon_miners_client::{Game, GameView, PastPayout, Prizes, Reach, Snapshot, Token};
use dungeon_miners_engine::{Class, Miner, Status};
use dungeon_miners_odds::Odds;
use rayon::prelude::*;

use crate::flags::Connection;
use crate::output::{self, Output, card};
use crate::reports::MinerRecord;
use crate::reports::game::{Leader, Stats, Survival};
use crate::reports::seasons::Seasons;
use crate::text::format::{self, eth, short, thousands};
use crate::text::{chain, story};

/// The most rows in each of the tables of Miners.
const ROWS: usize = 5;

/// Show the pot, the treasury, the season, who is closest to the exit, past winners, and survival by class
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    connection: Connection,
}

type Standing<'a> = (&'a Token, Miner);
type Reached<'a> = (&'a Token, Reach);

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let GameView { at, tokens, prizes, out_of_date, .. } = game.view_of_all().await?;
    let (treasury, treasury_balance) = game.treasury(&at).await?;
    let miners: Vec<Reached> = tokens.all().iter().map(|it| (it, tokens.reach(it))).collect();

    let exploring = miners.iter().filter(|(_, reach)| reach.status == Status::Exploring);
    let leaders: Vec<_> = exploring.take(ROWS).map(|&(it, _)| (it, tokens.miner(it))).collect();
    let leaders: Vec<_> = leaders.par_iter().map(|s| (s, card::chance(&s.1, at.curve))).collect();
    let holders = prizes.stakes().holdings.iter().filter_map(|it| tokens.get(it.id));
    let unclaimed: Vec<_> = holders.map(|token| (token, tokens.miner(token))).collect();
    let winners = output::or_warn(game.payouts(&at).await, "cannot list past winners");
    let classes = Class::ALL.map(|class| survival(class, &miners));

    tell_game(out, &game, &at, &prizes, &miners, treasury_balance);
    if !out.is_json() {
        out.tell_seasons(&at, game.node().time().await?);
    }
    tell_leaders(out, &leaders);
    tell_unclaimed(out, &prizes, &unclaimed);
    let claims = winners.as_deref().unwrap_or_default();
    let paid = claims.iter().map(|claim| claim.payout);
    let paid = paid.map(|it| (it.id, it.winner, it.first, it.second_id, it.second));
    let won = prizes.wins().iter().filter_map(|it| {
        Some((
            it.id,
            tokens.get(it.id)?.owner,
            U256::from(it.first),
            it.second_id,
            U256::from(it.second),
        ))
    });
    let shown = if at.rules.has_seasons { Vec::from_iter(won) } else { paid.collect() };
    tell_winners(out, &shown, claims);
    if at.supply > 0 {
        tell_classes(out, &classes);
    }
    out.remind_of_seals(&at);

    let record = |(token, miner): &Standing| {
        MinerRecord::new(token, miner, prizes.of(token.id, miner.status))
    };
    let leaders = leaders.iter().map(|(standing, odds)| Leader {
        miner: record(standing),
        escape_chance: odds.map(|odds| odds.chance()),
    });
    out.report(&Stats {
        chain_id: game.chain_id(),
        game: game.address(),
        block: at.block,
        out_of_date: out_of_date.as_ref().map(Into::into),
        price: at.price.wei().into(),
        difficulty: at.difficulty,
        curve: at.curve.name(),
        entropy: at.entropy.name(),
        supply: at.supply,
        pot: at.pot().into(),
        to_win: prizes.stakes().to_win.into(),
        treasury,
        treasury_balance: treasury_balance.into(),
        unsealed: at.unsealed_block.map(|_| at.supply),
        arriving: at.arriving,
        seasons: Seasons::of(&at),
        leaders: leaders.collect(),
        unclaimed: unclaimed.iter().map(record).collect(),
        wins: prizes.wins().iter().map(|&win| win.into()).collect(),
        winners: winners.map(|all| all.into_iter().map(Into::into).collect()),
        classes,
    });
    output::expect_up_to_date(out_of_date.as_ref(), true)
}

fn survival(class: Class, miners: &[Reached]) -> Survival {
    let members = || miners.iter().filter(|it| it.0.choices.class == class).map(|it| it.1);
    let count = |status| members().filter(|miner| miner.status == status).count() as u64;
    let (minted, dead, escaped) =
        (members().count() as u64, count(Status::Dead), count(Status::Escaped));
    let ended = members().filter(|miner| matches!(miner.status, Status::Dead | Status::Escaped));
    let cleared: f64 = ended.map(|miner| f64::from(miner.chambers_cleared)).sum();
    Survival {
        class: class.name(),
        minted,
        exploring: minted - dead - escaped,
        dead,
        escaped,
        mean_chambers_cleared: (dead + escaped > 0).then(|| cleared / (dead + escaped) as f64),
    }
}

fn tell_game(
    out: Output,
    game: &Game,
    at: &Snapshot,
    prizes: &Prizes,
    miners: &[Reached],
    treasury: U256,
) {
    out.say(style(format_args!("The pot holds {}", eth(at.pot()))).yellow().bold());
    let stakes = prizes.stakes();
    if stakes.unclaimed > 0 {
        let [to_win, unclaimed] = [stakes.to_win, stakes.unclaimed].map(eth);
        out.say(format_args!("{to_win} is still to win, and {unclaimed} waits to be claimed."));
    }
    match at.supply {
        0 => out.say("Nobody has minted yet. Be the first, with `dungeon-miners mint`."),
        supply => out.say(format_args!(
            "{}: {}.",
            format::count(supply, "Miner"),
            story::census(miners.iter().map(|(_, miner)| miner.status))
        )),
    }
    out.say(format_args!(
        "A mint costs {} and about {} ({} curve, {} entropy).",
        eth(at.price.wei()),
        format::hashes(at.difficulty.get()),
        at.curve,
        at.entropy
    ));
    out.say(format_args!("The treasury has {} to withdraw.", eth(treasury)));
    out.say(
        style(format_args!("The game is {}, at block {}", format::place(game), at.block)).dim(),
    );
}

fn tell_leaders(out: Output, leaders: &[(&Standing, Option<Odds>)]) {
    table(
        out,
        "Closest to the exit",
        "  Miner  Owner        Class     Chamber       HP  Chance",
        leaders.iter().map(|((token, miner), odds)| {
            format!(
                "{}  {:<8}  {:>7}  {:>7}  {:>5.1}%",
                label(token),
                miner.class,
                miner.chamber,
                format!("{}/{}", miner.hp, miner.base_hp),
                100.0 * odds.map_or(0.0, |odds| odds.chance()),
            )
        }),
    );
}

fn tell_unclaimed(out: Output, prizes: &Prizes, unclaimed: &[Standing]) {
    let rows = unclaimed.iter().rev().take(ROWS);
    let prize = |token: &Token| eth(prizes.stakes().holding(token.id).for_owner);
    let rows = rows.map(|(token, _)| format!("{}  {}", label(token), prize(token)));
    table(out, &newest("Yet to claim", unclaimed.len()), "  Miner  Owner        Prize", rows);
}

/// Each is a Miner, its owner and its part, then the drawn token and its part.
fn tell_winners(out: Output, winners: &[(u64, Address, U256, u64, U256)], claims: &[PastPayout]) {
    let rows = winners.iter().rev().take(ROWS).map(|&(id, owner, first, second_id, second)| {
        let claim = claims.iter().rfind(|claim| claim.payout.id == id).map(|claim| {
            let (time, transaction) =
                (format::date(claim.time), chain::transaction(claim.transaction));
            style(format!("\n{:9}Claimed {time} in {transaction}", "")).dim().to_string()
        });
        format!(
            "{:>7}  {}  {:<11}  {} to #{}{}",
            format!("#{}", id),
            short(owner),
            eth(first),
            eth(second),
            second_id,
            claim.unwrap_or_default(),
        )
    });
    table(
        out,
        &newest("Past winners", winners.len()),
        "  Miner  Owner        Won          Second prize",
        rows,
    );
}

fn tell_classes(out: Output, classes: &[Survival]) {
    let rows = classes.iter().map(|row| {
        let ended = (row.dead + row.escaped) as f64;
        let [rate, depth] = row.mean_chambers_cleared.map_or(["-".into(), "-".into()], |mean| {
            [format!("{:.1}%", 100.0 * row.escaped as f64 / ended), format!("{mean:.1}")]
        });
        let [minted, exploring, dead, escaped] =
            [row.minted, row.exploring, row.dead, row.escaped].map(thousands);
        format!(
            "  {:<8}  {minted:>7}  {exploring:>9}  {dead:>7}  {escaped:>7}  {rate:>6}  {depth:>10}",
            row.class
        )
    });
    table(
        out,
        "Survival by class",
        "  Class      Minted  Exploring     Dead  Escaped    Rate  Mean depth",
        rows,
    );
}

fn newest(title: &str, total: usize) -> String {
    match total {
        ..=ROWS => title.to_owned(),
        _ => format!("{title}: the newest {ROWS} of {}", thousands(total as u64)),
    }
}

fn label(token: &Token) -> String {
    format!("{:>7}  {}", format!("#{}", token.id), short(token.owner))
}

/// Prints a table, unless it has no rows.
fn table(out: Output, title: &str, header: &str, rows: impl Iterator<Item = String>) {
    for (index, row) in rows.enumerate() {
        if index == 0 {
            out.heading(title);
            out.say(style(header).dim());
        }
        out.say(row);
    }
}
