//! Which round a mint or a close commits to.
//!
//! Only a sequencer's block has a time that its senders can't pick. A mint or a close in any other
//! joins a *late group*, which gets one round for all at the next mint, close or `seal` in a
//! sequencer's block. So does one behind a round that is 60 days overdue, until that is sealed.
//! Times never fall, so neither do the rounds along the queue.

use alloy_primitives::U64;
use dungeon_miners_abi::IDungeonMiners::RoundFixed;
use dungeon_miners_abi::SEQUENCER;
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::log;
use dungeon_miners_engine::beacon::LEAD_SECONDS;
use dungeon_miners_engine::ledger::{self, Entry};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::keys::Id;
use crate::packed::Clock;

/// Set in a commitment that is a late group's number, and not a round. It is the top bit of 7 bytes.
const LATE: u64 = 1 << 55;

impl DungeonMiners {
    /// A signature proves that its round is public, whatever the chain's clock says. Times never fall,
    /// so a round that the clock has passed needs no note.
    pub(crate) fn note_verified(&mut self, round: u64) -> Result {
        let clock = self.clock()?;
        if clock.schedule.time_of(round) >= self.vm().block_timestamp() + LEAD_SECONDS {
            self.clock.set(Clock { verified: round, ..clock }.pack());
        }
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
        let clock = self.clock()?;
        let is_overdue = self.oldest().is_some_and(|(_, round)| {
            let waited = self.vm().block_timestamp().saturating_sub(clock.schedule.time_of(round));
            round != 0 && waited > ledger::OVERDUE_SECONDS
        });
        let round =
            self.safe_round(0)?.filter(|_| !is_overdue && !self.state().counts.is_shut_down);
        if let (true, Some(round)) = (clock.group_since != 0, round) {
            self.late_rounds.insert(Id(clock.group), U64::from(round));
            self.clock.set(Clock { group: clock.group + 1, group_since: 0, ..clock }.pack());
            log::<RoundFixed>(self.vm(), (), round);
            let counts = self.state().counts;
            self.announce_hashes(counts.sealed + 1, counts.supply);
        }
        Ok(round)
    }

    /// The commitment of a mint or a close that is made now.
    pub(crate) fn commit(&mut self) -> Result<u64> {
        if let Some(round) = self.fix_round()? {
            return Ok(round);
        }
        let clock = self.clock()?;
        if clock.group_since == 0 {
            let group_since = self.vm().block_timestamp().max(1);
            self.clock.set(Clock { group_since, ..clock }.pack());
        }
        Ok(LATE | clock.group)
    }

    /// The round that a commitment stands for, or 0 until it has one.
    pub(crate) fn round_for(&self, commitment: u64) -> u64 {
        match commitment.checked_sub(LATE) {
            Some(group) => self.late_rounds.get(Id(group)).to(),
            None => commitment,
        }
    }

    /// The round of an entry of the queue, or 0 until it has one.
    pub(crate) fn entry_round(&self, entry: Entry) -> u64 {
        self.round_for(match entry {
            Entry::Token(id) => self.record(id).map_or(0, |record| record.commitment),
            Entry::Finale(season) => self.season(season).commitment,
        })
    }

    /// The oldest entry of the queue, and its round.
    pub(crate) fn oldest(&self) -> Option<(Entry, u64)> {
        let entry = ledger::oldest(self, &self.state().counts)?;
        Some((entry, self.entry_round(entry)))
    }

    /// Since when the oldest entry could have been sealed. One with no round counts from when it
    /// began to wait for one, so that a sequencer which stops for good strands no money either.
    pub(crate) fn awaited_since(&self) -> Result<Option<u64>> {
        let clock = self.clock()?;
        Ok(self.oldest().map(|(_, round)| match round {
            0 => clock.group_since,
            round => clock.schedule.time_of(round),
        }))
    }
}
