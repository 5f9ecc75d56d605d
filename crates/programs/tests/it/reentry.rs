//! Calls back into the game, from every place where it runs another's code.

use crate::support::*;

/// Each way in which the game runs another's code.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Door {
    FirstPrize,
    SecondPrize,
    Withdrawal,
    Treasury,
    ReceiverHook,
}

const DOORS: [Door; 5] =
    [Door::FirstPrize, Door::SecondPrize, Door::Withdrawal, Door::Treasury, Door::ReceiverHook];

/// A game whose treasury is a wallet that has everything to gain: it is owed Miner 1's first
/// prize, and holds the escaped Miner 3.
fn tempted(entropy: Entropy) -> Game {
    let mut game = scripted_game(entropy, 49);
    let wallet = game.wallet(Reaction::Accept);
    game.chain.set_code(TREASURY, game.chain.code(wallet));
    game.chain.set_balance(TREASURY, uint(10 * SHARE));
    game.prepare(TREASURY, Reaction::Refuse, U256::ZERO, Bytes::new());
    choose_recipients(&mut game, TREASURY, CAROL);
    game.act(TREASURY, &claim(1));
    game.give(3, TREASURY);
    game
}

/// Has the game run the wallet's code, from which it makes `call`. Returns what it heard back.
fn re_enter(game: &mut Game, door: Door, value: u128, call: &impl SolCall) -> CalledBack {
    game.call_back(TREASURY, uint(value), call);
    let receipt = open(game, door);
    assert_eq!(events::<PaymentDeferred>(&receipt), [], "{door:?}");
    only_call_back(&receipt)
}

fn open(game: &mut Game, door: Door) -> Receipt {
    let second_id = drawn(game, 2, SHARE / 10 * 9);
    assert!(second_id > 3, "the second draw falls on a run");
    let receipt = match door {
        Door::FirstPrize => {
            game.give(2, TREASURY);
            game.send(TREASURY, &claim(2))
        }
        Door::SecondPrize => {
            game.give(second_id, TREASURY);
            game.send(BOB, &claim(2))
        }
        Door::Withdrawal => game.send(TREASURY, &withdrawCall { to: TREASURY }),
        Door::Treasury => game.send(BOB, &withdrawTreasuryCall),
        Door::ReceiverHook => {
            game.send(BOB, &safeTransferFrom_0Call { from: BOB, to: TREASURY, tokenId: uint(2u8) })
        }
    };
    assert!(receipt.is_success(), "{door:?}: {receipt:?}");
    receipt
}

pub fn only_call_back(receipt: &Receipt) -> CalledBack {
    let [call_back] = events::<CalledBack>(receipt).try_into().unwrap();
    call_back
}

/// What the wallet has or is owed, counting the surplus, which is the treasury's.
fn wealth(game: &Game) -> u128 {
    ether(game, TREASURY) + owed(game, TREASURY) + game.surplus().to::<u128>()
}

/// What is rightly the wallet's for having the game open `door`.
fn due(door: Door) -> u128 {
    match door {
        Door::FirstPrize => SHARE / 10 * 9,
        Door::SecondPrize => SHARE / 10,
        _ => 0,
    }
}

/// I1, I2.
#[test]
fn no_payment_can_be_started_from_inside_another() {
    fn refused(start: &Game, door: Door, call: &impl SolCall) {
        let mut game = start.clone();
        let heard = re_enter(&mut game, door, 0, call);
        let refusal = CalledBack { success: false, answer: ReentrantCall {}.abi_encode().into() };
        assert_eq!(heard, refusal, "{door:?}");
        assert_eq!(wealth(&game), wealth(start) + due(door), "{door:?}");

        // The refusal has not left the lock on.
        game.send(game.owner(2), &claim(2));
        game.act(TREASURY, &claim(3));
    }
    for game in KINDS.map(tempted) {
        for door in DOORS.into_iter().filter(|&door| door != Door::ReceiverHook) {
            for id in [2, 3] {
                refused(&game, door, &claim(id));
                refused(&game, door, &claim_for(id));
                if !game.is_instant() {
                    refused(&game, door, &seal_and_claim(&[], id, false));
                }
            }
            refused(&game, door, &withdrawCall { to: TREASURY });
            refused(&game, door, &withdrawTreasuryCall);
        }
    }
}

#[test]
fn a_receiver_hook_may_collect_but_only_once() {
    fn once(start: &Game, call: &impl SolCall, gain: u128) {
        let mut game = start.clone();
        assert!(re_enter(&mut game, Door::ReceiverHook, 0, call).success);
        let collected = ether(&game, TREASURY);
        assert!(collected > ether(start, TREASURY));
        game.send(TREASURY, call);
        assert_eq!((ether(&game, TREASURY), wealth(&game)), (collected, wealth(start) + gain));
    }
    let game = tempted(Entropy::Beacon);
    once(&game, &claim(2), SHARE / 10 * 9);
    once(&game, &seal_and_claim(&[], 2, true), SHARE / 10 * 9);
    once(&game, &withdrawCall { to: TREASURY }, 0);
    once(&game, &withdrawTreasuryCall, 0);
}

#[test]
fn a_mint_from_inside_a_payment_or_hook_is_kept_and_paid_for() {
    for start in KINDS.map(tempted) {
        let mine = start.mint_call(TREASURY, Choices::default());
        for door in DOORS {
            let mut game = start.clone();
            let heard = re_enter(&mut game, door, start.settings.price.wei(), &mine);
            assert!(heard.success, "{door:?}: {heard:?}");
            assert_eq!((game.supply(), game.owner(50)), (50, TREASURY), "{door:?}");
            assert_eq!(wealth(&game) + SHARE, wealth(&start) + due(door), "{door:?}");
        }
    }
}

#[test]
fn a_transfer_from_inside_a_payment_or_hook_is_kept() {
    fn kept(start: &Game, door: Door, call: &impl SolCall) {
        let mut game = start.clone();
        assert!(re_enter(&mut game, door, 0, call).success, "{door:?}");
        assert_eq!(game.owner(3), ALICE);
        let held = [ALICE, BOB, CAROL, TREASURY].map(|owner| game.view(&balanceOfCall { owner }));
        assert_eq!((held[0], held.iter().sum()), (U256::ONE, uint(49u8)), "{door:?}");
        assert_eq!(wealth(&game), wealth(start) + due(door), "{door:?}");
    }
    let game = tempted(Entropy::Beacon);
    let (from, to, id) = (TREASURY, ALICE, uint(3u8));
    for door in DOORS {
        kept(&game, door, &transferFromCall { from, to, tokenId: id });
        kept(&game, door, &safeTransferFrom_0Call { from, to, tokenId: id });
        kept(&game, door, &safeTransferFrom_1Call { from, to, tokenId: id, data: Bytes::new() });
    }
}

/// A tempting game with a gift and an arriving token, so old that it can be closed or shut down.
fn stalled() -> Game {
    let mut game = tempted(Entropy::Beacon);
    game.sponsor(BOB, 5);
    game.mint(TREASURY, BLESSED);
    game.wait_until(game.books().shutDownAt);
    game
}

/// I1, I2.
#[test]
fn a_close_gift_shutdown_or_seal_from_inside_a_payment_does_what_it_would_do_after_it() {
    fn as_if_after(start: &Game, door: Door, value: u128, call: &impl SolCall) {
        let (mut inside, mut after) = (start.clone(), start.clone());
        assert!(re_enter(&mut inside, door, value, call).success, "{door:?}");
        after.prepare(TREASURY, Reaction::Accept, U256::ZERO, Bytes::new());
        open(&mut after, door);
        assert!(after.chain.send(after.tx(TREASURY, call).value(uint(value))).is_success());

        let state = |game: &Game| (game.books(), ether(game, TREASURY), wealth(game));
        assert_eq!(state(&inside), state(&after), "{door:?}");
        assert_ne!(inside.books(), start.books());
    }
    let game = stalled();
    let seal = seal_rounds(&[game.round_of(50)]);
    for door in DOORS {
        as_if_after(&game, door, 0, &closeSeasonCall);
        as_if_after(&game, door, 7, &sponsorCall);
        as_if_after(&game, door, 0, &shutDownCall);
        if due(door) == 0 {
            as_if_after(&game, door, 0, &seal);
            continue;
        }
        // A prize comes with too little gas to check a signature, so the wallet fails and is owed.
        let mut tried = game.clone();
        tried.call_back(TREASURY, U256::ZERO, &seal);
        open(&mut tried, door);
        assert_eq!((tried.sealed(), owed(&tried, TREASURY)), (49, FIRST + due(door)));
    }
}

/// I2, I17.
#[test]
fn a_refund_is_paid_once_and_opens_nothing_that_the_shutdown_closed() {
    fn refused(start: &Game, value: u128, call: &impl SolCall, error: impl SolError) {
        let mut game = start.clone();
        game.call_back(TREASURY, uint(value), call);
        let heard = only_call_back(&game.act(BOB, &claim_for(50)));
        assert_eq!(heard, CalledBack { success: false, answer: error.abi_encode().into() });
        let refund = game.settings.price.with_item(BLESSED.item);
        assert_eq!((wealth(&game), claimable(&game, 50)), (wealth(start) + refund, 0));
    }
    let mut game = stalled();
    game.shut_down();
    refused(&game, 0, &claim(50), ReentrantCall {});
    refused(&game, 0, &seal_and_claim(&[], 50, false), ReentrantCall {});
    refused(&game, 0, &withdrawTreasuryCall, ReentrantCall {});
    refused(&game, 0, &closeSeasonCall, GameShutDown {});
    refused(&game, 7, &sponsorCall, GameShutDown {});
    refused(&game, 0, &shutDownCall, GameShutDown {});
    refused(&game, 0, &seal_rounds(&[game.round_of(50)]), GameShutDown {});
}
