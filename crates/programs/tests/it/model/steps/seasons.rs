//! The steps that only a beacon game heeds: gifts, seals and deadlines.

use super::{Draw, Route, Step, free};
use crate::model::rules::Message;
use crate::support::{IDungeonMinersCalls as Call, *};

impl Draw<'_> {
    /// Now and then waits until a second from a deadline, and there mostly tries what it allows.
    pub(super) fn deadline_step(&mut self, from: Address) -> Option<Step> {
        let (model, clock) = (self.model, self.clock);
        let deadlines = [
            (model.shuts_down_from(), self.may_stall.then_some(40), 0),
            (model.holds_from(), Some(400), 100 * DAY),
            (model.closes_from(), Some(100), 100 * DAY),
        ];
        for (kind, (time, odds, spare)) in deadlines.into_iter().enumerate() {
            let (Some(time), Some(odds)) = (time, odds) else { continue };
            if clock.abs_diff(time) <= 1 && !self.one_in(4) {
                let message = match kind {
                    0 => free(from, Call::shutDown(shutDownCall)),
                    1 => self.mint(from),
                    _ => free(from, Call::closeSeason(closeSeasonCall)),
                };
                let route = self.pick(&[
                    Route::NewBlock,
                    Route::NewBlock,
                    Route::SameBlock,
                    Route::Delayed,
                ]);
                return Some(Step::Send { message, route });
            }
            if clock < time && time + spare < self.horizon && self.rng.u16(..odds) == 0 {
                return Some(Step::Wait { seconds: time - clock - 1 + self.rng.u64(..3) });
            }
        }
        None
    }

    pub(super) fn gift(&mut self, from: Address) -> Message {
        let most = self.pick(&[2, 100, u64::MAX]);
        Message { from, value: uint(self.rng.u64(..most)), call: Call::sponsor(sponsorCall) }
    }

    pub(super) fn carried(&mut self) -> (Vec<u64>, Vec<Bytes>) {
        let most = self.rng.usize(..=8);
        let (rounds, mut signatures): (_, Vec<_>) = self.seals(most).into_iter().unzip();
        if self.one_in(50) {
            signatures.push(Bytes::new());
        }
        (rounds, signatures)
    }

    /// Some of the queue's rounds, oldest first. Now and then one is wrong, or is not yet
    /// due by the chain's clock.
    pub(super) fn seals(&mut self, most: usize) -> Vec<(u64, Bytes)> {
        let due = self.clock + if self.one_in(6) { 60 } else { 0 };
        let mut rounds = Vec::from_iter(self.model.queue.iter().map(|entry| entry.round));
        rounds.dedup();
        rounds.retain(|&round| round != 0 && time_of(round) <= due);
        let spoil = |round: u64| match self.rng.u8(..24) {
            0 => (round + 1, signature(round + 1)),
            1 => (round, signature(round + 1)),
            2..12 => (round, signature(round)),
            _ => (round, long_signature(round)),
        };
        rounds.into_iter().take(most).map(spoil).collect()
    }

    pub(super) fn carrying_claim(&mut self) -> Message {
        let (id, (rounds, signatures)) = (self.likely_winner(), self.carried());
        let from = if self.rng.bool() { self.player() } else { self.owner(id) };
        let call =
            sealAndClaimCall { rounds, signatures, tokenId: id, withSecond: self.rng.bool() };
        free(from, Call::sealAndClaim(call))
    }
}
