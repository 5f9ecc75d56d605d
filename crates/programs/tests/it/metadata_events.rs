//! ERC-4906: a marketplace that reads again just the tokens it is told to must never be stale.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::Tx;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::*;
use dungeon_miners_test_support::metadata::attribute;

use crate::scripted::*;

fn uris(game: &Game) -> Vec<String> {
    (1..=game.supply()).map(|id| game.view(&tokenURICall { tokenId: uint(id) })).collect()
}

/// A marketplace's copy of every `tokenURI`.
struct Marketplace(Vec<String>);

impl Marketplace {
    /// Sends `tx`, requires that its events name each old token whose URI has changed since the
    /// last look, and returns those tokens.
    fn follow(&mut self, game: &mut Game, tx: Tx) -> Vec<u64> {
        let receipt = game.chain.send(tx);
        assert!(receipt.is_success(), "{receipt:?}");
        let updates = events::<BatchMetadataUpdate>(&receipt);
        let ranges: Vec<_> =
            updates.iter().map(|e| e.fromTokenId.to()..=e.toTokenId.to()).collect();
        let supply = game.supply();
        assert!(ranges.iter().all(|range| *range.start() >= 1 && *range.end() <= supply));

        let old = std::mem::replace(&mut self.0, uris(game));
        let pairs = (1..).zip(old.iter().zip(&self.0));
        let changed: Vec<u64> =
            pairs.filter(|(_, (old, new))| old != new).map(|(id, _)| id).collect();
        for id in &changed {
            assert!(ranges.iter().any(|range| range.contains(id)), "{id} is not in {ranges:?}");
        }
        changed
    }
}

#[test]
fn a_mint_announces_every_miner_it_moves_and_a_claim_every_prize_it_takes() {
    let mut game = scripted_game(Entropy::Instant, 48);
    let mut marketplace = Marketplace(uris(&game));
    let mint = game.mint_tx(BOB, U256::ZERO, BLESSED);
    let moved = marketplace.follow(&mut game, mint);
    assert_eq!((moved.first(), moved.last()), (Some(&3), Some(&48)));

    let tx = game.tx(BOB, &claim(2));
    assert_eq!(marketplace.follow(&mut game, tx), [1, 2]);
    assert_eq!(attribute(&marketplace.0[0], "Prize Claimable"), "No");
}

#[test]
fn the_first_mints_announce_no_token_below_one() {
    let mut game = scripted_game(Entropy::Instant, 0);
    let mut marketplace = Marketplace(Vec::new());
    for moved in [&[][..], &[1], &[1, 2]] {
        let mint = game.mint_tx(BOB, U256::ZERO, BLESSED);
        assert_eq!(marketplace.follow(&mut game, mint), moved);
    }
}

#[test]
fn whatever_stores_a_hash_announces_what_time_alone_had_changed() {
    // The marketplace last looked in the block of mint 48, when that token was arriving.
    let mut game = scripted_game(Entropy::Sealed, 48);
    let read = |id: u64| game.chain.call(game.tx(BOB, &tokenURICall { tokenId: uint(id) }));
    let seen = (1..=48).map(|id| returned::<tokenURICall>(&read(id))).collect();
    let mut marketplace = Marketplace(seen);
    let tx = game.tx(ALICE, &claim(1));
    let changed = marketplace.follow(&mut game, tx);
    assert_eq!((&changed[..2], changed.last()), (&[1, 2][..], Some(&48)));
}

#[test]
fn a_seal_announces_what_forgetting_a_hash_changed() {
    let mut game = scripted_game(Entropy::Sealed, 5);
    let mut marketplace = Marketplace(uris(&game));
    game.chain.mine(HISTORY_AGE);
    let tx = game.tx(BOB, &sealCall);
    assert!(marketplace.follow(&mut game, tx).contains(&5));
}

#[test]
fn a_transfer_changes_no_metadata() {
    let mut game = scripted_game(Entropy::Instant, 3);
    let tx = game.tx(ALICE, &transferFromCall { from: ALICE, to: BOB, tokenId: U256::ONE });
    assert!(Marketplace(uris(&game)).follow(&mut game, tx).is_empty());
}
