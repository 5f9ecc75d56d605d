//! Fetching rounds and having the chain verify them, step by step as a `Backlog` says.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use alloy_primitives::{B256, Bytes};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::{IBeaconErrors::InvalidSignature, verifyCall};
use dungeon_miners_decisions::relays::{Backlog, BacklogStep};
use futures_util::future::join_all;

use super::relay::Relay;
use crate::{Beacon, Refusal, Result, Round, uptime_ms};

pub(super) const FALSE_SIGNATURE: &str = "a false signature";

/// Where signatures come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The data folder, in which a keeper saves rounds.
    Saved,
    Relay(usize, &'a Relay),
}

/// The rounds that were found, and what each relay last did wrong.
#[derive(Default)]
pub(super) struct Findings {
    pub rounds: BTreeMap<u64, Round>,
    faults: BTreeMap<usize, String>,
}

impl Findings {
    pub fn causes(&self) -> String {
        match Vec::from_iter(self.faults.values().cloned()).join("; ") {
            causes if causes.is_empty() => "none is known".to_owned(),
            causes => causes,
        }
    }

    fn blame(&mut self, source: Source<'_>, cause: &str) {
        if let Source::Relay(place, relay) = source {
            self.faults.insert(place, format!("{}: {cause}", relay.url));
        }
    }
}

impl Beacon {
    /// The relay that answered last comes first, so that a dead one costs its timeout once.
    pub(super) fn relays_in_turn(&self) -> impl Iterator<Item = Source<'_>> {
        let relays = self.relays.iter().enumerate().cycle().skip(self.favourite.load(Relaxed));
        relays.take(self.relays.len()).map(|(place, relay)| Source::Relay(place, relay))
    }

    pub(super) async fn search(
        &self,
        numbers: Vec<u64>,
        sources: &[Source<'_>],
    ) -> Result<Findings> {
        let (mut backlog, start) = (Backlog::new(numbers, sources.len()), uptime_ms());
        let (mut found, mut signatures) = (Findings::default(), BTreeMap::new());
        let (mut succeeded, mut source) = (Vec::new(), Source::Saved);
        loop {
            match backlog.advance(&std::mem::take(&mut succeeded), uptime_ms() - start) {
                BacklogStep::Fetch { relay, rounds } => {
                    source = sources[relay];
                    let asks = Vec::from_iter(rounds.iter().map(|&it| self.signature(source, it)));
                    for (number, answer) in rounds.into_iter().zip(join_all(asks).await) {
                        match answer {
                            Ok(signature) => {
                                signatures.insert(number, signature);
                                succeeded.push(number);
                            }
                            Err(cause) => found.blame(source, &cause),
                        }
                    }
                }
                BacklogStep::Verify { rounds } => {
                    let call =
                        |&round: &u64| verifyCall { round, signature: signatures[&round].clone() };
                    let calls = Vec::from_iter(rounds.iter().map(call));
                    let outputs = self.verify_all(&calls).await?;
                    for (call, randomness) in calls.into_iter().zip(outputs) {
                        let Some(randomness) = randomness else { continue };
                        let verifyCall { round: number, signature } = call;
                        found.rounds.insert(number, Round { number, signature, randomness });
                        succeeded.push(number);
                    }
                    match (source, &succeeded[..]) {
                        (_, []) if rounds.len() == 1 => found.blame(source, FALSE_SIGNATURE),
                        (Source::Relay(place, _), [_, ..]) => self.favourite.store(place, Relaxed),
                        _ => {}
                    }
                }
                BacklogStep::Done => return Ok(found),
            }
        }
    }

    /// A round's randomness, unless the signature is false.
    pub(super) async fn verify(&self, call: verifyCall) -> Result<Option<B256>> {
        match self.contract.constant(call).await {
            Err(error) if matches!(error.refusal(), Some(Refusal::Beacon(InvalidSignature(_)))) => {
                Ok(None)
            }
            randomness => randomness.map(Some),
        }
    }

    async fn verify_all(&self, calls: &[verifyCall]) -> Result<Vec<Option<B256>>> {
        if let [call] = calls {
            return Ok(vec![self.verify(call.clone()).await?]);
        }
        let views = Vec::from_iter(calls.iter().map(|call| self.contract.view_of(call)));
        let results = self.contract.node.multicall_anywhere(&views).await?.into_iter();
        let outputs = results.map(|result| result.success.then_some(result.returnData));
        Ok(outputs.map(|output| verifyCall::abi_decode_returns(&output?).ok()).collect())
    }

    async fn signature(&self, source: Source<'_>, number: u64) -> Result<Bytes, String> {
        match source {
            Source::Saved => self.saved_signature(number).ok_or_else(String::new),
            Source::Relay(_, relay) => Ok(relay.ask(Some(number)).await?.1),
        }
    }
}
