//! Mints whose hash a test chooses, so that it need not wait for luck.
//!
//! In an instant game any player can do this, by trying nonces. In a beacon game it takes the dev
//! network's secret key, to try rounds that are still to come.

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_engine::{Choices, Curve, Entropy, Hash, Log, Status, hashes, mining};

use super::{ALICE, BLESSED, BOB, Game, keccak, randomness, time_of, uint};

/// The hash of token `id`, drawn from the hash before it and from its work or its round's randomness.
pub fn hash_from(prev: &Hash, entropy: B256, id: u64) -> Hash {
    hashes::token_hash(&keccak, &hashes::seed(&keccak, prev, &entropy.0), id)
}

impl Game {
    /// Each nonce, or in a beacon game each round, with the hash that it would give the next mint.
    /// The difficulty must be 1, and no token arriving.
    pub fn candidates(&self, from: Address) -> impl Iterator<Item = (U256, Hash)> + use<> {
        let (prev, id, is_instant) = (self.newest_hash(), self.supply() + 1, self.is_instant());
        (if is_instant { 0 } else { self.next_round() }..).map(uint).map(move |pick| {
            let entropy = match is_instant {
                true => mining::work(&keccak, &from.0.0, &prev, &pick.to_be_bytes()).into(),
                false => randomness(pick.to()),
            };
            (pick, hash_from(&prev, entropy, id))
        })
    }

    /// Mints one of the [`Self::candidates`], and seals it.
    pub fn mint_candidate(&mut self, from: Address, pick: U256, choices: Choices) {
        if !self.is_instant() {
            self.wait_until(time_of(pick.to()) - 15);
        }
        self.mint_with(from, pick, choices);
        self.seal_all();
    }

    /// Mints and seals a token with a hash that `suits`, and returns the hash.
    pub fn mint_such_that(
        &mut self,
        from: Address,
        choices: Choices,
        suits: impl Fn(&Hash) -> bool,
    ) -> Hash {
        let found = self.candidates(from).take(100_000).find(|(_, hash)| suits(hash));
        let (pick, hash) = found.expect("no hash suits");
        self.mint_candidate(from, pick, choices);
        hash
    }

    /// A new beacon game with `count` tokens, all arriving in one round. That round is one under which
    /// the list of escapees `suits`, and the list comes too. ALICE has the odd ids, and BOB the even.
    pub fn scripted(count: u64, suits: impl Fn(&[u64]) -> bool) -> (Self, Vec<u64>) {
        let mut game = Self::new(Entropy::Beacon);
        let genesis = game.newest_hash();
        let escapees_under = |round| {
            let (mut hashes, randomness) = (vec![genesis], randomness(round));
            (1..=count)
                .for_each(|id| hashes.push(hash_from(&hashes[id as usize - 1], randomness, id)));
            let escapes = |&id: &u64| {
                let (hash, later) =
                    (hashes[id as usize], hashes[id as usize + 1..].iter().copied());
                let log = Log::replay(keccak, hash, BLESSED, Curve::Standard, later);
                log.miner().status == Status::Escaped
            };
            (round, (1..=count).filter(escapes).collect::<Vec<_>>())
        };
        let mut rounds = (game.next_round()..).take(5_000).map(escapees_under);
        let (round, escapees) = rounds.find(|(_, ids)| suits(ids)).expect("no round suits");
        game.wait_until(time_of(round) - 15);
        (1..=count).for_each(|id| _ = game.mint([BOB, ALICE][id as usize % 2], BLESSED));
        (game, escapees)
    }
}
