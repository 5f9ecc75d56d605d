//! The storage word of one Miner.

use core::num::NonZeroU32;

use alloy_primitives::B256;
use dungeon_miners_abi::Expedition;
use dungeon_miners_expansions::expedition::{Outfit, Task, cools_until};

/// What a Miner is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Idle,
    Task(Task),
    /// With the draw's number.
    Draw(NonZeroU32),
}

/// Offsets are in bytes, and numbers are big-endian.
///
/// | 0 | 1 | 2..6 | 6..10 | 10..14 | 14..22 | 22..30 |
/// |---|---|---|---|---|---|---|
/// | 1 | the action's kind | its task or number | `outfit` | `tasks` | `round` | `ends_at` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub action: Action,
    pub outfit: Outfit,
    /// How many tasks it has begun.
    pub tasks: u32,
    /// Its open action's round, else 0.
    pub round: u64,
    /// When its last task ends. It outlasts the task, as the cooldown counts from it.
    pub ends_at: u64,
}

impl Record {
    pub const NEW: Self =
        Self { action: Action::Idle, outfit: Outfit::NEW, tasks: 0, round: 0, ends_at: 0 };

    /// `None` for a Miner that has never acted here.
    pub fn unpack(word: &B256) -> Option<Self> {
        let detail = u32::from_be_bytes(*word[2..].first_chunk()?);
        let action = match (word[0], word[1]) {
            (1, 0) => Action::Idle,
            (1, 1) => Action::Task(Task::from_id(detail.try_into().ok()?)?),
            (1, 2) => Action::Draw(NonZeroU32::new(detail)?),
            _ => return None,
        };
        Some(Self {
            action,
            outfit: Outfit::from_ids(*word[6..].first_chunk()?)?,
            tasks: u32::from_be_bytes(*word[10..].first_chunk()?),
            round: u64::from_be_bytes(*word[14..].first_chunk()?),
            ends_at: u64::from_be_bytes(*word[22..].first_chunk()?),
        })
    }

    pub fn pack(&self) -> B256 {
        let (kind, detail) = match self.action {
            Action::Idle => (0, 0),
            Action::Task(task) => (1, task.id().into()),
            Action::Draw(number) => (2, number.get()),
        };
        let mut word = B256::ZERO;
        word[..2].copy_from_slice(&[1, kind]);
        word[2..6].copy_from_slice(&detail.to_be_bytes());
        word[6..10].copy_from_slice(&self.outfit.ids());
        word[10..14].copy_from_slice(&self.tasks.to_be_bytes());
        word[14..22].copy_from_slice(&self.round.to_be_bytes());
        word[22..30].copy_from_slice(&self.ends_at.to_be_bytes());
        word
    }

    pub const fn cools_until(&self) -> u64 {
        cools_until(self.tasks, self.ends_at)
    }
}

impl From<Record> for Expedition {
    fn from(record: Record) -> Self {
        let (action, task, ends_at) = match record.action {
            Action::Idle => (Self::IDLE, 0, 0),
            Action::Task(task) => (Self::TASK, task.id(), record.ends_at),
            Action::Draw(_) => (Self::DRAW, 0, 0),
        };
        Self {
            rarities: record.outfit.ids(),
            tasks: record.tasks,
            coolsUntil: record.cools_until(),
            action,
            task,
            round: record.round,
            endsAt: ends_at,
        }
    }
}

#[cfg(test)]
mod tests {
    use dungeon_miners_expansions::expedition::Rarity;

    use super::*;

    #[test]
    fn each_field_holds_its_maximum_without_touching_another() {
        let new = Record::NEW;
        for record in [
            new,
            Record { action: Action::Task(Task::TreasureHunt), ..new },
            Record { action: Action::Draw(NonZeroU32::MAX), ..new },
            Record { outfit: Outfit([Rarity::Legendary; 4]), ..new },
            Record { tasks: u32::MAX, ..new },
            Record { round: u64::MAX, ..new },
            Record { ends_at: u64::MAX, ..new },
        ] {
            assert_eq!(Record::unpack(&record.pack()), Some(record));
        }
        assert_eq!(Record::unpack(&B256::ZERO), None);
    }
}
