//! The programs as the chain keeps them: expiry, new Stylus versions, and their stack.

use dungeon_miners_programs::{EXPEDITIONS, TRAINING};

use super::actions::*;
use super::entry_points::samples;
use super::fixture::*;
use super::views::item_ids;
use crate::programs::programs_of;
use crate::worst_run::{STACK_BYTES, shrink_stack};

fn reactivate(fixture: &mut Fixture, program: Address) {
    assert!(fixture.game.chain.activate(CAROL, program).is_success());
}

/// I14.
#[test]
fn after_expiry_or_a_new_stylus_anyone_can_bring_back_every_item_and_outcome() {
    let expire = |game: &mut Game| game.chain.advance_time(366 * DAY);
    let upgrade = |game: &mut Game| game.chain.upgrade_stylus();
    for (action, stop) in
        Action::ALL.into_iter().flat_map(|it| [expire, upgrade].map(|stop| (it, stop)))
    {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let before = (fixture.holdings(ALICE), fixture.expedition(DEAD), fixture.hero(DEAD));
        let collection = fixture.collection(expansion, DEAD);
        stop(&mut fixture.game);
        assert!(matches!(fixture.send(expansion, ALICE, &collection).status, Status::Halt(_)));

        for program in [&fixture.addresses[..], &programs_of(&fixture.game)].concat() {
            reactivate(&mut fixture, program);
        }
        assert_eq!((fixture.holdings(ALICE), fixture.expedition(DEAD), fixture.hero(DEAD)), before);
        action.assert_collected(&mut fixture);
    }
}

#[test]
fn while_the_game_is_stopped_an_outcome_can_still_be_seen() {
    for action in Action::ALL {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let (own, target) = (fixture.at(expansion), fixture.game.contracts.game);
        fixture.game.chain.advance_time(366 * DAY);
        for program in [own, fixture.game.contracts.beacon] {
            reactivate(&mut fixture, program);
        }
        assert_reverts(&fixture.try_collect(expansion, ALICE, DEAD), CallFailed { target });
        action.assert_shown(&fixture);

        reactivate(&mut fixture, target);
        fixture.collect(expansion, DEAD);
    }
}

#[test]
fn while_the_expeditions_are_stopped_a_training_can_be_collected_but_not_begun() {
    let mut fixture = Action::Training.begun();
    fixture.game.chain.advance_time(366 * DAY);
    for program in [&[fixture.at(Training)][..], &programs_of(&fixture.game)].concat() {
        reactivate(&mut fixture, program);
    }
    let unpaid = fixture.game.chain.send(Action::Training.by_bob(&fixture));
    assert_reverts(&unpaid, CallFailed { target: fixture.at(Expeditions) });
    let trained = events::<Trained>(&fixture.collect(Training, DEAD)).remove(0);
    assert!(trained.newPower > trained.oldPower);
}

#[test]
fn every_function_and_every_item_s_uri_needs_under_half_the_stack() {
    let (fixture, samples) = samples();
    let with_stacks = |bytes| {
        let mut cramped = fixture.clone();
        shrink_stack(&mut cramped.game, EXPEDITIONS, fixture.at(Expeditions), bytes);
        shrink_stack(&mut cramped.game, TRAINING, fixture.at(Training), bytes);
        cramped.game.chain
    };
    let (cramped, choked) = (with_stacks(STACK_BYTES / 2), with_stacks(16));
    let uris = item_ids().map(|id| fixture.tx(Expeditions, ALICE, &uriCall { id: uint(id) }));
    for tx in samples.iter().map(|sample| sample.tx(&fixture)).chain(uris) {
        let [found, expected] =
            [&cramped, &fixture.game.chain].map(|it| it.call_pending(tx.clone()));
        assert!(found.is_success(), "{tx:?}");
        assert!((found.output, found.logs) == (expected.output, expected.logs), "{tx:?}");
        assert!(!choked.call_pending(tx).is_success(), "the swap took no effect");
    }
}
