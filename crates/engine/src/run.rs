//! A run in progress: one Miner, fed the token hashes that were minted after it.

use crate::{Choices, Curve, Encounter, Event, Hash, Keccak, Miner, Status};

/// A Miner on its way through the dungeon. It allocates nothing, and keeps no history.
#[derive(Clone, Debug)]
pub struct Run<K> {
    keccak: K,
    hash: Hash,
    curve: Curve,
    miner: Miner,
}

impl<K: Keccak> Run<K> {
    /// Spawns the Miner of the token with this `hash`.
    pub fn spawn(keccak: K, hash: Hash, choices: Choices, curve: Curve) -> Self {
        Self { keccak, hash, curve, miner: Miner::spawn(&hash, choices) }
    }

    /// The Miner as it now stands.
    pub const fn miner(&self) -> &Miner {
        &self.miner
    }

    /// Whether the Miner has died or escaped, so that no more hashes need be fetched.
    pub fn is_over(&self) -> bool {
        self.miner.status != Status::Exploring
    }

    /// Opens the next chamber with the next token's hash, and returns its kind.
    ///
    /// Once the run is over, this changes nothing and returns `None`.
    pub fn enter(&mut self, later: &Hash) -> Option<Encounter> {
        self.enter_and_tell(later, &mut |_| {})
    }

    /// As [`Run::enter`], and passes each thing that happens to `tell`.
    pub fn enter_and_tell(
        &mut self,
        later: &Hash,
        tell: &mut impl FnMut(Event),
    ) -> Option<Encounter> {
        let encounter_hash = self.keccak.hash([self.hash, *later].as_flattened());
        self.miner.enter(&encounter_hash, self.curve, &self.keccak, tell)
    }
}
