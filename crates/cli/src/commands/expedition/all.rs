//! `expedition --all`.

use anyhow::Result;
use console::style;
use dungeon_miners_client::Player;
use dungeon_miners_client::expansions::{Activity, Batch, Dispatch, Expeditions, Onward};
use dungeon_miners_engine::hashes::HISTORY_BLOCKS;

use super::orders;
use crate::output::{self, Output};
use crate::reports::expedition::{Census, Order};
use crate::reports::transacted;
use crate::text::{expansions as text, format, sealing};

pub async fn run(
    contract: &Expeditions,
    player: &Player,
    onward: Onward,
    seals: bool,
    out: Output,
) -> Result<()> {
    let mut dispatch = Dispatch::plan(contract, player, onward).await?;
    let collected = dispatch.errands().filter(|errand| errand.collects.is_some()).count();
    let started = dispatch.errands().filter(|errand| errand.starts.is_some()).count();
    out.say(plan(&dispatch, player, onward, [collected, started]));
    while let Some(batch) = dispatch.send_next().await? {
        tell(&batch, dispatch.time(), out);
    }

    // From here on the tasks have begun, so nothing may look like a failure.
    let waiting = output::or_warn(dispatch.unsealed_block().await, "cannot tell what is sealed");
    let sealed = match waiting {
        Some(Some(block)) => seals && orders::seal(contract, player, block, out).await,
        Some(None) => true,
        None => false,
    };
    let census = Census::of(dispatch.activities());
    let next_at = dispatch.activities().filter_map(Activity::until).min();
    if let Some(counts) = text::census(&census) {
        let next = next_at.map_or(String::new(), |time| {
            format!(" The next is free in {}.", format::wait(time - dispatch.time()))
        });
        out.say(format_args!("\nYour finished Miners: {counts}.{next}"));
    }
    if census.idle > 0 {
        out.say("Send out the idle ones with `dungeon-miners expedition --all --start TASK`.");
    }
    if !sealed {
        out.paragraph(sealing::at_risk(HISTORY_BLOCKS));
    }
    out.report(&Order::Done { collected, started, sealed, miners: census, next_at });
    Ok(())
}

fn plan(dispatch: &Dispatch, player: &Player, onward: Onward, counts: [usize; 2]) -> String {
    let [collected, started] = counts.map(|count| format::count(count as u64, "Miner"));
    let cost = format::count(dispatch.transactions() as u64, "transaction");
    match counts {
        _ if dispatch.activities().next().is_none() => {
            format!("Nothing to do: {} has no Miner whose run is over.", player.address())
        }
        [0, 0] if matches!(onward, Onward::Task(_)) => {
            "Nothing to do: no Miner is ready to collect, or idle.".to_owned()
        }
        [0, 0] => "Nothing to do: no Miner is ready to collect.".to_owned(),
        [_, 0] => format!("Collecting {collected}, in {cost}."),
        [0, _] => format!("Sending out {started}, in {cost}."),
        _ => format!("Collecting {collected} and sending out {}, in {cost}.", counts[1]),
    }
}

fn tell(batch: &Batch, now: u64, out: Output) {
    for &(id, reward) in &batch.collected {
        out.say(format_args!("Miner #{id} brings {}.", style(text::reward(reward)).bold()));
    }
    for &(id, task, ends_at) in &batch.started {
        // The plan's time is some seconds old, which would round every task up by a minute.
        let time = format::wait(ends_at.saturating_sub(now) / 60 * 60);
        out.say(format_args!("Miner #{id} goes on {task}, for {time}."));
    }
    out.say(format::transaction(&batch.sent));
    out.report(&transacted(&batch.sent, Order::from(batch)));
}
