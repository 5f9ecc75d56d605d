//! Saving the rounds that open actions need, against the day that drand retires its network.
//!
//! No log is searched. It goes through the Miners, a few in each poll, and then rests.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use alloy_primitives::U256;
use dungeon_miners_abi::IExpeditions::getExpeditionCall;
use dungeon_miners_abi::ITraining::getHeroCall;
use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_programs::EXPEDITIONS;

use super::Chore;
use crate::expansions::{Expansion, Expansions};
use crate::node::Probe;
use crate::{Beacon, Block, Game, Result, Snapshot};

const MINERS_A_POLL: u64 = 50;
const REST: Duration = Duration::from_secs(6 * 3_600);

/// Where `round` is among the words of an `Expedition`, and of a `Hero`.
const EXPEDITION_ROUND: u8 = 8;
const HERO_ROUND: u8 = 12;

#[derive(Debug)]
pub(super) struct Archive {
    expansions: Vec<Expansion>,
    /// How many Miners this pass has looked at.
    seen: u64,
    rests_until: Instant,
    wanted: BTreeSet<u64>,
}

impl Archive {
    pub fn new(expansions: &Expansions) -> Self {
        Self {
            expansions: expansions.each(),
            seen: 0,
            rests_until: Instant::now(),
            wanted: BTreeSet::new(),
        }
    }

    /// `time` is the chain's.
    pub async fn tend(&mut self, game: &Game, at: &Snapshot, time: u64) -> Option<Chore> {
        let beacon = game.beacon().await.ok().flatten()?;
        let saved = self.work(game, beacon, at, time).await;
        saved
            .map(|round| round.map(|round| Chore::SavedRound { round }))
            .unwrap_or_else(|error| Some(Chore::SaveFailed(error)))
    }

    async fn work(
        &mut self,
        game: &Game,
        beacon: &Beacon,
        at: &Snapshot,
        time: u64,
    ) -> Result<Option<u64>> {
        if Instant::now() >= self.rests_until && !self.expansions.is_empty() {
            let ids = self.seen + 1..=at.supply.min(self.seen + MINERS_A_POLL);
            let probes: Vec<_> =
                ids.flat_map(|id| self.expansions.iter().map(move |it| round_of(it, id))).collect();
            let glance = game.node().glance(&probes, Block::Latest).await?;
            let rounds = probes.iter().filter_map(|probe| glance.number(probe));
            self.wanted.extend(
                rounds.filter(|&round| {
                    ![0, NO_ROUND_YET].contains(&round) && !beacon.has_saved(round)
                }),
            );
            self.seen += MINERS_A_POLL;
            if self.seen >= at.supply {
                (self.seen, self.rests_until) = (0, Instant::now() + REST);
            }
        }
        // A round that is only just due may not have reached the relays.
        let published = beacon.schedule().latest_at(time).saturating_sub(2);
        let Some(&round) = self.wanted.first().filter(|&&round| round <= published) else {
            return Ok(None);
        };
        beacon.save(round).await?;
        self.wanted.remove(&round);
        Ok(Some(round))
    }
}

fn round_of(expansion: &Expansion, id: u64) -> Probe {
    let (contract, token_id) = (expansion.contract(), U256::from(id));
    match expansion.name() == EXPEDITIONS.name {
        true => contract.probe(&getExpeditionCall { tokenId: token_id }).word(EXPEDITION_ROUND),
        false => contract.probe(&getHeroCall { tokenId: token_id }).word(HERO_ROUND),
    }
}
