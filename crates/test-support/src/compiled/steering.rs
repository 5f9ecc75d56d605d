//! Mints whose hash a test chooses, so that it need not wait for luck.

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_abi::IDungeonMiners::{challengeCall, mineCall};
use dungeon_miners_engine::{Choices, Entropy, Hash, hashes, mining};

use super::{Game, returned};
use crate::values::{keccak, uint};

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
}
