//! No revert, retry or gas limit improves an outcome (I9, I13).

use super::actions::*;
use super::fixture::*;
use crate::starvation::{GLUTTON, sweep};
use crate::support::{Saw, lookAndRevertCall};

#[test]
fn a_contract_that_begins_looks_and_reverts_learns_nothing() {
    let (mut fixture, id) = (Fixture::rich(), uint(DEAD));
    let peeker = fixture.game.create("Peeker", &[], U256::ZERO);
    fixture.game.give(DEAD, peeker);
    fixture.equip(peeker);
    for action in Action::ALL {
        // It has the newest round that is public, and no other.
        let (mut begun, public) = (fixture.clone(), fixture.game.next_round() - 5);
        assert!(begun.game.chain.send(action.tx(&fixture, peeker, DEAD)).is_success());
        let round = begun.round(action.expansion(), DEAD);
        let look = |signature| outcomeWithCall { tokenId: id, signature }.abi_encode();
        let not_yet = match action {
            Action::Task => {
                TaskNotOver { tokenId: id, endsAt: begun.expedition(DEAD).endsAt }.abi_encode()
            }
            _ => InvalidSignature { round }.abi_encode(),
        };
        let (looks, answers): (_, Vec<_>) = [
            (look(Bytes::new()), AwaitingRound { tokenId: id, round }.abi_encode()),
            (fixRoundCall { tokenId: id }.abi_encode(), Vec::new()),
            (look(signature(public)), InvalidSignature { round }.abi_encode()),
            (collect_with(DEAD, public).abi_encode(), not_yet),
            (action.calldata(DEAD), ActionOpen { tokenId: id }.abi_encode()),
        ]
        .into_iter()
        .map(|(look, answer)| (Bytes::from(look), Bytes::from(answer)))
        .unzip();
        let (target, begin) = (fixture.at(action.expansion()), action.calldata(DEAD).into());
        let peek = Tx::call(ALICE, peeker, lookAndRevertCall { target, begin, looks }.abi_encode());
        assert_reverts(&fixture.game.chain.send(peek), Saw { answers });
    }
}

#[test]
fn a_collection_that_is_taken_back_gives_the_same_when_retried() {
    for action in [Action::Task, Action::Draw] {
        let mut fixture = action.begun();
        let wallet = fixture.item_wallet(Reaction::Refuse);
        fixture.game.give(DEAD, wallet);
        for _ in 0..3 {
            let refused = fixture.try_collect(Expeditions, wallet, DEAD);
            assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });
        }
        fixture.prepare(wallet, Reaction::Accept, Expeditions, &[]);
        action.assert_collected(&mut fixture);
    }
}

#[test]
fn starving_a_beginning_never_changes_what_it_does() {
    let fixture = Fixture::rich();
    for action in Action::ALL {
        sweep(&fixture.game, &action.by_bob(&fixture));
    }
    sweep(&fixture.game, &fixture.tx(Expeditions, BOB, &buy_pickaxe(BOBS)));
}

#[test]
fn starving_a_view_or_collection_never_changes_an_outcome() {
    for action in Action::ALL {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let wallet = fixture.item_wallet(Reaction::Accept);
        fixture.game.give(DEAD, wallet);
        action.assert_shown(&fixture);
        sweep(&fixture.game, &fixture.tx(expansion, BOB, &fixture.look(expansion, DEAD)));
        sweep(&fixture.game, &fixture.tx(expansion, wallet, &fixture.collection(expansion, DEAD)));
    }
}

/// A sweep can't show this, as a call that starves leaves its caller too little to go on.
#[test]
fn a_starved_call_reverts_even_with_gas_left_to_go_on() {
    for action in Action::ALL {
        let (fixture, expansion) = (action.begun(), action.expansion());
        let collection = fixture.tx(expansion, ALICE, &fixture.collection(expansion, DEAD));
        let contracts = fixture.game.contracts;
        for target in [contracts.beacon, contracts.game] {
            let mut chain = fixture.game.chain.clone();
            chain.set_code(target, GLUTTON);
            assert!(
                target == contracts.game || chain.call_pending(collection.clone()).is_success()
            );
            assert_reverts(&chain.send(collection.clone().gas(16_000_000)), CallFailed { target });
        }
    }
    let mut fixture = Fixture::rich();
    let target = fixture.at(Expeditions);
    fixture.game.chain.set_code(target, GLUTTON);
    let unpaid = Action::Training.tx(&fixture, ALICE, DEAD).gas(16_000_000);
    assert_reverts(&fixture.game.chain.send(unpaid), CallFailed { target });
}
