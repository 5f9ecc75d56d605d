//! Both contracts written again as plain data, sharing only the games' rules with them.

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::LogData;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_drand::DEV;
use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::expedition::{Asset, Item, Prize, Task};
use dungeon_miners_expansions::hero::Dungeon;

use super::miner::{Activity, Miner};
use super::steps::Move;
use crate::expansions::fixture::*;

/// An error's name, and its encoding.
pub struct Refusal(pub &'static str, pub Vec<u8>);

impl<E: SolError> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(E::SIGNATURE.split('(').next().unwrap(), error.abi_encode())
    }
}

pub type Ruling<T = ()> = Result<T, Refusal>;

#[derive(Clone, Default)]
pub struct Model {
    pub addresses: [Address; 2],
    /// A contract with no hooks.
    pub hookless: Address,
    pub miners: BTreeMap<u64, Miner>,
    pub balances: BTreeMap<(Address, u64), u64>,
    pub operators: BTreeSet<(Address, Address)>,
    pub draws: u32,
    pub states: [u64; 4],
    /// The time of the block that calls run in, and whether it came through the delayed inbox.
    pub now: u64,
    pub is_delayed: bool,
    /// The last call's events.
    pub logs: Vec<LogData>,
}

impl Model {
    /// Changes nothing if it refuses.
    pub fn call(&mut self, sender: Address, call: &Move) -> Ruling {
        self.logs.clear();
        let before = self.clone();
        self.run(sender, call).inspect_err(|_| *self = before)
    }

    fn run(&mut self, sender: Address, call: &Move) -> Ruling {
        match *call {
            Move::Start { id, task } => self.start(sender, id, task),
            Move::Draw { id } => self.draw(sender, id),
            Move::Upgrade { id, asset, rarity } => self.upgrade(sender, id, asset, rarity),
            Move::Train { id, dungeon, state } => self.train(sender, id, dungeon, state),
            Move::Collect { expansion: Expeditions, id, signed } => {
                let earned = self.collect_activity(sender, id, signed)?;
                self.mint(sender, &earned)
            }
            Move::CollectAndStart { ref orders } => self.collect_and_start(sender, orders),
            Move::Collect { expansion: Training, id, signed } => {
                self.collect_training(sender, id, signed)
            }
            Move::FixRound { expansion, id } => {
                self.fix_round(expansion, id);
                Ok(())
            }
            Move::Approve { operator, approved } => self.approve(sender, operator, approved),
            Move::Transfer { from, to, item } => self.transfer(sender, from, to, &[item], true),
            Move::Batch { from, to, ref items } => self.transfer(sender, from, to, items, false),
            Move::Burn { from, ref items } => self.burn(sender, from, items, false),
        }
    }

    pub fn log(&mut self, event: impl SolEvent) {
        self.logs.push(event.encode_log_data());
    }

    /// The round of an action whose outcome must stay unknown until `not_before`.
    fn commit(&self, not_before: u64) -> u64 {
        let time = not_before.max(self.now + 15);
        if self.is_delayed { NO_ROUND_YET } else { (time - DEV.schedule.genesis).div_ceil(3) + 1 }
    }

    fn fix_round(&mut self, expansion: Expansion, id: u64) {
        let mut miner = self.miners[&id].clone();
        let (round, not_before) = match (expansion, &mut miner.activity, &mut miner.training) {
            (Expeditions, Some((round, Activity::Task { ends_at, .. })), _) => (round, *ends_at),
            (Expeditions, Some((round, _)), _) | (Training, _, Some((round, ..))) => (round, 0),
            _ => return,
        };
        if *round == NO_ROUND_YET && !self.is_delayed {
            *round = self.commit(not_before);
            self.log(ActionRoundFixed { tokenId: uint(id), round: *round });
            self.miners.insert(id, miner);
        }
    }

    /// `signed` is the round whose signature came with the call, or 0 for no signature.
    fn roll(&self, expansion: Expansion, id: u64, round: u64, signed: u64) -> Ruling<Hash> {
        let round = if round == NO_ROUND_YET { 0 } else { round };
        if round == 0 || signed == 0 {
            return Err(AwaitingRound { tokenId: uint(id), round }.into());
        }
        if signed != round {
            return Err(InvalidSignature { round }.into());
        }
        Ok(roll(round, self.addresses[expansion as usize], id))
    }

    /// The sender's Miner, to be changed and put back.
    fn admit(&self, sender: Address, id: u64) -> Ruling<Miner> {
        let miner =
            self.miners.get(&id).ok_or(ERC721NonexistentToken { tokenId: uint(id) })?.clone();
        if miner.owner != sender {
            return Err(NotMinerOwner { tokenId: uint(id), sender, owner: miner.owner }.into());
        }
        Ok(miner)
    }

    fn admit_idle(&self, expansion: Expansion, sender: Address, id: u64) -> Ruling<Miner> {
        let miner = self.admit(sender, id)?;
        miner.power.ok_or(RunNotOver { tokenId: uint(id), status: 0 })?;
        match miner.round(expansion) {
            Some(_) => Err(ActionOpen { tokenId: uint(id) }.into()),
            None => Ok(miner),
        }
    }

    fn start(&mut self, sender: Address, id: u64, task: u8) -> Ruling {
        let task = Task::from_id(task).ok_or(InvalidTask { task })?;
        let mut miner = self.admit_idle(Expeditions, sender, id)?;
        if self.now < miner.cools_until {
            return Err(ToolsCooling { tokenId: uint(id), coolsUntil: miner.cools_until }.into());
        }
        let ends_at = self.now + u64::from(task.forecast(miner.outfit).seconds);
        miner.tasks += 1;
        miner.cools_until = if miner.tasks % 10 == 0 { ends_at + DAY } else { 0 };
        miner.activity = Some((self.commit(ends_at), Activity::Task { task, ends_at }));
        self.log(TaskStarted { tokenId: uint(id), task: task.id(), endsAt: ends_at });
        self.miners.insert(id, miner);
        Ok(())
    }

    fn draw(&mut self, sender: Address, id: u64) -> Ruling {
        let mut miner = self.admit_idle(Expeditions, sender, id)?;
        self.burn(sender, sender, &[(TICKET, 1)], true)?;
        self.draws += 1;
        let number = self.draws.try_into().unwrap();
        miner.activity = Some((self.commit(0), Activity::Draw { number }));
        self.log(DrawStarted { tokenId: uint(id), number: self.draws });
        self.miners.insert(id, miner);
        Ok(())
    }

    fn upgrade(&mut self, sender: Address, id: u64, asset: u8, rarity: u8) -> Ruling {
        let kind = Asset::from_id(asset).ok_or(InvalidAsset { asset })?;
        if !(1..=2).contains(&rarity) {
            return Err(InvalidRarity { rarity }.into());
        }
        let mut miner = self.admit_idle(Expeditions, sender, id)?;
        let current = miner.outfit.rarity(kind).id();
        if rarity != current + 1 {
            return Err(WrongRarity { tokenId: uint(id), asset, current, wanted: rarity }.into());
        }
        miner.outfit = miner.outfit.upgraded(kind).unwrap();
        let cost = items(kind.cost(miner.outfit.rarity(kind)).unwrap().0);
        self.burn(sender, sender, &cost, cost.len() == 1)?;
        self.log(Upgraded { tokenId: uint(id), asset, rarity });
        self.miners.insert(id, miner);
        Ok(())
    }

    pub fn outcome(&self, id: u64, signed: u64) -> Ruling<Outcome> {
        let Miner { outfit, activity, .. } = self.miners[&id];
        let (round, activity) = activity.ok_or(NoOpenAction { tokenId: uint(id) })?;
        let roll = self.roll(Expeditions, id, round, signed)?;
        let (kind, id, amount, ticket) = match activity {
            Activity::Task { task, .. } => {
                let haul = task.forecast(outfit).haul(&roll);
                (1, haul.resource.id().into(), haul.amount, haul.ticket)
            }
            Activity::Draw { number } => match Prize::draw(outfit, &roll) {
                Prize::Relic(relic) => (2, Item::Relic { relic, draw: number }.id(), 1, false),
                Prize::Upgrade(it) => (3, it.id().into(), outfit.rarity(it) as u32 + 1, false),
            },
        };
        Ok(Outcome { kind, id, amount, ticket })
    }

    fn collect_and_start(&mut self, owner: Address, orders: &[(u64, u8, u64)]) -> Ruling {
        let mut earned = Vec::new();
        for &(id, task, signed) in orders {
            if self.admit(owner, id)?.activity.is_some() {
                earned.extend(self.collect_activity(owner, id, signed)?);
            }
            if task != 255 {
                self.start(owner, id, task)?;
            }
        }
        self.mint(owner, &earned)
    }

    /// Each item comes once, where it first came.
    fn mint(&mut self, owner: Address, earned: &[(u64, u64)]) -> Ruling {
        let sum = |id| earned.iter().filter(|item| item.0 == id).map(|item| item.1).sum();
        let mut seen = BTreeSet::new();
        let firsts = earned.iter().filter(|item| seen.insert(item.0));
        match &Vec::from_iter(firsts.map(|&(id, _)| (id, sum(id))))[..] {
            [] => Ok(()),
            items => self.shift(owner, Address::ZERO, owner, items, items.len() == 1),
        }
    }

    /// Gives the items that are to be minted.
    fn collect_activity(
        &mut self,
        owner: Address,
        token: u64,
        signed: u64,
    ) -> Ruling<Vec<(u64, u64)>> {
        let mut miner = self.admit(owner, token)?;
        if let Some((_, Activity::Task { ends_at, .. })) = miner.activity.take()
            && self.now < ends_at
        {
            return Err(TaskNotOver { tokenId: uint(token), endsAt: ends_at }.into());
        }
        let Outcome { kind, id, amount, ticket } = self.outcome(token, signed)?;
        self.log(Collected { tokenId: uint(token), owner, kind, id, amount, ticket });
        if kind == 3 {
            miner.outfit = miner.outfit.upgraded(Asset::ALL[id as usize]).unwrap();
            self.log(Upgraded { tokenId: uint(token), asset: id as u8, rarity: amount as u8 });
        }
        self.miners.insert(token, miner);
        let items = [(id, amount.into()), (TICKET, 1)];
        Ok(if matches!(kind, 1 | 2) { items[..=ticket.into()].to_vec() } else { Vec::new() })
    }

    fn train(&mut self, sender: Address, id: u64, dungeon: u8, state: u64) -> Ruling {
        let place = Dungeon::from_id(dungeon).ok_or(InvalidDungeon { dungeon })?;
        let mut miner = self.admit_idle(Training, sender, id)?;
        let current = self.states[place as usize];
        if state != current {
            return Err(DungeonMoved { dungeon, appraised: state, current }.into());
        }
        self.states[place as usize] += 1;
        miner.trainings += 1;
        miner.training = Some((self.commit(0), place, state));
        self.miners.insert(id, miner);
        self.log(TrainingStarted { tokenId: uint(id), dungeon, state });
        self.burn(self.addresses[Training as usize], sender, &items(place.cost().0), false)
    }

    /// The Miner as collecting its training will leave it.
    pub fn trained(&self, id: u64, signed: u64) -> Ruling<Miner> {
        let mut miner = self.miners[&id].clone();
        miner.power.ok_or(RunNotOver { tokenId: uint(id), status: 0 })?;
        let (round, dungeon, state) =
            miner.training.take().ok_or(NoOpenAction { tokenId: uint(id) })?;
        let roll = self.roll(Training, id, round, signed)?;
        miner.attributes = dungeon.hoard(&keccak, state).train(miner.attributes, &roll);
        Ok(miner)
    }

    fn collect_training(&mut self, sender: Address, id: u64, signed: u64) -> Ruling {
        let before = self.admit(sender, id)?;
        let after = self.trained(id, signed)?;
        let (Hero { dungeon, power: old, .. }, Hero { pieces, power, .. }) =
            (before.hero(), after.hero());
        self.log(Trained { tokenId: uint(id), dungeon, pieces, oldPower: old, newPower: power });
        self.miners.insert(id, after);
        Ok(())
    }
}

/// The ids and amounts in a cost.
fn items(cost: [u32; 4]) -> Vec<(u64, u64)> {
    (0..).zip(cost.map(u64::from)).filter(|&(_, amount)| amount > 0).collect()
}
