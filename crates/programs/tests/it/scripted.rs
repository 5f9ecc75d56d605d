//! Games steered to a known ending, so that tests need not wait for luck.

use std::sync::LazyLock;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Choices, Entropy, Hash, Miner, Run, Status};
use dungeon_miners_programs::Settings;
use dungeon_miners_test_support::compiled::*;

/// The two parts of Miner 1's prize.
pub const FIRST: u128 = 47 * SHARE / 10 * 9;
pub const SECOND: u128 = 47 * SHARE / 10;

static INSTANT: LazyLock<Vec<Game>> = LazyLock::new(|| play(Game::new(Entropy::Instant)));
static SEALED: LazyLock<Vec<Game>> = LazyLock::new(|| play(Game::new(Entropy::Sealed)));

/// A game in the block of mint number `supply`, up to 52. Miners 1, 2 and 3 are ALICE's, BOB's and
/// ALICE's, and escape with mints 47, 48 and 49. CAROL has all the others.
pub fn scripted_game(entropy: Entropy, supply: u64) -> Game {
    let games = if entropy == Entropy::Sealed { &SEALED } else { &INSTANT };
    games[supply as usize].clone()
}

/// That game with other settings, at each supply from 0.
pub fn scripted_games(settings: Settings) -> Vec<Game> {
    play(Game::with(settings))
}

fn play(mut game: Game) -> Vec<Game> {
    let mut games = vec![game.clone()];
    let mut tracked = Vec::<TrackedMiner>::new();
    for id in 1..=52 {
        let owner = [ALICE, BOB, ALICE].get(id - 1).copied().unwrap_or(CAROL);
        let hash = game.mint_such_that(owner, BLESSED, |hash| {
            let mut afters = tracked.iter().map(|run| run.after(hash));
            afters.all(|miner| miner.hp >= miner.base_hp / 3 && miner.curse == 0)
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

/// Gives Miner 1 to `winner`, and the token that its claim would now draw to `second`.
pub fn choose_recipients(game: &mut Game, winner: Address, second: Address) {
    game.give(1, winner);
    game.give(drawn(1, FIRST, game.supply()), second);
    assert_eq!(game.owner(1), winner, "Miner 1 draws itself");
}

/// The token that takes the second prize.
pub fn drawn(id: u64, first: u128, supply: u64) -> u64 {
    let words = [uint(id), uint(first)].map(|word| word.to_be_bytes::<32>());
    match (U256::from_be_bytes(keccak(words.as_flattened())) % uint(supply)).to() {
        0 => supply,
        remainder => remainder,
    }
}

pub fn claim(id: u64) -> claimCall {
    claimCall { tokenId: uint(id) }
}
