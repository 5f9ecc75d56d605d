//! Transfers and their receivers.

use alloy_primitives::hex;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::Task;

use super::actions::*;
use super::fixture::*;
use crate::support::{CalledBack, ItemsHooked};

const RECEIVED: [u8; 4] = hex!("f23a6e61");
const BATCH_RECEIVED: [u8; 4] = hex!("bc197c81");

/// A fixture in which ALICE's Miners have Gems, a relic, and Iron with a ticket to collect.
pub fn laden() -> Fixture {
    let mut fixture = Action::Draw.begun();
    fixture.finish_task(SPARE, Task::TreasureHunt, |haul| {
        haul.resource == Resource::Gem && !haul.ticket
    });
    fixture.finish_task(ESCAPED, Task::TreasureHunt, |haul| {
        haul.resource == Resource::Iron && haul.ticket
    });
    fixture
}

/// Gives `to` those Miners, and returns each way for it to receive items, with one item's id.
pub fn deliveries(fixture: &mut Fixture, to: Address) -> [(Tx, u64); 5] {
    [SPARE, DEAD, ESCAPED].into_iter().for_each(|id| fixture.game.give(id, to));
    [
        (fixture.tx(Expeditions, ALICE, &transfer(ALICE, to, 0, 750)), 0),
        (fixture.tx(Expeditions, ALICE, &batch(ALICE, to, &[(0, 750), (TICKET, 1)])), TICKET),
        (fixture.tx(Expeditions, to, &fixture.collection(Expeditions, SPARE)), 3),
        (fixture.tx(Expeditions, to, &fixture.collection(Expeditions, DEAD)), 104),
        (fixture.tx(Expeditions, to, &fixture.collection(Expeditions, ESCAPED)), TICKET),
    ]
}

fn hooked(receipt: &Receipt) -> Vec<Vec<u8>> {
    events::<ItemsHooked>(receipt).into_iter().map(|hook| hook.call.into()).collect()
}

#[test]
fn a_hook_gets_the_operator_the_items_and_the_data_whole() {
    let mut fixture = laden();
    let to = fixture.item_wallet(Reaction::Accept);
    fixture.act(Expeditions, ALICE, &setApprovalForAllCall { operator: BOB, approved: true });
    for length in [0, 1, 32, 33, 70_000] {
        let data: Bytes = (0..length).map(|index: u32| (index % 251) as u8).collect();
        let call = safeTransferFromCall { data: data.clone(), ..transfer(ALICE, to, 2, 7) };
        let args = (BOB, ALICE, 2_u64, 7_u64, data.clone()).abi_encode_params();
        assert!(hooked(&fixture.act(Expeditions, BOB, &call)) == [[&RECEIVED[..], &args].concat()]);

        let call = safeBatchTransferFromCall { data: data.clone(), ..batch(ALICE, to, &[(2, 7)]) };
        let args = (BOB, ALICE, uints(&[2]), uints(&[7]), data.clone()).abi_encode_params();
        assert!(
            hooked(&fixture.act(Expeditions, BOB, &call))
                == [[&BATCH_RECEIVED[..], &args].concat()]
        );
    }
    fixture.game.give(ESCAPED, to);
    let args = (to, Address::ZERO, uints(&[0, TICKET]), uints(&[390, 1]), Bytes::new());
    let mint = [&BATCH_RECEIVED[..], &args.abi_encode_params()].concat();
    assert_eq!(hooked(&fixture.collect(Expeditions, ESCAPED)), [mint]);
}

#[test]
fn a_receiver_sees_its_new_balance_in_its_hook() {
    let mut fixture = laden();
    let account = fixture.item_wallet(Reaction::Accept);
    for (tx, id) in deliveries(&mut fixture, account) {
        let (look, before) =
            (balanceOfCall { account, id: uint(id) }, fixture.balance(account, id));
        fixture.prepare(account, Reaction::CallBack, Expeditions, &look.abi_encode());
        let seen = events::<CalledBack>(&fixture.game.chain.send(tx));
        let after = fixture.balance(account, id);
        assert_eq!(seen, [CalledBack { success: true, answer: after.abi_encode().into() }]);
        assert!(after > before);
    }
}

#[test]
fn a_receiver_that_does_not_accept_gets_nothing_and_the_miner_keeps_its_haul() {
    use Reaction::{AnswerNothing, AnswerWrongly, BurnGas, Refuse, RefuseAtLength};
    let mut laden = laden();
    let wallets = [Refuse, AnswerWrongly, AnswerNothing, BurnGas, RefuseAtLength]
        .map(|reaction| laden.item_wallet(reaction));
    let hookless = [laden.game.wallet(Reaction::Accept), laden.game.contracts.renderer];
    for receiver in [&wallets[..], &hookless, &laden.addresses].concat() {
        let mut fixture = laden.clone();
        for (tx, _) in deliveries(&mut fixture, receiver) {
            assert_reverts(&fixture.game.chain.send(tx), ERC1155InvalidReceiver { receiver });
        }
        fixture.game.give(DEAD, CAROL);
        Action::Draw.assert_collected(&mut fixture);
    }
}

#[test]
fn a_long_answer_costs_only_what_its_receiver_spends_on_it() {
    let mut laden = laden();
    let [brief, long] = [Reaction::Accept, Reaction::AcceptAtLength].map(|reaction| {
        let wallet = laden.item_wallet(reaction);
        let mut fixture = laden.clone();
        deliveries(&mut fixture, wallet).map(|(tx, _)| fixture.game.chain.call_pending(tx))
    });
    for (brief, long) in brief.iter().zip(long) {
        // The receiver's memory is 71,000 gas, and it saves the other's write of 22,100.
        let more = long.gas_used - brief.gas_used;
        assert!(long.is_success() && more < 49_100, "{more} more gas");
    }
}

#[test]
fn an_id_twice_in_a_batch_counts_twice() {
    let mut fixture = Fixture::rich();
    let too_many = [(TICKET, 6), (0, 1), (TICKET, 5)];
    let sent = fixture.send(Expeditions, ALICE, &batch(ALICE, CAROL, &too_many));
    assert_reverts(&sent, short(ALICE, TICKET, 4, 5));
    assert_reverts(
        &fixture.send(Expeditions, ALICE, &burn(ALICE, &too_many)),
        short(ALICE, TICKET, 4, 5),
    );
    fixture.act(Expeditions, ALICE, &batch(ALICE, CAROL, &[(TICKET, 6), (0, 1), (TICKET, 4)]));
    assert_eq!((fixture.balance(ALICE, TICKET), fixture.holdings(CAROL)), (0, [1, 0, 0, 0, 10]));
}

#[test]
fn a_transfer_to_oneself_or_of_nothing_is_announced_and_changes_nothing() {
    let mut fixture = Fixture::rich();
    for (to, id, value) in [(ALICE, TICKET, 10), (BOB, TICKET, 0), (BOB, 77, 0)] {
        let receipt = fixture.act(Expeditions, ALICE, &transfer(ALICE, to, id, value));
        let (id, value) = (uint(id), uint(value));
        let moved = TransferSingle { operator: ALICE, from: ALICE, to, id, value };
        assert_eq!(events::<TransferSingle>(&receipt), [moved]);
    }
    for items in [&[(TICKET, 10), (TICKET, 10)][..], &[]] {
        let receipt = fixture.act(Expeditions, ALICE, &batch(ALICE, ALICE, items));
        assert_eq!(events::<TransferBatch>(&receipt).len(), 1);
    }
    let too_many = fixture.send(Expeditions, ALICE, &transfer(ALICE, ALICE, TICKET, 11));
    assert_reverts(&too_many, short(ALICE, TICKET, 10, 11));
    assert_eq!([ALICE, BOB].map(|account| fixture.holdings(account)), [RICHES; 2]);
}

#[test]
fn wide_ids_and_amounts_never_wrap() {
    let (mut fixture, one) = (Fixture::rich(), transfer(ALICE, BOB, 1, 1));
    for wide in [(U256::ONE << 64) + U256::ONE, (U256::ONE << 255) + U256::ONE, U256::MAX] {
        assert_eq!(
            fixture.view(Expeditions, &balanceOfCall { account: ALICE, id: wide }),
            U256::ZERO
        );
        let sent =
            fixture.send(Expeditions, ALICE, &safeTransferFromCall { id: wide, ..one.clone() });
        assert_reverts(
            &sent,
            ERC1155InsufficientBalance { tokenId: wide, ..short(ALICE, 0, 0, 1) },
        );
        let sent =
            fixture.send(Expeditions, ALICE, &safeTransferFromCall { value: wide, ..one.clone() });
        let error = ERC1155InsufficientBalance { needed: wide, ..short(ALICE, 1, RICHES[1], 0) };
        assert_reverts(&sent, error);
    }
}

#[test]
fn nothing_moves_from_or_to_zero_or_in_uneven_lists() {
    let (mut fixture, zero) = (Fixture::rich(), Address::ZERO);
    let from_zero = fixture.send(Expeditions, zero, &transfer(zero, BOB, 0, 1));
    assert_reverts(&from_zero, ERC1155InvalidSender { sender: zero });
    let to_zero = fixture.send(Expeditions, ALICE, &batch(ALICE, zero, &[(0, 1)]));
    assert_reverts(&to_zero, ERC1155InvalidReceiver { receiver: zero });
    let uneven = safeBatchTransferFromCall { values: Vec::new(), ..batch(ALICE, BOB, &[(0, 1)]) };
    let error = ERC1155InvalidArrayLength { idsLength: U256::ONE, valuesLength: U256::ZERO };
    assert_reverts(&fixture.send(Expeditions, ALICE, &uneven), error);
}

#[test]
fn a_list_that_claims_more_than_the_calldata_holds_is_refused_cheaply() {
    let fixture = Fixture::rich();
    let mut data = burn(ALICE, &[(0, 1)]).abi_encode();
    for bits in [8_usize, 16, 20, 24, 27, 31, 32, 64, 255] {
        data[4 + 3 * 32..][..32].copy_from_slice(&(U256::ONE << bits).abi_encode());
        let receipt =
            fixture.game.chain.call(Tx::call(ALICE, fixture.at(Expeditions), data.clone()));
        assert!(
            receipt.status == Status::Revert && receipt.gas_used < 70_000,
            "{bits}: {receipt:?}"
        );
    }
}
