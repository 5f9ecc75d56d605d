//! Every escapee is paid, in order.

use std::sync::LazyLock;

use alloy_primitives::keccak256;
use dungeon_miners_abi::IDungeonMiners::{ClaimFollows, lastClaimBlockCall};
use dungeon_miners_engine::Entropy;

use super::prelude::*;
use crate::counterparties::{CalledBack, Counterparties, Reaction};
use crate::scripted::{FIRST, claim, scripted_game};
use crate::starvation::sweep;

/// Sixty tokens in one round, whose one seal frees an odd Miner, ALICE's, and then one of BOB's.
fn two_escapes() -> (BeaconGame, u64, u64) {
    static GAME: LazyLock<(BeaconGame, Vec<u64>)> = LazyLock::new(|| {
        let suits =
            |ids: &[u64]| matches!(*ids, [first, second] if first % 2 == 1 && second % 2 == 0);
        let (mut game, ids) = BeaconGame::scripted(60, suits);
        assert_eq!(events::<Sealed>(&game.seal_oldest()).len(), 60);
        (game, ids)
    });
    (GAME.0.clone(), GAME.1[0], GAME.1[1])
}

fn drawn(game: &Game, id: u64) -> u64 {
    let draw = keccak256((id, B256::from(game.hash(id + 46))).abi_encode());
    (U256::from_be_bytes(draw.0) % uint(id + 46)).to::<u64>() + 1
}

#[test]
fn two_escapes_in_one_seal_are_both_paid_in_full_though_the_later_claims_first() {
    let (mut game, first, second) = two_escapes();
    let prizes =
        [(first, uint(SHARE) * uint(first + 46)), (second, uint(SHARE) * uint(second - first))];
    assert_eq!(prizes.map(|(id, _)| (id, game.view(&claimableCall { tokenId: uint(id) }))), prizes);
    let blocked = EarlierPrizeUnpaid { tokenId: uint(second), earlierId: uint(first) };
    assert_reverts(&game.send(BOB, &claim(second)), blocked.clone());
    assert_reverts(&game.send(BOB, &claim_for(second)), blocked);
    let not_his = ERC721IncorrectOwner { sender: BOB, tokenId: uint(first), owner: ALICE };
    assert_reverts(&game.send(BOB, &claim(first)), not_his);

    // Neither waiting nor minting moves the second prize.
    game.mint(CAROL, BLESSED);
    game.seal_all();
    for (id, prize) in prizes {
        let (owner, second_id) = (game.owner(id), drawn(&game, id));
        let (before, callers) = (game.chain.balance(owner), game.chain.balance(CAROL));
        let claimed = events::<Claimed>(&game.send(CAROL, &claim_for(id))).remove(0);
        assert_eq!((claimed.winner, claimed.secondTokenId), (owner, uint(second_id)));
        assert_eq!((claimed.first + claimed.second, claimed.second), (prize, prize / uint(10)));
        let won = if claimed.secondWinner == owner { prize } else { claimed.first };
        assert_eq!((game.chain.balance(owner), game.chain.balance(CAROL)), (before + won, callers));
        assert_reverts(
            &game.send(CAROL, &claim_for(id)),
            PrizeTaken { tokenId: uint(id), lastClaimed: uint(id) },
        );
    }
    assert_eq!(game.view(&prizePotCall), uint(SHARE) * uint(61 - second - 46));
}

#[test]
fn each_claim_names_the_block_of_the_one_before() {
    let (mut game, first, second) = two_escapes();
    let mut previous = 0;
    for id in [first, second] {
        assert_eq!(game.view(&lastClaimBlockCall), previous);
        game.chain.mine(1_000_000);
        let receipt = game.send(CAROL, &claim_for(id));
        assert_eq!(events::<ClaimFollows>(&receipt), [ClaimFollows { previousBlock: previous }]);
        previous = game.chain.block_number();
    }
}

#[test]
fn if_the_beacon_stops_for_good_mints_stop_and_escapees_are_paid() {
    let (mut game, first, second) = two_escapes();
    let id = game.mint(CAROL, BLESSED);
    let round = game.round_of(id);
    game.wait_until(time_of(round) + 600);
    game.mint(CAROL, BLESSED);
    for seconds in [1, 300 * DAY] {
        game.chain.advance_time(seconds);
        let tx = game.mint_tx(CAROL, BLESSED);
        assert_reverts(&game.chain.send(tx), RoundOverdue { round });
    }
    for id in [first, second] {
        assert_eq!(events::<Claimed>(&game.send(CAROL, &claim_for(id))).len(), 1);
    }
    returned::<withdrawTreasuryCall>(&game.send(CAROL, &withdrawTreasuryCall));
    assert_eq!((game.surplus(), game.miner(id).status), (U256::ZERO, Status::Arriving));

    // If it was only late, a mint that carries the rounds starts the game again.
    let tx = game.carrying_tx(CAROL, &[round, game.round_of(id + 1)]);
    returned::<sealAndMineAtCall>(&game.chain.send(tx));
}

#[test]
fn no_earlier_owner_can_hold_up_a_later_prize() {
    for reaction in [Reaction::Refuse, Reaction::BurnGas, Reaction::RefuseAtLength] {
        let (mut game, first, second) = two_escapes();
        let wallet = game.wallet(reaction);
        game.give(first, wallet);
        let receipt = game.send(BOB, &claim_for(first));
        assert!(receipt.gas_used < 500_000 && !events::<PaymentDeferred>(&receipt).is_empty());
        assert!(
            game.view(&owedCall { account: wallet })
                >= uint(SHARE) * uint(first + 46) / uint(10) * uint(9)
        );
        assert_eq!(events::<Claimed>(&game.send(BOB, &claim(second)))[0].winner, BOB);
        game.surplus();
    }
}

#[test]
fn a_recipient_cannot_start_a_payment_from_inside_one() {
    let (game, first, second) = two_escapes();
    let calls = [
        claim_for(first).abi_encode(),
        claim_for(second).abi_encode(),
        claim(first).abi_encode(),
        withdrawTreasuryCall.abi_encode(),
    ];
    for call in calls {
        let mut game = game.clone();
        let wallet = game.wallet(Reaction::Accept);
        game.give(first, wallet);
        game.prepare(wallet, Reaction::CallBack, U256::ZERO, call.into());
        let receipt = game.send(BOB, &claim_for(first));
        let refused = CalledBack { success: false, answer: ReentrantCall {}.abi_encode().into() };
        assert_eq!(
            (&events::<CalledBack>(&receipt)[0], events::<Claimed>(&receipt).len()),
            (&refused, 1)
        );
    }
}

/// Its caller picks the gas, and is not the one who is paid.
#[test]
fn starving_a_claim_for_another_never_defers_their_payment() {
    let (mut game, first, _) = two_escapes();
    let wallet = game.wallet(Reaction::Accept);
    game.give(first, wallet);
    sweep(&game, &game.tx(BOB, &claim_for(first)));
}

#[test]
fn in_the_other_games_claim_for_needs_the_owners_approval() {
    let approvals = [
        approveCall { to: BOB, tokenId: U256::ONE }.abi_encode(),
        setApprovalForAllCall { operator: BOB, approved: true }.abi_encode(),
    ];
    for (entropy, approval) in Entropy::ALL.into_iter().zip(approvals) {
        let mut game = scripted_game(entropy, 47);
        assert_reverts(
            &game.send(BOB, &claim_for(1)),
            ERC721InsufficientApproval { operator: BOB, tokenId: U256::ONE },
        );
        assert!(game.chain.send(Tx::call(ALICE, game.contracts.game, approval)).is_success());
        assert_reverts(
            &game.send(BOB, &claim(1)),
            ERC721IncorrectOwner { sender: BOB, tokenId: U256::ONE, owner: ALICE },
        );
        let claimed = events::<Claimed>(&game.send(BOB, &claim_for(1))).remove(0);
        assert_eq!((claimed.winner, claimed.first), (ALICE, uint(FIRST)));
    }
}
