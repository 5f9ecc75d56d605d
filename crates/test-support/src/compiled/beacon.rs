//! The compiled beacon game, on the dev network. A test holds that network's secret key.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::ops::{Deref, DerefMut};
use std::sync::{LazyLock, Mutex};

use alloy_primitives::{Address, B256, Bytes, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Receipt, Tx};
use dungeon_miners_drand::{DEV, Signature, dev_signer};
use dungeon_miners_engine::mining::{self, Window};
use dungeon_miners_engine::{Choices, Curve, Hash, Log, Status, hashes};
use dungeon_miners_programs::Settings;

use super::{ALICE, BLESSED, BOB, CAROL, Game, TREASURY, hash_from, keccak, returned, uint};

fn sign(round: u64) -> Signature {
    static SIGNED: LazyLock<Mutex<HashMap<u64, Signature>>> = LazyLock::new(Mutex::default);
    *SIGNED.lock().unwrap().entry(round).or_insert_with(|| dev_signer::sign(round))
}

/// A round's signature, whether or not it is published yet.
pub fn signature(round: u64) -> Bytes {
    sign(round).into()
}

/// A round's randomness.
pub fn randomness(round: u64) -> B256 {
    dev_signer::randomness(&sign(round)).into()
}

/// The call that seals a round.
pub fn seal_round(round: u64) -> sealRoundCall {
    sealRoundCall { round, signature: signature(round) }
}

/// A deployed beacon game. It dereferences to a [`Game`], for all but minting.
#[derive(Clone)]
pub struct BeaconGame(Game);

impl BeaconGame {
    /// A game at difficulty 1, where any nonce mints.
    pub fn easy() -> Self {
        Self::with(Settings { difficulty: NonZeroU64::MIN, ..Settings::dev(TREASURY) })
    }

    /// A game with these settings, on a new chain.
    pub fn with(settings: Settings) -> Self {
        Self(Game::with(settings))
    }

    /// The mint that `sender` would send now.
    pub fn mint_call(&self, sender: Address, choices: Choices) -> mineAtCall {
        let challengeOfReturn { turn, prev, .. } = self.view(&challengeOfCall { sender });
        let window = Window::new(&prev.0, self.settings.difficulty);
        let work = |nonce: &U256| mining::work(&keccak, &sender.0.0, &prev.0, &nonce.to_be_bytes());
        let nonce = (0..u64::MAX).map(uint).find(|nonce| window.contains(&work(nonce))).unwrap();
        let Choices { class, gender, item } = choices;
        mineAtCall { turn, nonce, classId: class.id(), gender: gender.id(), item: item.id() }
    }

    /// That mint, with the exact payment.
    pub fn mint_tx(&self, from: Address, choices: Choices) -> Tx {
        self.tx(from, &self.mint_call(from, choices))
            .value(uint(self.settings.price.with_item(choices.item)))
    }

    /// The mint that first seals `rounds`.
    pub fn carrying_tx(&self, from: Address, rounds: &[u64]) -> Tx {
        let mineAtCall { turn, nonce, classId, gender, item } =
            self.mint_call(from, Choices::default());
        let (rounds, signatures) =
            (rounds.to_vec(), rounds.iter().map(|&r| signature(r)).collect());
        let call = sealAndMineAtCall { rounds, signatures, turn, nonce, classId, gender, item };
        self.tx(from, &call).value(uint(self.settings.price.wei()))
    }

    /// Mints in a new block, and returns the token's id.
    #[track_caller]
    pub fn mint(&mut self, from: Address, choices: Choices) -> u64 {
        let tx = self.mint_tx(from, choices);
        returned::<mineAtCall>(&self.chain.send(tx)).to()
    }

    /// Token `id`'s round, or 0.
    pub fn round_of(&self, id: u64) -> u64 {
        self.view(&roundOfCall { tokenId: uint(id) })
    }

    /// How many tokens have hashes.
    pub fn sealed(&self) -> u64 {
        self.view(&sealedSupplyCall).to()
    }

    /// The hash that the next token to be sealed builds on.
    pub fn newest_hash(&self) -> Hash {
        match self.sealed() {
            0 => hashes::genesis(&keccak, 412_346, &self.contracts.game.0.0),
            id => self.hash(id),
        }
    }

    /// Moves the clock on to `time`, unless it is past that.
    pub fn wait_until(&mut self, time: u64) {
        let seconds = time.saturating_sub(self.chain.clock());
        self.chain.advance_time(seconds);
    }

    /// Waits for the oldest arriving token's round, and seals it with one call.
    #[track_caller]
    pub fn seal_oldest(&mut self) -> Receipt {
        let round = self.round_of(self.sealed() + 1);
        self.wait_until(DEV.schedule.time_of(round));
        let receipt = self.send(CAROL, &seal_round(round));
        returned::<sealRoundCall>(&receipt);
        receipt
    }

    /// Seals every token.
    pub fn seal_all(&mut self) {
        while self.sealed() < self.supply() {
            self.seal_oldest();
        }
    }

    /// A new game with `count` tokens, all arriving in one round. That round is one under which the
    /// list of escapees `suits`, and the list comes too. ALICE has the odd ids, and BOB the even.
    pub fn scripted(count: u64, suits: impl Fn(&[u64]) -> bool) -> (Self, Vec<u64>) {
        let mut game = Self::easy();
        let genesis = game.newest_hash();
        let escapees_under = |round| {
            let mut hashes = vec![genesis];
            (1..=count).for_each(|id| {
                hashes.push(hash_from(&hashes[id as usize - 1], randomness(round), id))
            });
            let escapes = |&id: &u64| {
                let (hash, later) =
                    (hashes[id as usize], hashes[id as usize + 1..].iter().copied());
                Log::replay(keccak, hash, BLESSED, Curve::Standard, later).miner().status
                    == Status::Escaped
            };
            (round, (1..=count).filter(escapes).collect::<Vec<_>>())
        };
        let rounds = DEV.schedule.first_from(game.chain.clock() + 15)..;
        let (round, escapees) = rounds
            .take(5_000)
            .map(escapees_under)
            .find(|(_, ids)| suits(ids))
            .expect("no round suits");
        game.wait_until(DEV.schedule.time_of(round) - 15);
        (1..=count).for_each(|id| _ = game.mint([BOB, ALICE][id as usize % 2], BLESSED));
        (game, escapees)
    }
}

impl Deref for BeaconGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for BeaconGame {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}
