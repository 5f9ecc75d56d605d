//! The steps of a random game. Most are sensible, so that play gets somewhere, and some are not.

use dungeon_miners_abi::NO_TASK;
use dungeon_miners_expansions::expedition::Asset;
use fastrand::Rng;

use super::miner::Errand;
use super::rules::Model;
use crate::expansions::actions::{batch, burn, collect, collect_and_start, draw, transfer};
use crate::expansions::fixture::*;

/// A call to either contract.
#[derive(Clone, Debug)]
pub enum Move {
    Start { id: u64, task: u8 },
    Draw { id: u64 },
    Upgrade { id: u64, asset: u8, rarity: u8 },
    Train { id: u64, dungeon: u8, state: u64 },
    Collect { expansion: Expansion, id: u64 },
    CollectAndStart { errands: Vec<(u64, u8)> },
    Seal { expansion: Expansion },
    Approve { operator: Address, approved: bool },
    Transfer { from: Address, to: Address, item: (u64, u64) },
    Batch { from: Address, to: Address, items: Vec<(u64, u64)> },
    Burn { from: Address, items: Vec<(u64, u64)> },
}

impl Move {
    /// Its function's name, and the transaction.
    pub fn encode(&self, fixture: &Fixture, sender: Address) -> (&'static str, Tx) {
        fn named<C: SolCall>(expansion: Expansion, call: C) -> (Expansion, &'static str, Vec<u8>) {
            (expansion, C::SIGNATURE.split('(').next().unwrap(), call.abi_encode())
        }
        let (expansion, name, data) = match *self {
            Self::Start { id, task } => {
                named(Expeditions, startTaskCall { tokenId: uint(id), task })
            }
            Self::Draw { id } => named(Expeditions, draw(id)),
            Self::Upgrade { id, asset, rarity } => {
                named(Expeditions, upgradeCall { tokenId: uint(id), asset, rarity })
            }
            Self::Train { id, dungeon, state } => {
                named(Training, trainCall { tokenId: uint(id), dungeon, state })
            }
            Self::Collect { expansion, id } => named(expansion, collect(id)),
            Self::CollectAndStart { ref errands } => named(Expeditions, collect_and_start(errands)),
            Self::Seal { expansion } => named(expansion, sealCall),
            Self::Approve { operator, approved } => {
                named(Expeditions, setApprovalForAllCall { operator, approved })
            }
            Self::Transfer { from, to, item } => {
                named(Expeditions, transfer(from, to, item.0, item.1))
            }
            Self::Batch { from, to, ref items } => named(Expeditions, batch(from, to, items)),
            Self::Burn { from, ref items } => named(Expeditions, burn(from, items)),
        };
        (name, Tx::call(sender, fixture.at(expansion), data))
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    Send { sender: Address, call: Move, same_block: bool },
    Sell { id: u64, buyer: Address },
    Wait { seconds: u64, blocks: u64 },
}

/// What a step is chosen from.
pub struct Chooser<'a> {
    pub rng: &'a mut Rng,
    pub model: &'a Model,
    pub players: &'a [Address],
    /// The newest block's number and time.
    pub block: u64,
    pub now: u64,
}

impl Chooser<'_> {
    pub fn step(&mut self) -> Step {
        if let Some(step) = self.hasty_collection().filter(|_| self.seldom()) {
            return step;
        }
        let id = *self.rng.choice(self.model.miners.keys()).unwrap();
        let (owner, other) = (self.model.miners[&id].owner, self.player());
        let call = match self.rng.u8(..100) {
            0..2 => return Step::Sell { id, buyer: other },
            2..14 => return self.wait(id),
            14..50 => self.expedition(id),
            50..56 => self.errands(owner),
            56..78 => self.training(id),
            78..82 => Move::Seal { expansion: self.pick(&[Expeditions, Training]) },
            82..88 => {
                let training = self.model.addresses[Training as usize];
                let operator = self.pick(&[training, training, other, other, Address::ZERO]);
                Move::Approve { operator, approved: !self.seldom() }
            }
            88..93 => Move::Transfer { from: owner, to: self.receiver(), item: self.item(owner) },
            93..97 => Move::Batch { from: owner, to: self.receiver(), items: self.items(owner) },
            _ => Move::Burn { from: owner, items: self.items(owner) },
        };
        let sender = if self.seldom() { other } else { owner };
        Step::Send { sender, call, same_block: self.rng.u8(..4) == 0 }
    }

    /// Of an action that began in the newest block, in that same block.
    fn hasty_collection(&self) -> Option<Step> {
        self.model.miners.iter().find_map(|(&id, miner)| {
            let is_new = |&expansion: &Expansion| miner.open_block(expansion) == Some(self.block);
            let call =
                Move::Collect { expansion: [Training, Expeditions].into_iter().find(is_new)?, id };
            Some(Step::Send { sender: miner.owner, call, same_block: true })
        })
    }

    fn seldom(&mut self) -> bool {
        self.rng.u8(..8) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn player(&mut self) -> Address {
        self.pick(self.players)
    }

    fn receiver(&mut self) -> Address {
        if self.seldom() { self.pick(&[Address::ZERO, self.model.hookless]) } else { self.player() }
    }

    /// One of the four tasks, assets or dungeons, or now and then a fifth.
    fn one_of_four(&mut self) -> u8 {
        self.rng.u8(..21) / 5
    }

    fn item(&mut self, holder: Address) -> (u64, u64) {
        let held = self.model.balances.range((holder, 0)..=(holder, u64::MAX));
        let held: Vec<_> = held.map(|(&(_, id), &amount)| (id, amount)).chain([(7, 0)]).collect();
        let (id, all) = self.pick(&held);
        (id, self.pick(&[0, 1, all / 8, all / 8, all / 2, all, all + 1]))
    }

    fn items(&mut self, holder: Address) -> Vec<(u64, u64)> {
        (0..self.rng.u8(..4)).map(|_| self.item(holder)).collect()
    }

    /// Often to the very second that a task or a cooldown ends, or to the one before.
    fn wait(&mut self, id: u64) -> Step {
        let miner = &self.model.miners[&id];
        let due = match miner.errand {
            Some((_, Errand::Task { ends_at, .. })) => ends_at,
            _ => miner.cools_until,
        };
        let left = due.saturating_sub(self.now);
        let seconds = self.pick(&[left, left, left.saturating_sub(1), 1, DAY / 4]);
        let far = [255, 256, 257, HISTORY_AGE - 1, HISTORY_AGE, HISTORY_AGE + 1];
        Step::Wait { seconds, blocks: if self.rng.bool() { 1 } else { self.pick(&far) } }
    }

    fn expedition(&mut self, id: u64) -> Move {
        let miner = &self.model.miners[&id];
        if miner.errand.is_some() != self.seldom() {
            return Move::Collect { expansion: Expeditions, id };
        }
        let asset = self.pick(&Asset::ALL);
        let (asset, current) = (asset.id(), miner.outfit.rarity(asset).id());
        match self.rng.u8(..24) {
            0..12 => Move::Start { id, task: self.one_of_four() },
            12..16 => Move::Draw { id },
            16..19 => Move::Upgrade { id, asset, rarity: current + 1 },
            19..21 => Move::Upgrade { id, asset, rarity: if current == 0 { 2 } else { current } },
            21 => Move::Upgrade { id, asset, rarity: self.pick(&[0, 3]) },
            22 => Move::Upgrade { id, asset: 4, rarity: 1 },
            _ => Move::Draw { id: 0 },
        }
    }

    /// Mostly for the owner's Miners that are not out, and now and then for one more of any kind.
    fn errands(&mut self, owner: Address) -> Move {
        let (model, now) = (self.model, self.now);
        let is_out =
            |errand| matches!(errand, Some((_, Errand::Task { ends_at, .. })) if ends_at > now);
        let own = model.miners.iter().filter(|(_, it)| it.owner == owner && it.power.is_some());
        let mut ids = Vec::from_iter(own.filter(|(_, it)| !is_out(it.errand)).map(|(&id, _)| id));
        if self.seldom() {
            ids.extend(self.rng.choice(model.miners.keys()));
        }
        self.rng.shuffle(&mut ids);
        let errand = |id| (id, if self.rng.bool() { NO_TASK } else { self.one_of_four() });
        Move::CollectAndStart { errands: ids.into_iter().map(errand).collect() }
    }

    fn training(&mut self, id: u64) -> Move {
        if self.model.miners[&id].training.is_some() != self.seldom() {
            return Move::Collect { expansion: Training, id };
        }
        let dungeon = self.one_of_four();
        let state = self.model.states.get(usize::from(dungeon)).copied().unwrap_or(0);
        Move::Train { id, dungeon, state: state ^ u64::from(self.seldom()) }
    }
}
