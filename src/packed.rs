//! Storage words that hold several fields.
//!
//! A cold read costs 2,100 gas whatever it holds, so fields that are used together share a word.
//! Each word is read once into a plain struct. Offsets are in bytes, and numbers are big-endian.

use core::num::NonZeroU64;

use alloy_primitives::{Address, B256};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Choices, Class, Curve, Gender, Item};

/// What nearly every call needs.
///
/// | 0..6 | 6..12 | 12..18 | 18..24 | 24 | 25 | 26 | 28..32 |
/// |---|---|---|---|---|---|---|---|
/// | `supply` | `last_claimed` | `unsealed_block` | `claim_block` | `curve` | `sealed_mode` | `paying` | `queued` |
///
/// At a thousand mints or blocks a second, 48 bits last nearly 9,000 years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub supply: u64,
    /// The id of the last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// The L2 block of the newest token's mint while its seed is not stored, else 0.
    pub unsealed_block: u64,
    /// The L2 block of the last claim, or 0.
    pub claim_block: u64,
    pub curve: Curve,
    pub sealed_mode: bool,
    /// Set while ETH is being sent, to refuse re-entry.
    pub paying: bool,
    /// In a beacon game, how many of the newest tokens have no hash.
    pub queued: u32,
}

impl State {
    pub fn unpack(word: &B256) -> Self {
        Self {
            supply: read_u64(word, 0) >> 16,
            last_claimed: read_u64(word, 6) >> 16,
            unsealed_block: read_u64(word, 12) >> 16,
            claim_block: read_u64(word, 18) >> 16,
            curve: Curve::from_id(word[24]).unwrap_or_default(),
            sealed_mode: word[25] != 0,
            paying: word[26] != 0,
            queued: read_u64(word, 24) as u32,
        }
    }

    pub fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        // Each field overwrites the two spare bytes of the one before.
        write_u64(&mut word, 0, self.supply << 16);
        write_u64(&mut word, 6, self.last_claimed << 16);
        write_u64(&mut word, 12, self.unsealed_block << 16);
        write_u64(&mut word, 18, self.claim_block << 16);
        write_u64(&mut word, 24, self.queued.into());
        word[24] = self.curve.id();
        word[25] = self.sealed_mode.into();
        word[26] = self.paying.into();
        word
    }

    /// How many tokens are past a beacon game's queue: in any other game, all of them.
    pub fn dequeued(&self) -> u64 {
        self.supply - u64::from(self.queued)
    }
}

/// What a mint costs.
///
/// | 0..8 | 8..16 |
/// |---|---|
/// | `price`, in gwei | `difficulty` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub price: Price,
    pub difficulty: NonZeroU64,
}

impl Terms {
    /// `None` until the constructor has run.
    pub fn unpack(word: &B256) -> Option<Self> {
        Some(Self {
            price: Price::from_gwei(NonZeroU64::new(read_u64(word, 0))?),
            difficulty: NonZeroU64::new(read_u64(word, 8))?,
        })
    }

    pub fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        write_u64(&mut word, 0, self.price.gwei().get());
        write_u64(&mut word, 8, self.difficulty.get());
        word
    }
}

/// One token.
///
/// | 0 | 1 | 2 | 4..12 | 12..32 |
/// |---|---|---|---|---|
/// | class | gender | item | `commitment` | `owner` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub owner: Address,
    pub choices: Choices,
    /// In a beacon game, what leads to its round. Otherwise 0.
    pub commitment: u64,
}

impl Record {
    /// `None` for a token that was never minted.
    pub fn unpack(word: &B256) -> Option<Self> {
        let owner = Address::from_word(*word);
        let choices = Choices {
            class: Class::from_id(word[0])?,
            gender: Gender::from_id(word[1])?,
            item: Item::from_id(word[2])?,
        };
        (!owner.is_zero()).then_some(Self { owner, choices, commitment: read_u64(word, 4) })
    }

    pub fn pack(&self) -> B256 {
        let mut word = self.owner.into_word();
        word[0] = self.choices.class.id();
        word[1] = self.choices.gender.id();
        word[2] = self.choices.item.id();
        write_u64(&mut word, 4, self.commitment);
        word
    }
}

// WASM has no instruction to reverse bytes, so each inlined copy of these would take 100 bytes.
#[inline(never)]
pub(crate) fn read_u64(word: &B256, offset: usize) -> u64 {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&word[offset..offset + 8]);
    u64::from_be_bytes(bytes)
}

#[inline(never)]
pub(crate) fn write_u64(word: &mut B256, offset: usize, value: u64) {
    word[offset..offset + 8].copy_from_slice(&value.to_be_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_state_field_holds_its_maximum_without_touching_another() {
        let (zero, most) = (State::default(), (1 << 48) - 1);
        assert_eq!(zero.pack(), B256::ZERO);
        for state in [
            zero,
            State { supply: most, ..zero },
            State { last_claimed: most, ..zero },
            State { unsealed_block: most, ..zero },
            State { claim_block: most, ..zero },
            State { curve: Curve::Classic, ..zero },
            State { sealed_mode: true, ..zero },
            State { paying: true, ..zero },
            State { queued: u32::MAX, ..zero },
        ] {
            assert_eq!(State::unpack(&state.pack()), state);
        }
    }

    #[test]
    fn terms_hold_their_extremes_and_an_empty_word_is_none() {
        let (min, max) = (NonZeroU64::MIN, NonZeroU64::MAX);
        for (gwei, difficulty) in [(min, max), (max, min)] {
            let terms = Terms { price: Price::from_gwei(gwei), difficulty };
            assert_eq!(Terms::unpack(&terms.pack()), Some(terms));
        }
        assert_eq!(Terms::unpack(&B256::ZERO), None);
    }

    #[test]
    fn a_record_holds_its_extremes_and_an_empty_word_is_none() {
        let most =
            Choices { class: Class::Assassin, gender: Gender::Female, item: Item::AncientBlessing };
        for record in [
            Record {
                owner: Address::repeat_byte(0xff),
                choices: Choices::default(),
                commitment: 0,
            },
            Record { owner: Address::with_last_byte(1), choices: most, commitment: u64::MAX },
        ] {
            assert_eq!(Record::unpack(&record.pack()), Some(record));
        }
        assert_eq!(Record::unpack(&B256::ZERO), None);
    }
}
