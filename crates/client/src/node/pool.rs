//! A chain's endpoints as one: a request that fails waits, and goes to the next.
//!
//! Providers word their errors without end, so any error but a revert is tried again. The words
//! decide only for how long.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use alloy_json_rpc::{ErrorPayload, Id, Request, RequestPacket, ResponsePacket, RpcError};
use alloy_primitives::{Bytes, U64};
use alloy_provider::RootProvider;
use alloy_rpc_client::{RpcClient, RpcClientInner};
use alloy_transport::{BoxTransport, TransportError, TransportErrorKind, TransportFut};
use dungeon_miners_chain::chain_name;
use tokio::time::sleep;

use super::pace::Pace;
use super::wire::{Failure, Wire};
use crate::{Endpoint, Error, Result};

/// The pauses in milliseconds after each round of the endpoints. A refusal's outlast a limit by the second.
const AFTER_SILENCE: &[u64] = &[100, 200, 400, 800, 1_500, 3_000, 4_000];
const AFTER_REFUSAL: &[u64] = &[50, 200, 1_000];
const IN_BRIEF: &[u64] = &[20, 80];
const AFTER_RATE_LIMIT: &[u64] = &[0; 30];

/// No attempt begins later than this after the first.
const MAX_WAIT: Duration = Duration::from_secs(60);

const IDS_PER_EFFORT: u64 = 1 << 29;

/// How hard to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Patient,
    /// Takes a refusal soon, for a caller that can ask for less.
    Brief,
    /// For a transaction, and for a caller that polls.
    Once,
}

pub(super) struct Pool {
    members: Vec<Member>,
    /// The member that is asked first. It counts on past the end.
    current: AtomicUsize,
    /// Until then, a failure is most likely a wrong URL.
    has_answered: AtomicBool,
    /// Once it is set, every member must show that it is on this chain.
    pub chain_id: OnceLock<u64>,
    timeout: Duration,
}

struct Member {
    endpoint: Endpoint,
    wire: Wire,
    pace: Pace,
    chain_id: OnceLock<u64>,
}

type Outcome = Result<ResponsePacket, Failure>;

impl Pool {
    pub fn new(endpoints: Vec<Endpoint>, timeout: Duration) -> Result<Self> {
        let member = |endpoint: Endpoint| match Wire::new(&endpoint) {
            Ok(wire) => {
                Ok(Member { endpoint, wire, pace: Pace::default(), chain_id: OnceLock::new() })
            }
            Err(cause) => Err(Error::NoAnswer { endpoint, cause: cause.to_string() }),
        };
        let members = endpoints.into_iter().map(member).collect::<Result<_>>()?;
        let (current, has_answered, chain_id) = Default::default();
        Ok(Self { members, current, has_answered, chain_id, timeout })
    }

    pub fn provider(self: &Arc<Self>, effort: Effort) -> RootProvider {
        let pool = Arc::clone(self);
        let transport = tower::service_fn(move |request| -> TransportFut<'static> {
            let pool = Arc::clone(&pool);
            Box::pin(
                async move { pool.ask(request, effort).await.map_err(TransportErrorKind::custom) },
            )
        });
        // The efforts share a socket, on which only its id tells whose an answer is.
        let client = RpcClientInner::new(BoxTransport::new(transport), false);
        RootProvider::new(RpcClient::from_inner(client.with_id(effort as u64 * IDS_PER_EFFORT)))
    }

    /// The endpoint in use.
    pub fn endpoint(&self) -> &Endpoint {
        &self.members[self.current.load(Relaxed) % self.members.len()].endpoint
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn turn_to_next(&self) {
        self.current.fetch_add(1, Relaxed);
    }

    async fn ask(&self, request: RequestPacket, effort: Effort) -> Outcome {
        let (start, count) = (Instant::now(), self.members.len());
        let (first, mut tries) = (self.current.load(Relaxed), 0);
        loop {
            let place = (first + tries) % count;
            let outcome = self.attempt(&self.members[place], &request, effort).await;
            let pauses = match &outcome {
                Ok(answer) if answer.as_error().is_none_or(is_revert) => {
                    self.current.store(place, Relaxed);
                    return outcome;
                }
                _ if effort == Effort::Once => return outcome,
                Err(Failure::RateLimit(_)) => AFTER_RATE_LIMIT,
                Err(Failure::Silence(_)) if self.has_answered.load(Relaxed) => AFTER_SILENCE,
                _ if effort == Effort::Brief => IN_BRIEF,
                _ => AFTER_REFUSAL,
            };
            let pause = pauses.get(tries / count).filter(|_| start.elapsed() < MAX_WAIT);
            let Some(&pause) = pause else { return outcome };
            tries += 1;
            if tries % count == 0 {
                sleep(Duration::from_millis(pause)).await;
            }
        }
    }

    async fn attempt(&self, member: &Member, request: &RequestPacket, effort: Effort) -> Outcome {
        self.check_chain(member).await?;
        member.pace.wait_for(request.len()).await;
        let outcome = match member.wire.exchange(request.clone(), self.timeout).await {
            // The same codes are used for a request that is too large, which a brief one may be.
            Ok(answer) if effort != Effort::Brief && answer.iter_errors().any(is_rate_limit) => {
                Err(Failure::RateLimit(None))
            }
            outcome => outcome,
        };
        match &outcome {
            Err(Failure::RateLimit(wait)) => {
                member.pace.slow_down(wait.map(|wait| wait.min(MAX_WAIT)))
            }
            Err(_) => {}
            Ok(_) => {
                member.pace.speed_up();
                self.has_answered.store(true, Relaxed);
            }
        }
        outcome
    }

    async fn check_chain(&self, member: &Member) -> Result<(), Failure> {
        let Some(&wanted) = self.chain_id.get().filter(|_| self.members.len() > 1) else {
            return Ok(());
        };
        if member.chain_id.get().is_none() {
            let request =
                Request::new("eth_chainId", Id::Number(u64::MAX >> 12), [(); 0]).serialize();
            let answer =
                member.wire.exchange(request.expect("it is JSON").into(), self.timeout).await?;
            let id = answer.as_single().and_then(|answer| answer.try_success_as::<U64>()?.ok());
            let id = id.ok_or_else(|| Failure::Silence("it names no chain".into()))?;
            member.chain_id.get_or_init(|| id.to());
        }
        match member.chain_id.get().filter(|&&found| found != wanted) {
            Some(&found) => {
                Err(Failure::Silence(format!("one endpoint is on {}", chain_name(found))))
            }
            None => Ok(()),
        }
    }

    /// What a failed request means.
    pub fn classify(&self, error: TransportError) -> Error {
        let endpoint = self.endpoint().clone();
        let failure = match &error {
            RpcError::ErrorResp(failure) if is_revert(failure) => {
                return Error::Reverted(revert_data(failure).unwrap_or_default());
            }
            RpcError::ErrorResp(failure) => return Error::NodeRefused(printable(&failure.message)),
            RpcError::Transport(kind) => kind.as_custom().and_then(|error| error.downcast_ref()),
            RpcError::DeserError { err, .. } => {
                return Error::Garbled { endpoint, cause: printable(&err.to_string()) };
            }
            _ => None,
        };
        let cause = printable(&failure.map_or_else(|| error.to_string(), Failure::to_string));
        match failure {
            Some(Failure::Silence(_) | Failure::RateLimit(_)) => {
                Error::NoAnswer { endpoint, cause }
            }
            Some(Failure::NotRpc(_)) if self.has_answered.load(Relaxed) => {
                Error::NodeRefused(cause)
            }
            _ => Error::Garbled { endpoint, cause },
        }
    }
}

fn revert_data(failure: &ErrorPayload) -> Option<Bytes> {
    failure.as_revert_data().or_else(|| failure.try_data_as()?.ok().filter(|_| failure.code == 3))
}

fn is_revert(failure: &ErrorPayload) -> bool {
    failure.code == 3 || failure.message.contains("revert")
}

/// alloy counts a missing block among them, which comes from a node that lags.
fn is_rate_limit(failure: &ErrorPayload) -> bool {
    failure.is_retry_err() && failure.message != "header not found"
}

/// The message is a stranger's text, perhaps on its way to a terminal.
fn printable(message: &str) -> String {
    message.chars().filter(|letter| !letter.is_control()).take(300).collect()
}
