//! The demo's story.

use std::env;

use alloy_primitives::{Address, U256};
use anyhow::Result;
use console::style;
use dungeon_miners_abi::IDungeonMiners::{claimableCall, lullCall, prizePotCall};
use dungeon_miners_client::{Payout, Stake, Token};
use dungeon_miners_engine::{Event, LAST_CHAMBER, Status};

use super::play::{HOUSES, ITEM, Playthrough, Turn};
use crate::output::Output;
use crate::output::card;
use crate::reports::offline::SavedPicture;
use crate::text::format::{self, eth, thousands};
use crate::text::headline;

/// How many of the winner's chambers are told.
const TOLD_CHAMBERS: usize = 8;

pub fn prologue(out: Output) {
    out.say(style("DUNGEON MINERS").yellow().bold());
    out.paragraph(format_args!(
        "A door has opened at the foot of the mountain. Behind it lie {LAST_CHAMBER} dark \
         chambers, and beyond them daylight. Four Great Houses send their Miners in."
    ));
    out.say("");
    for house in &HOUSES {
        let class = format!("{}s", house.class);
        out.say(format_args!(
            "  {}  {class:<9}  {}",
            name(house.address, 10),
            style(house.address).dim()
        ));
    }
}

pub fn rules(out: Output, game: &Playthrough) {
    let (price, difficulty) = (game.settings.price, game.settings.difficulty.get());
    out.paragraph(format_args!(
        "The contracts are now deployed, as compiled Stylus programs, on a chain inside this \
         process. A Miner costs a proof of work of about {} hashes, and {} with the {ITEM} that \
         every house buys. Each mint puts {} in the pot, and drives every living Miner one \
         chamber on.",
        thousands(difficulty),
        eth(price.with_item(ITEM)),
        eth(price.shares(1)),
    ));
    if game.has_seasons() {
        out.paragraph(
            "What each Miner meets comes from a beacon's round that is published after the mint, \
             so nobody can steer it. The wait is about 18 seconds, which this chain's clock skips.",
        );
        out.paragraph(format_args!("A sponsor opens the pot with a gift of {}.", eth(game.gift)));
    }
    out.heading("The descent");
    out.say(style("Mint  House        Hashes  Meanwhile, in the dungeon").dim());
}

pub fn turn(out: Output, game: &Playthrough, turn: &Turn) -> Result<()> {
    let Token { id, owner, .. } = turn.token;
    let summary = summary(turn);
    let hashes = style(format!("{:>7}", thousands(turn.hashes))).dim();
    out.say(format_args!("{:>4}  {}  {hashes}  {summary}", format!("#{id}"), name(owner, 10)));

    let miners = || game.tokens.all().iter().map(|token| (token, game.tokens.miner(token)));
    let living = || miners().filter(|(_, miner)| miner.status == Status::Exploring);
    if id % 15 == 0
        && let Some((leader, state)) = living().next()
    {
        let standing = format!(
            "The pot holds {}. {} of {id} live, and #{} leads, in chamber {} with {} HP.",
            eth(game.view(&prizePotCall)?.0),
            living().count(),
            leader.id,
            state.chamber,
            state.hp,
        );
        out.say(format_args!("\n      {}\n", style(standing).italic()));
    }
    Ok(())
}

/// The most notable thing that a mint did, and every death.
fn summary(turn: &Turn) -> String {
    let headlines = turn.steps.iter().map(|step| (step, headline::of(step)));
    let Some((best, (_, headline))) = headlines.max_by_key(|(_, (rank, _))| *rank) else {
        return format!("{} lights a torch, and steps through the door.", miner(&turn.token));
    };
    let dead = turn.steps.iter().filter(|step| step.status() == Status::Dead);
    let others: Vec<_> =
        dead.filter(|step| step.token.id != best.token.id).map(|step| miner(&step.token)).collect();
    let toll = match (others.len(), best.status()) {
        (0, _) => String::new(),
        (1, Status::Dead) => format!(" {} falls too.", others[0]),
        (1, _) => format!(" {} falls.", others[0]),
        _ => format!(" {} fall.", others.join(", ")),
    };
    format!("{} {headline}{toll}", miner(&best.token))
}

pub fn escape(out: Output, game: &Playthrough, winner: &Token) -> Result<()> {
    let log = game.tokens.log(winner);
    let events = || log.chambers.iter().flat_map(|chamber| &chamber.events);
    out.heading("The escape");
    out.say(format_args!(
        "{} of House {} slew {}, was once down to {} HP, and ended its run like this:\n",
        miner(winner),
        name(winner.owner, 0),
        format::count(
            events().filter(|e| matches!(e, Event::MonsterSlain { .. })).count() as u64,
            "monster"
        ),
        log.states().map(|state| state.hp).min().unwrap_or_default(),
    ));
    card::tell_story(out, &log.chambers[log.chambers.len().saturating_sub(TOLD_CHAMBERS)..], false);
    let (prize, _) = game.view(&claimableCall { tokenId: U256::from(winner.id) })?;
    let claimable = prize.saturating_to();
    let is_whole = game.view(&lullCall)?.0 == 0;
    let for_owner =
        if is_whole { dungeon_miners_engine::prize::split(claimable).0 } else { claimable };
    let stake = Stake { for_owner, claimable, ..Stake::default() };
    card::draw(out, winner, &log, stake, None);
    Ok(())
}

pub fn payout(out: Output, game: &Playthrough, claimed: &Payout) -> Result<()> {
    let (pot, _) = game.view(&prizePotCall)?;
    out.heading("The prize");
    out.say(format_args!(
        "House {} claims {}, after {} and {} hashes.",
        name(claimed.winner, 0),
        eth(claimed.first + claimed.second),
        format::count(game.tokens.all().len() as u64, "mint"),
        thousands(game.hashes),
    ));
    for (wei, to, why) in [
        (claimed.first, claimed.winner, format!("whose #{} escaped", claimed.id)),
        (
            claimed.second,
            claimed.second_winner,
            format!("whose #{} drew the second prize", claimed.second_id),
        ),
    ] {
        payment(out, wei, to, &why);
    }
    out.say(format_args!("That leaves {} in the pot, and the game goes on.", eth(pot)));
    Ok(())
}

pub fn payment(out: Output, wei: U256, to: Address, why: &str) {
    let amount = style(format!("{:>10}", eth(wei))).yellow().bold();
    out.say(format_args!("  {amount} paid to {}, {why}", name(to, 0)));
}

pub fn epilogue(out: Output, gas: &[(String, u64)], pictures: &[SavedPicture], seed: u64) {
    out.heading("Gas used");
    for (call, gas_used) in gas {
        out.say(format_args!("  {call:<20} {:>9}", thousands(*gas_used)));
    }
    out.say(style("  Whole transactions, without Arbitrum's L1 fee.").dim());
    out.heading("Pictures, drawn on the chain and decoded from tokenURI");
    for SavedPicture { id, svg, png, .. } in pictures {
        out.say(format_args!("  {:>4}  {png}  {svg}", format!("#{id}")));
    }
    out.heading("Your turn");
    out.say("  dungeon-miners devnet --bots 2      a local game, with other players in it");
    out.say("  dungeon-miners mint --class mage    your own Miner, from a second terminal");
    out.say(format_args!("  dungeon-miners demo --seed {seed:<8} this same game again"));
    // `cargo run` sets this, and its user may not have the command on their PATH.
    if env::var_os("CARGO").is_some() {
        out.say(
            style("  From the checkout, run them with `cargo run -p dungeon-miners --`.").dim(),
        );
    }
}

/// The name of the house with this address, in its colour.
fn name(address: Address, width: usize) -> String {
    paint(address, |name| format!("{name:<width$}"))
}

/// A Miner's number, in its house's colour.
fn miner(token: &Token) -> String {
    paint(token.owner, |_| format!("#{}", token.id))
}

fn paint(address: Address, text: impl Fn(&str) -> String) -> String {
    let house = HOUSES.iter().find(|house| house.address == address);
    house.map_or_else(
        || address.to_string(),
        |house| style(text(house.name)).fg(house.colour).to_string(),
    )
}
