//! Beginning a training, and collecting it.

use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U64, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpansion::{ActionOpen, NoOpenAction};
use dungeon_miners_abi::IExpeditions::burnBatchCall;
use dungeon_miners_abi::ITraining::{DungeonMoved, Trained, TrainingStarted};
use dungeon_miners_base::{Result, calls, keccak};
use dungeon_miners_expansions::hero::Dungeon;
use dungeon_miners_expansions::{Goods, roll};
use stylus_sdk::prelude::*;

use crate::Training;
use crate::record::{Open, Record};

impl Training {
    /// A hero's record, or the one that a finished Miner would enlist with.
    pub(crate) fn record(&self, token_id: U256) -> Result<Record> {
        match self.enlisted(token_id) {
            Some(record) => Ok(record),
            None => Ok(Record::new(&self.base.finished_miner(token_id)?)),
        }
    }

    fn enlisted(&self, token_id: U256) -> Option<Record> {
        Record::unpack(&self.records.get(token_id))
    }

    pub(crate) fn state(&self, dungeon: Dungeon) -> u64 {
        self.states.get(dungeon.id()).to()
    }

    pub(crate) fn begin(&mut self, token_id: U256, dungeon: Dungeon, appraised: u64) -> Result {
        let owner = self.base.require_owner(token_id)?;
        let record = match self.enlisted(token_id) {
            // Only the first training pays for a replay of the run.
            None => Record::new(&self.base.finished_miner(token_id)?),
            Some(Record { open: Some(_), .. }) => {
                return Err(ActionOpen { tokenId: token_id }.into());
            }
            Some(record) => record,
        };
        let state = self.state(dungeon);
        if state != appraised {
            return Err(DungeonMoved { dungeon: dungeon.id(), appraised, current: state }.into());
        }

        // It rises by one for each transaction's worth of gas, so it can't reach 2^64.
        self.states.insert(dungeon.id(), U64::from(state + 1));
        let open = Some(Open { dungeon, state, round: self.base.commit(0)? });
        let trainings = record.trainings.saturating_add(1);
        self.records.insert(token_id, Record { trainings, open, ..record }.pack());
        self.vm().log(TrainingStarted { tokenId: token_id, dungeon: dungeon.id(), state });
        self.burn(owner, dungeon.cost())
    }

    /// Only ever burns from the caller, so approving this contract gives no one else any power.
    fn burn(&mut self, account: Address, cost: Goods) -> Result {
        let (ids, values): (Vec<_>, Vec<_>) = cost
            .iter()
            .map(|(resource, amount)| (U256::from(resource.id()), U256::from(amount)))
            .unzip();
        let (expeditions, burn) = (self.expeditions.get(), burnBatchCall { account, ids, values });
        let context = Call::new_mutating(self);
        stylus_sdk::call::call(self.vm(), context, expeditions, &burn.abi_encode())
            .map_err(|failure| calls::relay(expeditions, failure.into()))?;
        Ok(())
    }

    /// Where the hero trained, and how that leaves it. The view and the collection both come here.
    pub(crate) fn outcome(
        &self,
        token_id: U256,
        hero: Record,
        signature: Bytes,
    ) -> Result<(Dungeon, Record)> {
        let Open { dungeon, state, round } = hero.open.ok_or(NoOpenAction { tokenId: token_id })?;
        let randomness = self.base.randomness(token_id, round, &signature)?;
        let roll =
            roll(&keccak, &randomness, &self.vm().contract_address(), &token_id.to_be_bytes());
        let attributes = dungeon.hoard(&keccak, state).train(hero.attributes, &roll);
        Ok((dungeon, Record { attributes, open: None, ..hero }))
    }

    pub(crate) fn fix(&mut self, token_id: U256) -> Result {
        if let Some(record @ Record { open: Some(open), .. }) = self.enlisted(token_id) {
            let open = Some(Open { round: self.base.fix_round(token_id, open.round, 0)?, ..open });
            self.records.insert(token_id, Record { open, ..record }.pack());
        }
        Ok(())
    }

    pub(crate) fn close(&mut self, token_id: U256, signature: Bytes) -> Result {
        self.base.require_owner(token_id)?;
        let before = self.record(token_id)?;
        let (dungeon, after) = self.outcome(token_id, before, signature)?;
        self.records.insert(token_id, after.pack());
        self.vm().log(Trained {
            tokenId: token_id,
            dungeon: dungeon.id(),
            pieces: after.attributes.digits(),
            oldPower: before.power(),
            newPower: after.power(),
        });
        Ok(())
    }
}
