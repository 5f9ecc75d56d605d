//! What the constructors accept, and that each runs once.

use dungeon_miners_programs::{EXPEDITIONS, TRAINING};
use dungeon_miners_test_support::saved;

use super::actions::*;
use super::fixture::*;
use crate::constructor::constructor_tx;
use crate::support::refused_deployment;

/// Both programs deployed and activated, and no more.
fn unconstructed() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.addresses = [EXPEDITIONS, TRAINING]
        .map(|program| fixture.game.chain.deploy(OPERATOR, program.wasm, None).unwrap());
    fixture
}

fn construct(fixture: &mut Fixture, expansion: Expansion, argument: Address) -> Receipt {
    fixture.game.chain.send(constructor_tx(fixture.at(expansion), &argument.abi_encode()))
}

#[test]
fn each_bad_argument_is_refused_by_name_and_uses_up_nothing() {
    let (mut fixture, built) = (unconstructed(), Fixture::new());
    let (contracts, own) = (fixture.game.contracts, fixture.at(Expeditions));
    for game in [Address::ZERO, ALICE, contracts.renderer, own, built.at(Expeditions)] {
        assert_reverts(&construct(&mut fixture, Expeditions, game), InvalidGame { game });
    }
    // Its own expeditions contract is not constructed yet, and a training contract has `game` too.
    for expeditions in [Address::ZERO, ALICE, contracts.game, own, built.at(Training)] {
        let receipt = construct(&mut fixture, Training, expeditions);
        assert_reverts(&receipt, InvalidExpeditions { expeditions });
    }
    for (expansion, argument) in [(Expeditions, contracts.game), (Training, own)] {
        let paid = constructor_tx(fixture.at(expansion), &argument.abi_encode()).value(U256::ONE);
        assert_eq!(fixture.game.chain.send(paid).status, Status::Revert);

        assert!(construct(&mut fixture, expansion, argument).is_success());
        assert_eq!(fixture.view(expansion, &gameCall), contracts.game);
    }
    assert_eq!(fixture.view(Training, &expeditionsCall), own);
}

#[test]
fn of_earlier_releases_games_only_one_with_a_beacon_is_accepted() {
    for (release, kind) in saved::GAMES {
        let (mut chain, [game, expeditions, _]) = saved::chain(release, kind);
        for (program, argument) in [(EXPEDITIONS, game), (TRAINING, expeditions)] {
            let argument = argument.abi_encode();
            if saved::has_beacon(release, kind) {
                chain.deploy(OPERATOR, program.wasm, Some(&argument)).unwrap();
            } else {
                let receipt = refused_deployment(&mut chain, program.wasm, &argument);
                assert_reverts(&receipt, InvalidGame { game });
            }
        }
    }
}

/// I12.
#[test]
fn a_second_construction_reverts() {
    let mut fixture = Fixture::new();
    let (game, expeditions) = (fixture.game.contracts.game, fixture.at(Expeditions));
    for (expansion, argument) in [(Expeditions, game), (Training, expeditions)] {
        assert_eq!(construct(&mut fixture, expansion, argument).status, Status::Revert);
    }
}

#[test]
fn nothing_begins_or_is_shown_before_the_constructor() {
    let mut fixture = unconstructed();
    for action in Action::ALL {
        let expansion = action.expansion();
        assert_reverts(
            &fixture.game.chain.send(action.tx(&fixture, ALICE, DEAD)),
            NotConstructed {},
        );
        assert_reverts(&fixture.send(expansion, ALICE, &collect_with(DEAD, 1)), NotConstructed {});
        assert_reverts(
            &fixture
                .ask(expansion, &outcomeWithCall { tokenId: uint(DEAD), signature: signature(1) }),
            NotConstructed {},
        );
        assert_reverts(&fixture.ask(expansion, &gameCall), NotConstructed {});
    }
    assert_reverts(&fixture.send(Expeditions, ALICE, &buy_pickaxe(DEAD)), NotConstructed {});
}
