//! Token hashes: reading them, and storing the seeds that they come from.

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::IDungeonMiners::{BatchMetadataUpdate, NotSealed, Sealed};
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::log;
use dungeon_miners_engine::season::{self, Close};
use dungeon_miners_engine::{Hash, LAST_CHAMBER, hashes};
use stylus_sdk::prelude::*;

use crate::keys::Id;
use crate::packed::{Record, State};
use crate::{DungeonMiners, keccak};

const SEEDS_PER_WORD: u64 = 4;

/// Reads token hashes. It keeps the last word that it loaded, as callers go through ids in order.
pub(crate) struct Hashes<'a> {
    game: &'a DungeonMiners,
    sealed: u64,
    /// That of the season whose Miner is being replayed, if it has been closed.
    close: Option<Close>,
    loaded: Option<(u64, B256)>,
}

impl Hashes<'_> {
    /// The hash of token `id`, or `None` if it is arriving or not yet minted. Id 0 has the hash
    /// that the first mint builds on.
    pub fn get(&mut self, id: u64) -> Option<Hash> {
        if id > self.sealed {
            return None;
        }
        if id == 0 {
            let vm = self.game.vm();
            return Some(hashes::genesis(&keccak, vm.chain_id(), &vm.contract_address().0.0));
        }
        let (key, place) = locate(id);
        let (_, word) = match &self.loaded {
            Some(loaded) if loaded.0 == key => loaded,
            _ => self.loaded.insert((key, self.game.seeds.get(Id(key)))),
        };
        Some(hashes::token_hash(&keccak, &word.as_chunks().0[place], id))
    }

    /// What a Miner meets where it needs the hash of token `id`: that, or its season's finale.
    pub fn chamber(&mut self, id: u64) -> Option<Hash> {
        let close = self.close;
        season::chamber_hash(&keccak, close.as_ref(), id, |id| self.get(id))
    }

    /// As [`Hashes::get`], for callers that can't do without the hash.
    pub fn require(&mut self, id: u64) -> Result<Hash> {
        Ok(self.get(id).ok_or_else(|| NotSealed { tokenId: U256::from(id) })?)
    }
}

/// The key of the word that holds a token's seed, and the seed's place in it.
fn locate(id: u64) -> (u64, usize) {
    (id / SEEDS_PER_WORD, (id % SEEDS_PER_WORD) as usize)
}

impl DungeonMiners {
    pub(crate) fn hashes(&self, state: &State) -> Hashes<'_> {
        Hashes { game: self, sealed: state.counts.sealed, close: None, loaded: None }
    }

    /// The hashes that the Miner with this record meets.
    pub(crate) fn hashes_for(&self, record: &Record, state: &State) -> Hashes<'_> {
        let is_closed = (1..=state.counts.closed).contains(&record.season);
        Hashes { close: is_closed.then(|| self.season(record.season).close), ..self.hashes(state) }
    }

    /// Gives token `id` its hash for good, and returns it. `prev` is the hash before. The caller
    /// counts it as sealed, and calls [`Self::announce_hashes`].
    pub(crate) fn store_seed(&mut self, id: u64, prev: &Hash, entropy: &Hash) -> Hash {
        let seed = hashes::seed(&keccak, prev, entropy);
        let (key, place) = locate(id);
        let mut word = self.seeds.get(Id(key));
        word.as_chunks_mut().0[place] = seed;
        self.seeds.insert(Id(key), word);

        let hash = hashes::token_hash(&keccak, &seed, id);
        log::<Sealed>(self.vm(), id, B256::from(hash));
        hash
    }

    /// Tells marketplaces of every Miner that the hashes of tokens `first` to `last` can have moved.
    pub(crate) fn announce_hashes(&self, first: u64, last: u64) {
        self.announce_metadata(first.saturating_sub(LAST_CHAMBER.into()).max(1), last);
    }

    /// Tells marketplaces to read tokens `first` to `last` again (ERC-4906).
    pub(crate) fn announce_metadata(&self, first: u64, last: u64) {
        log::<BatchMetadataUpdate>(self.vm(), (), (first, last));
    }
}
