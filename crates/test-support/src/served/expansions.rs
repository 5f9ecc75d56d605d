//! Shortcuts in a served game's expansions.

use alloy_primitives::{Address, B256, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::{Expedition, Hero, IExpansion, IExpeditions, ITraining};
use serde_json::json;

use super::{ServedGame, account};
use crate::compiled::signature;
use crate::values::balance_slot;

/// Where the training contract's storage has its map of heroes.
const HEROES_SLOT: u64 = 4;

impl ServedGame {
    /// Sets dev account 0's hundredths of each resource, and its tickets.
    pub fn grant(&self, amounts: [u64; 5]) {
        for (id, amount) in (0..).zip(amounts) {
            let (slot, word) = (balance_slot(account(0), id), B256::from(U256::from(amount)));
            self.rpc("anvil_setStorageAt", json!([self.expeditions, slot, word]));
            assert_eq!(self.holding(account(0), id), amount);
        }
    }

    /// Makes Miner #1 a hero with these digits.
    pub fn dress(&self, pieces: [u8; 8]) {
        let mut record = B256::ZERO;
        record[0] = 1;
        record[8..16].copy_from_slice(&pieces);
        let slot = keccak256((1_u64, HEROES_SLOT).abi_encode());
        self.rpc("anvil_setStorageAt", json!([self.training, slot, record]));
        assert_eq!(self.hero(1).pieces, pieces);
    }

    pub fn holding(&self, account: Address, id: u64) -> u64 {
        self.view_at(self.expeditions, IExpeditions::balanceOfCall { account, id: U256::from(id) })
            .to()
    }

    pub fn expedition(&self, id: u64) -> Expedition {
        self.view_at(self.expeditions, IExpeditions::getExpeditionCall { tokenId: U256::from(id) })
    }

    pub fn hero(&self, id: u64) -> Hero {
        self.view_at(self.training, ITraining::getHeroCall { tokenId: U256::from(id) })
    }

    /// Sends one of dev account 0's Miners on a task.
    pub fn start_task(&self, id: u64, task: u8) {
        let call = IExpeditions::startTaskCall { tokenId: U256::from(id), task };
        self.send_to(self.expeditions, account(0), call, 0);
    }

    /// Collects that, once it has ended.
    pub fn collect(&self, id: u64) {
        let signature = signature(self.expedition(id).round);
        let call = IExpansion::collectWithCall { tokenId: U256::from(id), signature };
        self.send_to(self.expeditions, account(0), call, 0);
    }

    /// Begins a training for one of dev account 0's Miners in the Mossy Warren, and leaves it open.
    pub fn begin_training(&self, id: u64) {
        let approve =
            IExpeditions::setApprovalForAllCall { operator: self.training, approved: true };
        self.send_to(self.expeditions, account(0), approve, 0);
        let state = self.view_at(self.training, ITraining::getDungeonCall { dungeon: 0 }).state;
        let train = ITraining::trainCall { tokenId: U256::from(id), dungeon: 0, state };
        self.send_to(self.training, account(0), train, 0);
    }
}
