//! Who may claim what, and when.

use std::num::NonZeroU64;
use std::sync::LazyLock;

use dungeon_miners_engine::prize::Price;

use crate::support::*;

/// Sixty tokens in one round, whose one seal frees an odd Miner, ALICE's, and then one of BOB's.
fn two_escapes() -> (Game, u64, u64) {
    static GAME: LazyLock<(Game, Vec<u64>)> = LazyLock::new(|| {
        let suits =
            |ids: &[u64]| matches!(*ids, [first, second] if first % 2 == 1 && second % 2 == 0);
        let (mut game, ids) = Game::scripted(60, suits);
        assert_eq!(events::<Sealed>(&game.seal_oldest()).len(), 60);
        (game, ids)
    });
    (GAME.0.clone(), GAME.1[0], GAME.1[1])
}

/// I3.
#[test]
fn a_miner_killed_in_the_last_chamber_is_dead_and_has_no_prize() {
    for entropy in KINDS {
        let (mut game, choices) = (Game::new(entropy), Choices::default());
        let hash = game.mint_such_that(ALICE, choices, |_| true);
        let mut run = TrackedMiner::spawn(&game, hash, choices);
        for chamber in 1..=46 {
            let hp = run.miner().hp;
            let hash = game.mint_such_that(BOB, choices, |hash| {
                let after = run.after(hash);
                let weakens = after.hp < hp || after.hp <= 30;
                let lingers = after.hp > 0 && after.curse == 0 && after.revives == 0 && weakens;
                if chamber == 46 { after.hp == 0 } else { lingers }
            });
            run.enter(&hash);
        }

        let miner = game.miner(1);
        assert_eq!((miner.status, miner.chamber), (Status::Dead, 46));
        assert_eq!(claimable(&game, 1), 0);
        assert_reverts(&game.send(ALICE, &claim(1)), NotEscaped { tokenId: uint(1u8), status: 1 });
    }
}

/// I3.
#[test]
fn there_is_nothing_to_claim_until_the_46th_later_token_has_its_hash() {
    for entropy in KINDS {
        let mut early = scripted_game(entropy, 46);
        if !early.is_instant() {
            assert_eq!(early.mint(CAROL, BLESSED), 47);
        }
        assert_eq!((early.miner(1).chamber, claimable(&early, 1)), (45, 0));
        assert_reverts(&early.send(ALICE, &claim(1)), NotEscaped { tokenId: uint(1u8), status: 0 });

        let mut game = scripted_game(entropy, 47);
        assert_eq!(claimable(&game, 1), if game.is_instant() { FIRST + SECOND } else { FIRST });
        assert_eq!(collect_prize(&mut game, 1), 47 * SHARE);
        assert_eq!(game.view(&prizePotCall), U256::ZERO);
    }
}

#[test]
fn only_the_owner_may_claim_and_no_approval_changes_that() {
    for entropy in KINDS {
        let mut game = scripted_game(entropy, 47);
        let id = uint(1u8);
        game.act(ALICE, &approveCall { to: BOB, tokenId: id });
        let operator = setApprovalForAllCall { operator: CAROL, approved: true };
        game.act(ALICE, &operator);
        for sender in [BOB, CAROL, OPERATOR, TREASURY, Address::ZERO] {
            let refusal = ERC721IncorrectOwner { sender, tokenId: id, owner: ALICE };
            assert_reverts(&game.send(sender, &claim(1)), refusal);
        }
        game.give(1, BOB);
        assert_eq!(events::<Claimed>(&game.send(BOB, &claim(1)))[0].winner, BOB);
    }
}

#[test]
fn claims_in_order_each_take_what_came_in_since_the_last_escape() {
    for entropy in KINDS {
        let mut game = scripted_game(entropy, 52);
        assert_eq!([1, 2, 3].map(|id| collect_prize(&mut game, id)), [47 * SHARE, SHARE, SHARE]);
        assert_eq!(game.view(&prizePotCall), uint(3 * SHARE));
        assert_eq!(game.view(&lastClaimedCall), uint(3u8));
    }
}

/// I2, I4.
#[test]
fn two_escapes_in_one_seal_are_both_paid_in_full_though_the_later_claims_first() {
    let (mut game, first, second) = two_escapes();
    let prizes =
        [(first, uint(SHARE) * uint(first + 46)), (second, uint(SHARE) * uint(second - first))];
    for (id, prize) in prizes {
        let kept = if drawn(&game, id, 0) == id { U256::ZERO } else { prize / uint(10) };
        assert_eq!(uint(claimable(&game, id)), prize - kept);
    }
    let not_his = ERC721IncorrectOwner { sender: BOB, tokenId: uint(first), owner: ALICE };
    assert_reverts(&game.send(BOB, &claim(first)), not_his);

    // Neither waiting nor minting moves the second prize.
    game.mint(CAROL, BLESSED);
    game.seal_all();
    for (id, prize) in prizes.into_iter().rev() {
        let (owner, second_id) = (game.owner(id), beacon_draw(id, &game.hash(id + 46)));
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

/// I4, I5.
#[test]
fn no_earlier_owner_can_hold_up_a_later_prize() {
    for reaction in [Reaction::Refuse, Reaction::BurnGas, Reaction::RefuseAtLength] {
        let (mut game, first, second) = two_escapes();
        let wallet = game.wallet(reaction);
        game.give(first, wallet);
        count_as_minter(&mut game, wallet);
        let later = game.send(BOB, &claim(second));
        assert!(events::<Claimed>(&later)[0].winner == BOB && later.gas_used < 200_000);
        assert_eq!(owed(&game, wallet), 0, "the earlier winner was called");

        let receipt = game.send(BOB, &claim_for(first));
        assert!(receipt.gas_used < 500_000 && !events::<PaymentDeferred>(&receipt).is_empty());
        assert!(
            game.view(&owedCall { account: wallet })
                >= uint(SHARE) * uint(first + 46) / uint(10) * uint(9)
        );
        game.surplus();
    }
}

/// I4, I6.
#[test]
fn while_the_beacon_is_silent_mints_go_on_and_escapees_are_paid() {
    let (mut game, first, second) = two_escapes();
    for seconds in [0, 601, 300 * DAY] {
        game.chain.advance_time(seconds);
        game.mint(CAROL, BLESSED);
    }
    for id in [first, second] {
        assert_eq!(events::<Claimed>(&game.send(CAROL, &claim_for(id))).len(), 1);
    }
    // The treasury's part of an arriving token may yet be refunded.
    game.act(CAROL, &withdrawTreasuryCall);
    let waiting = 3 * (game.settings.price.with_item(BLESSED.item) - SHARE);
    assert_eq!((game.surplus(), game.miner(61).status), (uint(waiting), Status::Arriving));

    // If it was only late, a mint that carries the rounds starts the game again.
    let tx = game.carrying_tx(CAROL, &[game.round_of(61), game.round_of(62)]);
    returned::<sealAndMineAtCall>(&game.chain.send(tx));
    game.seal_all();
    game.act(CAROL, &withdrawTreasuryCall);
    assert_eq!((game.sealed(), game.surplus()), (64, U256::ZERO));
}

#[test]
fn each_claim_names_the_block_of_the_one_before() {
    for entropy in KINDS {
        let (mut game, mut previous) = (scripted_game(entropy, 48), 0);
        for id in [1, 2] {
            assert_eq!(game.view(&lastClaimBlockCall), previous);
            game.chain.mine(1_000_000);
            let receipt = game.send(game.owner(id), &claim_for(id));
            assert_eq!(
                events::<ClaimFollows>(&receipt),
                [ClaimFollows { previousBlock: previous }]
            );
            previous = game.chain.block_number();
        }
    }
}

#[test]
fn a_seller_can_take_the_prize_in_the_block_of_the_sale() {
    let mut game = game_at(47);
    assert_eq!(collect_prize(&mut game, 1), 47 * SHARE);
    let sale = transferFromCall { from: ALICE, to: BOB, tokenId: uint(1u8) };
    returned::<transferFromCall>(&game.chain.append(game.tx(ALICE, &sale)));

    let taken = PrizeTaken { tokenId: uint(1u8), lastClaimed: uint(1u8) };
    assert_reverts(&game.send(BOB, &claim(1)), taken);
}

#[test]
fn the_highest_price_pays_out_exactly() {
    for entropy in KINDS {
        let price = Price::from_gwei(NonZeroU64::MAX);
        let game = scripted_game(entropy, 47);
        let mut dear = Game::with(Settings { price, ..game.settings });
        // The same address, nonces and rounds give the same hashes, whatever the price.
        for id in 1..=47 {
            let (minter, hash) = (game.owner(id), game.hash(id));
            dear.chain.set_balance(minter, U256::MAX >> 8);
            dear.mint_such_that(minter, BLESSED, |candidate| *candidate == hash);
        }
        assert_eq!(collect_prize(&mut dear, 1), u128::from(u64::MAX) * 750_000_000 * 47);
    }
}

/// I1, I6.
#[test]
fn the_treasury_gets_all_but_the_pot_and_what_is_owed() {
    let mut game = game_at(50);
    let refuser = game.wallet(Reaction::Refuse);
    choose_recipients(&mut game, ALICE, refuser);
    collect_prize(&mut game, 1);
    game.force_ether(uint(7u8));

    let amount = uint(50 * (game.settings.price.with_item(BLESSED.item) - SHARE) + 7);
    let receipt = game.send(BOB, &withdrawTreasuryCall);
    assert_eq!(
        events::<TreasuryWithdrawn>(&receipt),
        [TreasuryWithdrawn { treasury: TREASURY, amount }]
    );
    assert_eq!(game.chain.balance(TREASURY), amount);
    assert_eq!(game.chain.balance(game.contracts.game), uint(3 * SHARE + SECOND));

    let again = game.send(BOB, &withdrawTreasuryCall);
    assert!(again.is_success() && again.logs.is_empty());
}

/// I6.
#[test]
fn a_treasury_that_refuses_eth_stops_no_prize() {
    let mut game = game_at(47);
    let refuser = game.wallet(Reaction::Accept);
    game.chain.set_code(TREASURY, game.chain.code(refuser));
    game.prepare(TREASURY, Reaction::Refuse, U256::ZERO, Default::default());

    let failure = PaymentFailed { to: TREASURY, amount: game.surplus() };
    assert_reverts(&game.send(BOB, &withdrawTreasuryCall), failure);
    assert_eq!(collect_prize(&mut game, 1), 47 * SHARE);
}
