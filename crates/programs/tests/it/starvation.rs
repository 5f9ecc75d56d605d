//! A caller picks its gas limit, and so where a call runs out. That must never pick the outcome (I9).

use dungeon_miners_abi::CLAIM_GAS_MARGIN;

use crate::support::*;

/// Code that halts with under 2^24 gas, and else returns a word of ones.
pub const GLUTTON: &[u8] = &hex!("5a60181c600857fe 5b5f195f52 60205ff3");

/// Tries `tx` with limits from too little for anything to more than enough. Each try must fail,
/// or do exactly what it does with all the gas. Returns the failures.
///
/// The default stride is shorter than the cheapest call, ArbSys's 803 gas, so that some try runs
/// out inside each. `GAS_STRIDE=1` tries every limit.
pub fn sweep(game: &Game, tx: &Tx) -> Vec<Receipt> {
    let run = |gas| game.chain.call_pending(tx.clone().gas(gas));
    let fed = run(u64::MAX);
    assert!(fed.is_success(), "{fed:?}");
    let enough = game.chain.estimate_gas(tx.clone()).unwrap();

    let limits = (25_000..enough + 4_000).step_by(setting("GAS_STRIDE", 701) as usize);
    let (passed, failed): (Vec<_>, Vec<_>) =
        limits.chain([enough - 1, enough]).map(run).partition(Receipt::is_success);
    for receipt in &passed {
        assert_eq!((&receipt.output, &receipt.logs), (&fed.output, &fed.logs));
    }
    assert!(
        !passed.is_empty() && failed.iter().any(|receipt| receipt.status == TxStatus::OutOfGas)
    );
    println!("{} limits failed and {} passed", failed.len(), passed.len());
    failed
}

#[test]
fn starving_a_seal_or_a_mint_never_changes_a_hash_or_a_round() {
    let mut game = Game::new(Entropy::Beacon);
    (0..4).for_each(|_| _ = game.mint(ALICE, BLESSED));
    let round = game.round_of(1);
    game.wait_until(time_of(round));
    sweep(&game, &game.tx(BOB, &seal_round(round)));
    let later = game.mint(ALICE, BLESSED);
    sweep(&game, &game.carrying_tx(BOB, &[round, game.round_of(later)]));
    for game in KINDS.map(|entropy| scripted_game(entropy, 4)) {
        sweep(&game, &game.mint_tx(BOB, BLESSED));
        sweep(&game, &game.tx(BOB, &hashOfCall { tokenId: uint(4) }));
    }
}

#[test]
fn starving_a_gift_a_close_or_a_finale_never_changes_a_round_or_a_winner() {
    let mut game = game_at(4);
    sweep(&game, &game.tx(BOB, &sponsorCall).value(U256::ONE));
    game.wait_for_lull();
    sweep(&game, &game.tx(BOB, &closeSeasonCall));
    let round = game.close();
    let finale = game.tx(BOB, &seal_rounds(&[round]));
    sweep(&game, &finale);

    let winner = events::<PrizeWon>(&game.chain.call_pending(finale))[0].tokenId.to();
    sweep(&game, &game.tx(BOB, &seal_and_claim(&[round], winner, true)));
}

#[test]
fn starving_a_shutdown_or_a_refund_loses_nothing() {
    let mut game = game_at(47);
    let (id, wallet) = (game.mint(BOB, BLESSED), game.wallet(Reaction::Accept));
    game.give(id, wallet);
    game.wait_until(game.books().shutDownAt);
    sweep(&game, &game.tx(BOB, &shutDownCall));
    game.shut_down();
    sweep(&game, &game.tx(wallet, &claim(id)));
    sweep(&game, &game.tx(BOB, &seal_and_claim(&[], 1, false)));
}

/// A starved call leaves the game a 64th of very little, so it dies too and the sweep above can't
/// see what it would have done next. A beacon that needs a lot leaves it enough to go on.
#[test]
fn a_starved_verification_reverts_even_with_gas_left_to_go_on() {
    let mut game = game_at(4);
    let (id, beacon) = (game.mint(BOB, BLESSED), game.contracts.beacon);
    // The answer is three words long, as a list of one is.
    let mut glutton = GLUTTON.to_vec();
    glutton[GLUTTON.len() - 3] = 96;
    game.chain.set_code(beacon, glutton);
    let tx = game.tx(BOB, &seal_round(game.round_of(id)));
    let seal = |gas| game.chain.call_pending(tx.clone().gas(gas));
    assert_eq!(events::<Sealed>(&seal(20_000_000)).len(), 1);
    assert_reverts(&seal(16_000_000), BeaconFailed { beacon });
}

#[test]
fn each_recipient_gets_its_100_000_gas_or_the_claim_reverts() {
    let mut game = game_at(47);
    let (winner, second) = (game.wallet(Reaction::Accept), game.wallet(Reaction::Accept));
    choose_recipients(&mut game, winner, second);
    // The caller picks the gas, and is not the one who is paid.
    let tx = game.tx(BOB, &claim_for(1));

    // Wallets log the gas that reached them, and the sweep requires the same logs of each success.
    let received = events::<Paid>(&game.chain.call_pending(tx.clone()));
    assert_eq!(received.len(), 2);
    assert!(received.iter().all(|paid| (100_000..=102_300).contains(&paid.gas.to::<u64>())));
    let failures = sweep(&game, &tx);
    assert!(failures.iter().any(|receipt| InsufficientGas::abi_decode(&receipt.output).is_ok()));
}

#[test]
fn a_starved_claim_never_defers_a_payment_that_would_be_accepted() {
    let mut game = game_at(47);
    // The dearest call to make is to an empty account, and a burner leaves the least behind.
    let burner = game.wallet(Reaction::BurnGas);
    choose_recipients(&mut game, burner, Address::repeat_byte(0x11));
    let tx = game.tx(burner, &claim(1));
    let deferred = events::<PaymentDeferred>(&game.chain.call_pending(tx.clone()));
    assert_eq!(deferred, [PaymentDeferred { account: burner, amount: uint(FIRST) }]);
    sweep(&game, &tx);
}

#[test]
fn starving_a_withdrawal_or_a_safe_transfer_loses_nothing() {
    let mut game = game_at(47);
    let (refuser, to) = (game.wallet(Reaction::Refuse), game.wallet(Reaction::Accept));
    choose_recipients(&mut game, refuser, CAROL);
    game.act(refuser, &claim(1));
    let plain = Address::repeat_byte(0x11);

    sweep(&game, &game.tx(refuser, &withdrawCall { to: plain }));
    sweep(&game, &game.tx(BOB, &withdrawTreasuryCall));
    sweep(&game, &game.tx(BOB, &safeTransferFrom_0Call { from: BOB, to, tokenId: uint(2u8) }));
}

/// In an instant game, a mint between the estimate and the claim can move the draw on to a gas burner.
#[test]
fn an_estimate_plus_the_margin_survives_a_mint_in_between() {
    let mut most = 0;
    for supply in 47..=50 {
        let mut game = scripted_game(Entropy::Instant, supply);
        let burner = game.wallet(Reaction::BurnGas);
        let tx = game.tx(ALICE, &claim(1));
        choose_recipients(&mut game, ALICE, ALICE);
        let estimate = game.chain.estimate_gas(tx.clone()).unwrap();

        game.mint(CAROL, BLESSED);
        choose_recipients(&mut game, ALICE, burner);
        most = most.max(game.chain.estimate_gas(tx.clone()).unwrap() - estimate);
        let receipt = game.chain.send(tx.gas(estimate + CLAIM_GAS_MARGIN));
        assert_eq!(events::<PaymentDeferred>(&receipt).len(), 1, "needs {most} more: {receipt:?}");
    }
    println!("a mint in between raised a claim's need by at most {most} gas");
}
