//! The statement for people.

use std::ops::RangeInclusive;

use alloy_primitives::I256;
use console::style;
use dungeon_miners_client::Game;
use dungeon_miners_client::statement::{Movement, Statement, Totals};

use crate::output::Output;
use crate::text::format::{self, date, eth, short};

pub fn tell_period(
    out: Output,
    game: &Game,
    statement: &Statement,
    times: RangeInclusive<u64>,
    blocks: RangeInclusive<u64>,
) {
    let from = match (*times.start(), *blocks.start()) {
        (0, 0) => "its creation".to_owned(),
        (0, block) => format!("block {block}"),
        (time, _) => date(time),
    };
    let to = match (*times.end(), *blocks.end()) {
        (time, _) if time < statement.time => date(time),
        (_, block) if block < statement.block => format!("block {block}"),
        _ => format!("the newest block, {}, of {}", statement.block, date(statement.time)),
    };
    out.say(style(format_args!("The game at {}", format::place(game))).bold());
    out.say(format_args!("From {from} to {to}"));
}

pub fn tell_movements(out: Output, movements: &[Movement]) {
    if movements.is_empty() {
        return out.paragraph("No ETH moved in this period.");
    }
    let amounts = aligned(movements.iter().map(|movement| movement.amount));
    let rows = movements.iter().zip(amounts).map(|(movement, amount)| {
        [
            date(movement.time),
            movement.kind.name().replace('_', " "),
            movement.token.map_or_else(String::new, |id| format!("#{id}")),
            short(movement.account),
            amount,
            movement.transaction.to_string(),
        ]
    });
    out.table(["Time", "Kind", "Token", "Account", "Amount in wei", "Transaction"], rows);
}

pub fn tell_totals(out: Output, statement: &Statement, totals: &Totals) {
    let lines = [
        ("Opening balance", totals.opening),
        ("Income: mints and gifts", totals.income),
        ("Prizes", totals.prizes),
        ("Refunds", totals.refunds),
        ("Treasury", totals.treasury),
        ("Deferred, less withdrawn", totals.deferred),
        ("Closing balance", totals.closing),
    ];
    let rows = lines.iter().zip(aligned(lines.map(|(_, wei)| wei))).map(|((name, wei), amount)| {
        [(*name).to_owned(), amount, format!("{}{}", sign(*wei), eth(wei.unsigned_abs()))]
    });
    out.table(["Totals", "Amount in wei", ""], rows);
    out.paragraph(format_args!(
        "The whole game's movements account for the {} that it holds at block {}{}.",
        eth(statement.balance),
        statement.block,
        if statement.forced_in.is_zero() { "" } else { ", apart from what was forced in" },
    ));
}

/// With their signs, and padded so that their last digits line up.
fn aligned(amounts: impl IntoIterator<Item = I256>) -> Vec<String> {
    let signed = |wei: I256| format!("{}{}", sign(wei), wei.unsigned_abs());
    let texts = Vec::from_iter(amounts.into_iter().map(signed));
    let width = texts.iter().map(String::len).max().unwrap_or(0);
    texts.iter().map(|text| format!("{text:>width$}")).collect()
}

fn sign(wei: I256) -> &'static str {
    match wei {
        I256::ZERO => "",
        _ if wei.is_negative() => "-",
        _ => "+",
    }
}
