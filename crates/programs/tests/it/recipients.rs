//! Recipients that refuse, burn gas, answer at length or call back.

use crate::gas::Table;
use crate::support::*;

/// A limit that is enough for Miner 1's claim whatever both recipients do.
const CLAIM_GAS_BOUND: u64 = 450_000;

fn owed(game: &Game, account: Address) -> u128 {
    game.view(&owedCall { account }).to()
}

fn ether(game: &Game, account: Address) -> u128 {
    game.chain.balance(account).to()
}

/// A game in which wallets with these reactions stand to get Miner 1's two prizes.
fn seated(winner: Reaction, second: Reaction) -> (Game, Address, Address) {
    let mut game = game_at(49);
    let (winner, second) = (game.wallet(winner), game.wallet(second));
    choose_recipients(&mut game, winner, second);
    (game, winner, second)
}

#[test]
fn wallets_that_write_to_storage_are_paid() {
    let (mut game, winner, second) = seated(Reaction::Accept, Reaction::Accept);
    game.act(winner, &claim(1));
    assert_eq!((ether(&game, winner), ether(&game, second)), (FIRST, SECOND));
    assert_eq!(game.view(&totalOwedCall), U256::ZERO);
}

/// I5.
#[test]
fn a_second_winner_that_refuses_is_owed_and_the_winner_is_paid() {
    let (mut game, winner, second) = seated(Reaction::Accept, Reaction::Refuse);
    let amount = uint(SECOND);
    let receipt = game.send(winner, &claim(1));
    assert_eq!(events::<PaymentDeferred>(&receipt), [PaymentDeferred { account: second, amount }]);
    assert_eq!((ether(&game, winner), owed(&game, second)), (FIRST, SECOND));

    let to = Address::repeat_byte(0x11);
    let receipt = game.send(second, &withdrawCall { to });
    assert_eq!(events::<Withdrawn>(&receipt), [Withdrawn { account: second, to, amount }]);
    assert_eq!((ether(&game, to), owed(&game, second)), (SECOND, 0));
    assert_reverts(&game.send(second, &withdrawCall { to }), NothingOwed { account: second });
}

#[test]
fn a_withdrawal_that_fails_loses_nothing() {
    let (mut game, winner, _) = seated(Reaction::Refuse, Reaction::Accept);
    game.act(winner, &claim(1));
    for to in [Address::ZERO, game.contracts.game] {
        assert_reverts(&game.send(winner, &withdrawCall { to }), InvalidRecipient { to });
    }
    for reaction in [Reaction::Refuse, Reaction::BurnGas, Reaction::RefuseAtLength] {
        let to = game.wallet(reaction);
        let failure = PaymentFailed { to, amount: uint(FIRST) };
        assert_reverts(&game.send(winner, &withdrawCall { to }), failure);
    }
    assert_reverts(&game.send(BOB, &withdrawCall { to: winner }), NothingOwed { account: BOB });
    assert_eq!(owed(&game, winner), FIRST);
}

/// I5.
#[test]
fn no_recipient_stops_a_claim_or_takes_it_past_a_fixed_gas_bound() {
    use Reaction::{AcceptAtLength, BurnGas, Refuse, RefuseAtLength};
    let reactions = [Refuse, BurnGas, AcceptAtLength, RefuseAtLength];
    let mut most = 0;
    for pair in reactions.into_iter().flat_map(|first| reactions.map(|second| [first, second])) {
        let (mut game, winner, second) = seated(pair[0], pair[1]);
        let receipt = game.chain.send(game.tx(winner, &claim(1)).gas(CLAIM_GAS_BOUND));
        assert!(receipt.is_success(), "{pair:?}: {receipt:?}");
        most = most.max(receipt.gas_used);
        for (reaction, account, part) in [(pair[0], winner, FIRST), (pair[1], second, SECOND)] {
            let expected = if reaction == AcceptAtLength { (part, 0) } else { (0, part) };
            assert_eq!((ether(&game, account), owed(&game, account)), expected, "{pair:?}");
        }
    }
    let mut table = Table::new(&["Worst case", "Gas"]);
    table.row("A claim whose two recipients burn gas, refuse or answer at length", [most]);
    table.assert_snapshot("recipients");
}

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
    assert_eq!(events::<PaymentDeferred>(&receipt), [], "{door:?}");
    only_call_back(&receipt)
}

fn only_call_back(receipt: &Receipt) -> CalledBack {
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

#[test]
fn a_winner_cannot_redirect_the_second_prize_while_it_is_paid() {
    let (mut game, winner, second) = seated(Reaction::Accept, Reaction::Accept);
    let operator = setApprovalForAllCall { operator: winner, approved: true };
    game.act(second, &operator);
    let id = drawn(&game, 1, FIRST);
    let grab = transferFromCall { from: second, to: winner, tokenId: uint(id) };
    game.call_back(winner, U256::ZERO, &grab);

    assert!(only_call_back(&game.send(winner, &claim(1))).success);
    assert_eq!(game.owner(id), winner);
    assert_eq!((ether(&game, winner), ether(&game, second)), (FIRST, SECOND));
}

#[test]
fn a_recipient_sees_its_prize_as_already_taken() {
    let (mut game, winner, _) = seated(Reaction::Accept, Reaction::Accept);
    game.call_back(winner, U256::ZERO, &prizePotCall);
    let heard = only_call_back(&game.send(winner, &claim(1)));
    assert_eq!(U256::from_be_slice(&heard.answer), uint(2 * SHARE));
}
