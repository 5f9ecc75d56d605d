//! A Miner in the model, and how the contracts' views should show it.

use std::num::NonZeroU32;

use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon, miner_power};

use crate::expansions::fixture::*;

#[derive(Clone, Copy, Debug)]
pub enum Activity {
    Task { task: Task, ends_at: u64 },
    Draw { number: NonZeroU32 },
}

#[derive(Clone)]
pub struct Miner {
    pub owner: Address,
    /// Its part of a hero's power, or `None` while it is exploring.
    pub power: Option<u32>,
    pub outfit: Outfit,
    pub tasks: u32,
    pub cools_until: u64,
    /// With its round.
    pub activity: Option<(u64, Activity)>,
    pub attributes: Attributes,
    pub trainings: u32,
    /// The round, the dungeon and its state.
    pub training: Option<(u64, Dungeon, u64)>,
}

impl Miner {
    pub fn import(game: &Game, id: u64) -> Self {
        let miner = game.miner(id);
        let power = miner_power(miner.base_hp, miner.base_ap, miner.atk, miner.spd).into();
        Self {
            owner: game.owner(id),
            power: (miner.status != dungeon_miners_engine::Status::Exploring).then_some(power),
            outfit: Outfit::NEW,
            tasks: 0,
            cools_until: 0,
            activity: None,
            attributes: Attributes::NEW,
            trainings: 0,
            training: None,
        }
    }

    /// The round of its open action in a contract.
    pub fn round(&self, expansion: Expansion) -> Option<u64> {
        match expansion {
            Expeditions => self.activity.map(|(round, _)| round),
            Training => self.training.map(|(round, ..)| round),
        }
    }

    pub fn expedition(&self) -> Expedition {
        let (action, task, ends_at) = match self.activity {
            None => (0, 0, 0),
            Some((_, Activity::Task { task, ends_at })) => (1, task.id(), ends_at),
            Some((_, Activity::Draw { .. })) => (2, 0, 0),
        };
        Expedition {
            rarities: self.outfit.ids(),
            tasks: self.tasks,
            coolsUntil: self.cools_until,
            action,
            task,
            round: self.round(Expeditions).unwrap_or(0),
            endsAt: ends_at,
        }
    }

    pub fn hero(&self) -> Hero {
        let own = self.power.unwrap();
        Hero {
            pieces: self.attributes.digits(),
            power: self.attributes.power() + own,
            minerPower: own,
            isSuper: self.attributes.is_super(),
            trainings: self.trainings,
            round: self.round(Training).unwrap_or(0),
            dungeon: self.training.map_or(0, |(_, dungeon, _)| dungeon.id()),
        }
    }
}
