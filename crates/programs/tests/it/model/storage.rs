//! The game's storage, read straight from the chain: a thousand views a step would be too slow.

use super::rules::Model;
use crate::support::storage::*;
use crate::support::*;

/// Where each mapping's entries are, worked out once.
pub struct Slots {
    records: Vec<U256>,
    seeds: Vec<U256>,
    accounts: Vec<(Address, U256, U256)>,
}

impl Slots {
    pub fn new(most_tokens: u64, accounts: &[Address]) -> Self {
        let of_account = |&account: &Address| {
            (account, entry(ACCOUNTS, account.into_word()), entry(OWED, account.into_word()))
        };
        Self {
            records: (1..=most_tokens).map(|id| entry(RECORDS, uint(id).into())).collect(),
            seeds: (0..=most_tokens / 4).map(|key| entry(SEEDS, uint(key).into())).collect(),
            accounts: accounts.iter().map(of_account).collect(),
        }
    }

    /// The model only ever adds to its seeds and choices. So while these agree after every step,
    /// no stored hash changes, and nor does a Miner that met only stored hashes.
    pub fn check(&self, game: &Game, model: &Model) {
        let number = |slot| game.chain.storage(game.contracts.game, slot);
        let word = |slot| number(slot).to_be_bytes::<32>();

        assert_eq!(word(uint(STATE))[0] & 4, 0, "the lock was left on");

        let mut holdings = vec![0u64; self.accounts.len()];
        for (token, &slot) in model.tokens.iter().zip(&self.records) {
            let (record, choices) = (word(slot), token.choices);
            assert_eq!(record[12..], token.owner[..], "I11: an owner");
            assert_eq!(
                record[0],
                choices.class.id() << 4 | choices.gender.id() << 3 | choices.item.id()
            );
            holdings[self.accounts.iter().position(|entry| entry.0 == token.owner).unwrap()] += 1;
        }

        // The first word's first place would be id 0's, and the place after the last must be empty.
        let seeds = [&[[0; 8]], &model.seeds[..], &[[0; 8]]].concat();
        for (seeds, &slot) in seeds.chunks(4).zip(&self.seeds) {
            assert_eq!(word(slot)[..8 * seeds.len()], *seeds.as_flattened(), "I8: a stored seed");
        }

        for (&(account, balance, owed), held) in self.accounts.iter().zip(holdings) {
            assert_eq!(number(balance).as_limbs()[0], held, "the tokens of {account}");
            let expected = model.owed.get(&account).copied().unwrap_or_default();
            assert_eq!(number(owed), expected, "what {account} is owed");
        }
        assert_eq!(number(uint(TOTAL_OWED)), model.total_owed(), "the total owed");
    }
}
