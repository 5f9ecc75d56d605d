//! `dungeon-miners seal`.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use dungeon_miners_abi::IDungeonMiners::{Sealed, sealCall};
use dungeon_miners_abi::IExpansion::BlockSealed;
use dungeon_miners_engine::Entropy;
use dungeon_miners_engine::hashes::HISTORY_BLOCKS;
use serde_json::json;

use crate::expansions::{Addresses, Expansion};
use crate::game::{Connection, Game, Snapshot};
use crate::output::Output;
use crate::sender::{Sender, Sent, Signing};

/// Covers the storage writes, should the estimate have found nothing to seal yet.
pub const GAS_MARGIN: u64 = 40_000;

/// For a task, a draw or a training whose block's hash is not stored.
pub const AT_RISK: &str = "It is not sealed yet. Anybody's next action in that contract seals it, \
    and so does `dungeon-miners seal`. If neither comes for about 27 hours, it yields nothing.";

/// How long a chain gets to make its next block.
const BLOCK_WAIT: Duration = Duration::from_secs(2);
const BLOCK_POLL: Duration = Duration::from_millis(250);

/// Store the newest Miner's hash for good, and those that tasks and trainings wait on
///
/// In a sealed game a Miner's hash comes from its mint's block, which the chain forgets after about
/// 27 hours. The next mint or claim stores it; in a quiet game, anybody can with this. The same goes
/// for the newest action in expeditions, and in training.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: Addresses,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let at = game.snapshot()?;
    // A key is needed only if something waits.
    let mut sender = None;
    if let Some(mint_block) = at.unsealed_block {
        seal_game(&game, sender.insert(args.signing.unlock(&game)?), &at, mint_block, out)?;
    } else {
        out.say(match at.entropy {
            Entropy::Instant => "Nothing to seal in the game: it stores each hash with its mint.",
            Entropy::Sealed => "Nothing to seal in the game: every hash is stored.",
        });
        out.report(&json!({ "sealed": null }));
    }
    let expansions = args.expansions.find(&game)?;
    for expansion in expansions.each() {
        expansions.check(&expansion)?;
        let Some(block) = expansion.unsealed_block()? else {
            out.say(format_args!("Nothing to seal in {}.", expansion.name()));
            continue;
        };
        let unlocked = sender.take().map_or_else(|| args.signing.unlock(&game), Ok)?;
        seal_expansion(&expansion, sender.insert(unlocked), block, out)?;
    }
    Ok(())
}

fn seal_expansion(expansion: &Expansion, sender: &Sender, block: u64, out: Output) -> Result<()> {
    let name = expansion.name();
    out.say(format_args!("Sealing what began in block {block} in {name}. It costs only gas."));
    let sent = expansion.seal(sender)?;
    let sealed = sent.events::<BlockSealed>(expansion.address).next();
    out.say(match &sealed {
        Some(event) if event.hash.is_zero() => {
            "The chain has forgotten that block, so what began in it yields nothing."
        }
        Some(_) => "Its outcome now keeps for good.",
        None => "Somebody else sealed it first.",
    });
    out.say(&sent);
    let sealed = sealed.map(|event| json!({ "block": event.blockNumber, "hash": event.hash }));
    out.report(&sent.with(json!({ "expansion": name, "sealed": sealed })));
    Ok(())
}

fn seal_game(
    game: &Game,
    sender: &Sender,
    at: &Snapshot,
    mint_block: u64,
    out: Output,
) -> Result<()> {
    out.say(format_args!(
        "Sealing Miner #{}, minted in block {mint_block}. It costs only gas.",
        at.supply
    ));
    if at.block.saturating_sub(mint_block) >= HISTORY_BLOCKS {
        out.say("The chain has forgotten that block, so the Miner gets its fallback hash.");
    }
    let sent = send(game, sender)?;
    let sealed = sent.events::<Sealed>(game.address()).next();
    match &sealed {
        Some(Sealed { tokenId, hash }) => {
            out.say(format_args!("Miner #{tokenId} has the hash {hash} for good."))
        }
        None => out.say("Somebody else sealed it first."),
    }
    out.say(&sent);
    let sealed = sealed
        .map(|event| json!({ "id": event.tokenId.saturating_to::<u64>(), "hash": event.hash }));
    out.report(&sent.with(json!({ "sealed": sealed })));
    Ok(())
}

/// Sends a seal.
pub fn send(game: &Game, sender: &Sender) -> Result<Sent> {
    sender.send(game.request(&sealCall), GAS_MARGIN)
}

/// Whether a block after `block` comes soon. A quiet chain makes one only for a transaction.
pub fn await_block_after(game: &Game, block: u64) -> Result<bool> {
    let start = Instant::now();
    while game.rpc.block_number()? <= block {
        if start.elapsed() >= BLOCK_WAIT {
            return Ok(false);
        }
        thread::sleep(BLOCK_POLL);
    }
    Ok(true)
}

/// Tells the player if the newest hash is still waiting to be stored.
pub fn offer(at: &Snapshot, out: Output) {
    if at.unsealed_block.is_some() {
        out.paragraph(format_args!(
            "The hash of #{} is not stored yet. The next mint stores it, and so does \
             `dungeon-miners seal`. If neither comes for about 27 hours, it is drawn again.",
            at.supply
        ));
    }
}
