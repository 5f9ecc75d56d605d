use alloy_primitives::{Address, B256, Bytes, U256, hex};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::*;

use crate::support::*;

const ID: U256 = U256::ONE;
const ON_RECEIVED: [u8; 4] = hex!("150b7a02");

/// A game in which Alice holds token 1.
fn minted() -> Game {
    let mut game = easy_game();
    game.mint();
    game.take_events();
    game
}

#[test]
fn a_transfer_moves_the_token_and_keeps_its_miner() {
    let mut game = minted();
    let miner = game.get_miner(ID).0;
    game.transfer_from(ALICE, BOB, ID).unwrap();
    assert_eq!(game.take_events(), [event(Transfer { from: ALICE, to: BOB, tokenId: ID })]);
    assert_eq!((game.owner_of(ID), game.get_miner(ID).0), (Ok(BOB), miner));
    game.by(BOB).transfer_from(BOB, BOB, ID).unwrap();
    assert_eq!((game.balance_of(ALICE), game.balance_of(BOB)), (Ok(U256::ZERO), Ok(U256::ONE)));
}

#[test]
fn an_approval_serves_one_transfer() {
    let mut game = minted();
    game.approve(BOB, ID).unwrap();
    assert_eq!(game.take_events(), [event(Approval { owner: ALICE, approved: BOB, tokenId: ID })]);
    assert_eq!(game.get_approved(ID), Ok(BOB));
    assert_eq!(game.by(BOB).approve(CAROL, ID), reverted(ERC721InvalidApprover { approver: BOB }));

    game.transfer_from(ALICE, CAROL, ID).unwrap();
    assert_eq!(game.get_approved(ID), Ok(Address::ZERO));
    let refused = ERC721InsufficientApproval { operator: BOB, tokenId: ID };
    assert_eq!(game.transfer_from(CAROL, BOB, ID), reverted(refused));
}

#[test]
fn an_operator_approves_and_transfers_until_it_is_stopped() {
    let mut game = minted();
    game.mint();
    game.take_events();
    game.set_approval_for_all(BOB, true).unwrap();
    let approval = ApprovalForAll { owner: ALICE, operator: BOB, approved: true };
    assert_eq!(game.take_events(), [event(approval)]);
    assert!(game.is_approved_for_all(ALICE, BOB) && !game.is_approved_for_all(BOB, ALICE));
    game.by(BOB).approve(CAROL, uint(2u8)).unwrap();
    game.transfer_from(ALICE, BOB, uint(2u8)).unwrap();

    game.by(ALICE).set_approval_for_all(BOB, false).unwrap();
    let refused = ERC721InsufficientApproval { operator: BOB, tokenId: ID };
    assert_eq!(game.by(BOB).transfer_from(ALICE, BOB, ID), reverted(refused));
}

#[test]
fn error_when_an_address_can_play_no_part() {
    let (mut game, zero) = (minted(), Address::ZERO);
    assert_eq!(game.balance_of(zero), reverted(ERC721InvalidOwner { owner: zero }));
    let invalid_operator = ERC721InvalidOperator { operator: zero };
    assert_eq!(game.set_approval_for_all(zero, true), reverted(invalid_operator));
    for receiver in [zero, GAME] {
        let result = game.transfer_from(ALICE, receiver, ID);
        assert_eq!(result, reverted(ERC721InvalidReceiver { receiver }));
    }
    let not_owner = ERC721IncorrectOwner { sender: BOB, tokenId: ID, owner: ALICE };
    assert_eq!(game.transfer_from(BOB, CAROL, ID), reverted(not_owner));
    let refused = ERC721InsufficientApproval { operator: zero, tokenId: ID };
    assert_eq!(game.by(zero).transfer_from(ALICE, BOB, ID), reverted(refused));
}

#[test]
fn a_safe_transfer_to_a_contract_needs_the_hook_s_own_selector_back() {
    let data = Bytes::from_static(b"for the guild");
    let hook = [&ON_RECEIVED[..], &(ALICE, ALICE, ID, data.clone()).abi_encode_params()].concat();
    let accepted = B256::right_padding_from(&ON_RECEIVED).to_vec();
    let refused = reverted(ERC721InvalidReceiver { receiver: BOB });
    for (answer, result) in [
        (Ok(accepted.clone()), Ok(())),
        (Err(accepted), refused.clone()),
        (Ok(ON_RECEIVED.into()), refused.clone()),
        (Ok(vec![0; 32]), refused),
    ] {
        let mut game = minted();
        game.test_vm().set_code(BOB, vec![0x60]);
        game.mock(BOB, hook.clone(), answer);
        assert_eq!(game.safe_transfer_from_with_data(ALICE, BOB, ID, data.clone()), result);
    }
}

#[test]
fn a_safe_transfer_to_an_account_without_code_needs_no_answer() {
    let mut game = minted();
    game.safe_transfer_from(ALICE, BOB, ID).unwrap();
    assert_eq!(game.owner_of(ID), Ok(BOB));
}

#[test]
fn it_has_its_five_interfaces_and_no_other() {
    let supports = |id: u32| easy_game().supports_interface(id.into());
    assert!([0x01ffc9a7, 0x80ac58cd, 0x5b5e139f, 0x49064906, 0xe8a3d485].into_iter().all(supports));
    assert!(![0xffffffff, 0x780e9d63, 0].into_iter().any(supports));
}
