use super::*;

const RICH: Purse = Purse { goods: [10_000; 4], tickets: 1 };

/// Dead in its tenth chamber.
fn idle(id: u64) -> Worker {
    Worker { id, is_own: true, status: 1, chamber: 10, ..Worker::default() }
}

fn back(id: u64, round: Option<u64>) -> Worker {
    Worker { open: Some(OpenAction { task: Some(2), ends_at: NOW, round }), tasks: 1, ..idle(id) }
}

fn orders(miner: Worker, orders: &[Order], purse: Purse) -> Goal {
    Goal::Orders { miner, orders: orders.to_vec(), purse, uses_block_hashes: false }
}

fn crew(miners: impl IntoIterator<Item = Worker>, next: NextTask) -> Goal {
    let miners = miners.into_iter().collect();
    Goal::Crew { miners, next, uses_block_hashes: false, has_batches: true }
}

#[test]
fn a_training_first_seals_just_the_rounds_that_ended_the_run() {
    let train = [Order::Train { dungeon: 0, is_approved: false }, Order::Collect];
    let mut facts = facts(GameKind::Seasons, 1..=9);
    let after =
        |id| [(Call::Approve, 0), (Call::Train { id, dungeon: 0 }, 0), (Call::Collect { id }, 0)];
    assert_eq!(steps(&facts, &orders(idle(90), &train, RICH)), after(90));
    let planned = steps(&facts, &orders(idle(93), &train, RICH));
    assert_eq!((&planned[0], &planned[1..]), (&(Call::Seal, 3), &after(93)[..]));

    // A finale that has been played ended it, so the next season's tokens don't matter.
    facts.season_ends = vec![100];
    assert_eq!(steps(&facts, &orders(idle(93), &train, RICH)), after(93));
    facts.queue.insert(0, Queued { round: 1, id: 0 });
    assert_eq!(steps(&facts, &orders(idle(93), &train, RICH))[0], (Call::Seal, 1));
}

#[test]
fn orders_are_refused_whole_and_name_their_miner() {
    let (start, id) = (Order::Start { task: 0 }, 7);
    let away = OpenAction { ends_at: NOW + 1, ..OpenAction::default() };
    let short = Purse { goods: [0, 600, 0, 0], tickets: 0 };
    for (miner, wanted, refusal) in [
        (Worker { is_own: false, ..idle(id) }, &[start][..], Refusal::NotOwner { id }),
        (Worker { status: 0, ..idle(id) }, &[start], Refusal::RunNotOver { id, status: 0 }),
        (back(id, Some(5)), &[start], Refusal::ActionOpen { id }),
        (idle(id), &[Order::Collect], Refusal::NothingToCollect { id }),
        (
            Worker { open: Some(away), ..idle(id) },
            &[Order::Collect],
            Refusal::TaskNotOver { id, ends_at: NOW + 1 },
        ),
        (
            Worker { cools_until: NOW + 9, ..back(id, Some(5)) },
            &[Order::Collect, start],
            Refusal::Cooling { id, until: NOW + 9 },
        ),
        (idle(id), &[Order::Upgrade { asset: 2, rarity: 1 }], Refusal::Lacks { id, short }),
    ] {
        let goal = orders(miner, wanted, Purse::default());
        assert_eq!(plan(&facts(GameKind::Seasons, []), &goal), Err(refusal));
    }
}

#[test]
fn only_what_begins_an_action_needs_a_relay() {
    let needs_relay = |goal| plan(&facts(GameKind::Instant, []), &goal).unwrap().needs_relay;
    assert!(needs_relay(orders(idle(1), &[Order::Draw], RICH)));
    assert!(needs_relay(crew([back(1, Some(5))], NextTask::Same)));
    assert!(!needs_relay(orders(idle(1), &[Order::Upgrade { asset: 2, rarity: 1 }], RICH)));
    assert!(!needs_relay(crew([back(1, Some(5))], NextTask::Stay)));
}

#[test]
fn a_crew_goes_in_batches_and_no_miner_holds_up_another() {
    let facts = Facts { unserved: vec![6], ..facts(GameKind::Seasons, []) };
    let miners =
        (1..=43).map(|id| back(id, [None, Some(6)].get(id as usize - 1).map_or(Some(5), |&it| it)));
    let job = plan(&facts, &crew(miners, NextTask::Same)).unwrap();
    let size = |step: &Step| match &step.call {
        Call::Batch { orders } => orders.len(),
        _ => 0,
    };
    assert_eq!(job.steps[0].call, Call::FixRound { id: 1 });
    assert_eq!(Vec::from_iter(job.steps.iter().map(size)), [0, 40, 2]);
    assert_eq!((&job.steps[1].rounds, job.left_out), (&vec![5], vec![LeftOut { id: 2, round: 6 }]));
    let alone = crew([back(2, Some(6))], NextTask::Same);
    assert_eq!(plan(&facts, &alone), Err(Refusal::NoRelay { round: 6 }));
}

#[test]
fn a_tenth_task_is_told_beforehand_and_gone_back_to_after_the_rest() {
    let planned = |miner| {
        let job = plan(&facts(GameKind::Seasons, []), &crew([miner], NextTask::Same)).unwrap();
        let Call::Batch { orders } = &job.steps[0].call else { panic!("{job:?}") };
        (orders[0].task, job.rests)
    };
    let rest = Rest { id: 1, task: 2, tasks: 10, until: None };
    assert_eq!(planned(Worker { tasks: 9, ..back(1, Some(5)) }), (Some(2), vec![rest]));
    assert_eq!(
        planned(Worker { tasks: 10, cools_until: NOW + 1, ..back(1, Some(5)) }),
        (None, vec![Rest { until: Some(NOW + 1), ..rest }])
    );
    let rested = Worker { tasks: 10, cools_until: NOW, rested_from: Some(2), ..idle(1) };
    assert_eq!(planned(rested), (Some(2), vec![]));
}

#[test]
fn a_sealed_game_seals_its_newest_token_only_for_a_run_that_it_ended() {
    let facts = facts(GameKind::Instant, [0]);
    let planned =
        |id| steps(&facts, &orders(idle(id), &[Order::Upgrade { asset: 0, rarity: 1 }], RICH));
    let upgrade = |id| (Call::Upgrade { id, asset: 0, rarity: 1 }, 0);
    assert_eq!(planned(90), [upgrade(90)]);
    assert_eq!(planned(91), [(Call::GiveRound, 0), upgrade(91)]);
}

#[test]
fn a_block_comes_first_only_if_the_endpoints_clock_has_not_reached_the_first_step() {
    let rested = Worker { cools_until: NOW, ..idle(1) };
    for goal in [
        Goal::Close { plays_finale: false },
        orders(back(1, Some(5)), &[Order::Collect], RICH),
        orders(rested, &[Order::Start { task: 0 }], RICH),
        crew([idle(2), back(1, Some(5))], NextTask::Task(0)),
        crew([rested], NextTask::Task(0)),
    ] {
        let at =
            |tried_at| Facts { tried_at, closes_at: Some(NOW), ..facts(GameKind::Seasons, []) };
        let usual = steps(&at(None), &goal);
        assert_eq!(steps(&at(Some(NOW)), &goal), usual);
        assert_eq!(steps(&at(Some(NOW - 1)), &goal), [vec![(Call::MakeBlock, 0)], usual].concat());
    }
    let still = Facts { tried_at: Some(1), ..facts(GameKind::Seasons, []) };
    assert_eq!(steps(&still, &crew([rested], NextTask::Stay)), []);
    assert_eq!(steps(&still, &orders(rested, &[Order::Draw], RICH)).len(), 1);
    let unsealed = Facts { tried_at: Some(1), ..facts(GameKind::Seasons, 1..=9) };
    let start = orders(Worker { id: 93, ..rested }, &[Order::Start { task: 0 }], RICH);
    assert_eq!(steps(&unsealed, &start), [(Call::Seal, 3), (Call::Start { id: 93, task: 0 }, 0)]);
}
