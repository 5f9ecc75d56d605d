//! Tasks, draws and upgrades.
//!
//! The counters can't overflow: 2^32 tasks would take one Miner a million years, and 2^32 draws
//! would take the tickets from 300 billion tasks.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use alloy_primitives::{Address, B256, Bytes, U32, U256};
use dungeon_miners_abi::IExpansion::{ActionOpen, NoOpenAction};
use dungeon_miners_abi::IExpeditions::{
    Collected, DrawStarted, InvalidTask, TaskNotOver, TaskStarted, ToolsCooling, Upgraded,
    WrongRarity,
};
use dungeon_miners_abi::{NO_TASK, Outcome};
use dungeon_miners_base::encoding::log;
use dungeon_miners_base::{Expansion, Result, keccak};
use dungeon_miners_expansions::expedition::{Asset, Haul, Item, Outfit, Prize, Task};
use dungeon_miners_expansions::{Goods, roll};
use stylus_sdk::prelude::*;

use crate::Expeditions;
use crate::erc1155::{Items, require_same_length};
use crate::record::{Action, Record};

/// What an action gives.
#[derive(Clone, Copy)]
pub(crate) enum Reward {
    Haul(Haul),
    Relic(Item),
    /// With the outfit that the upgrade leaves.
    Upgrade(Asset, Outfit),
}

impl From<Reward> for Outcome {
    fn from(reward: Reward) -> Self {
        let (kind, id, amount, ticket) = match reward {
            Reward::Haul(haul) => {
                (Self::RESOURCE, Item::Resource(haul.resource).id(), haul.amount, haul.ticket)
            }
            Reward::Relic(item) => (Self::RELIC, item.id(), 1, false),
            Reward::Upgrade(asset, outfit) => {
                (Self::UPGRADE, asset.id().into(), outfit.rarity(asset).id().into(), false)
            }
        };
        Self { kind, id, amount, ticket }
    }
}

/// The rounds that this call has verified, so that Miners who share one pay for it once.
#[derive(Default)]
pub(crate) struct Verified(Vec<(u64, Bytes, B256)>);

impl Verified {
    fn randomness(
        &mut self,
        base: &Expansion,
        token_id: U256,
        round: u64,
        signature: Bytes,
    ) -> Result<B256> {
        if let Some(known) = self.0.iter().find(|known| known.0 == round && known.1 == signature) {
            return Ok(known.2);
        }
        let randomness = base.randomness(token_id, round, &signature)?;
        self.0.push((round, signature, randomness));
        Ok(randomness)
    }
}

impl Expeditions {
    fn stored(&self, token_id: U256) -> Option<Record> {
        Record::unpack(&self.records.get(token_id))
    }

    #[inline(never)]
    fn store(&mut self, token_id: U256, record: &Record) {
        self.records.insert(token_id, record.pack());
    }

    /// A Miner's record. One that has never acted here has a new one, if it exists.
    pub(crate) fn record(&self, token_id: U256) -> Result<Record> {
        match self.stored(token_id) {
            Some(record) => Ok(record),
            None => self.base.owner_of(token_id).map(|_| Record::NEW),
        }
    }

    /// The caller, and the record of its Miner, which must be finished and have nothing open.
    fn owned_and_idle(&self, token_id: U256) -> Result<(Address, Record)> {
        Ok((self.base.require_owner(token_id)?, self.idle_record(token_id)?))
    }

    fn idle_record(&self, token_id: U256) -> Result<Record> {
        match self.stored(token_id) {
            // Only the first action pays for a replay of the run.
            None => self.base.require_finished(token_id).map(|()| Record::NEW),
            Some(record) if record.action == Action::Idle => Ok(record),
            Some(_) => Err(ActionOpen { tokenId: token_id }.into()),
        }
    }

    fn open(&mut self, token_id: U256, action: Action, record: Record) -> Result {
        // A draw has no end, and the last task's is past.
        let round = self.base.commit(record.ends_at)?;
        self.store(token_id, &Record { action, round, ..record });
        Ok(())
    }

    pub(crate) fn fix(&mut self, token_id: U256) -> Result {
        // With no record there is no action, and one written here would skip the check of the run.
        if let Some(record) = self.stored(token_id) {
            let round = self.base.fix_round(token_id, record.round, record.ends_at)?;
            self.store(token_id, &Record { round, ..record });
        }
        Ok(())
    }

    pub(crate) fn begin_task(&mut self, token_id: U256, task: Task) -> Result {
        self.base.require_owner(token_id)?;
        self.send_out(token_id, task)
    }

    /// Begins a task for a Miner that the caller owns.
    fn send_out(&mut self, token_id: U256, task: Task) -> Result {
        let record = self.idle_record(token_id)?;
        let (now, cools_until) = (self.vm().block_timestamp(), record.cools_until());
        if now < cools_until {
            return Err(ToolsCooling { tokenId: token_id, coolsUntil: cools_until }.into());
        }
        let ends_at = now.saturating_add(task.forecast(record.outfit).seconds.into());
        log::<TaskStarted>(self.vm(), token_id, (task.id(), ends_at));
        self.open(
            token_id,
            Action::Task(task),
            Record { tasks: record.tasks + 1, ends_at, ..record },
        )
    }

    pub(crate) fn begin_draw(&mut self, token_id: U256) -> Result {
        let (owner, record) = self.owned_and_idle(token_id)?;
        let mut ticket = Items::default();
        ticket.add(Item::Ticket.id(), 1);
        self.burn(owner, &ticket.into())?;
        // A relic's number is fixed now, so that no one can wait for a prettier one.
        let number = NonZeroU32::MIN.saturating_add(self.draws.get().to());
        self.draws.set(U32::from(number.get()));
        log::<DrawStarted>(self.vm(), token_id, number.get());
        self.open(token_id, Action::Draw(number), record)
    }

    pub(crate) fn buy(&mut self, token_id: U256, asset: Asset, wanted: u8, cost: Goods) -> Result {
        let (owner, mut record) = self.owned_and_idle(token_id)?;
        let current = record.outfit.rarity(asset).id();
        record.outfit = (record.outfit.upgraded(asset))
            .filter(|outfit| outfit.rarity(asset).id() == wanted)
            .ok_or(WrongRarity { tokenId: token_id, asset: asset.id(), current, wanted })?;
        let mut price = Items::default();
        cost.iter().for_each(|(resource, amount)| price.add(Item::Resource(resource).id(), amount));
        self.burn(owner, &price.into())?;
        self.store(token_id, &record);
        log::<Upgraded>(self.vm(), token_id, (asset.id(), wanted));
        Ok(())
    }

    /// What a Miner's open action gives. The view and the collection both come here.
    pub(crate) fn reward(
        &self,
        token_id: U256,
        record: &Record,
        signature: Bytes,
        verified: &mut Verified,
    ) -> Result<Reward> {
        let roll = || -> Result<_> {
            let randomness = verified.randomness(&self.base, token_id, record.round, signature)?;
            Ok(roll(&keccak, &randomness, &self.vm().contract_address(), &token_id.to_be_bytes()))
        };
        Ok(match record.action {
            Action::Idle => return Err(NoOpenAction { tokenId: token_id }.into()),
            Action::Task(task) => Reward::Haul(task.forecast(record.outfit).haul(&roll()?)),
            Action::Draw(draw) => match Prize::draw(record.outfit, &roll()?) {
                Prize::Relic(relic) => Reward::Relic(Item::Relic { relic, draw }),
                // A draw only names an asset that can still rise.
                Prize::Upgrade(asset) => {
                    Reward::Upgrade(asset, record.outfit.upgraded(asset).unwrap_or(record.outfit))
                }
            },
        })
    }

    pub(crate) fn close(&mut self, token_id: U256, signature: Bytes) -> Result {
        let owner = self.base.require_owner(token_id)?;
        let (record, mut earned) = (self.record(token_id)?, Items::default());
        self.bring_back(token_id, record, signature, &mut Verified::default(), &mut earned)?;
        self.mint(owner, earned)
    }

    /// Collects what each Miner has open, and begins its next task if it is given one.
    pub(crate) fn close_and_begin(
        &mut self,
        token_ids: &[U256],
        tasks: &[u8],
        signatures: Vec<Bytes>,
    ) -> Result {
        require_same_length(token_ids.len(), tasks.len())?;
        require_same_length(token_ids.len(), signatures.len())?;
        let (mut verified, mut earned) = (Verified::default(), Items::default());
        for ((&token_id, &task), signature) in token_ids.iter().zip(tasks).zip(signatures) {
            self.base.require_owner(token_id)?;
            if let Some(record) = self.stored(token_id).filter(|it| it.action != Action::Idle) {
                self.bring_back(token_id, record, signature, &mut verified, &mut earned)?;
            }
            if task != NO_TASK {
                self.send_out(token_id, find_task(task)?)?;
            }
        }
        self.mint(self.vm().msg_sender(), earned)
    }

    /// Closes the action of a Miner that the caller owns, and adds what it gave to `earned`. The
    /// caller mints that last of all, as the receiver's hook may call back.
    fn bring_back(
        &mut self,
        token_id: U256,
        mut record: Record,
        signature: Bytes,
        verified: &mut Verified,
        earned: &mut Items,
    ) -> Result {
        if matches!(record.action, Action::Task(_)) && self.vm().block_timestamp() < record.ends_at
        {
            return Err(TaskNotOver { tokenId: token_id, endsAt: record.ends_at }.into());
        }
        let reward = self.reward(token_id, &record, signature, verified)?;
        let Outcome { kind, id, amount, ticket } = reward.into();
        let owner = self.vm().msg_sender();
        log::<Collected>(self.vm(), (token_id, owner), (kind, id, amount, ticket));
        if let Reward::Upgrade(asset, outfit) = reward {
            record.outfit = outfit;
            let rarity = outfit.rarity(asset).id();
            log::<Upgraded>(self.vm(), token_id, (asset.id(), rarity));
        }
        self.store(token_id, &Record { action: Action::Idle, round: 0, ..record });
        if matches!(reward, Reward::Haul(_) | Reward::Relic(_)) {
            earned.add(id, amount);
            earned.add(Item::Ticket.id(), ticket.into());
        }
        Ok(())
    }
}

pub(crate) fn find_task(task: u8) -> Result<Task> {
    Task::from_id(task).ok_or_else(|| InvalidTask { task }.into())
}
