//! Each refusal has its typed error, and what was refused can still be done in its time.

use dungeon_miners_expansions::expedition::Task;
use dungeon_miners_expansions::hero::Dungeon;

use super::actions::*;
use super::fixture::*;

const BASIC: Task = Task::BasicExtraction;
const WARREN: Dungeon = Dungeon::MossyWarren;

/// A task, a draw, a training and an upgrade.
fn beginnings(fixture: &Fixture, from: Address, id: u64) -> Vec<Tx> {
    let upgrade = fixture.tx(Expeditions, from, &buy_pickaxe(id));
    Action::ALL.iter().map(|action| action.tx(fixture, from, id)).chain([upgrade]).collect()
}

#[track_caller]
fn assert_all_revert(fixture: &mut Fixture, from: Address, id: u64, error: impl SolError + Clone) {
    for tx in beginnings(fixture, from, id) {
        assert_reverts(&fixture.game.chain.send(tx), error.clone());
    }
    assert_eq!((fixture.holdings(from), fixture.expedition(id)), (RICHES, Expedition::default()));
}

#[test]
fn a_miner_that_is_arriving_or_exploring_can_do_nothing() {
    let mut fixture = Fixture::rich();
    let id = fixture.game.mint(ALICE, BLESSED);
    assert_all_revert(&mut fixture, ALICE, id, RunNotOver { tokenId: uint(id), status: 3 });
    fixture.game.seal_all();
    // Fixing a round must not make a record, which would pass for proof that the run is over.
    fixture.act(Expeditions, ALICE, &fixRoundCall { tokenId: uint(id) });
    let exploring = RunNotOver { tokenId: uint(id), status: 0 };
    assert_all_revert(&mut fixture, ALICE, id, exploring.clone());
    assert_reverts(&fixture.ask(Training, &getHeroCall { tokenId: uint(id) }), exploring);
}

#[test]
fn nobody_acts_for_another_s_miner_even_with_every_approval() {
    let mut fixture = Fixture::rich();
    let stranger = NotMinerOwner { tokenId: uint(DEAD), sender: BOB, owner: ALICE };
    assert_all_revert(&mut fixture, BOB, DEAD, stranger.clone());

    let (one, all) = (
        game::approveCall { to: BOB, tokenId: uint(DEAD) },
        setApprovalForAllCall { operator: BOB, approved: true },
    );
    assert!(
        fixture.game.send(ALICE, &one).is_success() && fixture.game.send(ALICE, &all).is_success()
    );
    fixture.act(Expeditions, ALICE, &all);
    assert_all_revert(&mut fixture, BOB, DEAD, stranger.clone());
    for action in Action::ALL {
        let mut fixture = fixture.clone();
        action.begin(&mut fixture);
        assert_reverts(&fixture.try_collect(action.expansion(), BOB, DEAD), stranger.clone());
        action.assert_collected(&mut fixture);
    }
}

#[test]
fn a_task_is_collected_at_its_last_second_and_not_one_before() {
    let mut fixture = Fixture::new();
    let end =
        events::<TaskStarted>(&fixture.act(Expeditions, ALICE, &start(DEAD, BASIC)))[0].endsAt;
    assert_eq!(end - fixture.game.chain.timestamp(), 13_680);
    let early = || TaskNotOver { tokenId: uint(DEAD), endsAt: end };
    assert_reverts(
        &fixture.game.chain.append(fixture.tx(
            Expeditions,
            ALICE,
            &fixture.collection(Expeditions, DEAD),
        )),
        early(),
    );
    fixture.game.chain.advance_time(13_679);
    assert_reverts(&fixture.try_collect(Expeditions, ALICE, DEAD), early());
    fixture.game.chain.advance_time(1);
    fixture.collect(Expeditions, DEAD);
    assert_eq!((fixture.game.chain.timestamp(), fixture.holdings(ALICE).iter().sum()), (end, 300));
}

#[test]
fn tools_cool_from_the_end_of_the_tenth_task_to_a_day_later_whoever_owns_them() {
    let mut fixture = Fixture::rich();
    for _ in 0..10 {
        fixture.act(Expeditions, ALICE, &start(DEAD, BASIC));
        fixture.game.chain.advance_time(13_680);
        fixture.collect(Expeditions, DEAD);
    }
    let cooling =
        ToolsCooling { tokenId: uint(DEAD), coolsUntil: fixture.game.chain.timestamp() + DAY };
    assert_reverts(&fixture.send(Expeditions, ALICE, &start(DEAD, BASIC)), cooling.clone());
    fixture.act(Expeditions, ALICE, &start(ESCAPED, BASIC));

    fixture.game.give(DEAD, BOB);
    fixture.act(Expeditions, BOB, &buy_pickaxe(DEAD));
    fixture.game.chain.advance_time(DAY - 1);
    assert_reverts(&fixture.send(Expeditions, BOB, &start(DEAD, BASIC)), cooling);
    fixture.game.chain.advance_time(1);
    fixture.act(Expeditions, BOB, &start(DEAD, BASIC));
    assert_eq!((fixture.expedition(DEAD).tasks, fixture.expedition(DEAD).coolsUntil), (11, 0));
}

#[test]
fn an_action_can_be_neither_replaced_nor_collected_twice() {
    for action in Action::ALL {
        let (mut fixture, id) = (action.begun(), uint(DEAD));
        assert_reverts(
            &fixture.game.chain.send(action.tx(&fixture, ALICE, DEAD)),
            ActionOpen { tokenId: id },
        );
        if action.expansion() == Expeditions {
            let upgrade = fixture.send(Expeditions, ALICE, &buy_pickaxe(DEAD));
            assert_reverts(&upgrade, ActionOpen { tokenId: id });
        }
        action.assert_collected(&mut fixture);
        assert_reverts(
            &fixture.try_collect(action.expansion(), ALICE, DEAD),
            NoOpenAction { tokenId: id },
        );
    }
}

#[test]
fn an_upgrade_sent_twice_buys_one() {
    let mut fixture = Fixture::rich();
    fixture.act(Expeditions, ALICE, &buy_pickaxe(DEAD));
    let again = fixture.send(Expeditions, ALICE, &buy_pickaxe(DEAD));
    assert_reverts(&again, WrongRarity { tokenId: uint(DEAD), asset: 1, current: 1, wanted: 1 });
    assert_eq!(
        (fixture.balance(ALICE, 0), fixture.expedition(DEAD).rarities),
        (99_250, [0, 1, 0, 0])
    );
}

#[test]
fn a_training_in_a_dungeon_that_has_moved_on_costs_nothing() {
    let mut fixture = Fixture::rich();
    fixture.act(Training, BOB, &train(BOBS, WARREN, 0));
    for appraised in [0, 2, u64::MAX] {
        let receipt =
            fixture.game.chain.append(fixture.tx(Training, ALICE, &train(DEAD, WARREN, appraised)));
        assert_reverts(&receipt, DungeonMoved { dungeon: 0, appraised, current: 1 });
    }
    assert_eq!(fixture.holdings(ALICE), RICHES);
    fixture.act(Training, ALICE, &train(DEAD, WARREN, 1));
}

#[test]
fn a_training_needs_the_approval_and_every_part_of_its_cost() {
    let mut fixture = Fixture::new();
    let (call, operator) = (train(DEAD, Dungeon::StarfallSpire, 0), fixture.at(Training));
    fixture.grant(ALICE, [300, 200, 35, 9, 0]);
    let unapproved = ERC1155MissingApprovalForAll { operator, owner: ALICE };
    assert_reverts(&fixture.send(Training, ALICE, &call), unapproved);
    fixture.act(Expeditions, ALICE, &setApprovalForAllCall { operator, approved: true });
    assert_reverts(&fixture.send(Training, ALICE, &call), short(ALICE, 3, 9, 10));
    assert_eq!((fixture.holdings(ALICE), fixture.hero(DEAD).trainings), ([300, 200, 35, 9, 0], 0));

    fixture.grant(ALICE, [300, 200, 35, 10, 0]);
    fixture.act(Training, ALICE, &call);
    assert_eq!(fixture.holdings(ALICE), [0; 5]);
    assert_reverts(&fixture.send(Expeditions, ALICE, &draw(DEAD)), short(ALICE, TICKET, 0, 1));
    assert_reverts(&fixture.send(Expeditions, ALICE, &buy_pickaxe(DEAD)), short(ALICE, 0, 0, 750));
}
