//! `dungeon-miners mint`.

use std::num::NonZeroU64;

use alloy_primitives::U256;
use anyhow::{Context, Result, ensure};
use console::style;
use dungeon_miners_client::job::{Call, Job};
use dungeon_miners_client::{self as client, Game, Player, Sender, Stake};

use crate::flags::{Connection, Mining, NewMiner, Signing, values};
use crate::output::{self, Output, card};
use crate::reports::game::{Mint, Rehearsal};
use crate::reports::{MinerRecord, transacted};
use crate::text::format::{self, eth};
use crate::text::{seasons, story};

/// Mine a nonce, pay, and meet your new Miner
///
/// The Miner comes about 20 seconds after the payment, with its round of the beacon. In an instant
/// game it comes at once, but the search starts over whenever somebody else mints first.
///
/// If seals must come first, it tells how many transactions that makes and what they cost, and
/// begins only if the account and --max-spend allow for them all.
///
/// The payment is recorded before it is sent. If a run is cut short, the next one tells what became
/// of it, and counts that Miner as one of its own.
#[derive(clap::Args)]
pub struct Args {
    /// How many Miners to mint, one after another
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    count: NonZeroU64,

    /// The most to spend in all, gas included, such as 0.25ether
    #[arg(long, value_name = "AMOUNT", value_parser = values::amount)]
    max_spend: Option<U256>,

    /// Mine a nonce, try the mint and tell its cost, but send nothing. It needs only --from
    #[arg(long, conflicts_with_all = ["cast", "ledger", "trezor"])]
    dry_run: bool,

    #[command(flatten)]
    miner: NewMiner,
    #[command(flatten)]
    mining: Mining,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    if args.dry_run {
        return rehearse(args, game, out).await;
    }
    let (player, at) = (args.signing.unlock(&game, out).await?, game.snapshot().await?);
    let (choices, count, mut done) = (args.miner.choices(), args.count.get(), 0);
    while done < count
        && let Some(mint) = player.earlier_mint().await?
    {
        done += u64::from(finish(&player, mint, done + 1 == count, out).await?);
    }
    if done == count {
        out.paragraph("This run paid nothing. Run it again for another Miner.");
        return Ok(());
    }
    let total = U256::from(at.price.with_item(choices.item)) * U256::from(count - done);
    let player = args.capped(&player, total).await?;
    out.say(format_args!(
        "Minting {} for {}, as {}.",
        match count - done {
            1 => story::a(&story::build(choices)),
            left => format!("{} ({})", format::count(left, "Miner"), story::build(choices)),
        },
        eth(total),
        player.address(),
    ));
    out.say(style(format_args!("The game is {}", format::place(&game))).dim());
    seasons::near_deadline(&at, game.node().time().await?).into_iter().for_each(output::warn);
    let player = player.undertake(&player.plan_mints(choices, count - done).await?).await?;

    while done < count {
        let stands = async {
            let mint = player.mint(choices, args.mining.rig()).await?;
            finish(&player, mint, done + 1 == count, out).await
        };
        done += u64::from(match done {
            0 => stands.await?,
            _ => stands.await.with_context(|| format!("stopped after {done} of {count} mints"))?,
        });
    }
    Ok(())
}

impl Args {
    /// The player within --max-spend, once it is known that both allow for `prices`.
    async fn capped(&self, player: &Player, prices: U256) -> Result<Player> {
        let mut sender = player.sender().clone();
        if let Some(cap) = self.max_spend {
            ensure!(
                prices < cap,
                "that takes {} and gas, and --max-spend is {}",
                eth(prices),
                eth(cap)
            );
            sender = sender.with_cap(cap);
        }
        sender.afford(prices).await?;
        Ok(Player::with_sender(player.game().clone(), sender))
    }
}

async fn rehearse(args: &Args, game: Game, out: Output) -> Result<()> {
    let (choices, count) = (args.miner.choices(), args.count.get());
    let price = U256::from(game.snapshot().await?.price.with_item(choices.item));
    // With no data folder it leaves earlier runs' records alone, and with no key it cannot send.
    let address = args.signing.wallet.address(game.chain_id())?;
    let sender =
        Sender::new(game.node(), game.chain_id(), None, address).with_fees(args.signing.fees()?);
    let player = args.capped(&Player::with_sender(game, sender), price * U256::from(count)).await?;
    let job = player.plan_mints(choices, count).await?;
    let player = player.undertake(&job).await?;
    let first = match player.mint(choices, args.mining.rig()).await {
        Err(client::Error::Unsigned(unsigned)) => unsigned.likely_fee,
        Err(error) => return Err(error.into()),
        Ok(_) => unreachable!("it has no key"),
    };
    // Only the first transaction can be tried. Without a backlog, the others are like it.
    let later = match job.steps.split_first() {
        Some((step, later)) if step.call != Call::Mint || step.rounds.len() > 1 => {
            player.sender().cost(&Job { steps: later.to_vec(), ..job.clone() }).await?.fee
        }
        _ => first * U256::from(count - 1),
    };
    let (gas, transactions) = ((first + later).div_ceil(U256::from(count)), job.transactions());
    let total = (price + gas) * U256::from(count);
    out.say(format_args!(
        "Nothing was sent. A mint would cost {} and about {} for gas: about {} for {}, in {}.",
        eth(price),
        eth(gas),
        eth(total),
        format::count(count, "Miner"),
        format::count(transactions, "transaction"),
    ));
    let (price, gas_fee, total) = (price.into(), gas.into(), total.into());
    out.report(&Rehearsal { count, price, gas_fee, total, transactions });
    Ok(())
}

/// Tells of a Miner that is paid for, and says whether it still is. Only a reorg can fail it.
async fn finish(
    player: &Player,
    mut mint: client::Mint,
    is_last: bool,
    out: Output,
) -> Result<bool> {
    loop {
        let (id, earlier) = (mint.id, mint.is_earlier);
        let verb = if earlier { "An earlier run minted" } else { "Minted" };
        out.say(format_args!("{verb} Miner #{id}.\n{}", format::transaction(&mint.sent)));
        if is_last {
            let hashed = player.await_hash(&mint).await;
            output::or_warn(hashed, format_args!("Miner #{id} is yours, but has no hash yet"));
        }
        let miner = introduce(player.game(), id, is_last, out).await;
        let told = mint.sent.block_hash;
        let Some(confirmed) = player.confirm(mint).await? else {
            output::warn(format_args!("the mint of Miner #{id} is undone, and has paid nothing"));
            return Ok(false);
        };
        mint = confirmed;
        if mint.sent.block_hash == told {
            let miner = output::or_warn(
                miner,
                format_args!("Miner #{id} is yours, but cannot be shown now"),
            );
            out.report(&transacted(
                &mint.sent,
                Mint { id, paid: mint.paid.into(), earlier, miner },
            ));
            player.sender().acknowledge();
            return Ok(true);
        }
    }
}

async fn introduce(game: &Game, id: u64, in_full: bool, out: Output) -> Result<MinerRecord> {
    let at = game.snapshot().await?;
    let (token, tokens) = game.token(&at, id).await?;
    let log = tokens.log(&token);
    let stake = match at.rules.has_seasons {
        true => game.prizes(&at).await?.of(id, log.miner().status),
        false => Stake::default(),
    };
    if in_full && !out.is_json() {
        card::draw(out, &token, &log, stake, card::chance(log.miner(), at.curve));
        out.paragraph(
            "Every later mint takes it one chamber on. Follow it with `dungeon-miners watch`.",
        );
        out.remind_of_seals(&at);
    }
    Ok(MinerRecord::new(&token, log.miner(), stake))
}
