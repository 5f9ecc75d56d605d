//! A beacon game's arriving tokens, and the hashes that they are going to have.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{beaconCall, getRoundsCall};
use dungeon_miners_abi::IDungeonMiners::{entropyCall, hashOfCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::{Entropy, Hash, hashes};

use super::{Beacon, Round};
use crate::tokens::keccak;
use crate::{Error, Game, Result, Snapshot};

impl Game {
    /// The beacon, if this is a beacon game.
    pub async fn beacon(&self) -> Result<Option<&Beacon>> {
        let open = async || {
            if self.contract().constant(entropyCall).await? != Entropy::Beacon.id() {
                return Ok(None);
            }
            let address = self.contract().constant(beaconCall).await?;
            Beacon::open(self.node(), address, &self.relays, &self.store).await.map(Some)
        };
        Ok(self.beacon.get_or_try_init(open).await?.as_ref())
    }

    /// The oldest published rounds that arriving tokens wait on, up to `most`.
    ///
    /// # Errors
    ///
    /// `NoRelay` if the oldest is not to be had, or the endpoint's failure.
    pub async fn due_rounds(&self, at: &Snapshot, most: usize) -> Result<Vec<Round>> {
        let Some(beacon) = self.beacon().await? else { return Ok(Vec::new()) };
        let mut numbers = self.published_rounds(beacon, at, at.supply).await?;
        numbers.dedup();
        let mut rounds = Vec::new();
        for number in numbers.into_iter().take(most) {
            match beacon.round(number).await {
                Ok(round) => rounds.push(round),
                Err(Error::NoRelay { .. }) if !rounds.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(rounds)
    }

    /// The hashes of the arriving tokens up to `last`, as far as the relays have their rounds.
    pub(crate) async fn coming_hashes(&self, at: &Snapshot, last: u64) -> Result<Vec<Hash>> {
        let Some(beacon) = self.beacon().await? else { return Ok(Vec::new()) };
        let mut prev = match at.sealed_supply() {
            0 => hashes::genesis(&keccak, self.chain_id(), &self.address().0.0),
            id => {
                self.contract()
                    .view(hashOfCall { tokenId: U256::from(id) }, at.block.into())
                    .await?
                    .0
            }
        };
        let mut coming = Vec::new();
        for (id, number) in
            (at.sealed_supply() + 1..).zip(self.published_rounds(beacon, at, last).await?)
        {
            let randomness = match beacon.round(number).await {
                Ok(round) => round.randomness,
                Err(Error::NoRelay { .. }) => break,
                Err(error) => return Err(error),
            };
            prev = hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &randomness), id);
            coming.push(prev);
        }
        Ok(coming)
    }

    /// The round of each arriving token up to `last`, as far as those are past.
    async fn published_rounds(
        &self,
        beacon: &Beacon,
        at: &Snapshot,
        last: u64,
    ) -> Result<Vec<u64>> {
        let (mut rounds, mut next) = (Vec::new(), at.sealed_supply() + 1);
        if next > last {
            return Ok(rounds);
        }
        let published = 1..=beacon.schedule.latest_at(self.node().time().await?);
        while next <= last {
            let count = u64::min(last - next + 1, MAX_TOKENS_PAGE.into());
            let call = getRoundsCall { firstId: U256::from(next), count: U256::from(count) };
            let page = self.contract().view(call, at.block.into()).await?;
            rounds.extend(page.iter().take_while(|round| published.contains(round)));
            next += count;
            if page.last().is_none_or(|round| !published.contains(round)) {
                break;
            }
        }
        Ok(rounds)
    }
}
