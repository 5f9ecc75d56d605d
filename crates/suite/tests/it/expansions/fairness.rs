//! No revert, retry or gas limit improves an outcome.

use dungeon_miners_devnet::HISTORY;

use super::actions::*;
use super::camp::*;
use super::sealing::aged;
use crate::counterparties::{Saw, lookAndRevertCall};
use crate::starvation::{GLUTTON, sweep};

#[test]
fn a_contract_that_begins_looks_and_reverts_learns_nothing() {
    let (mut camp, id) = (Camp::rich(), uint(DEAD));
    let peeker = camp.game.create("Peeker", &[], U256::ZERO);
    camp.game.give(DEAD, peeker);
    camp.equip(peeker);
    for action in Action::ALL {
        let (pending, open) = (OutcomePending { tokenId: id }, ActionOpen { tokenId: id });
        let not_yet = match action {
            Action::Task => {
                let end = camp.game.chain.timestamp() + 41_040;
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
        let (target, begin) = (camp.at(action.site()), action.calldata(DEAD).into());
        let peek = Tx::call(ALICE, peeker, lookAndRevertCall { target, begin, looks }.abi_encode());
        assert_reverts(&camp.game.chain.send(peek.clone()), Saw { answers: answers.clone() });

        // Nor does the hash of someone else's action, which it stores as it begins, stand in.
        assert!(camp.game.chain.send(action.by_bob(&camp)).is_success());
        assert_reverts(&camp.game.chain.send(peek), Saw { answers });
        camp.game.chain.advance_time(DAY);
        camp.act(action.site(), BOB, &collect(BOBS));
    }
}

#[test]
fn a_collection_that_is_taken_back_gives_the_same_when_retried() {
    for action in [Action::Task, Action::Draw] {
        let mut camp = action.begun();
        let wallet = camp.item_wallet(Reaction::Refuse);
        camp.game.give(DEAD, wallet);
        for _ in 0..3 {
            let refused = camp.send(Expeditions, wallet, &collect(DEAD));
            assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });
        }
        camp.prepare(wallet, Reaction::Accept, Expeditions, &[]);
        assert_eq!(action.collect(&mut camp), Luck::Won);
    }
}

#[test]
fn starving_a_beginning_never_loses_the_hash_before_it() {
    for action in Action::ALL {
        let camp = aged(&action.begun(), 257);
        sweep(&camp.game, &action.by_bob(&camp));
    }
    let camp = Action::Task.begun();
    sweep(&camp.game, &camp.tx(Expeditions, BOB, &buy_pickaxe(BOBS)));
}

#[test]
fn starving_a_seal_view_or_collection_never_changes_an_outcome() {
    for (action, age) in [(Action::Task, 4), (Action::Draw, 257), (Action::Training, HISTORY_AGE)] {
        let (mut camp, site) = (action.begun(), action.site());
        let wallet = camp.item_wallet(Reaction::Accept);
        camp.game.give(DEAD, wallet);
        // That took three blocks.
        camp.game.chain.mine(age - 4);
        assert_eq!(action.shown(&camp), Luck::Won);
        sweep(&camp.game, &camp.tx(site, BOB, &sealCall));
        sweep(&camp.game, &camp.tx(site, BOB, &outcomeOfCall { tokenId: uint(DEAD) }));
        sweep(&camp.game, &camp.tx(site, wallet, &collect(DEAD)));
    }
}

/// A sweep can't show this, as a call that starves leaves its caller too little to go on.
#[test]
fn a_starved_call_reverts_even_with_gas_left_to_go_on() {
    for action in Action::ALL {
        let (mut camp, site) = (aged(&action.begun(), 257), action.site());
        let starved = |camp: &Camp, tx: Tx| camp.game.chain.call_pending(tx.gas(16_000_000));
        camp.game.chain.set_code(HISTORY, GLUTTON);
        let collection = camp.tx(site, ALICE, &collect(DEAD));
        for tx in [camp.tx(site, BOB, &sealCall), collection.clone(), action.by_bob(&camp)] {
            assert!(camp.game.chain.call_pending(tx.clone()).is_success());
            assert_reverts(&starved(&camp, tx), BlockReadFailed { source: HISTORY });
        }
        let target = camp.game.suite.game;
        camp.game.chain.set_code(target, GLUTTON);
        assert_reverts(&starved(&camp, collection), CallFailed { target });
    }
    let mut camp = Camp::rich();
    let target = camp.at(Expeditions);
    camp.game.chain.set_code(target, GLUTTON);
    let unpaid = Action::Training.tx(&camp, ALICE, DEAD).gas(16_000_000);
    assert_reverts(&camp.game.chain.send(unpaid), CallFailed { target });
}
