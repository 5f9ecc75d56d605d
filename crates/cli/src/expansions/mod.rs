//! The contracts of expeditions and hero training, and the steps that both games share.

mod find;
mod purse;
mod refusal;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use anyhow::{Result, anyhow};
use dungeon_miners_abi::IExpansion::{
    IExpansionErrors as Shared, NotMinerOwner, collectCall, sealCall, unsealedBlockCall,
};
use dungeon_miners_suite::Program;

pub use self::find::{Addresses, Expansions};
pub use self::purse::{Purse, amounts};
pub use self::refusal::{Cause, Refusal};
use crate::commands::seal;
use crate::game::Game;
use crate::output::Output;
use crate::programs;
use crate::rpc::{self, RpcError};
use crate::sender::{Sender, Sent};

/// One of the two contracts.
#[derive(Clone, Copy)]
pub struct Expansion<'a> {
    pub game: &'a Game,
    pub program: &'static Program,
    pub address: Address,
}

impl Expansion<'_> {
    pub fn name(&self) -> &'static str {
        self.program.name
    }

    /// Calls one of its views.
    pub fn view<C: SolCall>(&self, call: &C, block: Block) -> Result<C::Return> {
        self.game.rpc.view(self.address, call, block).map_err(|error| self.explain(error))
    }

    /// Calls an `outcomeOf`, which has no answer in the block in which the action began.
    pub fn outcome<C: SolCall>(&self, call: &C) -> Result<Option<C::Return>> {
        match self.view(call, Block::Pending) {
            Err(error)
                if matches!(Cause::of(&error), Some(Cause::Shared(Shared::OutcomePending(_)))) =>
            {
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// The block of the last action, while its hash is not stored.
    pub fn unsealed_block(&self) -> Result<Option<u64>> {
        Ok(Some(self.view(&unsealedBlockCall, Block::Latest)?).filter(|&block| block != 0))
    }

    /// Refuses as the contract would, before anything is announced or paid for.
    pub fn expect_owner(&self, id: u64, sender: &Sender) -> Result<()> {
        let (owner, sender) = (self.game.owner(id)?, sender.address());
        if owner == sender {
            return Ok(());
        }
        let error = NotMinerOwner { tokenId: U256::from(id), sender, owner };
        Err(self.refuse(Cause::Shared(Shared::NotMinerOwner(error))))
    }

    /// Sends a call. The margin is for a hash that the estimate did not yet have to store.
    pub fn send(&self, sender: &Sender, call: &impl SolCall) -> Result<Sent> {
        let request = rpc::request_to(self.address, call);
        sender.send_explained(request, seal::GAS_MARGIN, |error| self.explain(error))
    }

    /// Sends an action, after sealing the game if it is a Miner's first and needs that.
    pub fn act(&self, sender: &Sender, call: &impl SolCall, out: Output) -> Result<Sent> {
        match self.send(sender, call) {
            Err(error)
                if matches!(Cause::of(&error), Some(Cause::Shared(Shared::RunNotSealed(_)))) =>
            {
                out.say("Its run ended on a hash that is not stored yet. Sealing the game first.");
                out.say(seal::send(self.game, sender)?);
                self.send(sender, call)
            }
            sent => sent,
        }
    }

    pub fn seal(&self, sender: &Sender) -> Result<Sent> {
        self.send(sender, &sealCall)
    }

    /// Closes the action that began in `start_block`, as soon as it has an outcome.
    pub fn collect(&self, sender: &Sender, id: u64, start_block: u64, out: Output) -> Result<Sent> {
        let collect = || self.send(sender, &collectCall { tokenId: U256::from(id) });
        match collect() {
            Err(error)
                if matches!(Cause::of(&error), Some(Cause::Shared(Shared::OutcomePending(_)))) =>
            {
                if !seal::await_block_after(self.game, start_block)? {
                    out.say(
                        "Its outcome comes with the next block, and none has come. Sealing it.",
                    );
                    out.say(self.seal(sender)?);
                }
                collect()
            }
            sent => sent,
        }
    }

    /// Turns a failed call into advice.
    fn explain(&self, error: RpcError) -> anyhow::Error {
        if let RpcError::Reverted(data) = &error
            && let Some(cause) = Cause::decode(data)
        {
            return self.refuse(cause);
        }
        programs::explain(&self.game.rpc, self.address, self.name(), error, || self.unrecognised())
    }

    fn refuse(&self, cause: Cause) -> anyhow::Error {
        Refusal::new(cause, &self.game.rpc).into()
    }

    /// For an address whose answers are not this contract's.
    pub fn unrecognised(&self) -> anyhow::Error {
        anyhow!(
            "{} does not answer as the {} contract. Check --{1} or the deployment file, or examine \
             it with `dungeon-miners doctor`",
            self.address,
            self.name(),
        )
    }
}
