//! The life of a hash in `sealed` mode, from the block of its mint to the end of the history.

use alloy_primitives::{Address, B256, U256, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::{Miner, Token};
use dungeon_miners_chain::HISTORY;
use dungeon_miners_devnet::Receipt;
use dungeon_miners_engine::{Entropy, Hash, Status};
use dungeon_miners_test_support::compiled::*;
use dungeon_miners_test_support::metadata::attribute;

use crate::scripted::*;

/// The scripted game at token `id`'s mint, with the hashes that its block and that zero would give it.
fn minted(id: u64) -> (Game, Hash, Hash) {
    let game = scripted_game(Entropy::Sealed, id);
    let (prev, block) = (game.hash(id - 1), game.chain.block_hash(game.chain.block_number()));
    (game, hash_from(&prev, block.unwrap(), id), hash_from(&prev, B256::ZERO, id))
}

/// A copy of a game that has just minted, in whose next block the mint is `age` blocks old.
pub fn aged(game: &Game, age: u64) -> Game {
    let mut game = game.clone();
    game.chain.mine(age - 1);
    game
}

fn in_same_block(game: &Game, from: Address, call: &impl SolCall) -> Receipt {
    game.chain.call(game.tx(from, call))
}

fn read_in_same_block<C: SolCall>(game: &Game, call: &C) -> C::Return {
    returned::<C>(&in_same_block(game, BOB, call))
}

fn sealed(id: u64, hash: Hash) -> [Sealed; 1] {
    [Sealed { tokenId: uint(id), hash: hash.into() }]
}

#[test]
fn in_its_own_block_a_token_has_its_choices_and_zeros() {
    let (game, id) = (scripted_game(Entropy::Sealed, 5), uint(5u8));
    let arriving = Miner { status: 3, classId: 3, gender: 1, item: 7, ..Miner::default() };
    let page = read_in_same_block(&game, &getMinersCall { firstId: id, count: uint(9u8) });
    assert_eq!(page, std::slice::from_ref(&arriving));
    assert_eq!(read_in_same_block(&game, &getMinerCall { tokenId: id }), arriving);
    assert_eq!(read_in_same_block(&game, &getMinerAtCall { tokenId: id, chamber: 0 }), arriving);
    assert_eq!(read_in_same_block(&game, &getRunCall { tokenId: id }), []);
    assert_eq!(read_in_same_block(&game, &claimableCall { tokenId: id }), U256::ZERO);
    assert_eq!(
        read_in_same_block(&game, &getTokensCall { firstId: id, count: uint(9u8) }),
        [Token { owner: CAROL, hash: B256::ZERO, classId: 3, gender: 1, item: 7 }]
    );
    let uri = read_in_same_block(&game, &tokenURICall { tokenId: id });
    assert_eq!(attribute(&uri, "Status"), "Arriving");
}

#[test]
fn an_arriving_token_counts_and_moves_but_opens_no_chamber() {
    let (mut game, id) = (scripted_game(Entropy::Sealed, 5), uint(5u8));
    assert_eq!(read_in_same_block(&game, &totalSupplyCall), id);
    assert_eq!(read_in_same_block(&game, &prizePotCall), uint(5 * SHARE));
    assert_eq!(read_in_same_block(&game, &unsealedBlockCall), game.chain.block_number());
    assert_eq!(read_in_same_block(&game, &getMinerCall { tokenId: U256::ONE }).chamber, 3);
    assert_eq!(game.miner(1).chamber, 4);

    let transfer = transferFromCall { from: CAROL, to: BOB, tokenId: id };
    returned::<transferFromCall>(&game.chain.append(game.tx(CAROL, &transfer)));
    assert_eq!(read_in_same_block(&game, &ownerOfCall { tokenId: id }), BOB);
}

#[test]
fn nothing_reveals_stores_or_builds_on_a_hash_in_its_own_block() {
    let (mut game, id) = (scripted_game(Entropy::Sealed, 5), uint(5u8));
    let not_sealed = || NotSealed { tokenId: id };
    assert_reverts(&in_same_block(&game, BOB, &hashOfCall { tokenId: id }), not_sealed());
    assert_reverts(&in_same_block(&game, BOB, &challengeCall), not_sealed());
    assert_reverts(&game.chain.append(game.mint_tx(BOB, U256::ZERO, BLESSED)), not_sealed());

    let nonce = isValidNonceCall { sender: BOB, nonce: U256::ZERO };
    assert_eq!((read_in_same_block(&game, &nonce), game.view(&nonce)), (false, true));

    let seal = game.chain.append(game.tx(BOB, &sealCall));
    assert!(seal.is_success() && seal.logs.is_empty());
    assert_ne!(game.view(&unsealedBlockCall), 0);
}

#[test]
fn the_block_decides_the_hash_to_the_end_of_the_history_and_zero_after() {
    let (game, real, forgotten) = minted(5);
    let ages = [1, 2, 255, 256, 257, 258, HISTORY_AGE - 1, HISTORY_AGE];
    let later = [(HISTORY_AGE + 1, forgotten), (2 * HISTORY_AGE, forgotten), (1 << 40, forgotten)];
    for (age, hash) in ages.map(|age| (age, real)).into_iter().chain(later) {
        let game = aged(&game, age);
        assert_eq!(game.hash(5), hash, "age {age}");
        assert_eq!(game.view(&challengeCall).prev, hash, "age {age}");
        let mint = game.mint_tx(BOB, U256::ZERO, BLESSED);
        for tx in [game.tx(BOB, &sealCall), mint] {
            let mut game = game.clone();
            assert_eq!(events::<Sealed>(&game.chain.send(tx)), sealed(5, hash), "age {age}");
            game.chain.mine(2 * HISTORY_AGE);
            assert_eq!(game.hash(5), hash, "stored at age {age}");
        }
    }
}

#[test]
fn a_seal_with_nothing_to_store_does_nothing() {
    let mut stored = scripted_game(Entropy::Sealed, 5);
    returned::<sealCall>(&stored.send(BOB, &sealCall));
    for mut game in [stored, scripted_game(Entropy::Sealed, 0), scripted_game(Entropy::Instant, 5)]
    {
        let (receipt, challenge) = (game.clone().send(BOB, &sealCall), game.view(&challengeCall));
        assert!(receipt.is_success() && receipt.logs.is_empty());
        game.send(BOB, &sealCall);
        assert_eq!((game.view(&unsealedBlockCall), game.view(&challengeCall)), (0, challenge));
    }
}

#[test]
fn a_claim_that_rests_on_the_newest_token_waits_a_block_and_stores_its_hash() {
    let (game, real, _) = minted(47);
    let exploring = NotEscaped { tokenId: U256::ONE, status: 0 };
    assert_reverts(&in_same_block(&game, ALICE, &claim(1)), exploring);

    for age in [1, 256, 257, HISTORY_AGE] {
        let mut game = aged(&game, age);
        let receipt = game.send(ALICE, &claim(1));
        assert_eq!(events::<Sealed>(&receipt), sealed(47, real), "age {age}");
        assert_eq!(events::<Claimed>(&receipt)[0].first, uint(FIRST), "age {age}");
        game.chain.mine(2 * HISTORY_AGE);
        assert_eq!((game.hash(47), game.miner(1).status), (real, Status::Escaped));
    }
}

#[test]
fn other_claims_go_ahead_while_a_token_is_arriving() {
    let mut game = scripted_game(Entropy::Sealed, 48);
    let receipt = game.chain.append(game.tx(ALICE, &claim(1)));
    assert_eq!(events::<Claimed>(&receipt)[0].secondTokenId, uint(drawn(1, FIRST, 48)));
    assert_eq!(events::<Sealed>(&receipt), []);
    assert_eq!(game.view(&unsealedBlockCall), game.chain.block_number());
}

#[test]
fn a_forgotten_hash_replaces_what_views_showed_and_sticks_no_prize() {
    let (game, _, forgotten) = minted(50);
    let mut late = aged(&game, HISTORY_AGE + 1);
    assert_ne!(late.miner(50), game.miner(50));
    assert_eq!(late.miner(3), game.miner(3), "all that Miner 3 met was stored");

    let receipt = late.send(ALICE, &claim(1));
    assert_eq!(events::<Sealed>(&receipt), sealed(50, forgotten));
    assert_eq!(events::<Claimed>(&receipt)[0].first, uint(FIRST));
}

#[test]
fn a_bad_answer_from_the_history_contract_reverts_and_only_at_its_ages() {
    let (game, real, forgotten) = minted(47);
    // Each returns, or reverts with, the start of a memory that begins with ones or with zeros.
    for (answer, code) in [
        ("no code", &[][..]),
        ("a revert", &hex!("5f195f52 60205ffd")),
        ("a halt", &hex!("fe")),
        ("zero", &hex!("60205ff3")),
        ("31 bytes", &hex!("5f195f52 601f5ff3")),
        ("33 bytes", &hex!("5f195f52 60215ff3")),
    ] {
        let mut game = game.clone();
        game.chain.set_code(HISTORY, code.to_vec());
        for game in [aged(&game, 257), aged(&game, HISTORY_AGE)] {
            let hash_of = hashOfCall { tokenId: uint(47u8) };
            let mint = game.mint_tx(BOB, U256::ZERO, BLESSED);
            for tx in
                [game.tx(BOB, &hash_of), game.tx(BOB, &sealCall), game.tx(ALICE, &claim(1)), mint]
            {
                assert_reverts(&game.chain.call_pending(tx), BlockReadFailed { source: HISTORY });
            }
        }
        assert_eq!(aged(&game, 256).hash(47), real, "{answer}");
        assert_eq!(aged(&game, HISTORY_AGE + 1).hash(47), forgotten, "{answer}");
    }
}
