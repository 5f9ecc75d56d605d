//! The most that one call carries, and the gas that clients allow for it (I19).

use std::sync::LazyLock;

use dungeon_miners_abi::{CLAIM_GAS_MARGIN, Load, MAX_TRANSACTION_GAS, gas_limit};

use crate::support::*;

/// Miner 1 has a prize, and the queue has 66 rounds of four tokens each.
static BACKLOG: LazyLock<Game> = LazyLock::new(|| {
    let mut game = game_at(47);
    for _ in 0..66 {
        game.chain.advance_time(3);
        (0..4).for_each(|_| _ = game.mint(CAROL, BLESSED));
    }
    game.chain.advance_time(18);
    game
});

fn load_of(game: &Game) -> Load {
    Load::of(&game.view(&getQueueCall { count: uint(1_000) }), u64::MAX)
}

/// The three calls that carry rounds, each with what a client adds for the rest of its work.
fn carriers(game: &Game, rounds: &[u64]) -> [(Tx, u64); 3] {
    [
        (game.tx(BOB, &seal_rounds(rounds)), 0),
        (game.carrying_tx(BOB, rounds), 0),
        (game.tx(ALICE, &seal_and_claim(rounds, 1, true)), CLAIM_GAS_MARGIN),
    ]
}

#[test]
fn a_seal_a_mint_and_a_claim_each_carry_64_rounds_and_no_more() {
    let load = load_of(&BACKLOG);
    assert_eq!((load.rounds.len(), load.tokens), (64, 256));
    for (tx, _) in carriers(&BACKLOG, &load.rounds) {
        let receipt = BACKLOG.chain.call_pending(tx.gas(MAX_TRANSACTION_GAS));
        assert_eq!(events::<Sealed>(&receipt).len(), 256, "{}", receipt.status);
    }
    for (tx, _) in carriers(&BACKLOG, &[load.rounds[0]; 65]) {
        let refusal = InvalidSeals { rounds: uint(65), signatures: uint(65) };
        assert_reverts(&BACKLOG.chain.call_pending(tx), refusal);
    }
}

#[test]
fn a_clients_gas_limit_holds_when_somebody_seals_part_of_the_queue_first() {
    let rounds = load_of(&BACKLOG).rounds;
    // The estimate is made where an older round heads the queue, and so prices no seal at all.
    let mut game = BACKLOG.clone();
    game.seal_oldest();
    let load = Load::of(&game.view(&getQueueCall { count: uint(1_000) }), rounds[8]);
    for (tx, more) in carriers(&game, &load.rounds) {
        let estimate = BACKLOG.chain.estimate_gas(tx.clone()).unwrap();
        let tx = tx.gas(gas_limit(estimate, load.gas_margin() + more));
        for taken in [0, 1, 7, 8] {
            let mut game = game.clone();
            game.act(CAROL, &seal_rounds(&load.rounds[..taken]));
            let receipt = game.chain.send(tx.clone());
            assert!(receipt.is_success(), "after {taken} rounds: {}", receipt.status);
            assert_eq!(game.sealed(), 47 + 9 * 4);
        }
    }
}

/// Each of the next `count` tokens, all in one round, frees a Miner.
fn escapes_in_a_row(count: u64) -> Game {
    let mut game = game_at(46);
    game.sponsor(BOB, 1);
    (0..count).for_each(|_| _ = game.mint(ALICE, BLESSED));
    let randomness = randomness(game.round_of(47));
    rig_46_escapes(&mut game, |&newest| {
        let next = |hash: &mut Hash, id| {
            *hash = hash_from(hash, randomness, id);
            Some(*hash)
        };
        (47..=92).scan(newest, next).collect()
    });
    game
}

/// As many seasons of one token as a call can carry.
fn short_seasons() -> Game {
    let mut game = Game::with(Settings { lull: 60, ..game_at(0).settings });
    for _ in 0..63 {
        game.sponsor(BOB, 1);
        game.mint(ALICE, BLESSED);
        game.close();
    }
    game
}

#[test]
fn the_margin_alone_covers_the_dearest_seals() {
    let rows = [
        (escapes_in_a_row(1), 1),
        (escapes_in_a_row(46), 46),
        (tied_finale(1), 46),
        (short_seasons(), 63),
    ];
    for (game, wins) in rows {
        let load = load_of(&game);
        // Rounds that are not the oldest cost only their calldata.
        let idle = seal_rounds(&vec![1; load.rounds.len()]);
        let limit = game.chain.estimate_gas(game.tx(BOB, &idle)).unwrap() + load.gas_margin();
        let tx = game.tx(BOB, &seal_rounds(&load.rounds)).gas(limit.min(MAX_TRANSACTION_GAS));
        let receipt = game.chain.call_pending(tx);
        println!(
            "{wins} wins in {} rounds: {} of {limit} gas",
            load.rounds.len(),
            receipt.gas_used
        );
        assert_eq!(events::<PrizeWon>(&receipt).len(), wins, "{}", receipt.status);
    }
}
