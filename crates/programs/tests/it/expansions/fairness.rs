//! No revert, retry or gas limit improves an outcome.

use dungeon_miners_chain::HISTORY;

use super::actions::*;
use super::fixture::*;
use super::sealing::aged;
use crate::counterparties::{Saw, lookAndRevertCall};
use crate::starvation::{GLUTTON, sweep};

#[test]
fn a_contract_that_begins_looks_and_reverts_learns_nothing() {
    let (mut fixture, id) = (Fixture::rich(), uint(DEAD));
    let peeker = fixture.game.create("Peeker", &[], U256::ZERO);
    fixture.game.give(DEAD, peeker);
    fixture.equip(peeker);
    for action in Action::ALL {
        let (pending, open) = (OutcomePending { tokenId: id }, ActionOpen { tokenId: id });
        let not_yet = match action {
            Action::Task => {
                let end = fixture.game.chain.timestamp() + 41_040;
                TaskNotOver { tokenId: id, endsAt: end }.abi_encode()
            }
            _ => pending.abi_encode(),
        };
        let (looks, answers): (_, Vec<_>) = [
            (outcomeOfCall { tokenId: id }.abi_encode(), pending.abi_encode()),
            (sealCall.abi_encode(), Vec::new()),
            (outcomeOfCall { tokenId: id }.abi_encode(), pending.abi_encode()),
            (collect(DEAD).abi_encode(), not_yet),
            (action.calldata(DEAD), open.abi_encode()),
        ]
        .into_iter()
        .map(|(look, answer)| (Bytes::from(look), Bytes::from(answer)))
        .unzip();
        let (target, begin) = (fixture.at(action.expansion()), action.calldata(DEAD).into());
        let peek = Tx::call(ALICE, peeker, lookAndRevertCall { target, begin, looks }.abi_encode());
        assert_reverts(&fixture.game.chain.send(peek.clone()), Saw { answers: answers.clone() });

        // Nor does the hash of someone else's action, which it stores as it begins, stand in.
        assert!(fixture.game.chain.send(action.by_bob(&fixture)).is_success());
        assert_reverts(&fixture.game.chain.send(peek), Saw { answers });
        fixture.game.chain.advance_time(DAY);
        fixture.act(action.expansion(), BOB, &collect(BOBS));
    }
}

#[test]
fn a_collection_that_is_taken_back_gives_the_same_when_retried() {
    for action in [Action::Task, Action::Draw] {
        let mut fixture = action.begun();
        let wallet = fixture.item_wallet(Reaction::Refuse);
        fixture.game.give(DEAD, wallet);
        for _ in 0..3 {
            let refused = fixture.send(Expeditions, wallet, &collect(DEAD));
            assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });
        }
        fixture.prepare(wallet, Reaction::Accept, Expeditions, &[]);
        assert_eq!(action.collect(&mut fixture), Luck::Won);
    }
}

#[test]
fn starving_a_beginning_never_loses_the_hash_before_it() {
    for action in Action::ALL {
        let fixture = aged(&action.begun(), 257);
        sweep(&fixture.game, &action.by_bob(&fixture));
    }
    let fixture = Action::Task.begun();
    sweep(&fixture.game, &fixture.tx(Expeditions, BOB, &buy_pickaxe(BOBS)));
}

#[test]
fn starving_a_seal_view_or_collection_never_changes_an_outcome() {
    for (action, age) in [(Action::Task, 4), (Action::Draw, 257), (Action::Training, HISTORY_AGE)] {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let wallet = fixture.item_wallet(Reaction::Accept);
        fixture.game.give(DEAD, wallet);
        // That took three blocks.
        fixture.game.chain.mine(age - 4);
        assert_eq!(action.shown(&fixture), Luck::Won);
        sweep(&fixture.game, &fixture.tx(expansion, BOB, &sealCall));
        sweep(&fixture.game, &fixture.tx(expansion, BOB, &outcomeOfCall { tokenId: uint(DEAD) }));
        sweep(&fixture.game, &fixture.tx(expansion, wallet, &collect(DEAD)));
    }
}

/// A sweep can't show this, as a call that starves leaves its caller too little to go on.
#[test]
fn a_starved_call_reverts_even_with_gas_left_to_go_on() {
    for action in Action::ALL {
        let (mut fixture, expansion) = (aged(&action.begun(), 257), action.expansion());
        let starved =
            |fixture: &Fixture, tx: Tx| fixture.game.chain.call_pending(tx.gas(16_000_000));
        fixture.game.chain.set_code(HISTORY, GLUTTON);
        let collection = fixture.tx(expansion, ALICE, &collect(DEAD));
        for tx in
            [fixture.tx(expansion, BOB, &sealCall), collection.clone(), action.by_bob(&fixture)]
        {
            assert!(fixture.game.chain.call_pending(tx.clone()).is_success());
            assert_reverts(&starved(&fixture, tx), BlockReadFailed { source: HISTORY });
        }
        let target = fixture.game.contracts.game;
        fixture.game.chain.set_code(target, GLUTTON);
        assert_reverts(&starved(&fixture, collection), CallFailed { target });
    }
    let mut fixture = Fixture::rich();
    let target = fixture.at(Expeditions);
    fixture.game.chain.set_code(target, GLUTTON);
    let unpaid = Action::Training.tx(&fixture, ALICE, DEAD).gas(16_000_000);
    assert_reverts(&fixture.game.chain.send(unpaid), CallFailed { target });
}
