//! Recipients that refuse, burn gas, answer at length or call back.

use crate::gas::Table;
use crate::reentry::only_call_back;
use crate::support::*;

/// A limit that is enough for Miner 1's claim whatever both recipients do.
const CLAIM_GAS_BOUND: u64 = 450_000;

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
