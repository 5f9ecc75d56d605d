//! Saving the rounds that open actions need, against the day that drand retires its network.
//!
//! No log is searched. It goes through the Miners, a few in each poll, and then rests.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use dungeon_miners_abi::NO_ROUND_YET;

use super::DutyOutcome;
use crate::expansions::Expansion;
use crate::{Game, Result, Snapshot};

const MINERS_A_POLL: u64 = 50;
const REST: Duration = Duration::from_secs(6 * 3_600);

#[derive(Debug, Default)]
pub(super) struct RoundArchive {
    expansions: Vec<Expansion>,
    /// How many Miners this pass has looked at.
    seen: u64,
    rests_until: Option<Instant>,
    wanted: BTreeSet<u64>,
}

impl RoundArchive {
    /// Begins a new pass, which takes in this expansion too.
    pub fn add(&mut self, expansion: Expansion) {
        self.expansions.push(expansion);
        (self.seen, self.rests_until) = (0, None);
    }

    /// `time` is the chain's.
    pub async fn tend(&mut self, game: &Game, at: &Snapshot, time: u64) -> Option<DutyOutcome> {
        match self.save_next(game, at, time).await {
            Ok(round) => round.map(|round| DutyOutcome::SavedRound { round }),
            Err(error) => Some(DutyOutcome::SaveFailed(error)),
        }
    }

    async fn save_next(&mut self, game: &Game, at: &Snapshot, time: u64) -> Result<Option<u64>> {
        if self.expansions.is_empty() {
            return Ok(None);
        }
        let beacon = game.known_beacon().await?;
        if self.rests_until.is_none_or(|end| Instant::now() >= end) {
            let ids = Vec::from_iter(self.seen + 1..=at.supply.min(self.seen + MINERS_A_POLL));
            let block = game.node().highest_seen();
            for expansion in &self.expansions {
                let rounds = expansion.rounds(&ids, block).await?.into_iter();
                let known = rounds.filter(|round| ![0, NO_ROUND_YET].contains(round));
                self.wanted.extend(known.filter(|&round| !beacon.has_saved(round)));
            }
            self.seen += MINERS_A_POLL;
            if self.seen >= at.supply {
                (self.seen, self.rests_until) = (0, Some(Instant::now() + REST));
            }
        }
        // A round that is only just due may not have reached the relays.
        let published = beacon.newest_round(time).await?.saturating_sub(2);
        let Some(&round) = self.wanted.first().filter(|&&round| round <= published) else {
            return Ok(None);
        };
        beacon.save(round).await?;
        self.wanted.remove(&round);
        Ok(Some(round))
    }
}
