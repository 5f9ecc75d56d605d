//! `dungeon-miners seal`.

use anyhow::Result;
use dungeon_miners_abi::IDungeonMiners::{Sealed, sealCall};
use dungeon_miners_engine::Entropy;
use dungeon_miners_engine::hashes::HISTORY_BLOCKS;
use serde_json::json;

use crate::game::{Connection, Game, Snapshot};
use crate::output::Output;
use crate::sender::{Sender, Sent, Signing};

/// Covers the storage writes, should the estimate have found nothing to seal yet.
const GAS_MARGIN: u64 = 40_000;

/// Store the newest Miner's hash for good
///
/// In a sealed game a Miner's hash comes from its mint's block, which the chain forgets after about
/// 27 hours. The next mint or claim stores it; in a quiet game, anybody can with this.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let at = game.snapshot()?;
    let Some(mint_block) = at.unsealed_block else {
        out.say(match at.entropy {
            Entropy::Instant => "Nothing to seal: this game stores each hash with its mint.",
            Entropy::Sealed => "Nothing to seal: every hash is stored.",
        });
        out.report(&json!({ "sealed": null }));
        return Ok(());
    };
    let sender = args.signing.unlock(&game)?;
    out.say(format_args!(
        "Sealing Miner #{}, minted in block {mint_block}. It costs only gas.",
        at.supply
    ));
    if at.block.saturating_sub(mint_block) >= HISTORY_BLOCKS {
        out.say("The chain has forgotten that block, so the Miner gets its fallback hash.");
    }
    let sent = send(&game, &sender)?;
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
