//! Token hashes: reading them, and storing the seeds that they come from.
//!
//! In `instant` mode a seed is stored with its mint. In `sealed` mode it needs the hash of the
//! mint's block, so the newest token passes through three stages:
//!
//! 1. *Arriving*, in that block: it has no hash, and nothing can be minted after it.
//! 2. *Live*, from the next block: views work its hash out on each call.
//! 3. *Stored*, by the next `mine`, `claim` or `seal`: its hash can never change again.

use alloy_primitives::{B256, U256};
use dungeon_miners_base::Result;
use dungeon_miners_base::blocks::{self, BlockHash};
use dungeon_miners_engine::hashes::{self, Seed};
use dungeon_miners_engine::{Hash, LAST_CHAMBER};
use dungeon_miners_game_abi::IDungeonMiners::{BatchMetadataUpdate, NotSealed, Sealed};
use stylus_sdk::prelude::*;

use crate::keys::Id;
use crate::packed::State;
use crate::{DungeonMiners, keccak};

const SEEDS_PER_WORD: u64 = 4;

/// Reads token hashes. It keeps the last word that it loaded, as callers go through ids in order.
pub(crate) struct Hashes<'a> {
    game: &'a DungeonMiners,
    state: &'a State,
    loaded: Option<(u64, B256)>,
}

impl Hashes<'_> {
    /// The hash of token `id`, or `None` if it is arriving or not yet minted. Id 0 has the hash
    /// that the first mint builds on.
    pub fn get(&mut self, id: u64) -> Result<Option<Hash>> {
        if id > self.state.dequeued() {
            return Ok(None);
        }
        if id < self.state.supply || self.state.unsealed_block == 0 {
            return Ok(Some(self.stored(id)));
        }
        let seed = self.live_seed(blocks::current(self.game.vm())?)?;
        Ok(seed.map(|seed| hashes::token_hash(&keccak, &seed, id)))
    }

    /// As [`Hashes::get`], for callers that can't do without the hash.
    pub fn require(&mut self, id: u64) -> Result<Hash> {
        Ok(self.get(id)?.ok_or_else(|| NotSealed { tokenId: U256::from(id) })?)
    }

    fn stored(&mut self, id: u64) -> Hash {
        if id == 0 {
            let vm = self.game.vm();
            return hashes::genesis(&keccak, vm.chain_id(), &vm.contract_address().0.0);
        }
        let (key, place) = locate(id);
        let (_, word) = match &self.loaded {
            Some(loaded) if loaded.0 == key => loaded,
            _ => self.loaded.insert((key, self.game.seeds.get(Id(key)))),
        };
        hashes::token_hash(&keccak, &word.as_chunks().0[place], id)
    }

    /// The seed of the newest token, which must be unsealed, in the current `block`. `None` while it is arriving.
    fn live_seed(&mut self, block: u64) -> Result<Option<Seed>> {
        let entropy = match blocks::hash_at(self.game.vm(), self.state.unsealed_block, block)? {
            BlockHash::Pending => return Ok(None),
            BlockHash::Known(hash) => hash,
            // Going on without it keeps the pot from sticking.
            BlockHash::Forgotten => Hash::default(),
        };
        // An unsealed token exists, so the supply is at least 1.
        let prev = self.state.supply - 1;
        Ok(Some(hashes::seed(&keccak, &self.stored(prev), &entropy)))
    }
}

/// The key of the word that holds a token's seed, and the seed's place in it.
fn locate(id: u64) -> (u64, usize) {
    (id / SEEDS_PER_WORD, (id % SEEDS_PER_WORD) as usize)
}

impl DungeonMiners {
    pub(crate) fn hashes<'a>(&'a self, state: &'a State) -> Hashes<'a> {
        Hashes { game: self, state, loaded: None }
    }

    /// Stores the newest token's seed if it is live in the current `block`, and returns the state
    /// as that leaves it.
    pub(crate) fn seal_newest(&mut self, block: u64) -> Result<State> {
        let mut state = self.state();
        if state.unsealed_block != 0
            && let Some(seed) = self.hashes(&state).live_seed(block)?
        {
            state.unsealed_block = 0;
            self.save(&state);
            self.store_seed(state.supply, &seed);
        }
        Ok(state)
    }

    /// Makes a token's hash final, which moves the Miners before it one chamber on.
    pub(crate) fn store_seed(&mut self, id: u64, seed: &Seed) {
        self.write_seed(id, seed);
        self.announce_hashes(id, id);
    }

    /// Stores a seed, and returns its token's hash. [`Self::announce_hashes`] must follow.
    pub(crate) fn write_seed(&mut self, id: u64, seed: &Seed) -> Hash {
        let (key, place) = locate(id);
        let mut word = self.seeds.get(Id(key));
        word.as_chunks_mut().0[place] = *seed;
        self.seeds.insert(Id(key), word);

        let hash = hashes::token_hash(&keccak, seed, id);
        self.vm().log(Sealed { tokenId: U256::from(id), hash: hash.into() });
        hash
    }

    /// Tells marketplaces of every Miner that the hashes of tokens `first` to `last` can have moved.
    pub(crate) fn announce_hashes(&self, first: u64, last: u64) {
        self.announce_metadata(first.saturating_sub(LAST_CHAMBER.into()).max(1), last);
    }

    /// Tells marketplaces to read tokens `first` to `last` again (ERC-4906).
    pub(crate) fn announce_metadata(&self, first: u64, last: u64) {
        let (first, last) = (U256::from(first), U256::from(last));
        self.vm().log(BatchMetadataUpdate { fromTokenId: first, toTokenId: last });
    }
}
