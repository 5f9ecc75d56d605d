//! Balances, approvals, transfers, burns, receivers and metadata.

use alloy_primitives::hex;
use alloy_sol_types::{SolError, SolValue};
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Item, Task};
use dungeon_miners_expeditions::{Expeditions, Revert};

use crate::support::*;

const WALLET: Address = Address::repeat_byte(0x3a);
const RECEIVED: [u8; 4] = hex!("f23a6e61");
const BATCH_RECEIVED: [u8; 4] = hex!("bc197c81");

/// Takes an amount of Silver from an account.
type Taking = fn(&mut Expeditions, Address, u64) -> Result<(), Revert>;

const TAKINGS: [Taking; 3] = [
    |it, from, amount| it.safe_transfer_from(from, WALLET, uint(1), uint(amount), Bytes::new()),
    |it, from, amount| {
        it.safe_batch_transfer_from(from, WALLET, uints(&[1]), uints(&[amount]), Bytes::new())
    },
    |it, from, amount| it.burn_batch(from, uints(&[1]), uints(&[amount])),
];

fn stocked() -> Harness<Expeditions> {
    holding([10, 20, 30, 40, 50])
}

fn word(selector: [u8; 4]) -> Vec<u8> {
    B256::right_padding_from(&selector).to_vec()
}

#[test]
fn transfers_and_burns_move_balances_and_say_so() {
    let mut contract = stocked();
    contract.safe_transfer_from(ALICE, BOB, uint(1), uint(5), Bytes::new()).unwrap();
    let (ids, values) = ([1, 4, 1], [2, 50, 3]);
    contract
        .safe_batch_transfer_from(ALICE, BOB, uints(&ids), uints(&values), Bytes::new())
        .unwrap();
    contract.burn_batch(ALICE, uints(&[3]), uints(&[4])).unwrap();
    let moved = batch(ALICE, BOB, &ids, &values);
    let burned = batch(ALICE, NOBODY, &[3], &[4]);
    assert_eq!(contract.take_events(), [single(ALICE, BOB, 1, 5), moved, burned]);
    let holdings = [ALICE, BOB, NOBODY].map(|account| contract.holdings(account));
    assert_eq!(holdings, [[10, 10, 30, 36, 0], [0, 10, 0, 0, 50], [0; 5]]);
    assert_eq!(contract.balance_of_batch(vec![BOB, ALICE], uints(&[4, 3])), Ok(uints(&[50, 36])));
    assert_eq!(contract.world().calls, [], "an account with no code has no hook");
}

#[test]
fn each_relic_that_an_account_receives_is_listed_500_to_a_page() {
    let (mut contract, relics) = (stocked(), Vec::from_iter((1..=501).map(|draw| draw * 100)));
    for &id in &relics {
        contract.test_vm().set_storage(balance_slot(ALICE, id), U256::ONE.into());
    }
    let mut give = |ids: &[u64], values: &[u64]| {
        let (ids, values) = (uints(ids), uints(values));
        contract.safe_batch_transfer_from(ALICE, BOB, ids, values, Bytes::new()).unwrap();
    };
    give(&[0, TICKET, 100], &[1, 1, 0]);
    give(&relics, &[1; 501]);
    let pages = [0, 500, 501, u64::MAX].map(|skip| contract.relics_received(BOB, uint(skip)));
    assert_eq!(pages, [uints(&relics[..500]), uints(&relics[500..]), vec![], vec![]]);
    assert!(contract.relics_received(ALICE, U256::ZERO).is_empty());
}

#[test]
fn only_a_holder_or_its_operator_takes_and_only_what_is_there() {
    for take in TAKINGS {
        let mut contract = stocked();
        let unapproved = || reverted(ERC1155MissingApprovalForAll { operator: BOB, owner: ALICE });
        contract.by(BOB).set_approval_for_all(ALICE, true).unwrap();
        assert_eq!(take(&mut contract, ALICE, 1), unapproved());
        contract.by(ALICE).set_approval_for_all(BOB, true).unwrap();
        assert_eq!(take(contract.by(BOB), ALICE, 15), Ok(()));
        let (balance, needed) = (uint(5), uint(6));
        let short = ERC1155InsufficientBalance { sender: ALICE, balance, needed, tokenId: uint(1) };
        assert_eq!(take(&mut contract, ALICE, 6), reverted(short));
        contract.by(ALICE).set_approval_for_all(BOB, false).unwrap();
        assert_eq!(take(contract.by(BOB), ALICE, 1), unapproved());
        let from_zero = reverted(ERC1155InvalidSender { sender: NOBODY });
        assert_eq!(take(contract.by(NOBODY), NOBODY, 1), from_zero);
    }
}

#[test]
fn an_approval_is_announced_and_goes_one_way() {
    let mut contract = constructed();
    for approved in [true, false] {
        contract.set_approval_for_all(BOB, approved).unwrap();
        let announced = event(ApprovalForAll { account: ALICE, operator: BOB, approved });
        assert_eq!(contract.take_events(), [announced]);
        assert_eq!(contract.is_approved_for_all(ALICE, BOB), approved);
        assert!(!contract.is_approved_for_all(BOB, ALICE));
    }
    let nobody = ERC1155InvalidOperator { operator: NOBODY };
    assert_eq!(contract.set_approval_for_all(NOBODY, true), reverted(nobody));
}

#[test]
fn lists_must_match_and_nothing_is_sent_to_zero() {
    let mut contract = stocked();
    let uneven = || ERC1155InvalidArrayLength { idsLength: uint(2), valuesLength: uint(1) };
    let (ids, values) = (|| uints(&[0, 1]), || uints(&[1]));
    let transfer = contract.safe_batch_transfer_from(ALICE, BOB, ids(), values(), Bytes::new());
    assert_eq!(transfer, reverted(uneven()));
    assert_eq!(contract.burn_batch(ALICE, ids(), values()), reverted(uneven()));
    assert_eq!(contract.balance_of_batch(vec![ALICE], ids()), reverted(uneven()));
    let to_zero = contract.safe_transfer_from(ALICE, NOBODY, uint(0), uint(1), Bytes::new());
    assert_eq!(to_zero, reverted(ERC1155InvalidReceiver { receiver: NOBODY }));
}

#[test]
fn a_receiver_must_answer_with_the_selector_of_the_hook_that_was_called() {
    for (take, hook, other) in
        [(TAKINGS[0], RECEIVED, BATCH_RECEIVED), (TAKINGS[1], BATCH_RECEIVED, RECEIVED)]
    {
        let mut contract = stocked();
        contract.test_vm().set_code(WALLET, vec![0x60]);
        for answer in [Ok(word(other)), Ok(hook.to_vec()), Ok(Vec::new()), Err(word(hook))] {
            contract.mock(WALLET, hook, answer);
            let refused = ERC1155InvalidReceiver { receiver: WALLET };
            assert_eq!(take(&mut contract, ALICE, 1), reverted(refused));
        }
        contract.mock(WALLET, hook, Ok([word(hook), vec![7; 32]].concat()));
        assert_eq!(take(&mut contract, ALICE, 1), Ok(()));
    }
}

#[test]
fn a_mint_calls_the_owner_s_hook() {
    let mut contract = constructed();
    contract.finish_task(Task::BasicExtraction, |haul| haul.resource == Resource::Silver);
    contract.sell(DEAD, WALLET);
    contract.test_vm().set_code(WALLET, vec![0x60]);
    contract.mock(WALLET, RECEIVED, Ok(word(RECEIVED)));
    contract.by(WALLET).collect_with(DEAD, SIGNATURE).unwrap();
    let args = (WALLET, NOBODY, uint(1), uint(300), Bytes::new()).abi_encode_params();
    assert_eq!(contract.world().calls, [(WALLET, [&RECEIVED[..], &args].concat())]);
}

#[test]
fn the_collection_names_itself_its_interfaces_and_its_items() {
    let contract = constructed();
    assert_eq!([contract.name(), contract.symbol()], ["Dungeon Miners Expeditions", "HAUL"]);
    let ids = [0x01ff_c9a7_u32, 0xd9b6_7a26, 0x0e89_341c, 0x80ac_58cd, 0xffff_ffff];
    assert_eq!(
        ids.map(|id| contract.supports_interface(id.into())),
        [true, true, true, false, false]
    );
    for id in [0, TICKET, 1_702] {
        let native = String::from(dungeon_miners_art::item_uri(Item::from_id(id).unwrap()));
        assert!(contract.uri(uint(id)).0 == Ok(native.abi_encode()), "item {id}");
    }
    for id in [uint(5), uint(106), U256::ONE << 64] {
        assert_eq!(contract.uri(id).0, Err(UnknownItem { id }.abi_encode()));
    }
}
