//! Who may claim what, and when.

use std::num::NonZeroU64;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Choices, Entropy, Status};
use dungeon_miners_programs::Settings;
use dungeon_miners_test_support::compiled::*;

use crate::counterparties::{Counterparties, Reaction};
use crate::scripted::*;

fn claimable(game: &Game, id: u64) -> u128 {
    game.view(&claimableCall { tokenId: uint(id) }).to()
}

/// Claims as the owner, and returns the whole prize that left the game.
fn collect(game: &mut Game, id: u64) -> u128 {
    let before = game.chain.balance(game.contracts.game);
    returned::<claimCall>(&game.send(game.owner(id), &claim(id)));
    (before - game.chain.balance(game.contracts.game)).to()
}

#[test]
fn a_miner_killed_in_the_last_chamber_is_dead_and_has_no_prize() {
    let (mut game, choices) = (Game::new(Entropy::Instant), Choices::default());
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

#[test]
fn there_is_nothing_to_claim_until_the_46th_later_mint() {
    for entropy in Entropy::ALL {
        let mut early = scripted_game(entropy, 46);
        assert_eq!((early.miner(1).chamber, claimable(&early, 1)), (45, 0));
        assert_reverts(&early.send(ALICE, &claim(1)), NotEscaped { tokenId: uint(1u8), status: 0 });

        let mut game = scripted_game(entropy, 47);
        assert_eq!(claimable(&game, 1), 47 * SHARE);
        assert_eq!(collect(&mut game, 1), 47 * SHARE);
        assert_eq!(game.view(&prizePotCall), U256::ZERO);
    }
}

#[test]
fn a_second_draw_of_zero_means_the_newest_token() {
    // The draw depends on the prize, so some price makes it zero.
    let price = |gwei| Price::from_gwei(NonZeroU64::new(gwei).unwrap());
    let first = |price: Price| price.shares(47) - price.shares(47) / 10;
    let price = (1..).map(price).find(|&price| drawn(1, first(price), 47) == 47).unwrap();
    let settings = Settings { price, ..scripted_game(Entropy::Instant, 0).settings };
    let mut game = scripted_games(settings).swap_remove(47);
    let newcomer = Address::repeat_byte(0x47);
    game.give(47, newcomer);

    let claimed = events::<Claimed>(&game.send(ALICE, &claim(1)));
    assert_eq!((claimed[0].secondTokenId, claimed[0].secondWinner), (uint(47u8), newcomer));
    assert_eq!(game.chain.balance(newcomer), uint(price.shares(47) / 10));
}

#[test]
fn only_the_owner_may_claim_and_no_approval_changes_that() {
    let mut game = scripted_game(Entropy::Instant, 47);
    let id = uint(1u8);
    returned::<approveCall>(&game.send(ALICE, &approveCall { to: BOB, tokenId: id }));
    let operator = setApprovalForAllCall { operator: CAROL, approved: true };
    returned::<setApprovalForAllCall>(&game.send(ALICE, &operator));
    for sender in [BOB, CAROL, OPERATOR, TREASURY, Address::ZERO] {
        let refusal = ERC721IncorrectOwner { sender, tokenId: id, owner: ALICE };
        assert_reverts(&game.send(sender, &claim(1)), refusal);
    }
    game.give(1, BOB);
    assert_eq!(events::<Claimed>(&game.send(BOB, &claim(1)))[0].winner, BOB);
}

#[test]
fn claims_in_order_each_take_what_came_in_since_the_last_escape() {
    let mut game = scripted_game(Entropy::Sealed, 52);
    assert_eq!([1, 2, 3].map(|id| collect(&mut game, id)), [47 * SHARE, SHARE, SHARE]);
    assert_eq!(game.view(&prizePotCall), uint(3 * SHARE));
    assert_eq!(game.view(&lastClaimedCall), uint(3u8));
}

#[test]
fn a_later_miner_that_claims_first_leaves_earlier_ones_nothing() {
    let mut game = scripted_game(Entropy::Sealed, 49);
    assert_eq!(collect(&mut game, 3), 49 * SHARE);
    for id in 1..=3 {
        assert_eq!((game.miner(id).status, claimable(&game, id)), (Status::Escaped, 0));
        let taken = PrizeTaken { tokenId: uint(id), lastClaimed: uint(3u8) };
        assert_reverts(&game.send(game.owner(id), &claim(id)), taken);
    }
    assert_eq!(game.view(&prizePotCall), U256::ZERO);
}

#[test]
fn a_seller_can_take_the_prize_in_the_block_of_the_sale() {
    let mut game = scripted_game(Entropy::Sealed, 47);
    assert_eq!(collect(&mut game, 1), 47 * SHARE);
    let sale = transferFromCall { from: ALICE, to: BOB, tokenId: uint(1u8) };
    returned::<transferFromCall>(&game.chain.append(game.tx(ALICE, &sale)));

    let taken = PrizeTaken { tokenId: uint(1u8), lastClaimed: uint(1u8) };
    assert_reverts(&game.send(BOB, &claim(1)), taken);
}

#[test]
fn each_further_mint_draws_the_second_prize_again() {
    let draws = (47..=52).map(|supply| {
        let claimed =
            events::<Claimed>(&scripted_game(Entropy::Instant, supply).send(ALICE, &claim(1)));
        assert_eq!(claimed[0].secondTokenId, uint(drawn(1, FIRST, supply)));
        assert_eq!((claimed[0].first, claimed[0].second), (uint(FIRST), uint(SECOND)));
        claimed[0].secondTokenId
    });
    assert!(draws.collect::<std::collections::BTreeSet<_>>().len() > 3);
}

#[test]
fn the_highest_price_pays_out_exactly() {
    let price = Price::from_gwei(NonZeroU64::MAX);
    let game = scripted_game(Entropy::Instant, 47);
    let mut dear = Game::with(Settings { price, ..game.settings });
    // The same address and nonces give the same hashes, whatever the price.
    for id in 1..=47 {
        let (minter, hash) = (game.owner(id), game.hash(id));
        dear.chain.set_balance(minter, U256::MAX >> 8);
        dear.mint_such_that(minter, BLESSED, |candidate| *candidate == hash);
    }
    assert_eq!(collect(&mut dear, 1), u128::from(u64::MAX) * 750_000_000 * 47);
}

#[test]
fn the_treasury_gets_all_but_the_pot_and_what_is_owed() {
    let mut game = scripted_game(Entropy::Instant, 50);
    let refuser = game.wallet(Reaction::Refuse);
    choose_recipients(&mut game, ALICE, refuser);
    collect(&mut game, 1);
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

#[test]
fn a_treasury_that_refuses_eth_stops_no_prize() {
    let mut game = scripted_game(Entropy::Instant, 47);
    let refuser = game.wallet(Reaction::Accept);
    game.chain.set_code(TREASURY, game.chain.code(refuser));
    game.prepare(TREASURY, Reaction::Refuse, U256::ZERO, Default::default());

    let failure = PaymentFailed { to: TREASURY, amount: game.surplus() };
    assert_reverts(&game.send(BOB, &withdrawTreasuryCall), failure);
    assert_eq!(collect(&mut game, 1), 47 * SHARE);
}
