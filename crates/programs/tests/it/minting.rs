//! The proof of work, the payment, and what does and does not go into a token hash.

use std::num::NonZeroU64;

use dungeon_miners_engine::mining::Window;

use crate::support::*;

pub fn at_difficulty(entropy: Entropy, difficulty: u64) -> Game {
    let difficulty = NonZeroU64::new(difficulty).unwrap();
    Game::with(Settings { entropy, difficulty, ..Settings::dev(TREASURY) })
}

#[test]
fn a_mint_goes_to_its_sender_with_no_hook_and_is_reported() {
    for entropy in KINDS {
        let mut game = scripted_game(entropy, 3);
        let (minter, id) = (game.wallet(Reaction::Refuse), uint(4u8));
        game.chain.set_balance(minter, uint(2 * SHARE));
        let receipt = game.chain.send(game.mint_tx(minter, BLESSED));

        assert_eq!((returned::<mineAtCall>(&receipt), game.owner(4)), (id, minter));
        assert_eq!(
            events::<Transfer>(&receipt),
            [Transfer { from: Address::ZERO, to: minter, tokenId: id }]
        );
        assert_eq!(
            events::<Mined>(&receipt),
            [Mined { tokenId: id, minter, classId: 3, gender: 1, item: 7 }]
        );
        assert_eq!(events::<Hooked>(&receipt), []);
    }
}

/// No key has that address, but a simulated call with no sender does.
#[test]
fn the_zero_address_cannot_mint_a_token_that_nobody_would_own() {
    let (mut game, receiver) = (game_at(3), Address::ZERO);
    game.chain.set_balance(receiver, uint(2 * SHARE));
    let receipt = game.chain.send(game.mint_tx(receiver, BLESSED));
    assert_reverts(&receipt, ERC721InvalidReceiver { receiver });
}

/// I10.
#[test]
fn one_wei_too_much_or_too_little_reverts_with_both_amounts() {
    for entropy in KINDS {
        let mut game = scripted_game(entropy, 3);
        let ten_thousandths: [u128; 8] = [800, 850, 850, 850, 850, 875, 875, 900];
        for (item, price) in Item::ALL.into_iter().zip(ten_thousandths) {
            let required = uint(price * 100_000_000_000_000);
            assert_eq!(game.view(&mintPriceCall { item: item.id() }), required);
            let tx = game.mint_tx(BOB, Choices { item, ..BLESSED });
            for sent in [U256::ZERO, required - U256::ONE, required + U256::ONE] {
                assert_reverts(
                    &game.chain.send(tx.clone().value(sent)),
                    WrongPayment { sent, required },
                );
            }
            assert!(game.chain.send(tx.value(required)).is_success());
        }
    }
}

/// I10.
#[test]
fn only_a_mint_or_a_gift_takes_eth() {
    let mut game = game_at(47);
    game.mint(BOB, BLESSED);
    game.wait_until(game.books().shutDownAt);
    let (from, to, id) = (ALICE, BOB, U256::ONE);
    for calldata in [
        vec![],
        sealCall.abi_encode(),
        seal_round(1).abi_encode(),
        seal_rounds(&[]).abi_encode(),
        seal_and_claim(&[], 1, true).abi_encode(),
        closeSeasonCall.abi_encode(),
        shutDownCall.abi_encode(),
        claim(1).abi_encode(),
        claim_for(1).abi_encode(),
        withdrawTreasuryCall.abi_encode(),
        prizePotCall.abi_encode(),
        approveCall { to, tokenId: id }.abi_encode(),
        setApprovalForAllCall { operator: to, approved: true }.abi_encode(),
        transferFromCall { from, to, tokenId: id }.abi_encode(),
        safeTransferFrom_0Call { from, to, tokenId: id }.abi_encode(),
    ] {
        let (exists, tx) = (!calldata.is_empty(), Tx::call(ALICE, game.contracts.game, calldata));
        assert_eq!(game.chain.call_pending(tx.clone()).is_success(), exists);
        assert_eq!(game.chain.send(tx.value(U256::ONE)).status, TxStatus::Revert);
    }
}

#[test]
fn choices_out_of_range_are_refused_and_never_truncated() {
    let mut game = game_at(3);
    let price = uint(game.settings.price.wei());
    let mut mine = |class: u16, gender: u16, item: u16| {
        let calldata =
            [&mineAtCall::SELECTOR[..], &(1, 0, class, gender, item).abi_encode()].concat();
        game.chain.send(Tx::call(BOB, game.contracts.game, calldata).value(price))
    };
    assert_reverts(&mine(4, 0, 0), InvalidClass { classId: 4 });
    assert_reverts(&mine(0, 2, 0), InvalidGender { gender: 2 });
    assert_reverts(&mine(0, 0, 8), InvalidItem { item: 8 });
    for receipt in [mine(256, 0, 0), mine(0, 256, 0), mine(0, 0, 256)] {
        assert_eq!((receipt.status, receipt.output.len()), (TxStatus::Revert, 0));
    }
    assert!(mine(3, 1, 0).is_success());
    assert_reverts(&game.send(BOB, &mintPriceCall { item: 8 }), InvalidItem { item: 8 });
}

/// I8.
#[test]
fn class_gender_and_item_are_no_part_of_the_token_hash() {
    for entropy in KINDS {
        let start = scripted_game(entropy, 3);
        let (prev, round) = (start.hash(3), start.next_round());
        let source =
            if start.is_instant() { work(BOB, prev.into(), U256::ZERO) } else { randomness(round) };
        let expected = hash_from(&prev, source, 4);
        for (index, item) in Item::ALL.into_iter().enumerate() {
            let choices =
                Choices { class: Class::ALL[index % 4], gender: Gender::ALL[index / 4], item };
            let mut game = start.clone();
            game.mint(BOB, choices);
            game.seal_all();
            assert_eq!((game.hash(4), game.miner(4).choices()), (expected, choices));
        }
    }
}

/// No nonce can be found for a chosen work, so the edges are tried on the function that the
/// contract and the miners share, and the next test ties the contract to it.
#[test]
fn the_window_holds_low_and_not_high() {
    for difficulty in [1, 2, 3, 100_000, 84_000_000, u64::MAX] {
        let modulus = (U256::MAX / uint(difficulty)).wrapping_neg();
        for prev in [U256::ZERO, U256::ONE, modulus - U256::ONE, modulus, U256::MAX] {
            let window = Window::new(&prev.to_be_bytes(), NonZeroU64::new(difficulty).unwrap());
            let (low, high) = bounds(prev.into(), difficulty);
            let edges = [low.wrapping_sub(U256::ONE), low, high - U256::ONE, high];
            let inside = edges.map(|work| window.contains(&work.to_be_bytes()));
            assert_eq!(inside, [false, true, true, false], "{difficulty} after {prev:#x}");
        }
    }
}

#[test]
fn the_contract_accepts_just_the_nonces_that_a_miner_would_send() {
    for (entropy, difficulty) in KINDS.into_iter().flat_map(|kind| [(kind, 2), (kind, 5)]) {
        let mut game = at_difficulty(entropy, difficulty);
        for nonce in (0..60u8).map(|nonce| U256::MAX - uint(nonce)) {
            let challengeOfReturn { turn, prev, low, high } =
                game.view(&challengeOfCall { sender: BOB });
            assert_eq!((low, high), bounds(prev, difficulty));
            let work = work(BOB, prev, nonce);
            let is_valid = Window::new(&prev.0, game.settings.difficulty).contains(&work.0);
            assert_eq!(game.view(&isValidNonceCall { sender: BOB, nonce }), is_valid);
            let call = mineAtCall { turn, nonce, classId: 0, gender: 0, item: 0 };
            let receipt = game.chain.send(game.paid_tx(BOB, &call));
            if is_valid {
                returned::<mineAtCall>(&receipt);
            } else {
                assert_reverts(&receipt, InvalidNonce { nonce, work });
            }
        }
        assert!((1..60).contains(&game.supply()));
    }
}

/// I10.
#[test]
fn work_outlasts_every_other_mint_and_pays_once() {
    let mut game = at_difficulty(Entropy::Beacon, 500);
    let racers: Vec<_> = (1..=15).map(Address::repeat_byte).collect();
    racers.iter().for_each(|&racer| game.chain.set_balance(racer, uint(100 * SHARE)));

    // All work is done first. A bot then mints every 2 seconds, for the 16 that one player takes.
    let slow = game.mint_tx(ALICE, BLESSED);
    let mut mints: Vec<_> = racers.iter().map(|&racer| game.mint_tx(racer, BLESSED)).collect();
    for _ in 0..8 {
        game.mint(BOB, BLESSED);
        for tx in mints.drain(..mints.len().min(2)) {
            returned::<mineAtCall>(&game.chain.append(tx));
        }
        game.chain.advance_time(2);
    }
    assert_eq!(returned::<mineAtCall>(&game.chain.send(slow.clone())), uint(8 + 15 + 1));
    assert_reverts(&game.chain.send(slow), WrongTurn { turn: U256::ZERO, current: U256::ONE });

    let theirs = game.paid_tx(OPERATOR, &game.mint_call(CAROL, BLESSED));
    assert!(InvalidNonce::abi_decode(&game.chain.send(theirs).output).is_ok());
}
