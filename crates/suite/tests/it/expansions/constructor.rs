//! What the constructors accept, and that each runs once.

use dungeon_miners_devnet::HISTORY;
use dungeon_miners_suite::{EXPEDITIONS, TRAINING};

use super::actions::*;
use super::camp::*;
use crate::constructor::constructor_tx;

/// Both programs deployed and activated, and no more.
fn unconstructed() -> Camp {
    let mut camp = Camp::new();
    camp.addresses = [EXPEDITIONS, TRAINING]
        .map(|program| camp.game.chain.deploy(OPERATOR, program.wasm, None).unwrap());
    camp
}

fn construct(camp: &mut Camp, site: Site, argument: Address) -> Receipt {
    camp.game.chain.send(constructor_tx(camp.at(site), &argument.abi_encode()))
}

#[test]
fn each_bad_argument_is_refused_by_name_and_uses_up_nothing() {
    let (mut camp, built) = (unconstructed(), Camp::new());
    let (suite, own) = (camp.game.suite, camp.at(Expeditions));
    for game in [Address::ZERO, ALICE, suite.renderer, own, built.at(Expeditions)] {
        assert_reverts(&construct(&mut camp, Expeditions, game), InvalidGame { game });
    }
    // Its own expeditions contract is not constructed yet, and a training contract has `game` too.
    for expeditions in [Address::ZERO, ALICE, suite.game, own, built.at(Training)] {
        let receipt = construct(&mut camp, Training, expeditions);
        assert_reverts(&receipt, InvalidExpeditions { expeditions });
    }
    for (site, argument) in [(Expeditions, suite.game), (Training, own)] {
        let mut forgetful = camp.clone();
        forgetful.game.chain.set_code(HISTORY, Bytes::new());
        let receipt = construct(&mut forgetful, site, argument);
        assert_reverts(&receipt, HistoryUnavailable { history: HISTORY });
        let paid = constructor_tx(camp.at(site), &argument.abi_encode()).value(U256::ONE);
        assert_eq!(camp.game.chain.send(paid).status, Status::Revert);

        assert!(construct(&mut camp, site, argument).is_success());
        assert_eq!(camp.view(site, &gameCall), suite.game);
    }
    assert_eq!(camp.view(Training, &expeditionsCall), own);
}

#[test]
fn a_second_construction_reverts() {
    let mut camp = Camp::new();
    let (game, expeditions) = (camp.game.suite.game, camp.at(Expeditions));
    for (site, argument) in [(Expeditions, game), (Training, expeditions)] {
        assert_eq!(construct(&mut camp, site, argument).status, Status::Revert);
    }
}

#[test]
fn nothing_begins_or_is_shown_before_the_constructor() {
    let mut camp = unconstructed();
    for action in Action::ALL {
        let site = action.site();
        assert_reverts(&camp.game.chain.send(action.tx(&camp, ALICE, DEAD)), NotConstructed {});
        assert_reverts(&camp.send(site, ALICE, &collect(DEAD)), NotConstructed {});
        assert_reverts(&camp.ask(site, &outcomeOfCall { tokenId: uint(DEAD) }), NotConstructed {});
        assert_reverts(&camp.ask(site, &gameCall), NotConstructed {});
    }
    assert_reverts(&camp.send(Expeditions, ALICE, &buy_pickaxe(DEAD)), NotConstructed {});
}
