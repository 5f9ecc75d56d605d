//! `expedition --all`.

use anyhow::Result;
use console::style;
use dungeon_miners_client::Player;
use dungeon_miners_client::earlier::HISTORY_BLOCKS;
use dungeon_miners_client::expansions::{Activity, Batch, BatchPlan, Expeditions, NextTask};
use dungeon_miners_client::job::LeftOut;
use dungeon_miners_expansions::Goods;

use crate::output::{self, Output};
use crate::reports::expedition::{Census, Order};
use crate::reports::transacted;
use crate::text::{earlier, expansions as text, format, jobs};

pub async fn run(
    contract: &Expeditions,
    player: &Player,
    mut next: NextTask,
    out: Output,
) -> Result<()> {
    let expansion = contract.expansion();
    let can_begin = !expansion.uses_block_hashes().await?;
    if next == NextTask::Same && !can_begin {
        output::or_warn(expansion.expect_rounds().await, "no Miner goes out again");
        next = NextTask::None;
    }
    let mut plan = BatchPlan::new(contract, player, next).await?;
    out.say(describe(&plan, player, next));
    plan.job().rests.iter().for_each(|rest| out.say(jobs::rest(rest, plan.time())));
    for LeftOut { id, round } in &plan.job().left_out {
        output::warn(format_args!("Miner #{id} is left out, as no relay gives its round {round}"));
    }
    // Another wallet may act for the same Miners meanwhile, so only the receipts count.
    let (mut collected, mut started, mut goods, mut tickets) = (0, 0, Goods::default(), 0);
    while let Some(batch) = plan.send_next().await? {
        tell(&batch, plan.time(), out);
        (collected, started) = (collected + batch.collected.len(), started + batch.started.len());
        goods = Goods(std::array::from_fn(|at| goods.0[at].saturating_add(batch.goods.0[at])));
        tickets += batch.tickets;
    }
    if collected > 1 {
        out.say(format_args!("\nIn all, this run brought {}.", text::goods(goods, tickets)));
    }

    let activities = || plan.miners().map(|miner| miner.activity(plan.time()));
    let (census, next_at) =
        (Census::of(activities()), activities().filter_map(Activity::until).min());
    if let Some(counts) = census.in_words() {
        let next = next_at.map_or(String::new(), |time| {
            format!(" The next is free in {}.", format::wait(time - plan.time()))
        });
        out.say(format_args!("\nYour finished Miners: {counts}.{next}"));
    }
    if census.idle > 0 && can_begin {
        out.say("Send out the idle ones with `dungeon-miners expedition --all --start TASK`.");
    }
    let unsealed = if can_begin { None } else { expansion.unsealed_block().await? };
    let sealed = !plan.miners().any(|it| it.action.is_some() && Some(it.round) == unsealed);
    if !sealed {
        out.paragraph(earlier::at_risk(HISTORY_BLOCKS));
    }
    let resources = goods.into();
    out.report(&Order::Done {
        collected,
        started,
        resources,
        tickets,
        sealed,
        miners: census,
        next_at,
    });
    Ok(())
}

fn describe(plan: &BatchPlan, player: &Player, next: NextTask) -> String {
    let counts = [
        plan.left().filter(|miner| miner.collects.is_some()).count(),
        plan.left().filter(|miner| miner.starts.is_some()).count(),
    ];
    let [collected, started] = counts.map(|count| format::count(count as u64, "Miner"));
    let cost = format::count(plan.transactions() as u64, "transaction");
    match counts {
        _ if plan.miners().next().is_none() => {
            format!("Nothing to do: {} has no Miner whose run is over.", player.address())
        }
        [0, 0] if matches!(next, NextTask::This(_)) => {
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
