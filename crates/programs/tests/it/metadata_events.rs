//! ERC-4906: a marketplace that reads again just the tokens it is told to must never be stale.

use dungeon_miners_test_support::metadata::attribute;

use crate::support::*;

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

    /// Follows a mint, and in a beacon game its seal. Returns the earlier tokens that changed.
    fn follow_mint(&mut self, game: &mut Game) -> Vec<u64> {
        let mint = game.mint_tx(BOB, BLESSED);
        let mut changed = self.follow(game, mint);
        if !game.is_instant() {
            let is_waiting = |&id: &u64| game.miner(id).status == Status::Exploring;
            assert!(changed.iter().all(is_waiting), "a token with no hash moved a Miner");
            let seal = game.tx(BOB, &seal_round(game.round_of(game.supply())));
            changed = self.follow(game, seal);
            assert_eq!(changed.pop(), Some(game.supply()));
        }
        changed
    }
}

#[test]
fn a_new_hash_announces_every_miner_it_moves_and_a_claim_every_prize_that_it_unlists() {
    for (entropy, id, taken) in [(Entropy::Beacon, 1, &[][..]), (Entropy::Instant, 2, &[1, 2])] {
        let mut game = scripted_game(entropy, 48);
        let mut marketplace = Marketplace(uris(&game));
        let moved = marketplace.follow_mint(&mut game);
        assert_eq!((moved.first(), moved.last()), (Some(&3), Some(&48)));

        let tx = game.tx(game.owner(id), &claim(id));
        assert_eq!(marketplace.follow(&mut game, tx), taken);
        match entropy {
            Entropy::Instant => assert_eq!(attribute(&marketplace.0[0], "Prize Claimable"), "No"),
            _ => assert_eq!(attribute(&marketplace.0[0], "ETH Won"), 2.538),
        }
    }
}

#[test]
fn the_first_mints_announce_no_token_below_one() {
    for entropy in KINDS {
        let mut game = scripted_game(entropy, 0);
        let mut marketplace = Marketplace(Vec::new());
        for moved in [&[][..], &[1], &[1, 2]] {
            assert_eq!(marketplace.follow_mint(&mut game), moved);
        }
    }
}

#[test]
fn a_transfer_changes_no_metadata() {
    let mut game = game_at(3);
    let tx = game.tx(ALICE, &transferFromCall { from: ALICE, to: BOB, tokenId: U256::ONE });
    assert!(Marketplace(uris(&game)).follow(&mut game, tx).is_empty());
}

#[test]
fn a_close_a_finale_a_late_round_and_a_shutdown_announce_all_that_they_change() {
    let mut game = game_at(48);
    let mut marketplace = Marketplace(uris(&game));
    game.wait_for_lull();
    let close = game.tx(BOB, &closeSeasonCall);
    assert_eq!(marketplace.follow(&mut game, close).last(), Some(&48));

    game.chain.delay_next_block(game.chain.clock());
    let (late_mint, fix) = (game.mint_tx(BOB, BLESSED), game.tx(BOB, &sealCall));
    assert_eq!(marketplace.follow(&mut game, late_mint), [0_u64; 0]);
    assert_eq!(marketplace.follow(&mut game, fix), [49]);

    let (mut stalled, mut its_marketplace) = (game.clone(), Marketplace(marketplace.0.clone()));
    let finale = game.tx(BOB, &seal_round(game.view(&awaitedRoundCall)));
    assert!(marketplace.follow(&mut game, finale).contains(&48));
    assert_eq!([47, 48].map(|place| attribute(&marketplace.0[place], "Season")), [1, 2]);

    stalled.wait_until(stalled.books().shutDownAt);
    let shutdown = stalled.tx(BOB, &shutDownCall);
    assert!(its_marketplace.follow(&mut stalled, shutdown).ends_with(&[48, 49]));
}
