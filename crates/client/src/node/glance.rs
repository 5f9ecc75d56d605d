//! Many small views in one call, which sees one block of one node and says which.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, U256};
use alloy_provider::Provider;
use alloy_rpc_types_eth::{TransactionInput, TransactionRequest};
use alloy_sol_types::SolCall;
use dungeon_miners_chain::ArbSys::arbBlockNumberCall;
use dungeon_miners_chain::{ARB_SYS, GLANCE_CODE};
use tokio::time::sleep;

use super::{lag_pause, request_with};
use crate::error::if_answered;
use crate::{Block, Node, Result, locked};

/// For how long an endpoint that has refused a call of creation code gets plain ones.
const PLAIN_SPELL: Duration = Duration::from_secs(600);

/// One word of what a view returns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Probe {
    to: Address,
    calldata: Vec<u8>,
    word: u8,
}

impl Probe {
    pub fn new(to: Address, call: &impl SolCall) -> Self {
        Self::with(to, call.abi_encode())
    }

    pub fn with(to: Address, calldata: Vec<u8>) -> Self {
        Self { to, calldata, word: 0 }
    }

    pub fn word(self, word: u8) -> Self {
        Self { word, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Glance {
    /// At `pending`, most nodes give the number of the block to come.
    pub block: u64,
    pub time: u64,
    words: HashMap<Probe, U256>,
}

impl Glance {
    /// `None` if the view failed, or was not among the probes.
    pub fn get(&self, probe: &Probe) -> Option<U256> {
        self.words.get(probe).copied()
    }

    pub fn number(&self, probe: &Probe) -> Option<u64> {
        self.get(probe)?.try_into().ok()
    }
}

impl Node {
    /// Reads at `latest` or `pending`, from a node that keeps up.
    pub(crate) async fn glance(&self, probes: &[Probe], block: Block) -> Result<Glance> {
        let mut tries = 0;
        while locked(&self.plain_until).is_none_or(|until| until < Instant::now()) {
            let Some(glance) = self.glance_once(probes, block).await? else {
                *locked(&self.plain_until) = Some(Instant::now() + PLAIN_SPELL);
                break;
            };
            if block.is_pending() && glance.block >= self.highest_seen() {
                self.witness(glance.block.saturating_sub(1).max(self.highest_seen()));
                return Ok(glance);
            } else if self.witness(glance.block.saturating_sub(block.is_pending().into())) {
                return Ok(glance);
            }
            tries += 1;
            self.turn_to_next();
            sleep(lag_pause(tries)).await;
        }
        self.glance_plainly(probes, block).await
    }

    async fn glance_once(&self, probes: &[Probe], block: Block) -> Result<Option<Glance>> {
        let mut code = GLANCE_CODE.to_vec();
        for Probe { to, calldata, word } in
            [&Probe::new(ARB_SYS, &arbBlockNumberCall)].into_iter().chain(probes)
        {
            code.extend([to.as_slice(), &[*word, calldata.len() as u8], calldata].concat());
        }
        let request = TransactionRequest::default().input(TransactionInput::both(code.into()));
        let output = self.ask(self.patient.call(request).block(block.into())).await;
        let output = if_answered(output)?.unwrap_or_default();
        let words: Vec<_> = output.chunks(32).map(U256::from_be_slice).collect();
        let [time, number, words @ ..] = &words[..] else { return Ok(None) };
        let Ok(block) = number.try_into() else { return Ok(None) };
        let words = probes.iter().cloned().zip(words.iter().copied());
        let words = words.filter(|(_, word)| *word != U256::MAX).collect();
        Ok(Some(Glance { block, time: time.saturating_to(), words }))
    }

    async fn glance_plainly(&self, probes: &[Probe], tag: Block) -> Result<Glance> {
        let (block, mut words) = (self.block_number().await?, HashMap::new());
        let at = if tag.is_pending() { tag } else { block.into() };
        for probe in probes {
            let output = self.call(request_with(probe.to, probe.calldata.clone()), at);
            let output = if_answered(output.await)?.unwrap_or_default();
            let word = output.as_chunks::<32>().0.get(usize::from(probe.word));
            words.extend(word.map(|word| (probe.clone(), U256::from_be_bytes(*word))));
        }
        let time = self.header(block).await?.map_or(0, |header| header.timestamp.to());
        Ok(Glance { block, time, words })
    }
}
