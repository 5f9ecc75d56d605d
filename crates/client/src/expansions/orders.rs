//! What an expansion's jobs are planned from, their calldata, and their refusals.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpansion::{
    ActionOpen, NoOpenAction, RunNotOver, collectWithCall, fixRoundCall,
};
use dungeon_miners_abi::IExpeditions::{
    ERC1155InsufficientBalance, TaskNotOver, ToolsCooling, collectAndStartCall, drawCall,
    startTaskCall, upgradeCall,
};
use dungeon_miners_abi::ITraining::trainCall;
use dungeon_miners_abi::{NO_ROUND_YET, NO_TASK};
use dungeon_miners_decisions::job::{self, Call, Goal, OpenAction, Order, Refusal, Worker};
use dungeon_miners_engine::Miner;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_programs::EXPEDITIONS;

use super::{Action, Expansion, Expedition, Expeditions};
use crate::earlier::IBlockHashes;
use crate::player::Wish;
use crate::{Contract, Error, Game, Player, Result, Round, Snapshot};

/// Orders for one Miner.
pub(super) struct Orders<'a> {
    pub expansion: &'a Expansion,
    /// Where its owner's resources are. It may be the same contract.
    pub expeditions: &'a Expeditions,
    pub id: u64,
    pub orders: &'a [Order],
    /// The state of the dungeon in which a training was appraised.
    pub appraised: u64,
    pub owner: Address,
}

fn open_action(round: u64, action: Option<Action>) -> OpenAction {
    let open =
        OpenAction { round: (round != NO_ROUND_YET).then_some(round), ..OpenAction::default() };
    match action {
        Some(Action::Task { task, ends_at }) => {
            OpenAction { task: Some(task.id()), ends_at, ..open }
        }
        _ => open,
    }
}

/// Miner `id` with nothing open.
fn idle(id: u64, miner: &Miner, is_own: bool) -> Worker {
    Worker { id, is_own, status: miner.status.id(), chamber: miner.chamber, ..Worker::default() }
}

impl Expedition {
    pub(super) fn worker(&self, id: u64, miner: &Miner, is_own: bool) -> Worker {
        let open = self.action.map(|action| open_action(self.round, Some(action)));
        Worker { open, tasks: self.tasks, cools_until: self.cools_until, ..idle(id, miner, is_own) }
    }
}

impl Wish for Orders<'_> {
    async fn goal(&self, player: &Player, at: &Snapshot) -> Result<Goal> {
        let Self { expansion, expeditions, id, owner, .. } = *self;
        let (token, tokens) = player.game().token(at, id).await?;
        let (run, is_own) = (tokens.miner(&token), token.owner == owner);
        let miner = if expansion.name() == EXPEDITIONS.name {
            expeditions.of(id, at.block.into()).await?.worker(id, &run, is_own)
        } else {
            let round = expansion.rounds(&[id], at.block).await?[0];
            Worker {
                open: (round != 0).then(|| open_action(round, None)),
                ..idle(id, &run, is_own)
            }
        };
        let purse = expeditions.purse(owner, at.block.into()).await?;
        Ok(Goal::Orders {
            miner,
            orders: self.orders.to_vec(),
            purse: job::Purse { goods: purse.goods.0, tickets: purse.tickets },
            uses_block_hashes: expansion.uses_block_hashes().await?,
        })
    }

    fn call(&self, _: &Game, call: &Call, carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        let id = U256::from(self.id);
        let calldata = match *call {
            Call::Start { task, .. } => startTaskCall { tokenId: id, task }.abi_encode(),
            Call::Draw { .. } => drawCall { tokenId: id }.abi_encode(),
            Call::Upgrade { asset, rarity, .. } => {
                upgradeCall { tokenId: id, asset, rarity }.abi_encode()
            }
            Call::Train { dungeon, .. } => {
                trainCall { tokenId: id, dungeon, state: self.appraised }.abi_encode()
            }
            _ => return self.expansion.collection(call, carried),
        };
        Some((self.expansion.contract().clone(), calldata))
    }

    fn explain(&self, refusal: Refusal, goal: &Goal, now: u64) -> Option<Error> {
        let (Refusal::Lacks { short, .. }, Goal::Orders { purse, .. }) = (refusal, goal) else {
            return self.expansion.explain(refusal, now);
        };
        let (item, has, lacks) = match short.goods.iter().position(|&lacks| lacks > 0) {
            Some(place) => (place as u64, purse.goods[place], short.goods[place]),
            None => (Item::Ticket.id(), purse.tickets, short.tickets),
        };
        let (balance, needed) = (U256::from(has), U256::from(has) + U256::from(lacks));
        let error = ERC1155InsufficientBalance {
            sender: self.owner,
            balance,
            needed,
            tokenId: U256::from(item),
        };
        Some(Error::refused_by(self.expansion.program, error, None))
    }
}

impl Expansion {
    /// The calls that collect, for one Miner or for many.
    pub(super) fn collection(&self, call: &Call, carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        let signature = |round: Option<u64>| {
            let round = carried.iter().find(|it| Some(it.number) == round);
            round.map_or_else(Bytes::new, |round| round.signature.clone())
        };
        let calldata = match (call, carried) {
            (&Call::FixRound { id }, _) => fixRoundCall { tokenId: U256::from(id) }.abi_encode(),
            (&Call::Collect { id }, []) => {
                IBlockHashes::collectCall { tokenId: U256::from(id) }.abi_encode()
            }
            (&Call::Collect { id }, [round, ..]) => {
                let signature = round.signature.clone();
                collectWithCall { tokenId: U256::from(id), signature }.abi_encode()
            }
            (Call::Batch { orders }, _) => collectAndStartCall {
                tokenIds: orders.iter().map(|order| U256::from(order.id)).collect(),
                tasks: orders.iter().map(|order| order.task.unwrap_or(NO_TASK)).collect(),
                signatures: orders.iter().map(|order| signature(order.round)).collect(),
            }
            .abi_encode(),
            _ => return None,
        };
        Some((self.contract().clone(), calldata))
    }

    /// What the contract itself would answer.
    pub(super) fn explain(&self, refusal: Refusal, now: u64) -> Option<Error> {
        let (by, token) = (self.program, U256::from::<u64>);
        Some(match refusal {
            Refusal::CannotBegin => {
                Error::BlockHashExpansion { program: self.name(), address: self.address() }
            }
            Refusal::RunNotOver { id, status } => {
                Error::refused_by(by, RunNotOver { tokenId: token(id), status }, None)
            }
            Refusal::ActionOpen { id } => {
                Error::refused_by(by, ActionOpen { tokenId: token(id) }, None)
            }
            Refusal::NothingToCollect { id } => {
                Error::refused_by(by, NoOpenAction { tokenId: token(id) }, None)
            }
            Refusal::TaskNotOver { id, ends_at } => Error::refused_by(
                by,
                TaskNotOver { tokenId: token(id), endsAt: ends_at },
                Some(now),
            ),
            Refusal::Cooling { id, until } => Error::refused_by(
                by,
                ToolsCooling { tokenId: token(id), coolsUntil: until },
                Some(now),
            ),
            _ => return None,
        })
    }
}
