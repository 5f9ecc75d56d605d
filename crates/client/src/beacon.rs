//! A beacon's rounds. No relay is trusted: the chain checks each signature before it is used.

mod relay;
mod search;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use alloy_primitives::{Address, B256, Bytes, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::{genesisTimeCall, periodCall, publicKeyCall, verifyCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_decisions::relays::{
    NEWEST_ROUND_POLL_MS, RELAY_LAG_SECONDS, newest_expected, usual_relays,
};
use dungeon_miners_drand::{Network, Schedule};
use dungeon_miners_programs::BEACON;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use self::relay::Relay;
use self::search::{FALSE_SIGNATURE, Source};
use crate::store::Store;
use crate::{Contract, Endpoint, Error, Node, Notice, Result, locked, uptime_ms};

const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Twice as many as are ever read of the queue.
const REMEMBERED_ROUNDS: usize = 2 * MAX_TOKENS_PAGE as usize;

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
    /// When the relays may next be asked for their newest round.
    ask_newest_at: AtomicU64,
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

/// As many of some rounds as could be had.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ServedRounds {
    /// In the order in which they were asked for, up to the first that is missing.
    pub rounds: Vec<Round>,
    /// Why that one is, if any is.
    pub outage: Option<RelayOutage>,
}

/// A round that is published, and that no relay gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelayOutage {
    /// Its number.
    pub round: u64,
    /// What each relay did instead.
    pub causes: String,
}

impl From<RelayOutage> for Error {
    fn from(RelayOutage { round, causes }: RelayOutage) -> Self {
        Self::NoRelay { round, causes }
    }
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
        let (key, genesis, period) = terms_of(&contract).await?;
        let period = period.try_into();
        let schedule = Schedule { genesis, period: period.map_err(|_| contract.unrecognised())? };
        let (favourite, ask_newest_at, verified) = Default::default();
        let saved = store.within("rounds").within(address.to_string()).within("public");
        let usual = usual_relays(&key, &node.endpoint().origin());
        let relays = match relays {
            [] => usual.iter().filter_map(|url| url.parse().ok()).map(Relay::new).collect(),
            named => named.iter().cloned().map(Relay::new).collect(),
        };
        Ok(Self { contract, key, schedule, relays, saved, favourite, ask_newest_at, verified })
    }

    /// Its public key, compressed.
    pub fn key(&self) -> &[u8] {
        &self.key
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
        let mut served = self.rounds(&[number]).await?;
        served.outage.map_or_else(|| Ok(served.rounds.remove(0)), |outage| Err(outage.into()))
    }

    /// As [`Beacon::round`] for many published rounds, which are fetched side by side and verified a
    /// hundred to a call. A number may come more than once.
    ///
    /// # Errors
    ///
    /// The endpoint's failure.
    pub async fn rounds(&self, numbers: &[u64]) -> Result<ServedRounds> {
        let mut known = BTreeMap::from_iter(numbers.iter().map(|&number| (number, None)));
        for (number, round) in &mut known {
            *round = locked(&self.verified).get(number).cloned();
        }
        let unknown = known.iter().filter(|(_, round)| round.is_none()).map(|(&number, _)| number);
        let unknown = Vec::from_iter(unknown);
        let saved = unknown.iter().any(|&number| self.has_saved(number)).then_some(Source::Saved);
        let sources = Vec::from_iter(saved.into_iter().chain(self.relays_in_turn()));
        let found = self.search(unknown, &sources).await?;

        let mut verified = locked(&self.verified);
        if verified.len() > REMEMBERED_ROUNDS {
            verified.retain(|number, _| known.contains_key(number));
        }
        verified.extend(found.rounds.clone());
        let round = |number| known[number].clone().or_else(|| found.rounds.get(number).cloned());
        let rounds = Vec::from_iter(numbers.iter().map_while(round));
        let missing = numbers.get(rounds.len());
        let outage = missing.map(|&round| RelayOutage { round, causes: found.causes() });
        Ok(ServedRounds { rounds, outage })
    }

    /// The newest round that is published, given the chain's `time`. Where the endpoint's clock stands
    /// still, it is the newest that a relay serves and the chain verifies.
    ///
    /// # Errors
    ///
    /// The endpoint's failure.
    pub async fn newest_round(&self, time: u64) -> Result<u64> {
        Ok(self.schedule.latest_at(self.present(time).await?))
    }

    /// Waits for a round's time, and then for a relay to have it.
    ///
    /// # Errors
    ///
    /// As [`Beacon::round`].
    pub async fn await_round(&self, number: u64) -> Result<Round> {
        let (node, lag) = (&self.contract.node, Duration::from_secs(RELAY_LAG_SECONDS));
        let (start, mut seconds_left) = (Instant::now(), self.seconds_until(number).await?);
        // However the endpoint's clock behaves, the round's time has come by then.
        let longest = Duration::from_secs(seconds_left).saturating_add(lag);
        while seconds_left > 0 && start.elapsed() < longest {
            node.notify(Notice::AwaitingRound { round: number, seconds_left });
            sleep(POLL_INTERVAL).await;
            seconds_left = self.seconds_until(number).await?;
        }
        let start = Instant::now();
        loop {
            match self.round(number).await {
                Err(Error::NoRelay { .. }) if start.elapsed() < lag => sleep(POLL_INTERVAL).await,
                outcome => return outcome,
            }
        }
    }

    /// How long until a round is published.
    pub async fn seconds_until(&self, number: u64) -> Result<u64> {
        Ok(self.schedule.time_of(number).saturating_sub(self.now().await?))
    }

    /// Checks that a relay serves a recent round, so that what is paid for now will get its own.
    ///
    /// # Errors
    ///
    /// As [`Beacon::round`].
    pub async fn expect_relay(&self) -> Result<()> {
        let round = newest_expected(self.schedule, self.now().await?);
        let found = self.search(vec![round], &Vec::from_iter(self.relays_in_turn())).await?;
        match found.rounds.is_empty() {
            true => Err(Error::NoRelay { round, causes: found.causes() }),
            false => Ok(()),
        }
    }

    /// Whether each relay serves a recent round, or what it does instead.
    ///
    /// # Errors
    ///
    /// The endpoint's failure.
    pub async fn ask_each_relay(&self) -> Result<Vec<(Endpoint, Result<(), String>)>> {
        let (round, mut states) = (newest_expected(self.schedule, self.now().await?), Vec::new());
        for relay in &self.relays {
            let state = match relay.ask(Some(round)).await {
                Ok((round, signature)) => {
                    let randomness = self.verify(verifyCall { round, signature }).await?;
                    randomness.map(drop).ok_or(FALSE_SIGNATURE.to_owned())
                }
                Err(cause) => Err(cause),
            };
            states.push((relay.url.clone(), state));
        }
        Ok(states)
    }

    pub(crate) fn has_saved(&self, number: u64) -> bool {
        self.saved_signature(number).is_some()
    }

    pub(crate) async fn save(&self, number: u64) -> Result<()> {
        let saved =
            Saved { round: number, signature: hex::encode(self.round(number).await?.signature) };
        let failed =
            |cause| Error::RoundNotSaved { folder: self.saved.path("").unwrap_or_default(), cause };
        self.saved.write(&number.to_string(), &saved).map(drop).map_err(failed)
    }

    fn saved_signature(&self, number: u64) -> Option<Bytes> {
        self.saved.recall::<Saved>(&number.to_string())?.signature.parse().ok()
    }

    /// The time that a transaction sent now would see, as [`Node::time`] but with the relays' help.
    ///
    /// # Errors
    ///
    /// The endpoint's failure.
    pub async fn now(&self) -> Result<u64> {
        self.present(self.contract.node.time().await?).await
    }

    /// A signature proves that its round's time has come, whatever the endpoint's clock says.
    async fn present(&self, time: u64) -> Result<u64> {
        let node = &self.contract.node;
        if !node.clock_stands_still() {
            return Ok(time);
        } else if uptime_ms() < self.ask_newest_at.load(Relaxed) {
            return Ok(node.witness_time(time));
        }
        let known = self.schedule.latest_at(node.witness_time(time));
        for source in Vec::from_iter(self.relays_in_turn()) {
            let Source::Relay(_, relay) = source else { continue };
            let Ok((round, signature)) = relay.ask(None).await else { continue };
            if round == known {
                break;
            } else if round > known && self.verify(verifyCall { round, signature }).await?.is_some()
            {
                node.witness_time(self.schedule.time_of(round));
                break;
            }
        }
        self.ask_newest_at.store(uptime_ms() + NEWEST_ROUND_POLL_MS, Relaxed);
        Ok(node.witness_time(time))
    }
}

/// A beacon's key, genesis and period, in one call where the chain has Multicall3.
async fn terms_of(beacon: &Contract) -> Result<(Bytes, u64, u32)> {
    let views = [
        beacon.view_of(&publicKeyCall),
        beacon.view_of(&genesisTimeCall),
        beacon.view_of(&periodCall),
    ];
    if let [key, genesis, period] = &beacon.node.multicall_anywhere(&views).await?[..]
        && key.success
        && let Ok(key) = publicKeyCall::abi_decode_returns(&key.returnData)
        && let Ok(genesis) = genesisTimeCall::abi_decode_returns(&genesis.returnData)
        && let Ok(period) = periodCall::abi_decode_returns(&period.returnData)
    {
        return Ok((key, genesis, period));
    }
    // Plain calls also tell why it failed.
    let key = beacon.constant(publicKeyCall).await?;
    Ok((key, beacon.constant(genesisTimeCall).await?, beacon.constant(periodCall).await?))
}
