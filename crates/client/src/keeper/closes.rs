//! Closing each season once its lull has passed.

use std::time::Instant;

use super::turn::Turn;
use super::{DutyOutcome, rest_after};
use crate::{ClosedSeason, Player, Result, Snapshot};

#[derive(Debug, Default)]
pub(super) struct Closes {
    rests_until: Option<Instant>,
    turn: Turn,
}

impl Closes {
    /// `time` is the chain's.
    pub async fn tend(&mut self, player: &Player, at: &Snapshot, time: u64) -> Option<DutyOutcome> {
        let due_at = at.closes_at()?;
        if self.rests_until.is_some_and(|end| Instant::now() < end) {
            return None;
        }
        let outcome = match self.close_if_due(player, due_at, time).await {
            Ok(closed) => closed.map(|closed| DutyOutcome::Closed(Box::new(closed))),
            Err(error) => Some(DutyOutcome::CloseFailed(error)),
        };
        self.rests_until = Some(rest_after(outcome.as_slice()));
        outcome
    }

    async fn close_if_due(
        &mut self,
        player: &Player,
        due_at: u64,
        time: u64,
    ) -> Result<Option<ClosedSeason>> {
        let (game, beacon) = (player.game(), player.game().known_beacon().await?);
        // Where the endpoint's clock stands still, the newest round tells the time.
        let now = time.max(beacon.schedule().time_of(beacon.newest_round(time).await?));
        if now < due_at || !self.turn.has_come(due_at) {
            return Ok(None);
        }
        match player.close_season().await {
            Ok(closed) => {
                self.turn.lead();
                Ok(Some(closed))
            }
            // However the failure is worded, the chain shows if somebody has just closed it, or minted.
            Err(error) if game.snapshot().await?.closes_at() == Some(due_at) => Err(error),
            Err(_) => {
                self.turn.stand_by();
                Ok(None)
            }
        }
    }
}
