//! Which round a token commits to.
//!
//! Only a sequencer's block has a time that its senders can't pick. A token minted in any other
//! joins a *late group*, which gets one round for all in the next mint or `seal` in a sequencer's
//! block. Times never fall, so neither do the rounds along the queue.

use core::num::NonZeroU32;

use alloy_primitives::{Address, B256, U64, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_base::Result;
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::beacon::LEAD_SECONDS;
use dungeon_miners_game_abi::IBeacon::{genesisTimeCall, periodCall};
use dungeon_miners_game_abi::IBeaconGame::{InvalidBeacon, RoundFixed};
use dungeon_miners_game_abi::IDungeonMiners::NotConstructed;
use dungeon_miners_game_abi::SEQUENCER;
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use super::BeaconGame;
use crate::keys::Id;
use crate::packed::{read_u64, write_u64};

/// Set in a commitment that is a late group's number, and not a round. Times are below 2^63.
const LATE: u64 = 1 << 63;

/// All that choosing a round needs, in one word.
///
/// | 0..8 | 8..16 | 16..24 | 24 | 28..32 |
/// |---|---|---|---|---|
/// | `genesis` | `verified` | `group` | `is_group_waiting` | `period` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub schedule: Schedule,
    /// The newest round whose signature the game has seen.
    verified: u64,
    /// The number of the late group that has no round yet.
    group: u64,
    /// Whether that group has any token.
    is_group_waiting: bool,
}

impl Clock {
    /// `None` until the constructor has run.
    fn unpack(word: &B256) -> Option<Self> {
        let period = NonZeroU32::new(read_u64(word, 24) as u32)?;
        Some(Self {
            schedule: Schedule { genesis: read_u64(word, 0), period },
            verified: read_u64(word, 8),
            group: read_u64(word, 16),
            is_group_waiting: word[24] != 0,
        })
    }

    fn pack(&self) -> B256 {
        let mut word = B256::ZERO;
        write_u64(&mut word, 0, self.schedule.genesis);
        write_u64(&mut word, 8, self.verified);
        write_u64(&mut word, 16, self.group);
        write_u64(&mut word, 24, self.schedule.period.get().into());
        word[24] = self.is_group_waiting.into();
        word
    }
}

impl BeaconGame {
    pub(super) fn set_beacon(&mut self, beacon: Address) -> Result {
        let number = |selector: [u8; 4]| {
            let answer = static_call(self.vm(), Call::new(), beacon, &selector).ok()?;
            Some(read_u64(&B256::try_from(answer.as_slice()).ok()?, 24))
        };
        let period = number(periodCall::SELECTOR).and_then(|n| NonZeroU32::new(n.try_into().ok()?));
        let (genesis, period) =
            number(genesisTimeCall::SELECTOR).zip(period).ok_or(InvalidBeacon { beacon })?;
        let schedule = Schedule { genesis, period };
        self.clock.set(Clock { schedule, verified: 0, group: 0, is_group_waiting: false }.pack());
        self.beacon.set(beacon);
        Ok(())
    }

    pub(super) fn clock(&self) -> Result<Clock> {
        Ok(Clock::unpack(&self.clock.get()).ok_or(NotConstructed {})?)
    }

    /// A signature proves that its round is public, whatever the chain's clock says.
    pub(super) fn note_verified(&mut self, round: u64) -> Result {
        self.clock.set(Clock { verified: round, ..self.clock()? }.pack());
        Ok(())
    }

    /// The round to commit to now, or `None` outside a sequencer's block.
    pub(super) fn safe_round(&self, not_before: u64) -> Result<Option<u64>> {
        let (clock, vm) = (self.clock()?, self.vm());
        let time = vm.block_timestamp().saturating_add(LEAD_SECONDS).max(not_before);
        let round = clock.schedule.first_from(time).max(clock.verified.saturating_add(1));
        Ok((vm.block_coinbase() == SEQUENCER).then_some(round))
    }

    /// Gives the waiting late group its round, if this block may, and returns that round.
    pub(super) fn fix_round(&mut self) -> Result<Option<u64>> {
        let (clock, round) = (self.clock()?, self.safe_round(0)?);
        if let (true, Some(round)) = (clock.is_group_waiting, round) {
            self.late_rounds.insert(Id(clock.group), U64::from(round));
            // Each group has a token, so there are fewer than 2^63.
            self.clock
                .set(Clock { group: clock.group + 1, is_group_waiting: false, ..clock }.pack());
            self.vm().log(RoundFixed { round });
        }
        Ok(round)
    }

    /// The commitment of a token that is minted now.
    pub(super) fn commit(&mut self) -> Result<u64> {
        if let Some(round) = self.fix_round()? {
            return Ok(round);
        }
        let clock = self.clock()?;
        self.clock.set(Clock { is_group_waiting: true, ..clock }.pack());
        Ok(LATE | clock.group)
    }

    /// A token's round, or 0 until it has one.
    pub(super) fn token_round(&self, token_id: U256) -> Result<u64> {
        let (_, record) = self.game.find(token_id)?;
        Ok(match record.commitment.checked_sub(LATE) {
            Some(group) => self.late_rounds.get(Id(group)).to(),
            None => record.commitment,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
