//! Which round a token commits to.
//!
//! Only a sequencer's block has a time that its senders can't pick. A token minted in any other
//! joins a *late group*, which gets one round for all in the next mint or `seal` in a sequencer's
//! block. Times never fall, so neither do the rounds along the queue.

use alloy_primitives::{U64, U256};
use dungeon_miners_abi::IDungeonMiners::RoundFixed;
use dungeon_miners_abi::SEQUENCER;
use dungeon_miners_base::Result;
use dungeon_miners_engine::beacon::LEAD_SECONDS;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::keys::Id;
use crate::packed::Clock;

/// Set in a commitment that is a late group's number, and not a round. Times are below 2^63.
const LATE: u64 = 1 << 63;

impl DungeonMiners {
    /// A signature proves that its round is public, whatever the chain's clock says.
    pub(crate) fn note_verified(&mut self, round: u64) -> Result {
        self.clock.set(Clock { verified: round, ..self.clock()? }.pack());
        Ok(())
    }

    /// The round to commit to now, or `None` outside a sequencer's block.
    pub(crate) fn safe_round(&self, not_before: u64) -> Result<Option<u64>> {
        let (clock, vm) = (self.clock()?, self.vm());
        let time = vm.block_timestamp().saturating_add(LEAD_SECONDS).max(not_before);
        let round = clock.schedule.first_from(time).max(clock.verified.saturating_add(1));
        Ok((vm.block_coinbase() == SEQUENCER).then_some(round))
    }

    /// Gives the waiting late group its round, if this block may, and returns that round.
    pub(crate) fn fix_round(&mut self) -> Result<Option<u64>> {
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
    pub(crate) fn commit(&mut self) -> Result<u64> {
        if let Some(round) = self.fix_round()? {
            return Ok(round);
        }
        let clock = self.clock()?;
        self.clock.set(Clock { is_group_waiting: true, ..clock }.pack());
        Ok(LATE | clock.group)
    }

    /// A token's round, or 0 until it has one.
    pub(crate) fn token_round(&self, token_id: U256) -> Result<u64> {
        let (_, record) = self.find(token_id)?;
        Ok(match record.commitment.checked_sub(LATE) {
            Some(group) => self.late_rounds.get(Id(group)).to(),
            None => record.commitment,
        })
    }
}
