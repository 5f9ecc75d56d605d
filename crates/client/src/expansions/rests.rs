//! The task that each resting Miner goes back to, which the chain forgets once it is collected.

use std::collections::BTreeMap;

use dungeon_miners_decisions::job::Rest;
use serde::{Deserialize, Serialize};

use super::Expeditions;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rests {
    /// By Miner.
    miners: BTreeMap<String, Rested>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Rested {
    task: u8,
    /// How many tasks the Miner had begun. Once it has begun another, this is out of date.
    tasks: u32,
}

fn file_name(contract: &Expeditions) -> String {
    format!("rests-{}.json", contract.0.address())
}

impl Rests {
    pub fn recall(contract: &Expeditions) -> Self {
        contract.0.game.store.recall(&file_name(contract)).unwrap_or_default()
    }

    pub fn task_of(&self, id: u64, tasks: u32) -> Option<u8> {
        self.miners.get(&id.to_string()).filter(|it| it.tasks == tasks).map(|it| it.task)
    }

    /// If they can't be kept, those Miners are later shown as idle, and nothing is lost.
    pub fn keep(contract: &Expeditions, rests: &[Rest]) {
        let resting = rests.iter().filter(|rest| rest.until.is_some());
        let new = Vec::from_iter(
            resting.map(|&Rest { id, task, tasks, .. }| (id.to_string(), Rested { task, tasks })),
        );
        if !new.is_empty() {
            let mut all = Self::recall(contract);
            all.miners.extend(new);
            contract.0.game.store.write(&file_name(contract), &all).ok();
        }
    }
}
