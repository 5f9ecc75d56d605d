//! Both contracts written again as plain data, sharing only the games' rules with them.

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::LogData;
use alloy_sol_types::SolEvent;
use dungeon_miners_devnet::Chain;
use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::expedition::{Asset, Item, Prize, Task};
use dungeon_miners_expansions::hero::Dungeon;

use super::miner::{Errand, Miner};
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

/// Every call runs in the newest block of the chain that it is given.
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
    pub unsealed: [Option<u64>; 2],
    pub lost: BTreeSet<(Expansion, u64)>,
    /// The last call's events.
    pub logs: Vec<LogData>,
}

impl Model {
    /// Changes nothing if it refuses.
    pub fn call(&mut self, chain: &Chain, sender: Address, call: &Move) -> Ruling {
        self.logs.clear();
        let before = self.clone();
        self.run(chain, sender, call).inspect_err(|_| *self = before)
    }

    fn run(&mut self, chain: &Chain, sender: Address, call: &Move) -> Ruling {
        match *call {
            Move::Start { id, task } => self.start(chain, sender, id, task),
            Move::Draw { id } => self.draw(chain, sender, id),
            Move::Upgrade { id, asset, rarity } => self.upgrade(chain, sender, id, asset, rarity),
            Move::Train { id, dungeon, state } => self.train(chain, sender, id, dungeon, state),
            Move::Collect { expansion: Expeditions, id } => {
                let earned = self.collect_errand(chain, sender, id)?;
                self.mint(sender, &earned)
            }
            Move::CollectAndStart { ref errands } => self.collect_and_start(chain, sender, errands),
            Move::Collect { expansion: Training, id } => self.collect_training(chain, sender, id),
            Move::Seal { expansion } => {
                self.seal(chain, expansion);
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

    fn seal(&mut self, chain: &Chain, expansion: Expansion) {
        let now = chain.block_number();
        let Some(block) = self.unsealed[expansion as usize].take_if(|block| *block < now) else {
            return;
        };
        let mut hash = chain.block_hash(block).unwrap();
        if now - block > HISTORY_AGE {
            self.lost.insert((expansion, block));
            hash = B256::ZERO;
        }
        self.log(BlockSealed { blockNumber: block, hash });
    }

    fn begin(&mut self, chain: &Chain, expansion: Expansion) -> u64 {
        *self.unsealed[expansion as usize].insert(chain.block_number())
    }

    pub fn is_lost(&self, chain: &Chain, expansion: Expansion, block: u64) -> bool {
        let is_waiting = self.unsealed[expansion as usize] == Some(block);
        self.lost.contains(&(expansion, block))
            || is_waiting && chain.block_number() - block > HISTORY_AGE
    }

    fn roll(
        &self,
        chain: &Chain,
        expansion: Expansion,
        id: u64,
        block: u64,
    ) -> Ruling<Option<Hash>> {
        if block == chain.block_number() {
            return Err(OutcomePending { tokenId: uint(id) }.into());
        }
        let (hash, contract) =
            (chain.block_hash(block).unwrap(), self.addresses[expansion as usize]);
        let roll = keccak(&(hash, contract, uint(id)).abi_encode_packed());
        Ok((!self.is_lost(chain, expansion, block)).then_some(roll))
    }

    /// The sender's Miner, to be changed and put back.
    fn admit(
        &mut self,
        chain: &Chain,
        expansion: Expansion,
        sender: Address,
        id: u64,
    ) -> Ruling<Miner> {
        let miner =
            self.miners.get(&id).ok_or(ERC721NonexistentToken { tokenId: uint(id) })?.clone();
        if miner.owner != sender {
            return Err(NotMinerOwner { tokenId: uint(id), sender, owner: miner.owner }.into());
        }
        self.seal(chain, expansion);
        Ok(miner)
    }

    fn admit_idle(
        &mut self,
        chain: &Chain,
        expansion: Expansion,
        sender: Address,
        id: u64,
    ) -> Ruling<Miner> {
        let miner = self.admit(chain, expansion, sender, id)?;
        miner.power.ok_or(RunNotOver { tokenId: uint(id), status: 0 })?;
        match miner.open_block(expansion) {
            Some(_) => Err(ActionOpen { tokenId: uint(id) }.into()),
            None => Ok(miner),
        }
    }

    fn start(&mut self, chain: &Chain, sender: Address, id: u64, task: u8) -> Ruling {
        let task = Task::from_id(task).ok_or(InvalidTask { task })?;
        let mut miner = self.admit_idle(chain, Expeditions, sender, id)?;
        if chain.timestamp() < miner.cools_until {
            return Err(ToolsCooling { tokenId: uint(id), coolsUntil: miner.cools_until }.into());
        }
        let ends_at = chain.timestamp() + u64::from(task.forecast(miner.outfit).seconds);
        miner.tasks += 1;
        miner.cools_until = if miner.tasks % 10 == 0 { ends_at + DAY } else { 0 };
        miner.errand = Some((self.begin(chain, Expeditions), Errand::Task { task, ends_at }));
        self.log(TaskStarted { tokenId: uint(id), task: task.id(), endsAt: ends_at });
        self.miners.insert(id, miner);
        Ok(())
    }

    fn draw(&mut self, chain: &Chain, sender: Address, id: u64) -> Ruling {
        let mut miner = self.admit_idle(chain, Expeditions, sender, id)?;
        self.burn(sender, sender, &[(TICKET, 1)], true)?;
        self.draws += 1;
        let number = self.draws.try_into().unwrap();
        miner.errand = Some((self.begin(chain, Expeditions), Errand::Draw { number }));
        self.log(DrawStarted { tokenId: uint(id), number: self.draws });
        self.miners.insert(id, miner);
        Ok(())
    }

    fn upgrade(
        &mut self,
        chain: &Chain,
        sender: Address,
        id: u64,
        asset: u8,
        rarity: u8,
    ) -> Ruling {
        let kind = Asset::from_id(asset).ok_or(InvalidAsset { asset })?;
        if !(1..=2).contains(&rarity) {
            return Err(InvalidRarity { rarity }.into());
        }
        let mut miner = self.admit_idle(chain, Expeditions, sender, id)?;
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

    pub fn outcome(&self, chain: &Chain, id: u64) -> Ruling<Outcome> {
        let Miner { outfit, errand, .. } = self.miners[&id];
        let (block, errand) = errand.ok_or(NoOpenAction { tokenId: uint(id) })?;
        let Some(roll) = self.roll(chain, Expeditions, id, block)? else {
            return Ok(Outcome::default());
        };
        let (kind, id, amount, ticket) = match errand {
            Errand::Task { task, .. } => {
                let haul = task.forecast(outfit).haul(&roll);
                (1, haul.resource.id().into(), haul.amount, haul.ticket)
            }
            Errand::Draw { number } => match Prize::draw(outfit, &roll) {
                Prize::Relic(relic) => (2, Item::Relic { relic, draw: number }.id(), 1, false),
                Prize::Upgrade(it) => (3, it.id().into(), outfit.rarity(it) as u32 + 1, false),
            },
        };
        Ok(Outcome { kind, id, amount, ticket })
    }

    fn collect_and_start(
        &mut self,
        chain: &Chain,
        owner: Address,
        errands: &[(u64, u8)],
    ) -> Ruling {
        let mut earned = Vec::new();
        for &(id, task) in errands {
            if self.admit(chain, Expeditions, owner, id)?.errand.is_some() {
                earned.extend(self.collect_errand(chain, owner, id)?);
            }
            if task != 255 {
                self.start(chain, owner, id, task)?;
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
    fn collect_errand(
        &mut self,
        chain: &Chain,
        owner: Address,
        token: u64,
    ) -> Ruling<Vec<(u64, u64)>> {
        let mut miner = self.admit(chain, Expeditions, owner, token)?;
        if let Some((_, Errand::Task { ends_at, .. })) = miner.errand.take()
            && chain.timestamp() < ends_at
        {
            return Err(TaskNotOver { tokenId: uint(token), endsAt: ends_at }.into());
        }
        let Outcome { kind, id, amount, ticket } = self.outcome(chain, token)?;
        self.log(Collected { tokenId: uint(token), owner, kind, id, amount, ticket });
        if kind == 3 {
            miner.outfit = miner.outfit.upgraded(Asset::ALL[id as usize]).unwrap();
            self.log(Upgraded { tokenId: uint(token), asset: id as u8, rarity: amount as u8 });
        }
        self.miners.insert(token, miner);
        let items = [(id, amount.into()), (TICKET, 1)];
        Ok(if matches!(kind, 1 | 2) { items[..=ticket.into()].to_vec() } else { Vec::new() })
    }

    fn train(
        &mut self,
        chain: &Chain,
        sender: Address,
        id: u64,
        dungeon: u8,
        state: u64,
    ) -> Ruling {
        let place = Dungeon::from_id(dungeon).ok_or(InvalidDungeon { dungeon })?;
        let mut miner = self.admit_idle(chain, Training, sender, id)?;
        let current = self.states[place as usize];
        if state != current {
            return Err(DungeonMoved { dungeon, appraised: state, current }.into());
        }
        self.states[place as usize] += 1;
        miner.trainings += 1;
        miner.training = Some((self.begin(chain, Training), place, state));
        self.miners.insert(id, miner);
        self.log(TrainingStarted { tokenId: uint(id), dungeon, state });
        self.burn(self.addresses[Training as usize], sender, &items(place.cost().0), false)
    }

    /// The Miner as collecting its training will leave it.
    pub fn trained(&self, chain: &Chain, id: u64) -> Ruling<Miner> {
        let mut miner = self.miners[&id].clone();
        miner.power.ok_or(RunNotOver { tokenId: uint(id), status: 0 })?;
        let (block, dungeon, state) =
            miner.training.take().ok_or(NoOpenAction { tokenId: uint(id) })?;
        if let Some(roll) = self.roll(chain, Training, id, block)? {
            miner.attributes = dungeon.hoard(&keccak, state).train(miner.attributes, &roll);
        }
        Ok(miner)
    }

    fn collect_training(&mut self, chain: &Chain, sender: Address, id: u64) -> Ruling {
        let before = self.admit(chain, Training, sender, id)?;
        let after = self.trained(chain, id)?;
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
