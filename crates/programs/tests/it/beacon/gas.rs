//! Whole uncached transactions in a beacon game, as in `gas`.

use dungeon_miners_abi::{ROUND_GAS_MARGIN, TOKEN_GAS_MARGIN};
use dungeon_miners_drand::QUICKNET;

use super::prelude::*;
use super::verifier::Verifier;

fn gas(game: &mut BeaconGame, tx: Tx) -> u64 {
    let receipt = game.chain.send(tx);
    assert!(receipt.is_success(), "{receipt:?}");
    receipt.gas_used
}

/// For four rounds in turn, of `count` tokens each, so that each place in a word of seeds has a turn.
fn sealing(count: u64) -> [u64; 4] {
    let mut game = BeaconGame::easy();
    (0..4).for_each(|_| _ = game.mint(ALICE, BLESSED));
    game.seal_all();
    [(); 4].map(|()| {
        (0..count).for_each(|_| _ = game.mint(ALICE, BLESSED));
        game.seal_oldest().gas_used
    })
}

/// The claims of a game's escapees but the first, each with the number of Miners that it passed over.
fn claims() -> Vec<(u64, u64)> {
    let has_neighbours = |ids: &[u64]| ids.windows(2).any(|pair| pair[1] == pair[0] + 1);
    let (mut game, ids) = BeaconGame::scripted(500, has_neighbours);
    game.seal_all();
    game.send(CAROL, &claim_for(ids[0]));
    let claim = |pair: &[u64]| {
        let tx = game.tx(CAROL, &claim_for(pair[1]));
        (pair[1] - pair[0] - 1, gas(&mut game, tx))
    };
    ids.windows(2).map(claim).collect()
}

#[test]
fn beacon_calls() {
    let (round, signature) = QUICKNET.known_round;
    let verify = Verifier::of(&QUICKNET).verify(round, &signature).gas_used - 21_000;

    let mut game = BeaconGame::easy();
    game.mint(ALICE, BLESSED);
    game.chain.advance_time(3);
    // A nonce of 32 non-zero bytes, which is the dearest to send.
    let call = mineAtCall { nonce: U256::MAX, ..game.mint_call(ALICE, Choices::default()) };
    let tx = game.tx(ALICE, &call).value(uint(game.settings.price.wei()));
    let mint = gas(&mut game, tx);
    let round = game.round_of(1);
    game.wait_until(time_of(round));
    let tx = game.carrying_tx(ALICE, &[round]);
    let carrying = gas(&mut game, tx);

    let (one, many) = (sealing(1), sealing(101));
    let further = one.iter().zip(many).map(|(one, many)| (many - one) / 100).max().unwrap();
    assert!(one.iter().all(|&gas| gas <= ROUND_GAS_MARGIN) && further <= TOKEN_GAS_MARGIN);
    let claims = claims();
    let claim =
        claims.iter().filter(|(passed, _)| *passed == 0).map(|&(_, gas)| gas).max().unwrap();
    assert!(claims.iter().all(|(passed, gas)| *gas <= 135_000 + 5_000 * passed), "{claims:?}");
    let (passed, extra) = claims
        .iter()
        .fold((0, 0), |(all, sum), (passed, gas)| (all + passed, sum + gas.saturating_sub(claim)));

    let rows = [
        ("verify, without the 21,000", verify, 160_000),
        ("mineAt, a repeat minter", mint, 110_000),
        ("sealAndMineAt, one round", carrying, 320_000),
        ("sealRound, one token, least", *one.iter().min().unwrap(), 250_000),
        ("sealRound, one token, most", *one.iter().max().unwrap(), 250_000),
        ("  each further token", further, 15_000),
        ("claimFor", claim, 135_000),
        ("  each Miner passed, mean", extra / passed, 5_000),
    ];
    let table: String = rows.map(|(name, gas, _)| format!("{name:<30}{gas:>8}\n")).concat();
    insta::assert_snapshot!(table);
    assert!(rows.iter().all(|(_, gas, ceiling)| gas <= ceiling), "{rows:#?}");
}
