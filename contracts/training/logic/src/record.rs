//! The storage word of one hero.

use alloy_primitives::B256;
use dungeon_miners_abi::{Hero, Miner};
use dungeon_miners_expansions::hero::{Attributes, Dungeon, miner_power};

/// A training that is not yet collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Open {
    pub dungeon: Dungeon,
    /// The dungeon's state when it began.
    pub state: u64,
    /// It is never 0.
    pub round: u64,
}

/// Offsets are in bytes, and numbers are big-endian. An open training's fields are 0 if none is.
///
/// | 0 | 1 | 2..4 | 4..8 | 8..16 | 16..24 | 24..32 |
/// |---|---|---|---|---|---|---|
/// | 1 | `dungeon` | `miner_power` | `trainings` | `attributes` | `state` | `round` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub attributes: Attributes,
    pub miner_power: u16,
    /// How many trainings it has begun.
    pub trainings: u32,
    pub open: Option<Open>,
}

impl Record {
    /// The hero that a finished Miner enlists as.
    pub fn new(miner: &Miner) -> Self {
        let miner_power = miner_power(miner.baseHp, miner.baseAp, miner.atk, miner.spd);
        Self { attributes: Attributes::NEW, miner_power, trainings: 0, open: None }
    }

    /// `None` for a Miner that has not enlisted.
    pub fn unpack(word: &B256) -> Option<Self> {
        let open = Open {
            dungeon: Dungeon::from_id(word[1])?,
            state: u64::from_be_bytes(*word[16..].first_chunk()?),
            round: u64::from_be_bytes(*word[24..].first_chunk()?),
        };
        (word[0] == 1).then_some(Self {
            attributes: Attributes::from_digits(*word[8..].first_chunk()?)?,
            miner_power: u16::from_be_bytes(*word[2..].first_chunk()?),
            trainings: u32::from_be_bytes(*word[4..].first_chunk()?),
            open: (open.round != 0).then_some(open),
        })
    }

    pub fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        word[0] = 1;
        word[2..4].copy_from_slice(&self.miner_power.to_be_bytes());
        word[4..8].copy_from_slice(&self.trainings.to_be_bytes());
        word[8..16].copy_from_slice(&self.attributes.digits());
        if let Some(Open { dungeon, state, round }) = self.open {
            word[1] = dungeon.id();
            word[16..24].copy_from_slice(&state.to_be_bytes());
            word[24..].copy_from_slice(&round.to_be_bytes());
        }
        word
    }

    pub fn power(&self) -> u32 {
        self.attributes.power() + u32::from(self.miner_power)
    }
}

impl From<Record> for Hero {
    fn from(record: Record) -> Self {
        Self {
            pieces: record.attributes.digits(),
            power: record.power(),
            minerPower: record.miner_power.into(),
            isSuper: record.attributes.is_super(),
            trainings: record.trainings,
            round: record.open.map_or(0, |open| open.round),
            dungeon: record.open.map_or(0, |open| open.dungeon.id()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_holds_its_maximum_without_touching_another() {
        let new = Record::new(&Miner::default());
        let open = Open { dungeon: Dungeon::MossyWarren, state: 0, round: 1 };
        for record in [
            new,
            Record { attributes: Attributes::from_digits([31; 8]).unwrap(), ..new },
            Record { miner_power: u16::MAX, ..new },
            Record { trainings: u32::MAX, ..new },
            Record { open: Some(Open { dungeon: Dungeon::StarfallSpire, ..open }), ..new },
            Record { open: Some(Open { state: u64::MAX, ..open }), ..new },
            Record { open: Some(Open { round: u64::MAX, ..open }), ..new },
        ] {
            assert_eq!(Record::unpack(&record.pack()), Some(record));
        }
        assert_eq!(Record::unpack(&B256::ZERO), None);
    }
}
