//! Games steered to a known ending, so that tests need not wait for luck.

use std::sync::LazyLock;

use dungeon_miners_engine::{Miner, Run};

use super::*;

/// The two parts of Miner 1's prize.
pub const FIRST: u128 = 47 * SHARE / 10 * 9;
pub const SECOND: u128 = 47 * SHARE / 10;

/// A game of `supply` tokens, up to 52, all sealed. Miners 1, 2 and 3 are ALICE's, BOB's and ALICE's,
/// and escape with tokens 47, 48 and 49. CAROL has all the others.
pub fn scripted_game(entropy: Entropy, supply: u64) -> Game {
    static BEACON: LazyLock<Vec<Game>> = LazyLock::new(|| play(Game::new(Entropy::Beacon)));
    static INSTANT: LazyLock<Vec<Game>> = LazyLock::new(|| play(Game::new(Entropy::Instant)));
    (if entropy == Entropy::Instant { &INSTANT } else { &BEACON })[supply as usize].clone()
}

/// The scripted beacon game.
pub fn game_at(supply: u64) -> Game {
    scripted_game(Entropy::Beacon, supply)
}

/// Plays that script in a new game, and gives it at each supply from 0.
pub fn play(mut game: Game) -> Vec<Game> {
    let mut games = vec![game.clone()];
    let mut tracked = Vec::<TrackedMiner>::new();
    for id in 1..=52 {
        let owner = [ALICE, BOB, ALICE].get(id as usize - 1).copied().unwrap_or(CAROL);
        let hash = game.mint_such_that(owner, BLESSED, |hash| {
            let mut afters = tracked.iter().map(|run| run.after(hash));
            // In a beacon game, no second prize is to fall on one of the three.
            afters.all(|miner| miner.hp >= miner.base_hp / 3 && miner.curse == 0)
                && (id <= 46 || beacon_draw(id - 46, hash) > 3)
        });
        tracked.iter_mut().for_each(|run| run.enter(&hash));
        if id <= 3 {
            tracked.push(TrackedMiner::spawn(&game, hash, BLESSED));
        }
        games.push(game.clone());
    }
    games
}

/// A Miner that a test follows with the engine, to judge hashes before they are minted.
#[derive(Clone)]
pub struct TrackedMiner(Run<fn(&[u8]) -> Hash>);

impl TrackedMiner {
    pub fn spawn(game: &Game, hash: Hash, choices: Choices) -> Self {
        Self(Run::spawn(keccak, hash, choices, game.settings.curve))
    }

    pub fn miner(&self) -> Miner {
        *self.0.miner()
    }

    pub fn is_exploring(&self) -> bool {
        self.miner().status == Status::Exploring
    }

    pub fn enter(&mut self, hash: &Hash) {
        self.0.enter(hash);
    }

    /// The Miner as it would be if the next token had this hash.
    pub fn after(&self, hash: &Hash) -> Miner {
        let mut trial = self.clone();
        trial.enter(hash);
        trial.miner()
    }
}

/// Gives Miner 1 to `winner`, and the token that its claim would now draw to `second`. Both
/// count as having minted, so that money is pushed to them.
pub fn choose_recipients(game: &mut Game, winner: Address, second: Address) {
    game.give(1, winner);
    game.give(drawn(game, 1, FIRST), second);
    count_as_minter(game, winner);
    count_as_minter(game, second);
    assert_eq!(game.owner(1), winner, "Miner 1 draws itself");
}

/// The token that takes the second prize if Miner `id` now claims a winner's part of `first`.
pub fn drawn(game: &Game, id: u64, first: u128) -> u64 {
    if game.is_instant() {
        return instant_draw(id, first, game.supply());
    }
    beacon_draw(id, &game.hash(id + 46))
}

pub fn beacon_draw(id: u64, last_hash: &Hash) -> u64 {
    second_draw(id, last_hash, id + 46)
}

pub fn instant_draw(id: u64, first: u128, supply: u64) -> u64 {
    let words = [uint(id), uint(first)].map(|word| word.to_be_bytes::<32>());
    match (U256::from_be_bytes(keccak(words.as_flattened())) % uint(supply)).to() {
        0 => supply,
        remainder => remainder,
    }
}
