//! Many views in one call of Multicall3, which sees one block of one node and says which.

use std::collections::HashMap;

use alloy_primitives::{Address, Bytes, U256};
use alloy_provider::bindings::IMulticall3::{
    self, Call3, aggregate3Call, getCurrentBlockTimestampCall,
};
use alloy_provider::{MULTICALL3_ADDRESS, Provider};
use alloy_rpc_types_eth::TransactionRequest;
use alloy_sol_types::SolCall;
use dungeon_miners_chain::ARB_SYS;
use dungeon_miners_chain::ArbSys::arbBlockNumberCall;
use dungeon_miners_decisions::endpoint::height::LAG_TRIES;
use tokio::time::sleep;

use super::{lag_pause, request_to, request_with};
use crate::error::if_answered;
use crate::{Block, Error, Node, Result};

/// A call that only reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct View {
    to: Address,
    calldata: Vec<u8>,
}

impl View {
    pub fn new(to: Address, call: &impl SolCall) -> Self {
        Self::with(to, call.abi_encode())
    }

    pub fn with(to: Address, calldata: Vec<u8>) -> Self {
        Self { to, calldata }
    }
}

/// The newest block, and what some views gave in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChainHead {
    /// At `pending`, most nodes give the number of the block to come.
    pub block: u64,
    /// At `pending`, the present, even if the endpoint's clock stands still.
    pub time: u64,
    outputs: HashMap<View, Bytes>,
}

impl ChainHead {
    /// `None` if the view failed, or was not asked.
    pub fn output(&self, view: &View) -> Option<&Bytes> {
        self.outputs.get(view)
    }

    /// The first word of the view's output.
    pub fn get(&self, view: &View) -> Option<U256> {
        self.output(view)?.first_chunk::<32>().copied().map(U256::from_be_bytes)
    }

    pub fn number(&self, view: &View) -> Option<u64> {
        self.get(view)?.try_into().ok()
    }
}

impl Node {
    /// Reads at `latest` or `pending`, from a node that keeps up.
    pub(crate) async fn read_head(&self, views: &[View], tag: Block) -> Result<ChainHead> {
        match self.highest_seen() {
            0 if tag.is_pending() => drop(self.block_number().await?),
            _ => self.check_still_head().await,
        }
        for tries in 1..=2 * LAG_TRIES {
            let Some(mut head) = self.read_any_head(views, tag).await? else {
                return self.read_head_plainly(views, tag).await;
            };
            if self.witness(head.block, tag) {
                if tag.is_pending() {
                    head.time = self.present(head.block, head.time).await?;
                }
                return Ok(head);
            }
            sleep(lag_pause(tries)).await;
        }
        let (endpoint, cause) =
            (self.endpoint().clone(), "every node that answers is behind".into());
        Err(Error::NoAnswer { endpoint, cause })
    }

    /// As `multicall`, for views that give the same in every block. A node that lags will do, and a
    /// call that is refused gives nothing.
    pub(crate) async fn multicall_anywhere(
        &self,
        views: &[View],
    ) -> Result<Vec<IMulticall3::Result>> {
        results(self.ask(self.brief.call(aggregate(views)).block(Block::Latest.into())).await)
    }

    /// How each view went in a block. It gives nothing on a chain without Multicall3.
    pub(crate) async fn multicall(
        &self,
        views: &[View],
        block: u64,
    ) -> Result<Vec<IMulticall3::Result>> {
        results(self.call(aggregate(views), block.into()).await)
    }

    async fn read_any_head(&self, views: &[View], tag: Block) -> Result<Option<ChainHead>> {
        // On Arbitrum, Multicall3's own block number is L1's.
        let number = View::new(ARB_SYS, &arbBlockNumberCall);
        let time = View::new(MULTICALL3_ADDRESS, &getCurrentBlockTimestampCall);
        let views = [&[number.clone(), time.clone()], views].concat();
        let output = self.ask(self.patient.call(aggregate(&views)).block(tag.into())).await;
        let answered = views.into_iter().zip(results(output)?).filter(|(_, result)| result.success);
        let outputs = answered.map(|(view, result)| (view, result.returnData)).collect();
        let head = ChainHead { outputs, ..ChainHead::default() };
        let clock = head.number(&number).zip(head.number(&time));
        Ok(clock.map(|(block, time)| ChainHead { block, time, ..head }))
    }

    /// For a chain without Multicall3, and for a program that has stopped: it burns all the gas that
    /// it is given, which fails the whole call.
    async fn read_head_plainly(&self, views: &[View], tag: Block) -> Result<ChainHead> {
        let (block, mut outputs) = (self.block_number().await?, HashMap::new());
        let at = if tag.is_pending() { tag } else { block.into() };
        let mut stopped = Vec::new();
        for view in views {
            if stopped.contains(&view.to) {
                continue;
            }
            // A view is left out only if its contract refuses it or has stopped, never for a node's hiccup.
            match self.call(request_with(view.to, view.calldata.clone()), at).await {
                Err(Error::Reverted(_)) => {}
                Err(Error::NodeRefused(_)) if self.has_stopped(view.to).await? => {
                    stopped.push(view.to);
                }
                output => drop(outputs.insert(view.clone(), output?)),
            }
        }
        let time = self.time_of(block).await?;
        let time = if tag.is_pending() { self.present(block, time).await? } else { time };
        Ok(ChainHead { block, time, outputs })
    }
}

fn aggregate(views: &[View]) -> TransactionRequest {
    let call = |view: &View| Call3 {
        target: view.to,
        allowFailure: true,
        callData: view.calldata.clone().into(),
    };
    request_to(MULTICALL3_ADDRESS, &aggregate3Call { calls: views.iter().map(call).collect() })
}

fn results(output: Result<Bytes>) -> Result<Vec<IMulticall3::Result>> {
    let output = if_answered(output)?.unwrap_or_default();
    Ok(aggregate3Call::abi_decode_returns(&output).unwrap_or_default())
}
