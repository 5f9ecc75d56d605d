use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolError, sol};
use dungeon_miners_abi::IDungeonMiners::{getMinerCall, ownerOfCall};
use dungeon_miners_engine::Status;
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageAddress, StorageMap, StorageU256};

sol! {
    error NotYourMiner(uint256 tokenId);
    error RunNotOver(uint256 tokenId);
    error NotAGame(address game);
}

#[storage]
#[entrypoint]
pub struct HallOfFame {
    game: StorageAddress,
    champion: StorageU256,
    strength: StorageMap<U256, StorageU256>,
}

#[public]
impl HallOfFame {
    #[constructor]
    pub fn constructor(&mut self, game: Address) {
        self.game.set(game);
    }

    pub fn champion(&self) -> U256 {
        self.champion.get()
    }

    pub fn strength(&self, token_id: U256) -> U256 {
        self.strength.get(token_id)
    }

    pub fn enrol(&mut self, token_id: U256) -> Result<(), Vec<u8>> {
        if self.ask(ownerOfCall { tokenId: token_id })? != self.vm().msg_sender() {
            return Err(NotYourMiner { tokenId: token_id }.abi_encode());
        }
        let miner = self.ask(getMinerCall { tokenId: token_id })?;
        if ![Status::Dead.id(), Status::Escaped.id()].contains(&miner.status) {
            return Err(RunNotOver { tokenId: token_id }.abi_encode());
        }

        let stats = [miner.baseHp, miner.baseAp, miner.atk, miner.spd];
        let strength = stats.map(U256::from).iter().sum();
        self.strength.insert(token_id, strength);
        if strength > self.strength(self.champion()) {
            self.champion.set(token_id);
        }
        Ok(())
    }
}

impl HallOfFame {
    /// Calls a view of the game, and passes on its error.
    fn ask<C: SolCall>(&self, view: C) -> Result<C::Return, Vec<u8>> {
        let game = self.game.get();
        let answer = static_call(self.vm(), Call::new(), game, &view.abi_encode())?;
        C::abi_decode_returns(&answer).map_err(|_| NotAGame { game }.abi_encode())
    }
}
