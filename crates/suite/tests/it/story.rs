//! Games steered to a known ending, so that tests need not wait for luck.

use std::sync::LazyLock;

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Choices, Entropy, Hash, Miner, Run, Status, hashes, mining};
use dungeon_miners_suite::Settings;

use crate::harness::*;

/// The pot's part of the standard price.
pub const SHARE: u128 = 60_000_000_000_000_000;
/// The two parts of Miner 1's prize.
pub const FIRST: u128 = 47 * SHARE / 10 * 9;
pub const SECOND: u128 = 47 * SHARE / 10;

/// The last block in which the history contract knows a block's hash, counted from that block.
pub const HISTORY_AGE: u64 = 393_168;

static INSTANT: LazyLock<Vec<Game>> = LazyLock::new(|| tell(Game::new(Entropy::Instant)));
static SEALED: LazyLock<Vec<Game>> = LazyLock::new(|| tell(Game::new(Entropy::Sealed)));

/// A game in the block of mint number `supply`, up to 52. Miners 1, 2 and 3 are ALICE's, BOB's and
/// ALICE's, and escape with mints 47, 48 and 49. CAROL has all the others.
pub fn story(entropy: Entropy, supply: u64) -> Game {
    let games = if entropy == Entropy::Sealed { &SEALED } else { &INSTANT };
    games[supply as usize].clone()
}

/// That story with other settings, at each supply from 0.
pub fn story_with(settings: Settings) -> Vec<Game> {
    tell(Game::with(settings))
}

fn tell(mut game: Game) -> Vec<Game> {
    let mut games = vec![game.clone()];
    let mut champions = Vec::<Champion>::new();
    for id in 1..=52 {
        let owner = [ALICE, BOB, ALICE].get(id - 1).copied().unwrap_or(CAROL);
        let hash = game.mint_such_that(owner, BLESSED, |hash| {
            let mut afters = champions.iter().map(|champion| champion.after(hash));
            afters.all(|miner| miner.hp >= miner.base_hp / 3 && miner.curse == 0)
        });
        champions.iter_mut().for_each(|champion| champion.enter(&hash));
        if id <= 3 {
            champions.push(Champion::spawn(&game, hash, BLESSED));
        }
        games.push(game.clone());
    }
    games
}

/// A Miner that a test follows with the engine, to judge hashes before they are minted.
#[derive(Clone)]
pub struct Champion(Run<fn(&[u8]) -> Hash>);

impl Champion {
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

/// The hash of token `id`, drawn from the hash before it and from `x`.
pub fn hash_from(prev: &Hash, x: B256, id: u64) -> Hash {
    hashes::token_hash(&keccak, &hashes::seed(&keccak, prev, &x.0), id)
}

impl Game {
    /// The hash that the next mint would get with each nonce, at difficulty 1. In `sealed` mode
    /// this takes what no player has: a copy of the chain on which to try the block out.
    pub fn candidates(
        &self,
        from: Address,
        choices: Choices,
    ) -> impl Iterator<Item = (U256, Hash)> {
        let (prev, id) = (self.view(&challengeCall).prev.0, self.supply() + 1);
        (0..u64::MAX).map(uint).map(move |nonce| {
            let x = if self.settings.entropy == Entropy::Instant {
                mining::work(&keccak, &from.0.0, &prev, &nonce.to_be_bytes()).into()
            } else {
                let mut chain = self.chain.clone();
                returned::<mineCall>(&chain.send(self.mint_tx(from, nonce, choices)));
                chain.block_hash(chain.block_number()).unwrap()
            };
            (nonce, hash_from(&prev, x, id))
        })
    }

    #[track_caller]
    pub fn mint_with(&mut self, from: Address, nonce: U256, choices: Choices) -> u64 {
        returned::<mineCall>(&self.chain.send(self.mint_tx(from, nonce, choices))).to()
    }

    /// Mints a token with a hash that `suits`, and returns the hash.
    pub fn mint_such_that(
        &mut self,
        from: Address,
        choices: Choices,
        suits: impl Fn(&Hash) -> bool,
    ) -> Hash {
        let found = self.candidates(from, choices).take(100_000).find(|(_, hash)| suits(hash));
        let (nonce, hash) = found.expect("no hash suits");
        self.mint_with(from, nonce, choices);
        hash
    }

    pub fn owner(&self, id: u64) -> Address {
        self.view(&ownerOfCall { tokenId: uint(id) })
    }

    /// Moves a token from whoever has it, with no hook.
    pub fn give(&mut self, id: u64, to: Address) {
        let from = self.owner(id);
        let receipt = self.send(from, &transferFromCall { from, to, tokenId: uint(id) });
        returned::<transferFromCall>(&receipt);
    }

    /// Gives Miner 1 to `winner`, and the token that its claim would now draw to `second`.
    pub fn seat(&mut self, winner: Address, second: Address) {
        self.give(1, winner);
        self.give(drawn(1, FIRST, self.supply()), second);
        assert_eq!(self.owner(1), winner, "Miner 1 draws itself");
    }

    /// The game's ETH that is neither in the pot nor owed. It must never be negative.
    #[track_caller]
    pub fn surplus(&self) -> U256 {
        let reserved = self.view(&prizePotCall) + self.view(&totalOwedCall);
        self.chain.balance(self.suite.game).checked_sub(reserved).expect("the pot is not covered")
    }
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
