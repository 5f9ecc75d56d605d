//! Blocks and the transactions in them.
//!
//! A run of empty blocks is one [`Span`], whose hashes are worked out when asked for, so mining any
//! number of them takes the same time.

use std::sync::Arc;

use alloy_primitives::{Address, B256, Bytes, Log, keccak256};
use imbl::{HashMap, Vector};
use revm::context::TxEnv;

use crate::settings::{BASE_FEE, SEQUENCER};

/// A transaction in a block.
#[cfg_attr(not(feature = "rpc"), expect(dead_code, reason = "only the server reads it back"))]
pub(crate) struct Mined {
    pub hash: B256,
    pub env: TxEnv,
    /// The bytes that were signed and sent, if it was signed.
    pub raw: Option<Bytes>,
    pub success: bool,
    pub gas_used: u64,
    pub logs: Vec<Log>,
    pub created: Option<Address>,
}

/// One block with transactions, or any number of empty ones.
#[derive(Clone)]
pub(crate) struct Span {
    pub first: u64,
    pub last: u64,
    pub timestamp: u64,
    pub coinbase: Address,
    pub base_fee: u64,
    pub txs: Vec<Arc<Mined>>,
    /// Commits to this span and to all before it.
    pub seed: B256,
}

impl Span {
    /// The last 8 bytes are the number, masked by the first 8, so that a hash leads to its block
    /// without an index.
    pub fn hash(&self, number: u64) -> B256 {
        let mut hash = mix(self.seed, &number.to_be_bytes());
        let masked = number ^ word(&hash, 0);
        hash[24..].copy_from_slice(&masked.to_be_bytes());
        hash
    }
}

#[derive(Clone)]
pub(crate) struct Ledger {
    spans: Vector<Arc<Span>>,
    /// Each transaction's block number.
    index: HashMap<B256, u64>,
    /// That of every block to come.
    pub next_base_fee: u64,
}

impl Ledger {
    pub fn new(timestamp: u64) -> Self {
        let seed = keccak256(timestamp.to_be_bytes());
        let (coinbase, base_fee, txs) = (SEQUENCER, BASE_FEE, Vec::new());
        let genesis = Span { first: 0, last: 0, timestamp, coinbase, base_fee, txs, seed };
        let spans = Vector::unit(Arc::new(genesis));
        Self { spans, index: HashMap::new(), next_base_fee: base_fee }
    }

    pub fn base_fee_at(&self, number: u64) -> u64 {
        self.span(number).map_or(self.next_base_fee, |span| span.base_fee)
    }

    pub fn head(&self) -> &Span {
        self.spans.back().expect("there is a genesis block")
    }

    pub fn span(&self, number: u64) -> Option<&Span> {
        self.spans.get(self.position(|span| span.last < number)).map(Arc::as_ref)
    }

    pub fn hash(&self, number: u64) -> Option<B256> {
        self.span(number).map(|span| span.hash(number))
    }

    /// The hash that starts the newest span for which `is_old` holds.
    pub fn newest_hash_where(&self, is_old: impl Fn(&Span) -> bool) -> B256 {
        let span = &self.spans[self.position(is_old).saturating_sub(1)];
        span.hash(span.first)
    }

    pub fn mine(&mut self, count: u64, timestamp: u64, coinbase: Address) {
        let head = self.head();
        let (first, last) = (head.last + 1, head.last.saturating_add(count).min(u64::MAX / 2));
        if first <= last {
            let seed = mix(head.hash(head.last), &timestamp.to_be_bytes());
            self.spans.push_back(Arc::new(Span {
                first,
                last,
                timestamp,
                coinbase,
                base_fee: self.next_base_fee,
                txs: Vec::new(),
                seed,
            }));
        }
    }

    /// Adds a transaction to the newest block, which changes its hash.
    pub fn append(&mut self, tx: Mined) {
        let head = self.head_mut();
        if head.first < head.last {
            head.last -= 1;
            let Span { timestamp, coinbase, base_fee, .. } = *head;
            self.mine(1, timestamp, coinbase);
            self.head_mut().base_fee = base_fee;
        }
        self.index.insert(tx.hash, self.head().last);
        let head = self.head_mut();
        head.seed = mix(head.seed, tx.hash.as_slice());
        head.txs.push(Arc::new(tx));
    }

    fn head_mut(&mut self) -> &mut Span {
        Arc::make_mut(self.spans.back_mut().expect("there is a genesis block"))
    }

    /// The index of the first span for which `is_before` fails.
    fn position(&self, is_before: impl Fn(&Span) -> bool) -> usize {
        use std::cmp::Ordering::{Greater, Less};
        let found =
            self.spans.binary_search_by(|span| if is_before(span) { Less } else { Greater });
        found.unwrap_or_else(|index| index)
    }
}

#[cfg(feature = "rpc")]
impl Ledger {
    /// `None` unless the spans run on from block 0, in time order.
    pub fn of(spans: Vec<Span>, next_base_fee: u64) -> Option<Self> {
        let (mut index, mut next, mut time) = (HashMap::new(), 0, 0);
        for Span { first, last, timestamp, txs, .. } in &spans {
            let is_in_order = *first == next && (next..=u64::MAX / 2).contains(last);
            (is_in_order && (time..=u64::MAX / 2).contains(timestamp)).then_some(())?;
            index.extend(txs.iter().map(|tx| (tx.hash, *first)));
            (next, time) = (last + 1, *timestamp);
        }
        let spans = spans.into_iter().map(Arc::new).collect();
        (next > 0).then_some(Self { spans, index, next_base_fee })
    }

    pub fn number_of(&self, hash: B256) -> Option<u64> {
        Some(word(&hash, 0) ^ word(&hash, 3)).filter(|&number| self.hash(number) == Some(hash))
    }

    pub fn block_of_transaction(&self, hash: B256) -> Option<u64> {
        self.index.get(&hash).copied()
    }

    /// The spans that hold any of the blocks from `from` to `to`.
    pub fn spans(&self, from: u64, to: u64) -> impl Iterator<Item = &Span> {
        let end = if from <= to { self.position(|span| span.first <= to) } else { 0 };
        (self.position(|span| span.last < from)..end).map(|index| self.spans[index].as_ref())
    }
}

/// The hash of the signed bytes, or for a transaction without any, of its fields.
pub(crate) fn tx_hash(env: &TxEnv, raw: Option<&Bytes>) -> B256 {
    if let Some(raw) = raw {
        return keccak256(raw);
    }
    let (nonce, gas) = (env.nonce.to_be_bytes(), env.gas_limit.to_be_bytes());
    let (to, value) = (env.kind.to().copied().unwrap_or_default(), B256::from(env.value));
    keccak256([&env.caller[..], &nonce, &gas, &to[..], &value[..], &env.data].concat())
}

fn mix(seed: B256, bytes: &[u8]) -> B256 {
    keccak256([&seed[..], bytes].concat())
}

fn word(hash: &B256, index: usize) -> u64 {
    u64::from_be_bytes(hash.0.as_chunks().0[index])
}
