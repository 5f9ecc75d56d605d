//! `dungeon-miners mine`.

use std::env;
use std::time::Duration;

use alloy_primitives::{Address, U256};
use anyhow::{Context, Result};
use dungeon_miners_engine::Choices;
use serde_json::json;

use crate::game::{Connection, Game};
use crate::mining::{self, Recruit, Rig};
use crate::output::Output;
use crate::wallet::{Source, Wallet};
use crate::{input, story, words};

const BENCH_TIME: Duration = Duration::from_secs(2);

/// The difficulty that a public game has by default.
const PUBLIC_DIFFICULTY: f64 = 84e6;

/// Find a nonce, and print the `cast send` line that mints with it
///
/// Sends nothing, and needs no key. A nonce works for one address only, and only until anybody
/// else mints. `mint` does both steps at once.
#[derive(clap::Args)]
pub struct Args {
    /// The address that will mint [default: the wallet's]
    #[arg(value_parser = input::address)]
    address: Option<Address>,

    /// Measure this computer's hash rate instead, with no chain
    #[arg(long)]
    bench: bool,

    #[command(flatten)]
    recruit: Recruit,
    #[command(flatten)]
    rig: Rig,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    wallet: Wallet,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    if args.bench {
        return bench(&args.rig, out);
    }
    let game = args.connection.open()?;
    let sender = args.address.map_or_else(|| args.wallet.address(game.deployment.chain_id), Ok)?;
    let (at, choices) = (game.snapshot()?, args.recruit.choices());
    out.say(format_args!("Mining for {sender}."));
    let found = loop {
        let found = args.rig.solve(&game, sender, at.difficulty.get(), out)?;
        if !mining::has_moved_on(&game, found.prev) {
            break found;
        }
        out.say(mining::OVERTAKEN);
    };
    let value = at.price.with_item(choices.item);
    let (wallet_flags, can_sign) = wallet_flags(&args.wallet, &game, sender);
    let cast = format!("{} {wallet_flags}", cast_send(&game, found.nonce, choices, value));

    out.heading(format_args!("Nonce: {}", found.nonce));
    out.paragraph(format_args!(
        "To mint {} for {}, run this before anybody else mints{}:",
        story::a(&story::build(choices)),
        words::eth(value),
        if can_sign { "" } else { ", adding your --account, --keystore or --private-key" },
    ));
    out.say(format_args!("\n{cast}"));
    out.report(&json!({
        "address": sender,
        "nonce": found.nonce.to_string(),
        "prev": found.prev,
        "value": value.to_string(),
        "hashes": found.progress.hashes,
        "seconds": found.progress.elapsed.as_secs_f64(),
        "cast": cast,
    }));
    Ok(())
}

fn cast_send(game: &Game, nonce: U256, choices: Choices, value: u128) -> String {
    let (class, gender, item) = (choices.class.id(), choices.gender.id(), choices.item.id());
    let mut line = format!(
        "cast send {} \"mine(uint256,uint8,uint8,uint8)\" {nonce} {class} {gender} {item} \
         --value {value}",
        game.address()
    );
    // cast reads ETH_RPC_URL too, and a URL that is kept there may hold an API key.
    let url = game.rpc.endpoint().url();
    if !env::var("ETH_RPC_URL").is_ok_and(|setting| setting.trim_end_matches('/') == url) {
        line += &format!(" --rpc-url {}", quoted(&url));
    }
    line
}

/// The flags that make cast act as `sender`, and whether they are enough. They never hold a key.
fn wallet_flags(wallet: &Wallet, game: &Game, sender: Address) -> (String, bool) {
    match wallet.source(game.deployment.chain_id) {
        Ok(Some(Source::Keystore(path))) => {
            (format!("--from {sender} --keystore {}", quoted(&path.to_string_lossy())), true)
        }
        Ok(Some(Source::DevAccount(account))) if account.address == sender => {
            (format!("--from {sender} --unlocked"), true)
        }
        _ => (format!("--from {sender}"), false),
    }
}

/// One word for a POSIX shell.
fn quoted(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn bench(rig: &Rig, out: Output) -> Result<()> {
    let (kernel, threads) = (rig.kernel(), rig.threads());
    let progress = dungeon_miners_pow::bench(kernel, threads, BENCH_TIME);
    let rate = progress.context(mining::NO_THREADS)?.hashes_per_second();
    out.say(format_args!(
        "{} with the {kernel} kernel on {}.\nAt a difficulty of {}, a nonce takes {} on average.",
        words::hash_rate(rate),
        words::count(threads.get() as u64, "thread"),
        words::thousands(PUBLIC_DIFFICULTY as u64),
        words::duration(PUBLIC_DIFFICULTY / rate),
    ));
    out.report(
        &json!({ "kernel": kernel.name(), "threads": threads, "hashes_per_second": rate as u64 }),
    );
    Ok(())
}
