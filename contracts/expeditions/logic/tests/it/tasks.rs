//! Starting a task, waiting for it, collecting it, and the cooldown.

use dungeon_miners_abi::Forecast;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::Task;

use crate::support::*;

/// Each task's hours, less a Common pickaxe's 5%.
const SECONDS: [u64; 4] = [13_680, 20_520, 27_360, 41_040];

#[test]
fn each_task_is_announced_and_recorded_with_its_end() {
    for (task, seconds) in (0..).zip(SECONDS) {
        let (mut contract, end) = (constructed(), FIRST_SECOND + seconds);
        contract.start_task(DEAD, task).unwrap();
        assert_eq!(
            contract.take_events(),
            [event(TaskStarted { tokenId: DEAD, task, endsAt: end })]
        );
        let begun = Expedition { tasks: 1, action: 1, task, ..Expedition::default() };
        let begun = Expedition { round: FIRST_ROUND, endsAt: end, ..begun };
        assert_eq!(contract.get_expedition(DEAD), Ok(begun));
    }
}

#[test]
fn there_is_no_fifth_task() {
    let mut contract = constructed();
    assert_eq!(contract.start_task(DEAD, 4), reverted(InvalidTask { task: 4 }));
    assert_eq!(contract.forecast(DEAD, 4), reverted(InvalidTask { task: 4 }));
}

#[test]
fn a_forecast_follows_the_miner_s_own_tools() {
    let mut contract = holding([750, 0, 0, 0, 0]);
    contract.upgrade(ESCAPED, 1, 1).unwrap();
    let common = Forecast {
        duration: 41_040,
        weights: [38_000, 36_100, 15_750, 5_250],
        amounts: [390, 300, 90, 75],
        ticketChance: 10_500,
        worth: 307_728_706,
    };
    assert_eq!(contract.forecast(DEAD, 3), Ok(common));
    let rare = contract.forecast(ESCAPED, 3).unwrap();
    assert_eq!((rare.duration, rare.amounts), (35_424, [650, 500, 150, 125]));
}

#[test]
fn a_task_is_collected_once_from_the_second_that_it_ends() {
    let mut contract = constructed();
    let idle = || NoOpenAction { tokenId: DEAD };
    assert_eq!(
        (contract.collect_with(DEAD, SIGNATURE), contract.outcome_with(DEAD, SIGNATURE)),
        (reverted(idle()), reverted(idle()))
    );
    contract.start_task(DEAD, 0).unwrap();
    contract.pass(1, SECONDS[0] - 1);
    let early = TaskNotOver { tokenId: DEAD, endsAt: FIRST_SECOND + SECONDS[0] };
    assert_eq!(contract.collect_with(DEAD, SIGNATURE), reverted(early));
    contract.pass(1, 1);
    assert_eq!(
        (contract.collect_with(DEAD, SIGNATURE), contract.collect_with(DEAD, SIGNATURE)),
        (Ok(()), reverted(idle()))
    );
    assert_eq!(contract.get_expedition(DEAD), Ok(Expedition { tasks: 1, ..Expedition::default() }));
}

#[test]
fn each_resource_is_minted_in_its_amount() {
    for (resource, amount) in Resource::ALL.into_iter().zip([390, 300, 90, 75]) {
        let (mut contract, id) = (constructed(), resource.id().into());
        contract.finish_task(Task::TreasureHunt, |haul| haul.resource == resource && !haul.ticket);
        let outcome = Outcome { kind: 1, id, amount, ticket: false };
        assert_eq!(contract.outcome_with(DEAD, SIGNATURE), Ok(outcome.clone()));
        contract.collect_with(DEAD, SIGNATURE).unwrap();
        let mint = single(NOBODY, ALICE, id, amount.into());
        assert_eq!(contract.take_events(), [collected(ALICE, outcome), mint]);
        assert_eq!(contract.balance_of(ALICE, uint(id)), uint(amount));
    }
}

#[test]
fn a_ticket_comes_in_one_batch_with_the_resource() {
    let mut contract = holding([0, 7, 0, 0, 2]);
    contract
        .finish_task(Task::TreasureHunt, |haul| haul.resource == Resource::Silver && haul.ticket);
    contract.collect_with(DEAD, SIGNATURE).unwrap();
    assert_eq!(contract.take_events()[1], batch(NOBODY, ALICE, &[1, TICKET], &[300, 1]));
    assert_eq!(contract.holdings(ALICE), [0, 307, 0, 0, 3]);
}

#[test]
fn the_haul_goes_to_whoever_owns_the_miner_by_then() {
    let mut contract = constructed();
    contract.finish_task(Task::BasicExtraction, |haul| haul.resource == Resource::Iron);
    contract.sell(DEAD, BOB);
    let seller = NotMinerOwner { tokenId: DEAD, sender: ALICE, owner: BOB };
    assert_eq!(contract.collect_with(DEAD, SIGNATURE), reverted(seller));
    contract.by(BOB).collect_with(DEAD, SIGNATURE).unwrap();
    assert_eq!([ALICE, BOB].map(|account| contract.holdings(account)[0]), [0, 300]);
}

#[test]
fn tools_cool_for_a_day_from_the_end_of_every_tenth_task() {
    let mut contract = holding([0, 0, 0, 0, 2]);
    for tasks in 1..=21 {
        contract.start_task(DEAD, 0).unwrap();
        let end = contract.get_expedition(DEAD).unwrap().endsAt;
        contract.pass(1, SECONDS[0]);
        contract.collect_with(DEAD, SIGNATURE).unwrap();
        let cools_until = if tasks % 10 == 0 { end + DAY } else { 0 };
        assert_eq!(contract.get_expedition(DEAD).unwrap().coolsUntil, cools_until, "task {tasks}");
        if tasks % 10 == 0 {
            // A draw needs no tools, and does nothing to cool them.
            contract.draw(DEAD).unwrap();
            contract.steer(DEAD, |roll| !crate::spending::wins_upgrade(roll));
            contract.pass(1, DAY - 1);
            contract.collect_with(DEAD, SIGNATURE).unwrap();
            let cooling = ToolsCooling { tokenId: DEAD, coolsUntil: cools_until };
            assert_eq!(contract.start_task(DEAD, 0), reverted(cooling));
            contract.pass(1, 1);
        }
    }
}
