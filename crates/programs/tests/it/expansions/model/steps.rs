//! The steps of a random game. Most are sensible, so that play gets somewhere, and some are not.

use dungeon_miners_abi::{NO_ROUND_YET, NO_TASK};
use dungeon_miners_expansions::expedition::Asset;
use fastrand::Rng;

use super::miner::Activity;
use super::rules::Model;
use crate::expansions::actions::{batch, burn, draw, transfer};
use crate::expansions::fixture::*;
use crate::model::Route;

/// A call to either contract. A signature is given as the round that it signs, or 0 for none.
#[derive(Clone, Debug)]
pub enum Move {
    Start { id: u64, task: u8 },
    Draw { id: u64 },
    Upgrade { id: u64, asset: u8, rarity: u8 },
    Train { id: u64, dungeon: u8, state: u64 },
    Collect { expansion: Expansion, id: u64, signed: u64 },
    CollectAndStart { orders: Vec<(u64, u8, u64)> },
    FixRound { expansion: Expansion, id: u64 },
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
        let sign = |round| if round == 0 { Bytes::new() } else { signature(round) };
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
            Self::Collect { expansion, id, signed } => {
                named(expansion, collectWithCall { tokenId: uint(id), signature: sign(signed) })
            }
            Self::CollectAndStart { ref orders } => {
                let orders =
                    orders.iter().map(|&(id, task, signed)| (uint(id), task, sign(signed)));
                let (ids, tasks, signatures) = orders.collect();
                named(Expeditions, collectAndStartCall { tokenIds: ids, tasks, signatures })
            }
            Self::FixRound { expansion, id } => {
                named(expansion, fixRoundCall { tokenId: uint(id) })
            }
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
    Send { sender: Address, call: Move, route: Route },
    Sell { id: u64, buyer: Address },
    Wait { seconds: u64 },
}

/// What a step is chosen from.
pub struct Chooser<'a> {
    pub rng: &'a mut Rng,
    pub model: &'a Model,
    pub players: &'a [Address],
    /// The time of a sequencer's next block.
    pub now: u64,
}

impl Chooser<'_> {
    pub fn step(&mut self) -> Step {
        let id = *self.rng.choice(self.model.miners.keys()).unwrap();
        let (owner, other) = (self.model.miners[&id].owner, self.player());
        let call = match self.rng.u8(..100) {
            0..2 => return Step::Sell { id, buyer: other },
            2..14 => return self.wait(id),
            14..50 => self.expedition(id),
            50..56 => self.orders(owner),
            56..78 => self.training(id),
            78..82 => Move::FixRound { expansion: self.pick(&[Expeditions, Training]), id },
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
        let route = match self.rng.u8(..16) {
            0 => Route::Delayed,
            1..5 => Route::SameBlock,
            _ => Route::NewBlock,
        };
        Step::Send { sender, call, route }
    }

    /// Mostly the round of the Miner's open action, and now and then none or another.
    fn signed(&mut self, expansion: Expansion, id: u64) -> u64 {
        let round = self.model.miners[&id].round(expansion).unwrap_or(0);
        if self.rng.u8(..16) == 0 { self.pick(&[0, round ^ 1]) } else { round }
    }

    fn collection(&mut self, expansion: Expansion, id: u64) -> Move {
        if self.model.miners[&id].round(expansion) == Some(NO_ROUND_YET) && self.rng.bool() {
            return Move::FixRound { expansion, id };
        }
        Move::Collect { expansion, id, signed: self.signed(expansion, id) }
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
        let due = match miner.activity {
            Some((_, Activity::Task { ends_at, .. })) => ends_at,
            _ => miner.cools_until,
        };
        let left = due.saturating_sub(self.now);
        Step::Wait { seconds: self.pick(&[left, left, left.saturating_sub(1), 1, DAY / 4]) }
    }

    fn expedition(&mut self, id: u64) -> Move {
        let miner = &self.model.miners[&id];
        if miner.activity.is_some() != self.seldom() {
            return self.collection(Expeditions, id);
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
    fn orders(&mut self, owner: Address) -> Move {
        let (model, now) = (self.model, self.now);
        let is_out = |activity| matches!(activity, Some((_, Activity::Task { ends_at, .. })) if ends_at > now);
        let own = model.miners.iter().filter(|(_, it)| it.owner == owner && it.power.is_some());
        let mut ids = Vec::from_iter(own.filter(|(_, it)| !is_out(it.activity)).map(|(&id, _)| id));
        if self.seldom() {
            ids.extend(self.rng.choice(model.miners.keys()));
        }
        self.rng.shuffle(&mut ids);
        let order = |id| {
            let task = if self.rng.bool() { NO_TASK } else { self.one_of_four() };
            (id, task, self.signed(Expeditions, id))
        };
        Move::CollectAndStart { orders: ids.into_iter().map(order).collect() }
    }

    fn training(&mut self, id: u64) -> Move {
        if self.model.miners[&id].training.is_some() != self.seldom() {
            return self.collection(Training, id);
        }
        let dungeon = self.one_of_four();
        let state = self.model.states.get(usize::from(dungeon)).copied().unwrap_or(0);
        Move::Train { id, dungeon, state: state ^ u64::from(self.seldom()) }
    }
}
