//! The dev network's rounds, and sealing with them. A test holds that network's secret key.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use alloy_primitives::{Address, B256, Bytes};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_devnet::{Receipt, Tx};
use dungeon_miners_drand::{DEV, LongSignature, dev_signer, with_y};
use dungeon_miners_engine::{Choices, Hash, hashes};

use super::{CAROL, Game, keccak, uint};

fn sign(round: u64) -> LongSignature {
    static SIGNED: LazyLock<Mutex<HashMap<u64, LongSignature>>> = LazyLock::new(Mutex::default);
    *SIGNED.lock().unwrap().entry(round).or_insert_with(|| with_y(&dev_signer::sign(round)))
}

/// A round's signature as a relay serves it, whether or not it is published yet.
pub fn signature(round: u64) -> Bytes {
    long_signature(round).slice(..48)
}

/// The same with its `y`, as the clients send it.
pub fn long_signature(round: u64) -> Bytes {
    sign(round).into()
}

/// A round's randomness.
pub fn randomness(round: u64) -> B256 {
    dev_signer::randomness(&sign(round).as_chunks().0[0]).into()
}

/// When a round is published.
pub fn time_of(round: u64) -> u64 {
    DEV.schedule.time_of(round)
}

/// The call that seals a round, in a game of any release.
pub fn seal_round(round: u64) -> sealRoundCall {
    sealRoundCall { round, signature: signature(round) }
}

/// The call that seals several rounds.
pub fn seal_rounds(rounds: &[u64]) -> sealRoundsCall {
    let (rounds, signatures) = rounds.iter().map(|&round| (round, long_signature(round))).unzip();
    sealRoundsCall { rounds, signatures }
}

impl Game {
    /// The round of a mint in the next block, by the chain's clock.
    pub fn next_round(&self) -> u64 {
        DEV.schedule.first_from(self.chain.clock() + 15)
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
            0 => hashes::genesis(&keccak, CHAIN_ID, &self.contracts.game.0.0),
            id => self.hash(id),
        }
    }

    /// Moves the clock on to `time`, unless it is past that.
    pub fn wait_until(&mut self, time: u64) {
        self.chain.advance_time(time.saturating_sub(self.chain.clock()));
    }

    /// Waits for the oldest round in the queue, and seals it with one call.
    #[track_caller]
    pub fn seal_oldest(&mut self) -> Receipt {
        let round = self.view(&awaitedRoundCall);
        assert_ne!(round, 0, "no round is awaited");
        self.wait_until(time_of(round));
        self.act(CAROL, &seal_round(round))
    }

    /// Seals every token and finale.
    pub fn seal_all(&mut self) {
        while !self.view(&getQueueCall { count: uint(1) }).is_empty() {
            self.seal_oldest();
        }
    }

    /// A mint with the default choices that first seals `rounds`.
    pub fn carrying_call(&self, from: Address, rounds: &[u64]) -> sealAndMineAtCall {
        let mineAtCall { turn, nonce, classId, gender, item } =
            self.mint_call(from, Choices::default());
        let sealRoundsCall { rounds, signatures } = seal_rounds(rounds);
        sealAndMineAtCall { rounds, signatures, turn, nonce, classId, gender, item }
    }

    /// [`Self::carrying_call`], paid for.
    pub fn carrying_tx(&self, from: Address, rounds: &[u64]) -> Tx {
        self.tx(from, &self.carrying_call(from, rounds)).value(uint(self.settings.price.wei()))
    }
}
