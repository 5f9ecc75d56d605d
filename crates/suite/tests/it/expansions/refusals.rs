//! Each refusal has its typed error, and what was refused can still be done in its time.

use dungeon_miners_expansions::expedition::Task;
use dungeon_miners_expansions::hero::Dungeon;

use super::actions::*;
use super::camp::*;

const BASIC: Task = Task::BasicExtraction;
const WARREN: Dungeon = Dungeon::MossyWarren;

/// A task, a draw, a training and an upgrade.
fn beginnings(camp: &Camp, from: Address, id: u64) -> Vec<Tx> {
    let upgrade = camp.tx(Expeditions, from, &buy_pickaxe(id));
    Action::ALL.iter().map(|action| action.tx(camp, from, id)).chain([upgrade]).collect()
}

#[track_caller]
fn assert_all_revert(camp: &mut Camp, from: Address, id: u64, error: impl SolError + Clone) {
    for tx in beginnings(camp, from, id) {
        assert_reverts(&camp.game.chain.send(tx), error.clone());
    }
    assert_eq!((camp.holdings(from), camp.expedition(id)), (RICHES, Expedition::default()));
}

#[track_caller]
fn assert_all_succeed(camp: &Camp, id: u64) {
    for tx in beginnings(camp, ALICE, id) {
        assert_eq!(camp.game.chain.call_pending(tx).status, Status::Success);
    }
}

#[test]
fn a_miner_that_is_arriving_or_exploring_can_do_nothing() {
    let mut camp = Camp::rich();
    let id = camp.game.mint(ALICE, BLESSED);
    for tx in beginnings(&camp, ALICE, id) {
        assert_reverts(&camp.game.chain.append(tx), RunNotOver { tokenId: uint(id), status: 3 });
    }
    let exploring = RunNotOver { tokenId: uint(id), status: 0 };
    assert_all_revert(&mut camp, ALICE, id, exploring.clone());
    assert_reverts(&camp.ask(Training, &getHeroCall { tokenId: uint(id) }), exploring);
}

#[test]
fn nobody_acts_for_another_s_miner_even_with_every_approval() {
    let mut camp = Camp::rich();
    let stranger = NotMinerOwner { tokenId: uint(DEAD), sender: BOB, owner: ALICE };
    assert_all_revert(&mut camp, BOB, DEAD, stranger.clone());

    let (one, all) = (
        game::approveCall { to: BOB, tokenId: uint(DEAD) },
        setApprovalForAllCall { operator: BOB, approved: true },
    );
    assert!(camp.game.send(ALICE, &one).is_success() && camp.game.send(ALICE, &all).is_success());
    camp.act(Expeditions, ALICE, &all);
    assert_all_revert(&mut camp, BOB, DEAD, stranger.clone());
    for action in Action::ALL {
        let mut camp = camp.clone();
        action.begin(&mut camp);
        assert_reverts(&camp.send(action.site(), BOB, &collect(DEAD)), stranger.clone());
        assert_eq!(action.collect(&mut camp), Luck::Won);
    }
}

#[test]
fn a_run_that_ended_on_an_unstored_hash_waits_for_the_game_to_store_it() {
    let mut camp = Camp::unsealed();
    camp.equip(ALICE);
    assert_all_revert(&mut camp, ALICE, DEAD, RunNotSealed { tokenId: uint(DEAD) });
    assert_all_succeed(&camp, ESCAPED);

    let mut minted = camp.clone();
    minted.game.mint(BOB, BLESSED);
    assert_all_succeed(&minted, DEAD);
    camp.game.send(BOB, &game::sealCall);
    assert_all_succeed(&camp, DEAD);
}

#[test]
fn a_task_is_collected_at_its_last_second_and_not_one_before() {
    let mut camp = Camp::new();
    let end = events::<TaskStarted>(&camp.act(Expeditions, ALICE, &start(DEAD, BASIC)))[0].endsAt;
    assert_eq!(end - camp.game.chain.timestamp(), 13_680);
    let early = || TaskNotOver { tokenId: uint(DEAD), endsAt: end };
    assert_reverts(&camp.game.chain.append(camp.tx(Expeditions, ALICE, &collect(DEAD))), early());
    camp.game.chain.advance_time(13_679);
    assert_reverts(&camp.send(Expeditions, ALICE, &collect(DEAD)), early());
    camp.game.chain.advance_time(1);
    camp.act(Expeditions, ALICE, &collect(DEAD));
    assert_eq!((camp.game.chain.timestamp(), camp.holdings(ALICE).iter().sum()), (end, 300));
}

#[test]
fn tools_cool_from_the_end_of_the_tenth_task_to_a_day_later_whoever_owns_them() {
    let mut camp = Camp::rich();
    for _ in 0..10 {
        camp.act(Expeditions, ALICE, &start(DEAD, BASIC));
        camp.game.chain.advance_time(13_680);
        camp.act(Expeditions, ALICE, &collect(DEAD));
    }
    let cooling =
        ToolsCooling { tokenId: uint(DEAD), coolsUntil: camp.game.chain.timestamp() + DAY };
    assert_reverts(&camp.send(Expeditions, ALICE, &start(DEAD, BASIC)), cooling.clone());
    camp.act(Expeditions, ALICE, &start(ESCAPED, BASIC));

    camp.game.give(DEAD, BOB);
    camp.act(Expeditions, BOB, &buy_pickaxe(DEAD));
    camp.game.chain.advance_time(DAY - 1);
    assert_reverts(&camp.send(Expeditions, BOB, &start(DEAD, BASIC)), cooling);
    camp.game.chain.advance_time(1);
    camp.act(Expeditions, BOB, &start(DEAD, BASIC));
    assert_eq!((camp.expedition(DEAD).tasks, camp.expedition(DEAD).coolsUntil), (11, 0));
}

#[test]
fn an_action_can_be_neither_replaced_nor_collected_twice() {
    for action in Action::ALL {
        let (mut camp, id) = (action.begun(), uint(DEAD));
        assert_reverts(
            &camp.game.chain.send(action.tx(&camp, ALICE, DEAD)),
            ActionOpen { tokenId: id },
        );
        if action.site() == Expeditions {
            let upgrade = camp.send(Expeditions, ALICE, &buy_pickaxe(DEAD));
            assert_reverts(&upgrade, ActionOpen { tokenId: id });
        }
        assert_eq!(action.collect(&mut camp), Luck::Won);
        assert_reverts(
            &camp.send(action.site(), ALICE, &collect(DEAD)),
            NoOpenAction { tokenId: id },
        );
    }
}

#[test]
fn an_upgrade_sent_twice_buys_one() {
    let mut camp = Camp::rich();
    camp.act(Expeditions, ALICE, &buy_pickaxe(DEAD));
    let again = camp.send(Expeditions, ALICE, &buy_pickaxe(DEAD));
    assert_reverts(&again, WrongRarity { tokenId: uint(DEAD), asset: 1, current: 1, wanted: 1 });
    assert_eq!((camp.balance(ALICE, 0), camp.expedition(DEAD).rarities), (99_250, [0, 1, 0, 0]));
}

#[test]
fn a_training_in_a_dungeon_that_has_moved_on_costs_nothing() {
    let mut camp = Camp::rich();
    camp.act(Training, BOB, &train(BOBS, WARREN, 0));
    for appraised in [0, 2, u64::MAX] {
        let receipt =
            camp.game.chain.append(camp.tx(Training, ALICE, &train(DEAD, WARREN, appraised)));
        assert_reverts(&receipt, DungeonMoved { dungeon: 0, appraised, current: 1 });
    }
    assert_eq!(camp.holdings(ALICE), RICHES);
    camp.act(Training, ALICE, &train(DEAD, WARREN, 1));
}

#[test]
fn a_training_needs_the_approval_and_every_part_of_its_cost() {
    let mut camp = Camp::new();
    let (call, operator) = (train(DEAD, Dungeon::StarfallSpire, 0), camp.at(Training));
    camp.grant(ALICE, [300, 200, 35, 9, 0]);
    let unapproved = ERC1155MissingApprovalForAll { operator, owner: ALICE };
    assert_reverts(&camp.send(Training, ALICE, &call), unapproved);
    camp.act(Expeditions, ALICE, &setApprovalForAllCall { operator, approved: true });
    assert_reverts(&camp.send(Training, ALICE, &call), short(ALICE, 3, 9, 10));
    assert_eq!((camp.holdings(ALICE), camp.hero(DEAD).trainings), ([300, 200, 35, 9, 0], 0));

    camp.grant(ALICE, [300, 200, 35, 10, 0]);
    camp.act(Training, ALICE, &call);
    assert_eq!(camp.holdings(ALICE), [0; 5]);
    assert_reverts(&camp.send(Expeditions, ALICE, &draw(DEAD)), short(ALICE, TICKET, 0, 1));
    assert_reverts(&camp.send(Expeditions, ALICE, &buy_pickaxe(DEAD)), short(ALICE, 0, 0, 750));
}
