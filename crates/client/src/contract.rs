//! Calling one of a game's contracts, and telling why a call failed.

mod each;

use alloy_primitives::{Address, Bytes};
use alloy_rpc_types_eth::TransactionRequest;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::TooEarly;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors::{TaskNotOver, ToolsCooling};
use dungeon_miners_programs::Program;

pub(crate) use self::each::MINERS_PER_CALL;
use crate::life::Life;
use crate::node::{View, request_to};
use crate::{Block, Error, Node, Refusal, Result};

/// The game, or one of its expansions.
#[derive(Clone, Debug)]
pub struct Contract {
    pub(crate) node: Node,
    name: &'static str,
    address: Address,
}

impl Contract {
    pub(crate) fn new(node: &Node, program: &Program, address: Address) -> Self {
        Self { node: node.clone(), name: program.name, address }
    }

    /// The name of the program that it is meant to run.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Where it is.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Calls any of its views. `Pending` asks for the next block only if the newest refuses, as it
    /// does for what needs its own hash.
    ///
    /// # Errors
    ///
    /// `Refused` with the contract's own error, `Stopped`, `Unrecognised`, or the endpoint's failure.
    pub async fn view<C: SolCall>(&self, call: C, block: Block) -> Result<C::Return> {
        self.returned::<C>(self.output(&call, block).await).await
    }

    /// As [`Contract::view`], with its answer not decoded and its failure not explained.
    pub(crate) async fn output(&self, call: &impl SolCall, block: Block) -> Result<Bytes> {
        let first = if block.is_pending() { Block::Latest } else { block };
        match self.node.call(self.request(call), first).await {
            Err(refusal @ Error::Reverted(_)) if block.is_pending() => {
                let view = self.view_of(call);
                let head = self.node.read_head(std::slice::from_ref(&view), block).await?;
                head.output(&view).cloned().ok_or(refusal)
            }
            output => output,
        }
    }

    /// Calls a view whose answer never changes.
    pub(crate) async fn constant<C: SolCall>(&self, call: C) -> Result<C::Return> {
        self.returned::<C>(self.node.call_anywhere(self.request(&call)).await).await
    }

    pub(crate) async fn returned<C: SolCall>(&self, output: Result<Bytes>) -> Result<C::Return> {
        C::abi_decode_returns(&self.explained(output).await?).map_err(|_| self.unrecognised())
    }

    pub(crate) fn view_of(&self, call: &impl SolCall) -> View {
        View::new(self.address, call)
    }

    pub(crate) fn request(&self, call: &impl SolCall) -> TransactionRequest {
        request_to(self.address, call)
    }

    pub(crate) async fn explained<T>(&self, outcome: Result<T>) -> Result<T> {
        match outcome {
            Ok(value) => Ok(value),
            Err(error) => Err(self.explain(error).await),
        }
    }

    /// Finds the cause of a failed call.
    pub(crate) async fn explain(&self, error: Error) -> Error {
        if error.is_unanswered() {
            return error;
        }
        if let Error::Reverted(data) = &error
            && let Some(refusal) = Refusal::decode(self.name, data)
        {
            let now = match refusal {
                Refusal::Expeditions(TaskNotOver(_) | ToolsCooling(_))
                | Refusal::Game(TooEarly(_)) => self.node.time().await.ok(),
                _ => None,
            };
            return Error::Refused { refusal: Box::new(refusal), now };
        }
        // Nodes word a stopped program's failure differently, so ask ArbWasm.
        match (self.node.life_of(self.address).await, error) {
            (Ok(life @ (Life::Expired | Life::Outdated)), _) => {
                Error::Stopped { program: self.name, life }
            }
            (Ok(Life::NeverActivated), _) => self.unrecognised(),
            (_, Error::Reverted(data)) if data.is_empty() => self.unrecognised(),
            (_, error) => error,
        }
    }

    /// For an address whose answers are not this contract's.
    pub(crate) fn unrecognised(&self) -> Error {
        Error::Unrecognised { program: self.name, address: self.address }
    }
}
