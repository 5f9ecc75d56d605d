//! A chain's endpoints as one: a request that fails waits, and goes to the next.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use alloy_json_rpc::{Id, Request, RequestPacket, ResponsePacket, RpcError};
use alloy_primitives::U64;
use alloy_provider::RootProvider;
use alloy_rpc_client::{RpcClient, RpcClientInner};
use alloy_transport::{BoxTransport, TransportError, TransportErrorKind, TransportFut};
use dungeon_miners_chain::chain_name;
use dungeon_miners_decisions::endpoint::answer::{Setback, printable};
use dungeon_miners_decisions::endpoint::height::{HEAD_CHECK_TIMEOUT_MS, endpoint_ahead};
use dungeon_miners_decisions::endpoint::retry::{Effort, Tries};
use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::pace::Pacer;
use super::wire::{Failure, Wire};
use crate::store::Store;
use crate::{Endpoint, Error, Result, uptime_ms};

const IDS_PER_EFFORT: u64 = 1 << 29;

pub(super) struct Pool {
    members: Vec<Member>,
    /// The member that is asked first. It counts on past the end.
    current: AtomicUsize,
    has_answered: AtomicBool,
    /// Once it is set, every member must show that it is on this chain.
    pub chain_id: OnceLock<u64>,
    timeout: Duration,
    /// How many requests the pool has made of its own accord.
    own_requests: AtomicUsize,
}

struct Member {
    endpoint: Endpoint,
    wire: Wire,
    pacer: Pacer,
    chain_id: OnceLock<u64>,
}

type Outcome<T = ResponsePacket> = Result<T, Failure>;

impl Pool {
    pub fn new(endpoints: Vec<Endpoint>, timeout: Duration) -> Result<Self> {
        let member = |endpoint: Endpoint| match Wire::new(&endpoint) {
            Ok(wire) => {
                Ok(Member { endpoint, wire, pacer: Pacer::default(), chain_id: OnceLock::new() })
            }
            Err(cause) => Err(Error::NoAnswer { endpoint, cause: cause.to_string() }),
        };
        let members = endpoints.into_iter().map(member).collect::<Result<_>>()?;
        let (current, has_answered, chain_id, own_requests) = Default::default();
        Ok(Self { members, current, has_answered, chain_id, timeout, own_requests })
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

    pub fn keep_paces_in(&self, store: &Store) {
        self.members.iter().for_each(|member| member.pacer.keep_in(store, &member.endpoint));
    }

    /// The endpoint in use.
    pub fn endpoint(&self) -> &Endpoint {
        &self.members[self.place()].endpoint
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn turn_to_next(&self) {
        self.current.fetch_add(1, Relaxed);
    }

    /// Turns to the endpoint that has come furthest, and gives its head, if the one in use is behind.
    pub async fn turn_to_furthest(&self) -> Option<u64> {
        let head_of = async |place: usize| {
            let member = &self.members[place];
            let head = async {
                self.check_chain(member).await?;
                self.number(member, "eth_blockNumber").await
            };
            timeout(Duration::from_millis(HEAD_CHECK_TIMEOUT_MS), head).await.ok()?.ok()
        };
        let in_use = self.place();
        let others = Vec::from_iter((0..self.len()).filter(|&place| place != in_use));
        let heads = join_all(others.iter().copied().map(head_of)).await;
        heads.iter().flatten().next()?;
        let ahead = endpoint_ahead(&heads, head_of(in_use).await)?;
        self.current.store(others[ahead], Relaxed);
        heads[ahead]
    }

    fn place(&self) -> usize {
        self.current.load(Relaxed) % self.members.len()
    }

    async fn ask(&self, request: RequestPacket, effort: Effort) -> Outcome {
        let (start, endpoints, first) = (uptime_ms(), self.len(), self.place());
        let mut tries =
            Tries { effort, setbacks: Vec::new(), elapsed_ms: 0, endpoints, has_answered: false };
        loop {
            let place = (first + tries.setbacks.len()) % endpoints;
            let member = &self.members[place];
            let sent_at = member.pacer.turn(request.len()).await;
            let outcome = self.attempt(member, &request).await;
            let Err(Failure::Setback { setback, asked_wait_ms, .. }) = outcome else {
                member.pacer.note_answer(sent_at);
                self.has_answered.store(true, Relaxed);
                // An answer that comes late must not undo a turn to another endpoint.
                if place != first {
                    self.current.store(place, Relaxed);
                }
                return outcome;
            };
            tries.setbacks.push(setback);
            tries.elapsed_ms = uptime_ms() - start;
            tries.has_answered = self.has_answered.load(Relaxed);
            if tries.next().should_probe && self.number(member, "eth_blockNumber").await.is_err() {
                tries.setbacks.pop();
                tries.setbacks.push(Setback::Overload);
            }
            let retry = tries.next();
            if let Some(limit) = retry.limit {
                member.pacer.slow_down(limit, sent_at, asked_wait_ms);
            }
            let Some(pause_ms) = retry.pause_ms else { return outcome };
            sleep(Duration::from_millis(pause_ms)).await;
        }
    }

    async fn attempt(&self, member: &Member, request: &RequestPacket) -> Outcome {
        self.check_chain(member).await?;
        member.wire.exchange(request, self.timeout).await
    }

    /// One try at a method that takes nothing and gives a number.
    async fn number(&self, member: &Member, method: &'static str) -> Outcome<u64> {
        let id = (u64::MAX >> 12) - self.own_requests.fetch_add(1, Relaxed) as u64;
        let request = Request::new(method, Id::Number(id), [(); 0]).serialize();
        member.pacer.turn(1).await;
        let answer =
            member.wire.exchange(&request.expect("it is JSON").into(), self.timeout).await?;
        let number = answer.as_single().and_then(|answer| answer.try_success_as::<U64>()?.ok());
        number.map(|number| number.to()).ok_or_else(|| Failure::silence("it gives no number"))
    }

    async fn check_chain(&self, member: &Member) -> Outcome<()> {
        let Some(&wanted) = self.chain_id.get().filter(|_| self.members.len() > 1) else {
            return Ok(());
        };
        if member.chain_id.get().is_none() {
            let id = self.number(member, "eth_chainId").await?;
            member.chain_id.get_or_init(|| id);
        }
        match member.chain_id.get().filter(|&&found| found != wanted) {
            Some(&found) => {
                Err(Failure::silence(format!("one endpoint is on {}", chain_name(found))))
            }
            None => Ok(()),
        }
    }

    /// What a failed request means.
    pub fn classify(&self, error: TransportError) -> Error {
        let endpoint = self.endpoint().clone();
        let failure = match &error {
            RpcError::Transport(kind) => kind.as_custom().and_then(|error| error.downcast_ref()),
            RpcError::DeserError { err, .. } => {
                return Error::Garbled { endpoint, cause: printable(&err.to_string()) };
            }
            _ => None,
        };
        let (setback, cause) = match failure {
            Some(Failure::Revert(data)) => return Error::Reverted(data.clone()),
            Some(Failure::Setback { setback, cause, .. }) => (*setback, printable(cause)),
            None => (Setback::Incomplete, printable(&error.to_string())),
        };
        match setback {
            Setback::Silence | Setback::RateLimit => Error::NoAnswer { endpoint, cause },
            Setback::NotRpc if self.has_answered.load(Relaxed) => Error::NodeRefused(cause),
            Setback::NotRpc | Setback::Incomplete => Error::Garbled { endpoint, cause },
            _ => Error::NodeRefused(cause),
        }
    }
}
