//! The programs as the chain keeps them: expiry, new Stylus versions, and their stack.

use dungeon_miners_suite::{EXPEDITIONS, TRAINING};

use super::actions::*;
use super::camp::*;
use super::entry_points::samples;
use super::views::item_ids;
use crate::worst_run::{STACK_BYTES, shrink_stack};

fn reactivate(camp: &mut Camp, program: Address) {
    assert!(camp.game.chain.activate(CAROL, program).is_success());
}

#[test]
fn after_expiry_or_a_new_stylus_anyone_can_bring_back_every_item_and_sealed_outcome() {
    let expire = |game: &mut Game| game.chain.advance_time(366 * DAY);
    let upgrade = |game: &mut Game| game.chain.upgrade_stylus();
    for (action, stop) in
        Action::ALL.into_iter().flat_map(|it| [expire, upgrade].map(|stop| (it, stop)))
    {
        let (mut camp, site) = (action.begun(), action.site());
        camp.act(site, CAROL, &sealCall);
        let before = (camp.holdings(ALICE), camp.expedition(DEAD), camp.hero(DEAD));
        stop(&mut camp.game);
        camp.game.chain.mine(2 * HISTORY_AGE);
        assert!(matches!(camp.send(site, ALICE, &collect(DEAD)).status, Status::Halt(_)));

        for program in [camp.at(Expeditions), camp.at(Training), camp.game.suite.game] {
            reactivate(&mut camp, program);
        }
        assert_eq!((camp.holdings(ALICE), camp.expedition(DEAD), camp.hero(DEAD)), before);
        assert_eq!(action.collect(&mut camp), Luck::Won);
    }
}

#[test]
fn while_the_game_is_stopped_an_outcome_can_still_be_sealed_and_seen() {
    for action in Action::ALL {
        let (mut camp, site) = (action.begun(), action.site());
        let (own, target) = (camp.at(site), camp.game.suite.game);
        camp.game.chain.advance_time(366 * DAY);
        reactivate(&mut camp, own);
        assert_reverts(&camp.send(site, ALICE, &collect(DEAD)), CallFailed { target });
        camp.act(site, CAROL, &sealCall);
        camp.game.chain.mine(2 * HISTORY_AGE);
        assert_eq!(action.shown(&camp), Luck::Won);

        reactivate(&mut camp, target);
        camp.act(site, ALICE, &collect(DEAD));
    }
}

#[test]
fn while_the_expeditions_are_stopped_a_training_can_be_collected_but_not_begun() {
    let mut camp = Action::Training.begun();
    camp.game.chain.advance_time(366 * DAY);
    for program in [camp.at(Training), camp.game.suite.game] {
        reactivate(&mut camp, program);
    }
    let unpaid = camp.game.chain.send(Action::Training.by_bob(&camp));
    assert_reverts(&unpaid, CallFailed { target: camp.at(Expeditions) });
    let trained = events::<Trained>(&camp.act(Training, ALICE, &collect(DEAD))).remove(0);
    assert!(trained.newPower > trained.oldPower);
}

#[test]
fn every_function_and_every_item_s_uri_needs_under_half_the_stack() {
    let (camp, samples) = samples();
    let with_stacks = |bytes| {
        let mut cramped = camp.clone();
        shrink_stack(&mut cramped.game, EXPEDITIONS, camp.at(Expeditions), bytes);
        shrink_stack(&mut cramped.game, TRAINING, camp.at(Training), bytes);
        cramped.game.chain
    };
    let (cramped, choked) = (with_stacks(STACK_BYTES / 2), with_stacks(16));
    let uris = item_ids().map(|id| camp.tx(Expeditions, ALICE, &uriCall { id: uint(id) }));
    for tx in samples.iter().map(|sample| sample.tx(&camp)).chain(uris) {
        let [found, expected] = [&cramped, &camp.game.chain].map(|it| it.call_pending(tx.clone()));
        assert!(found.is_success(), "{tx:?}");
        assert!((found.output, found.logs) == (expected.output, expected.logs), "{tx:?}");
        assert!(!choked.call_pending(tx).is_success(), "the swap took no effect");
    }
}
