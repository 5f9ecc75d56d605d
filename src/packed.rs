//! Storage words that hold several fields.
//!
//! A cold read costs 2,100 gas whatever it holds, so fields that are used together share a word.
//! Each word is read once into a plain struct. Offsets are in bytes, and numbers are big-endian.

use core::num::{NonZeroU32, NonZeroU64};

use alloy_primitives::{Address, B256};
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Choices, Class, Curve, Gender, Item};

/// What nearly every call needs.
///
/// | 0..6 | 6..12 | 12..18 | 18..24 | 24 | 25 | 26 |
/// |---|---|---|---|---|---|---|
/// | `supply` | `sealed` | `last_claimed` | `claim_block` | `curve` | `is_instant` | `is_paying` |
///
/// At a thousand mints or blocks a second, 48 bits last nearly 9,000 years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub supply: u64,
    /// How many tokens have hashes. The newer ones are arriving.
    pub sealed: u64,
    /// The id of the last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// The L2 block of the last claim, or 0.
    pub claim_block: u64,
    pub curve: Curve,
    /// Whether the game has the 2022 rules.
    pub is_instant: bool,
    /// Set while ETH is being sent, to refuse re-entry.
    pub is_paying: bool,
}

impl State {
    pub fn unpack(word: &B256) -> Self {
        Self {
            supply: read_u64(word, 0) >> 16,
            sealed: read_u64(word, 6) >> 16,
            last_claimed: read_u64(word, 12) >> 16,
            claim_block: read_u64(word, 18) >> 16,
            curve: Curve::from_id(word[24]).unwrap_or_default(),
            is_instant: word[25] != 0,
            is_paying: word[26] != 0,
        }
    }

    pub fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        // Each field overwrites the two spare bytes of the one before.
        write_u64(&mut word, 0, self.supply << 16);
        write_u64(&mut word, 6, self.sealed << 16);
        write_u64(&mut word, 12, self.last_claimed << 16);
        write_u64(&mut word, 18, self.claim_block << 16);
        word[24] = self.curve.id();
        word[25] = self.is_instant.into();
        word[26] = self.is_paying.into();
        word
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

/// All that choosing a round needs, in one word.
///
/// | 0..8 | 8..16 | 16..24 | 24 | 28..32 |
/// |---|---|---|---|---|
/// | `genesis` | `verified` | `group` | `is_group_waiting` | `period` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub schedule: Schedule,
    /// The newest round whose signature the game has seen.
    pub verified: u64,
    /// The number of the late group that has no round yet.
    pub group: u64,
    /// Whether that group has any token.
    pub is_group_waiting: bool,
}

impl Clock {
    /// `None` until the constructor has run.
    pub fn unpack(word: &B256) -> Option<Self> {
        let period = NonZeroU32::new(read_u64(word, 24) as u32)?;
        Some(Self {
            schedule: Schedule { genesis: read_u64(word, 0), period },
            verified: read_u64(word, 8),
            group: read_u64(word, 16),
            is_group_waiting: word[24] != 0,
        })
    }

    pub fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        write_u64(&mut word, 0, self.schedule.genesis);
        write_u64(&mut word, 8, self.verified);
        write_u64(&mut word, 16, self.group);
        write_u64(&mut word, 24, self.schedule.period.get().into());
        word[24] = self.is_group_waiting.into();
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
    /// Its round, or the late group that it waits with. 0 in an instant game.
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
            State { sealed: most, ..zero },
            State { claim_block: most, ..zero },
            State { curve: Curve::Classic, ..zero },
            State { is_instant: true, ..zero },
            State { is_paying: true, ..zero },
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
    fn each_clock_field_holds_its_maximum_without_touching_another() {
        let schedule = Schedule { genesis: 0, period: NonZeroU32::MIN };
        let least = Clock { schedule, verified: 0, group: 0, is_group_waiting: false };
        for clock in [
            least,
            Clock { schedule: Schedule { genesis: u64::MAX, ..schedule }, ..least },
            Clock { schedule: Schedule { period: NonZeroU32::MAX, ..schedule }, ..least },
            Clock { verified: u64::MAX, ..least },
            Clock { group: u64::MAX, ..least },
            Clock { is_group_waiting: true, ..least },
        ] {
            assert_eq!(Clock::unpack(&clock.pack()), Some(clock));
        }
        assert_eq!(Clock::unpack(&B256::ZERO), None);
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
