//! A beacon's rounds. No relay is trusted: the chain checks each signature before it is used.

mod relay;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use alloy_primitives::{Address, B256, Bytes, hex};
use dungeon_miners_abi::IBeacon::{genesisTimeCall, periodCall, publicKeyCall, verifyCall};
use dungeon_miners_drand::{DEV, Network, QUICKNET, Schedule};
use dungeon_miners_programs::BEACON;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use self::relay::Relay;
use crate::store::Store;
use crate::{Contract, Endpoint, Error, Node, Notice, Refusal, Result, locked};

/// How long after its time a round may take to reach a relay.
const RELAY_LAG: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// More rounds than a game can have waiting at 3 seconds each, since mints stop after 10 minutes.
const REMEMBERED_ROUNDS: usize = 1_024;

/// A `beacon` program, and the relays that serve its rounds.
#[derive(Debug)]
pub struct Beacon {
    contract: Contract,
    key: Bytes,
    schedule: Schedule,
    relays: Vec<Relay>,
    /// The rounds that a keeper has saved, laid out as a relay serves them.
    saved: Store,
    /// The relay that answered last, which is asked first.
    favourite: AtomicUsize,
    verified: Mutex<BTreeMap<u64, Round>>,
}

/// A round whose signature the chain has verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// From 1.
    pub number: u64,
    /// As the contracts take it.
    pub signature: Bytes,
    /// What hashes are made from.
    pub randomness: B256,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    round: u64,
    signature: String,
}

impl Beacon {
    /// With no `relays`, it takes the public ones of a network that it knows.
    pub(crate) async fn open(
        node: &Node,
        address: Address,
        relays: &[Endpoint],
        store: &Store,
    ) -> Result<Self> {
        let contract = Contract::new(node, &BEACON, address);
        let key = contract.constant(publicKeyCall).await?;
        let genesis = contract.constant(genesisTimeCall).await?;
        let period = contract.constant(periodCall).await?.try_into();
        let schedule = Schedule { genesis, period: period.map_err(|_| contract.unrecognised())? };
        let (favourite, verified) = Default::default();
        let saved = store.within("rounds").within(address.to_string()).within("public");
        let mut beacon =
            Self { contract, key, schedule, relays: Vec::new(), saved, favourite, verified };
        let urls = if relays.is_empty() { beacon.usual_relays() } else { relays.to_vec() };
        beacon.relays = urls.into_iter().map(Relay::new).collect();
        Ok(beacon)
    }

    /// When its rounds are published.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// Whether its key, genesis and period are all this network's.
    pub fn is_on(&self, network: &Network) -> bool {
        self.key[..] == network.key && self.schedule == network.schedule
    }

    /// Takes a round from those that a keeper has saved, or asks the relays in turn.
    ///
    /// # Errors
    ///
    /// `NoRelay` if none gives its true signature, or the endpoint's failure.
    pub async fn round(&self, number: u64) -> Result<Round> {
        if let Some(round) = locked(&self.verified).get(&number) {
            return Ok(round.clone());
        }
        let saved = match self.saved.recall::<Saved>(&number.to_string()) {
            Some(saved) => {
                self.verify(number, hex::decode(saved.signature).unwrap_or_default().into()).await?
            }
            None => None,
        };
        let round = match saved {
            Some(round) => round,
            None => self.fetch(number).await?,
        };
        let mut verified = locked(&self.verified);
        if verified.len() >= REMEMBERED_ROUNDS {
            verified.pop_first();
        }
        verified.insert(number, round.clone());
        Ok(round)
    }

    /// Waits for a round's time by the chain's clock, and then for a relay to have it.
    ///
    /// # Errors
    ///
    /// As [`Beacon::round`].
    pub async fn await_round(&self, number: u64) -> Result<Round> {
        let node = &self.contract.node;
        while let seconds_left @ 1.. = self.seconds_until(number).await? {
            node.notify(Notice::AwaitingRound { round: number, seconds_left });
            sleep(POLL_INTERVAL).await;
        }
        let start = Instant::now();
        loop {
            match self.round(number).await {
                Err(Error::NoRelay { .. }) if start.elapsed() < RELAY_LAG => {
                    sleep(POLL_INTERVAL).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// How long until a round is published, by the chain's clock.
    pub async fn seconds_until(&self, number: u64) -> Result<u64> {
        Ok(self.schedule.time_of(number).saturating_sub(self.contract.node.time().await?))
    }

    /// Checks that a relay serves a recent round, so that what is paid for now will get its own.
    ///
    /// # Errors
    ///
    /// As [`Beacon::round`].
    pub async fn expect_relay(&self) -> Result<()> {
        let time = self.contract.node.time().await?.saturating_sub(RELAY_LAG.as_secs());
        self.fetch(self.schedule.latest_at(time).max(1)).await.map(drop)
    }

    pub(crate) fn has_saved(&self, number: u64) -> bool {
        self.saved.recall::<Saved>(&number.to_string()).is_some()
    }

    pub(crate) async fn save(&self, number: u64) -> Result<()> {
        let saved =
            Saved { round: number, signature: hex::encode(self.round(number).await?.signature) };
        let failed =
            |cause| Error::RoundNotSaved { folder: self.saved.path("").unwrap_or_default(), cause };
        self.saved.write(&number.to_string(), &saved).map(drop).map_err(failed)
    }

    async fn fetch(&self, number: u64) -> Result<Round> {
        let (first, mut causes) = (self.favourite.load(Ordering::Relaxed), Vec::new());
        for (index, relay) in
            self.relays.iter().enumerate().cycle().skip(first).take(self.relays.len())
        {
            let cause = match relay.signature(number).await {
                Ok(signature) => match self.verify(number, signature).await? {
                    Some(round) => {
                        self.favourite.store(index, Ordering::Relaxed);
                        return Ok(round);
                    }
                    None => "a false signature".to_owned(),
                },
                Err(cause) => cause,
            };
            causes.push(format!("{}: {cause}", relay.url));
        }
        let causes = if causes.is_empty() { "none is known".to_owned() } else { causes.join("; ") };
        Err(Error::NoRelay { round: number, causes })
    }

    async fn verify(&self, number: u64, signature: Bytes) -> Result<Option<Round>> {
        let call = verifyCall { round: number, signature: signature.clone() };
        match self.contract.constant(call).await {
            Ok(randomness) => Ok(Some(Round { number, signature, randomness })),
            Err(error) if matches!(error.refusal(), Some(Refusal::Beacon(_))) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn usual_relays(&self) -> Vec<Endpoint> {
        let at = |origin: &str, network: &Network| {
            format!("{origin}/{}", network.chain_hash).parse().ok()
        };
        if self.is_on(&QUICKNET) {
            return QUICKNET.relays.iter().filter_map(|origin| at(origin, &QUICKNET)).collect();
        }
        let devnet = self.contract.node.endpoint().to_string();
        at(&devnet, &DEV).filter(|_| self.is_on(&DEV)).into_iter().collect()
    }
}
