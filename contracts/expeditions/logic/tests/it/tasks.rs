//! Starting a task, waiting for it, collecting it, and the cooldown.

use dungeon_miners_abi::Forecast;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::Task;

use crate::moves::*;

/// Each task's hours, less a Common pickaxe's 5%.
const SECONDS: [u64; 4] = [13_680, 20_520, 27_360, 41_040];

#[test]
fn each_task_is_announced_and_recorded_with_its_end() {
    for (task, seconds) in (0..).zip(SECONDS) {
        let (mut bench, end) = (Bench::new(), FIRST_SECOND + seconds);
        bench.start_task(DEAD, task).unwrap();
        assert_eq!(bench.take_events(), [event(TaskStarted { tokenId: DEAD, task, endsAt: end })]);
        let begun = Expedition { tasks: 1, action: 1, task, ..Expedition::default() };
        let begun = Expedition { startBlock: FIRST_BLOCK, endsAt: end, ..begun };
        assert_eq!(bench.get_expedition(DEAD), Ok(begun));
    }
}

#[test]
fn there_is_no_fifth_task() {
    let mut bench = Bench::new();
    assert_eq!(bench.start_task(DEAD, 4), reverted(InvalidTask { task: 4 }));
    assert_eq!(bench.forecast(DEAD, 4), reverted(InvalidTask { task: 4 }));
}

#[test]
fn a_forecast_follows_the_miner_s_own_tools() {
    let mut bench = Bench::holding([750, 0, 0, 0, 0]);
    bench.upgrade(ESCAPED, 1, 1).unwrap();
    let common = Forecast {
        duration: 41_040,
        weights: [38_000, 36_100, 15_750, 5_250],
        amounts: [390, 300, 90, 75],
        ticketChance: 10_500,
        worth: 307_728_706,
    };
    assert_eq!(bench.forecast(DEAD, 3), Ok(common));
    let rare = bench.forecast(ESCAPED, 3).unwrap();
    assert_eq!((rare.duration, rare.amounts), (35_424, [650, 500, 150, 125]));
}

#[test]
fn a_task_is_collected_once_from_the_second_that_it_ends() {
    let mut bench = Bench::new();
    let idle = || NoOpenAction { tokenId: DEAD };
    assert_eq!((bench.collect(DEAD), bench.outcome_of(DEAD)), (reverted(idle()), reverted(idle())));
    bench.start_task(DEAD, 0).unwrap();
    bench.pass(1, SECONDS[0] - 1);
    let early = TaskNotOver { tokenId: DEAD, endsAt: FIRST_SECOND + SECONDS[0] };
    assert_eq!(bench.collect(DEAD), reverted(early));
    bench.pass(1, 1);
    assert_eq!((bench.collect(DEAD), bench.collect(DEAD)), (Ok(()), reverted(idle())));
    assert_eq!(bench.get_expedition(DEAD), Ok(Expedition { tasks: 1, ..Expedition::default() }));
}

#[test]
fn each_resource_is_minted_in_its_amount() {
    for (resource, amount) in Resource::ALL.into_iter().zip([390, 300, 90, 75]) {
        let (mut bench, id) = (Bench::new(), resource.id().into());
        bench.finish_task(Task::TreasureHunt, |haul| haul.resource == resource && !haul.ticket);
        let outcome = Outcome { kind: 1, id, amount, ticket: false };
        assert_eq!(bench.outcome_of(DEAD), Ok(outcome.clone()));
        bench.collect(DEAD).unwrap();
        let mint = single(NOBODY, ALICE, id, amount.into());
        assert_eq!(bench.take_events(), [collected(ALICE, outcome), mint]);
        assert_eq!(bench.balance_of(ALICE, uint(id)), uint(amount.into()));
    }
}

#[test]
fn a_ticket_comes_in_one_batch_with_the_resource() {
    let mut bench = Bench::holding([0, 7, 0, 0, 2]);
    bench.finish_task(Task::TreasureHunt, |haul| haul.resource == Resource::Silver && haul.ticket);
    bench.collect(DEAD).unwrap();
    assert_eq!(bench.take_events()[1], batch(NOBODY, ALICE, &[1, TICKET], &[300, 1]));
    assert_eq!(bench.holdings(ALICE), [0, 307, 0, 0, 3]);
}

#[test]
fn the_haul_goes_to_whoever_owns_the_miner_by_then() {
    let mut bench = Bench::new();
    bench.finish_task(Task::BasicExtraction, |haul| haul.resource == Resource::Iron);
    bench.sell(DEAD, BOB);
    let seller = NotMinerOwner { tokenId: DEAD, sender: ALICE, owner: BOB };
    assert_eq!(bench.collect(DEAD), reverted(seller));
    bench.by(BOB).collect(DEAD).unwrap();
    assert_eq!([ALICE, BOB].map(|account| bench.holdings(account)[0]), [0, 300]);
}

#[test]
fn tools_cool_for_a_day_from_the_end_of_every_tenth_task() {
    let mut bench = Bench::holding([0, 0, 0, 0, 2]);
    for tasks in 1..=21 {
        bench.start_task(DEAD, 0).unwrap();
        let end = bench.get_expedition(DEAD).unwrap().endsAt;
        bench.pass(1, SECONDS[0]);
        bench.collect(DEAD).unwrap();
        let cools_until = if tasks % 10 == 0 { end + DAY } else { 0 };
        assert_eq!(bench.get_expedition(DEAD).unwrap().coolsUntil, cools_until, "task {tasks}");
        if tasks % 10 == 0 {
            // A draw needs no tools, and does nothing to cool them.
            bench.draw(DEAD).unwrap();
            bench.steer(DEAD, |roll| !crate::spending::wins_upgrade(roll));
            bench.pass(1, DAY - 1);
            bench.collect(DEAD).unwrap();
            let cooling = ToolsCooling { tokenId: DEAD, coolsUntil: cools_until };
            assert_eq!(bench.start_task(DEAD, 0), reverted(cooling));
            bench.pass(1, 1);
        }
    }
}
