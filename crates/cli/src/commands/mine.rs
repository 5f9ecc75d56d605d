//! `dungeon-miners mine`.

use std::time::Duration;

use alloy_primitives::Address;
use anyhow::Result;
use dungeon_miners_client::{Error, Found, Game, Notice, Rig};
use dungeon_miners_engine::Choices;
use dungeon_miners_programs::Settings;

use crate::flags::cast::wallet_flags;
use crate::flags::{Connection, Mining, NewMiner, Wallet, values};
use crate::output::Output;
use crate::reports::game::Nonce;
use crate::reports::offline::HashRate;
use crate::text::{cast, format, story};

const BENCH_TIME: Duration = Duration::from_secs(2);

/// Find a nonce, and print the `cast send` line that mints with it
///
/// Sends nothing, and needs no key. A nonce works for one address only, and only until that
/// address mints, or in an instant game until anybody does. `mint` does both steps at once.
#[derive(clap::Args)]
pub struct Args {
    /// The address that will mint [default: the wallet's]
    #[arg(value_parser = values::address)]
    address: Option<Address>,

    /// Measure this computer's hash rate instead, with no chain
    #[arg(long)]
    bench: bool,

    #[command(flatten)]
    miner: NewMiner,
    #[command(flatten)]
    mining: Mining,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    wallet: Wallet,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    if args.bench {
        return bench(args.mining.rig(), out);
    }
    let game = args.connection.open(out).await?;
    let sender = args.address.map_or_else(|| args.wallet.address(game.chain_id()), Ok)?;
    let (at, choices) = (game.snapshot().await?, args.miner.choices());
    game.expect_relay(&at).await?;
    out.say(format_args!("Mining for {sender}."));
    let found = loop {
        let found = game.find_nonce(&at, sender, args.mining.rig()).await?;
        if !game.is_stale(&found.challenge).await {
            break found;
        }
        out.tell(Notice::Overtaken);
    };
    let value = at.price.with_item(choices.item);
    let (wallet_flags, can_sign) = wallet_flags(&args.wallet, game.chain_id(), sender);
    let cast = format!("{} {wallet_flags}", cast_send(&game, &found, choices, value));

    out.heading(format_args!("Nonce: {}", found.nonce));
    out.paragraph(format_args!(
        "To mint {} for {}, run this{}{}:",
        story::a(&story::build(choices)),
        format::eth(value),
        if at.rules.has_turns { "" } else { " before anybody else mints" },
        if can_sign { "" } else { ", adding your --account, --keystore or --private-key" },
    ));
    out.tell_line(&cast);
    out.report(&Nonce {
        address: sender,
        nonce: found.nonce.to_string(),
        prev: found.challenge.prev,
        turn: found.challenge.turn.map(|turn| turn.saturating_to()),
        value: value.into(),
        hashes: found.progress.hashes,
        seconds: found.progress.elapsed.as_secs_f64(),
        cast,
    });
    Ok(())
}

fn cast_send(game: &Game, found: &Found, choices: Choices, value: u128) -> String {
    let (class, gender, item) = (choices.class.id(), choices.gender.id(), choices.item.id());
    let call = match found.challenge.turn {
        Some(turn) => format!("\"mineAt(uint256,uint256,uint8,uint8,uint8)\" {turn}"),
        None => "\"mine(uint256,uint8,uint8,uint8)\"".to_owned(),
    };
    let (address, nonce, endpoint) =
        (game.address(), found.nonce, cast::endpoint_flag(game.node()));
    format!("cast send {address} {call} {nonce} {class} {gender} {item} --value {value}{endpoint}")
}

fn bench(Rig { kernel, threads }: Rig, out: Output) -> Result<()> {
    let progress = dungeon_miners_pow::bench(kernel, threads, BENCH_TIME);
    let rate = progress.map_err(Error::Threads)?.hashes_per_second();
    let usual = Settings::public(Address::ZERO).difficulty.get();
    out.say(format_args!(
        "{} with the {kernel} kernel on {}.\nAt a difficulty of {}, a nonce takes {} on average.",
        format::hash_rate(rate),
        format::count(threads.get() as u64, "thread"),
        format::thousands(usual),
        format::duration(usual as f64 / rate),
    ));
    out.report(&HashRate { kernel: kernel.name(), threads, hashes_per_second: rate as u64 });
    Ok(())
}
