//! `dungeon-miners seal`.

use anyhow::Result;
use dungeon_miners_client::earlier::{self, HISTORY_BLOCKS, StoredHash};
use dungeon_miners_client::expansions::Expansion;
use dungeon_miners_client::{Player, RoundSeal, Snapshot};

use crate::flags::{Connection, ExpansionAddresses, Signing};
use crate::output::Output;
use crate::reports::game::{ExpansionSeal, GameSeal, SealedBlock, SealedToken};
use crate::reports::transacted;
use crate::text::format;

/// Store for good the hashes of the Miners, and the finales, whose rounds are out
///
/// The next mint does that too, and nothing is lost however long it waits. In a quiet game, this
/// brings the chain and marketplaces up to date. Anybody may.
///
/// It also stores any block hash that an earlier release's sealed game or expansion waits on. The
/// chain forgets those after about 27 hours.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let at = game.snapshot().await?;
    // A key is needed only if something waits.
    let mut player = None;
    if at.has_queue() {
        seal_rounds(player.insert(args.signing.unlock(&game, out).await?), out).await?;
    } else if let Some(block) = at.unsealed_block {
        seal_from_block(player.insert(args.signing.unlock(&game, out).await?), &at, block, out)
            .await?;
    } else {
        out.say("Nothing to seal in the game: every hash is stored.");
        out.report(&GameSeal::default());
    }
    let expansions = args.expansions.find(&game).await?;
    for expansion in expansions.each() {
        expansions.check(&expansion).await?;
        let Some(block) = expansion.unsealed_block().await? else { continue };
        let unlocked = match player.take() {
            Some(player) => player,
            None => args.signing.unlock(&game, out).await?,
        };
        store_in_expansion(&expansion, player.insert(unlocked), block, out).await?;
    }
    Ok(())
}

/// Stops at the rounds that were out at the start, since a busy game never runs out of them.
async fn seal_rounds(player: &Player, out: Output) -> Result<()> {
    let (game, job, mut has_sealed) = (player.game(), player.plan_seals().await?, false);
    let player = &player.undertake(&job).await?;
    let planned = job.steps.iter().flat_map(|step| &step.rounds).max().copied().unwrap_or(0);
    let last_round = match game.beacon().await? {
        Some(beacon) => beacon.newest_round(game.node().time().await?).await?.max(planned),
        None => planned,
    };
    while let Some(seal) = player.seal_rounds(&game.snapshot().await?, last_round).await? {
        let RoundSeal { round, tokens, finales, sent, .. } = seal;
        let miners = format::count(tokens.len() as u64, "Miner");
        let played =
            String::from_iter(finales.iter().map(|it| format!(", and the finale of season {it}")));
        out.say(format_args!(
            "Sealed {miners}{played}, up to round {round}.\n{}",
            format::transaction(&sent)
        ));
        let sealed = tokens.last().map(|&(id, hash)| SealedToken { id, hash });
        out.report(&transacted(&sent, GameSeal { sealed, finales }));
        has_sealed = true;
    }
    if player.awaits_round_fix(&game.snapshot().await?).await? {
        out.say("Giving a round to all that came through the delayed inbox, or behind an overdue round.");
        out.say(format::transaction(&player.fix_rounds().await?));
    }
    if !has_sealed {
        out.say(
            "Nothing to seal in the game yet: the oldest round that it waits for is still to come.",
        );
        out.report(&GameSeal::default());
    }
    Ok(())
}

async fn seal_from_block(
    player: &Player,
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
    let StoredHash { stored: token, sent, .. } =
        earlier::store_block_hash(player.sender(), player.game().contract()).await?;
    match token {
        Some((id, hash)) => out.say(format_args!("Miner #{id} has the hash {hash} for good.")),
        None => out.say("Somebody else sealed it first."),
    }
    out.say(format::transaction(&sent));
    let sealed = token.map(|(id, hash)| SealedToken { id, hash });
    out.report(&transacted(&sent, GameSeal { sealed, ..GameSeal::default() }));
    Ok(())
}

async fn store_in_expansion(
    expansion: &Expansion,
    player: &Player,
    block: u64,
    out: Output,
) -> Result<()> {
    let name = expansion.name();
    out.say(format_args!("Storing the hash of block {block} in {name}. It costs only gas."));
    let StoredHash { stored: block, sent, .. } =
        earlier::store_block_hash(player.sender(), expansion.contract()).await?;
    out.say(match block {
        Some((_, hash)) if hash.is_zero() => {
            "The chain has forgotten that block, so what began in it yields nothing."
        }
        Some(_) => "Its outcome now keeps for good.",
        None => "Somebody else stored it first.",
    });
    out.say(format::transaction(&sent));
    let sealed = block.map(|(block, hash)| SealedBlock { block, hash });
    out.report(&transacted(&sent, ExpansionSeal { expansion: name, sealed }));
    Ok(())
}
