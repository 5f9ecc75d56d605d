//! The words of the settings, the queue and the tokens.

use core::num::{NonZeroU32, NonZeroU64};

use alloy_primitives::{Address, B256};
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::ledger::Counts;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{Choices, Class, Curve, Gender, Item};

use super::Fields;

/// What nearly every call needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    /// An instant game uses only `supply` and `sealed`.
    pub counts: Counts,
    pub curve: Curve,
    /// Whether the game has the 2022 rules.
    pub is_instant: bool,
    /// Set while ETH is being sent, to refuse re-entry.
    pub is_paying: bool,
    /// Whether any gift is still to be sealed. Without one, a seal need not look for its entry's.
    pub has_waiting_gifts: bool,
}

impl State {
    pub fn unpack(word: B256) -> Self {
        let mut fields = Fields::of(word);
        let flags = fields.take(1);
        Self {
            counts: Counts {
                supply: fields.take(6),
                sealed: fields.take(6),
                closed: fields.take(4) as u32,
                finales: fields.take(4) as u32,
                last_mint: fields.take(5),
                arriving_extras: fields.take(5),
                is_shut_down: flags & 1 != 0,
            },
            curve: Curve::from_id(fields.take(1) as u8).unwrap_or_default(),
            is_instant: flags & 2 != 0,
            is_paying: flags & 4 != 0,
            has_waiting_gifts: flags & 8 != 0,
        }
    }

    pub fn pack(&self) -> B256 {
        let (counts, mut fields) = (&self.counts, Fields::EMPTY);
        let flags = u64::from(counts.is_shut_down)
            | u64::from(self.is_instant) << 1
            | u64::from(self.is_paying) << 2
            | u64::from(self.has_waiting_gifts) << 3;
        fields.put(1, flags).put(6, counts.supply).put(6, counts.sealed);
        fields.put(4, counts.closed.into()).put(4, counts.finales.into());
        fields.put(5, counts.last_mint).put(5, counts.arriving_extras);
        fields.put(1, self.curve.id().into()).word
    }
}

/// What a mint costs, and how long a season waits for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub price: Price,
    pub difficulty: NonZeroU64,
    pub lull: u32,
}

impl Terms {
    /// `None` until the constructor has run.
    pub fn unpack(word: B256) -> Option<Self> {
        let mut fields = Fields::of(word);
        Some(Self {
            price: Price::from_gwei(NonZeroU64::new(fields.take(8))?),
            difficulty: NonZeroU64::new(fields.take(8))?,
            lull: fields.take(4) as u32,
        })
    }

    pub fn pack(&self) -> B256 {
        let mut fields = Fields::EMPTY;
        fields.put(8, self.price.gwei().get()).put(8, self.difficulty.get());
        fields.put(4, self.lull.into()).word
    }
}

/// All that choosing a round needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub schedule: Schedule,
    /// The newest round whose signature the game has seen ahead of the chain's clock.
    pub verified: u64,
    /// The number of the late group that has no round yet.
    pub group: u64,
    /// The time at which that group got its first entry, or 0 while it has none.
    pub group_since: u64,
}

impl Clock {
    /// `None` until the constructor has run.
    pub fn unpack(word: B256) -> Option<Self> {
        let mut fields = Fields::of(word);
        let (genesis, period) = (fields.take(8), NonZeroU32::new(fields.take(4) as u32)?);
        Some(Self {
            schedule: Schedule { genesis, period },
            verified: fields.take(8),
            group: fields.take(6),
            group_since: fields.take(6),
        })
    }

    pub fn pack(&self) -> B256 {
        let mut fields = Fields::EMPTY;
        fields.put(8, self.schedule.genesis).put(4, self.schedule.period.get().into());
        fields.put(8, self.verified).put(6, self.group).put(6, self.group_since).word
    }
}

/// One token. Its owner is the word's last 20 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub owner: Address,
    pub choices: Choices,
    /// 0 in an instant game.
    pub season: u32,
    /// Its round, or the late group that it waits with. 0 in an instant game.
    pub commitment: u64,
}

impl Record {
    /// `None` for a token that was never minted.
    pub fn unpack(word: B256) -> Option<Self> {
        let (owner, mut fields) = (Address::from_word(word), Fields::of(word));
        let ids = fields.take(1) as u8;
        let choices = Choices {
            class: Class::from_id(ids >> 4)?,
            gender: Gender::from_id(ids >> 3 & 1)?,
            item: Item::from_id(ids & 7)?,
        };
        let (season, commitment) = (fields.take(4) as u32, fields.take(7));
        (!owner.is_zero()).then_some(Self { owner, choices, season, commitment })
    }

    pub fn pack(&self) -> B256 {
        let Choices { class, gender, item } = self.choices;
        let mut fields = Fields::of(self.owner.into_word());
        fields.put(1, (class.id() << 4 | gender.id() << 3 | item.id()).into());
        fields.put(4, self.season.into()).put(7, self.commitment).word
    }
}

/// A season that has been closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Season {
    pub close: Close,
    /// Its finale's round, or the late group that it waits with.
    pub commitment: u64,
}

impl Season {
    pub fn unpack(word: B256) -> Self {
        let mut fields = Fields::of(word);
        let (last_id, commitment) = (fields.take(6), fields.take(7));
        let seed = fields.take_flag().then(|| fields.take(8).to_le_bytes());
        Self { close: Close { last_id, seed }, commitment }
    }

    pub fn pack(&self) -> B256 {
        let (Close { last_id, seed }, mut fields) = (self.close, Fields::EMPTY);
        fields.put(6, last_id).put(7, self.commitment).put(1, seed.is_some().into());
        fields.put(8, u64::from_le_bytes(seed.unwrap_or_default())).word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn most(bytes: u32) -> u64 {
        u64::MAX >> (64 - 8 * bytes)
    }

    #[test]
    fn each_state_field_holds_its_maximum_without_touching_another() {
        let (zero, none) = (State::default(), Counts::default());
        assert_eq!(zero.pack(), B256::ZERO);
        let counted = [
            Counts { supply: most(6), ..none },
            Counts { sealed: most(6), ..none },
            Counts { closed: u32::MAX, ..none },
            Counts { finales: u32::MAX, ..none },
            Counts { last_mint: most(5), ..none },
            Counts { arriving_extras: most(5), ..none },
            Counts { is_shut_down: true, ..none },
        ];
        let others = [
            State { curve: Curve::Classic, ..zero },
            State { is_instant: true, ..zero },
            State { is_paying: true, ..zero },
            State { has_waiting_gifts: true, ..zero },
        ];
        for state in counted.map(|counts| State { counts, ..zero }).into_iter().chain(others) {
            assert_eq!(State::unpack(state.pack()), state);
        }
    }

    #[test]
    fn terms_hold_their_extremes_and_an_empty_word_is_none() {
        let (min, max) = (NonZeroU64::MIN, NonZeroU64::MAX);
        for (gwei, difficulty, lull) in [(min, max, 0), (max, min, u32::MAX)] {
            let terms = Terms { price: Price::from_gwei(gwei), difficulty, lull };
            assert_eq!(Terms::unpack(terms.pack()), Some(terms));
        }
        assert_eq!(Terms::unpack(B256::ZERO), None);
    }

    #[test]
    fn each_clock_field_holds_its_maximum_without_touching_another() {
        let schedule = Schedule { genesis: 0, period: NonZeroU32::MIN };
        let least = Clock { schedule, verified: 0, group: 0, group_since: 0 };
        for clock in [
            Clock { schedule: Schedule { genesis: u64::MAX, ..schedule }, ..least },
            Clock { schedule: Schedule { period: NonZeroU32::MAX, ..schedule }, ..least },
            Clock { verified: u64::MAX, ..least },
            Clock { group: most(6), ..least },
            Clock { group_since: most(6), ..least },
        ] {
            assert_eq!(Clock::unpack(clock.pack()), Some(clock));
        }
        assert_eq!(Clock::unpack(B256::ZERO), None);
    }

    #[test]
    fn a_record_holds_its_extremes_and_an_empty_word_is_none() {
        let (owner, choices) = (Address::with_last_byte(1), Choices::default());
        let least = Record { owner, choices, season: 0, commitment: 0 };
        for record in [
            Record { owner: Address::repeat_byte(0xff), ..least },
            Record { choices: Choices { class: Class::Assassin, ..choices }, ..least },
            Record { choices: Choices { gender: Gender::Female, ..choices }, ..least },
            Record { choices: Choices { item: Item::AncientBlessing, ..choices }, ..least },
            Record { season: u32::MAX, ..least },
            Record { commitment: most(7), ..least },
        ] {
            assert_eq!(Record::unpack(record.pack()), Some(record));
        }
        assert_eq!(Record::unpack(B256::ZERO), None);
    }

    #[test]
    fn a_season_tells_a_seed_of_zeros_from_none() {
        for seed in [None, Some([0; 8]), Some([1, 2, 3, 4, 5, 6, 7, 255])] {
            for (last_id, commitment) in [(most(6), 0), (0, most(7))] {
                let season = Season { close: Close { last_id, seed }, commitment };
                assert_eq!(Season::unpack(season.pack()), season);
            }
        }
    }
}
