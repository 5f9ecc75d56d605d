//! ERC-721, its metadata extension, ERC-165 and ERC-6093's errors.

use dungeon_miners_test_support::metadata::attribute;

use crate::support::*;

const ID: U256 = U256::ONE;

/// ALICE holds tokens 1 and 3, and BOB token 2.
fn game() -> Game {
    game_at(3)
}

fn raw(game: &mut Game, selector: [u8; 4], args: &[u8]) -> Receipt {
    game.chain.send(Tx::call(ALICE, game.contracts.game, [&selector, args].concat()))
}

fn held(game: &Game, owner: Address) -> u64 {
    game.view(&balanceOfCall { owner }).to()
}

/// Tries all three transfer functions, each on its own copy of the game.
fn transfers(game: &Game, sender: Address, from: Address, to: Address) -> [(Game, Receipt); 3] {
    [
        game.tx(sender, &transferFromCall { from, to, tokenId: ID }),
        game.tx(sender, &safeTransferFrom_0Call { from, to, tokenId: ID }),
        game.tx(sender, &safeTransferFrom_1Call { from, to, tokenId: ID, data: Bytes::new() }),
    ]
    .map(|tx| {
        let mut game = game.clone();
        let receipt = game.chain.send(tx);
        (game, receipt)
    })
}

#[track_caller]
fn assert_may_move(game: &Game, sender: Address) {
    for (game, receipt) in transfers(game, sender, ALICE, CAROL) {
        assert_eq!(
            events::<Transfer>(&receipt),
            [Transfer { from: ALICE, to: CAROL, tokenId: ID }]
        );
        assert_eq!((game.owner(1), held(&game, ALICE), held(&game, CAROL)), (CAROL, 1, 1));
        assert_eq!(game.view(&getApprovedCall { tokenId: ID }), Address::ZERO);
    }
}

#[track_caller]
fn assert_may_not_move(game: &Game, operator: Address) {
    for (_, receipt) in transfers(game, operator, game.owner(1), CAROL) {
        assert_reverts(&receipt, ERC721InsufficientApproval { operator, tokenId: ID });
    }
}

#[test]
fn metadata_answers_to_its_literal_selectors() {
    let mut game = game();
    let mut text = |selector, args: &[u8]| {
        String::abi_decode_validate(&raw(&mut game, selector, args).output).unwrap()
    };
    assert_eq!(text(hex!("06fdde03"), &[]), "Dungeon Miners");
    assert_eq!(text(hex!("95d89b41"), &[]), "MINER");
    assert_eq!(attribute(&text(hex!("c87b56dd"), &ID.abi_encode()), "Class"), "Assassin");
    assert!(text(hex!("e8a3d485"), &[]).starts_with("data:application/json;base64,"));
}

#[test]
fn ownership_answers_to_its_literal_selectors() {
    let mut game = game();
    let (two, three) = (uint(2u8), uint(3u8));
    let data = Bytes::from_static(b"data");
    for (selector, args, answer) in [
        (hex!("70a08231"), ALICE.abi_encode(), two.abi_encode()),
        (hex!("095ea7b3"), (BOB, ID).abi_encode(), vec![]),
        (hex!("081812fc"), ID.abi_encode(), BOB.abi_encode()),
        (hex!("a22cb465"), (CAROL, true).abi_encode(), vec![]),
        (hex!("e985e9c5"), (ALICE, CAROL).abi_encode(), true.abi_encode()),
        (hex!("23b872dd"), (ALICE, ALICE, ID).abi_encode(), vec![]),
        (hex!("42842e0e"), (ALICE, BOB, ID).abi_encode(), vec![]),
        (hex!("b88d4fde"), (ALICE, CAROL, three, data).abi_encode_params(), vec![]),
        (hex!("6352211e"), ID.abi_encode(), BOB.abi_encode()),
        (hex!("6352211e"), three.abi_encode(), CAROL.abi_encode()),
    ] {
        let receipt = raw(&mut game, selector, &args);
        let outcome = (receipt.status, receipt.output.to_vec());
        assert_eq!(outcome, (TxStatus::Success, answer), "{}", hex::encode(selector));
    }
}

#[test]
fn it_claims_its_interfaces_and_no_others_within_erc_165s_gas() {
    let game = game();
    let ours = [0x01ff_c9a7, 0x80ac_58cd, 0x5b5e_139f, 0x4906_4906, 0xe8a3_d485];
    // The id that must be false, none, Enumerable, the receiver hook and royalties.
    let others = [0xffff_ffff, 0, 0x780e_9d63, 0x150b_7a02, 0x2a55_205a_u32];
    for id in ours.into_iter().chain(others) {
        let calldata = [&hex!("01ffc9a7")[..], &id.to_be_bytes(), &[0; 28]].concat();
        let receipt = game.chain.call(Tx::call(BOB, game.contracts.game, calldata));
        assert_eq!(receipt.output, ours.contains(&id).abi_encode(), "{id:#x}");
        // Callers give the check 30,000 gas, out of which the program's entry is paid.
        assert!(receipt.gas_used - 21_000 < 30_000, "{}", receipt.gas_used);
    }
}

#[test]
fn the_zero_address_has_no_balance() {
    let receipt = raw(&mut game(), hex!("70a08231"), &[0; 32]);
    assert_reverts(&receipt, ERC721InvalidOwner { owner: Address::ZERO });
    assert_eq!(held(&game(), OPERATOR), 0);
}

/// I11.
#[test]
fn the_owner_may_move_a_token_and_a_stranger_may_not() {
    assert_may_move(&game(), ALICE);
    assert_may_not_move(&game(), BOB);
}

/// No key has that address, but a simulated call with no sender does.
#[test]
fn no_approval_is_not_an_approval_of_the_zero_address() {
    assert_may_not_move(&game(), Address::ZERO);
}

#[test]
fn an_approval_covers_one_token_until_it_moves_or_is_replaced() {
    let mut game = game();
    let receipt = game.send(ALICE, &approveCall { to: BOB, tokenId: ID });
    assert_eq!(
        events::<Approval>(&receipt),
        [Approval { owner: ALICE, approved: BOB, tokenId: ID }]
    );
    assert_may_move(&game, BOB);

    let other = uint(3u8);
    let receipt = game.send(BOB, &transferFromCall { from: ALICE, to: BOB, tokenId: other });
    assert_reverts(&receipt, ERC721InsufficientApproval { operator: BOB, tokenId: other });
    let receipt = game.send(BOB, &approveCall { to: CAROL, tokenId: ID });
    assert_reverts(&receipt, ERC721InvalidApprover { approver: BOB });

    let mut moved = game.clone();
    moved.give(1, ALICE);
    assert_may_not_move(&moved, BOB);
    for to in [OPERATOR, Address::ZERO] {
        let mut game = game.clone();
        game.act(ALICE, &approveCall { to, tokenId: ID });
        assert_may_not_move(&game, BOB);
    }
}

#[test]
fn an_operator_may_move_and_approve_until_it_is_dismissed() {
    let mut game = game();
    let receipt = game.send(ALICE, &setApprovalForAllCall { operator: BOB, approved: true });
    let appointed = ApprovalForAll { owner: ALICE, operator: BOB, approved: true };
    assert_eq!(events::<ApprovalForAll>(&receipt), [appointed]);
    assert!(!game.view(&isApprovedForAllCall { owner: BOB, operator: ALICE }));
    assert_may_move(&game, BOB);

    let receipt = game.send(BOB, &approveCall { to: CAROL, tokenId: ID });
    assert_eq!(
        events::<Approval>(&receipt),
        [Approval { owner: ALICE, approved: CAROL, tokenId: ID }]
    );

    let receipt = game.send(ALICE, &setApprovalForAllCall { operator: BOB, approved: false });
    assert!(!events::<ApprovalForAll>(&receipt)[0].approved);
    assert_may_not_move(&game, BOB);

    let operator = Address::ZERO;
    let receipt = game.send(ALICE, &setApprovalForAllCall { operator, approved: true });
    assert_reverts(&receipt, ERC721InvalidOperator { operator });
}

#[test]
fn a_transfer_must_name_the_owner_and_a_receiver_that_can_hold_it() {
    let game = game();
    for (_, receipt) in transfers(&game, ALICE, BOB, CAROL) {
        assert_reverts(&receipt, ERC721IncorrectOwner { sender: BOB, tokenId: ID, owner: ALICE });
    }
    for receiver in [Address::ZERO, game.contracts.game] {
        for (_, receipt) in transfers(&game, ALICE, ALICE, receiver) {
            assert_reverts(&receipt, ERC721InvalidReceiver { receiver });
        }
    }
}

#[test]
fn a_transfer_changes_neither_the_miner_nor_a_balance_if_to_oneself() {
    let before = game();
    for (game, receipt) in transfers(&before, ALICE, ALICE, ALICE) {
        assert!(receipt.is_success());
        assert_eq!((held(&game, ALICE), game.miner(1)), (2, before.miner(1)));
    }
}

#[test]
fn a_safe_transfer_stands_only_if_the_hook_returns_its_selector() {
    use Reaction::*;
    let mut game = game();
    for reaction in [Accept, AcceptAtLength] {
        let wallet = game.wallet(reaction);
        for (game, _) in transfers(&game, ALICE, ALICE, wallet) {
            assert_eq!(game.owner(1), wallet, "{reaction:?}");
        }
    }
    let refusers = [Refuse, RefuseAtLength, BurnGas, AnswerWrongly, AnswerNothing];
    let no_hook = game.contracts.renderer;
    for receiver in refusers.map(|reaction| game.wallet(reaction)).into_iter().chain([no_hook]) {
        let [(plain, receipt), safe @ ..] = transfers(&game, ALICE, ALICE, receiver);
        assert_eq!((plain.owner(1), events::<Hooked>(&receipt)), (receiver, vec![]));
        for (_, receipt) in safe {
            assert_reverts(&receipt, ERC721InvalidReceiver { receiver });
        }
    }
}

#[test]
fn the_hook_is_told_the_operator_and_gets_the_data_whole() {
    let mut game = game();
    let to = game.wallet(Reaction::Accept);
    game.act(ALICE, &approveCall { to: BOB, tokenId: ID });
    for length in [0, 1, 31, 32, 33, 70_000] {
        let data: Bytes = (0..length).map(|index: u32| (index % 251 + 1) as u8).collect();
        let call = safeTransferFrom_1Call { from: ALICE, to, tokenId: ID, data: data.clone() };
        let hooked = Hooked { operator: BOB, from: ALICE, tokenId: ID, data };
        assert!(events::<Hooked>(&game.clone().send(BOB, &call)) == [hooked], "{length} bytes");
    }
}

#[test]
fn a_receiver_sees_itself_as_the_owner_in_its_hook() {
    let mut game = game();
    let wallet = game.wallet(Reaction::Accept);
    game.call_back(wallet, U256::ZERO, &ownerOfCall { tokenId: ID });
    let [_, safe @ ..] = transfers(&game, ALICE, ALICE, wallet);
    for (_, receipt) in safe {
        let seen = CalledBack { success: true, answer: wallet.abi_encode().into() };
        assert_eq!(events::<CalledBack>(&receipt), [seen]);
    }
}

#[test]
fn a_receiver_may_pass_the_token_on_in_its_hook() {
    let mut game = game();
    let wallet = game.wallet(Reaction::Accept);
    game.call_back(wallet, U256::ZERO, &transferFromCall { from: wallet, to: BOB, tokenId: ID });
    let [_, safe @ ..] = transfers(&game, ALICE, ALICE, wallet);
    for (game, _) in safe {
        assert_eq!(
            (game.owner(1), [ALICE, wallet, BOB].map(|owner| held(&game, owner))),
            (BOB, [1, 0, 2])
        );
    }
}
