//! Prizes in order.
//!
//! A claim replays every Miner since the last that was paid, to be sure that it takes nobody's
//! prize. All their runs are over, as they are older than one that has escaped.

use alloy_primitives::U256;
use dungeon_miners_base::{Result, blocks, keccak};
use dungeon_miners_engine::{LAST_CHAMBER, Status, beacon, prize};
use dungeon_miners_game_abi::IBeaconGame::EarlierPrizeUnpaid;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;

impl DungeonMiners {
    /// A Miner's own prize, whoever before it is still unpaid, or 0.
    pub(super) fn prize_in_order(&self, token_id: U256) -> Result<u128> {
        let (id, _) = self.find(token_id)?;
        if self.may_claim(token_id, &self.miner(token_id)?).is_err() {
            return Ok(0);
        }
        let last_claimed = self.state().last_claimed;
        let previous = self.first_escapee(&mut (last_claimed + 1..id).rev())?;
        Ok(prize::prize(self.terms()?.price, id, previous.unwrap_or(last_claimed)))
    }

    pub(super) fn pay_in_order(&mut self, token_id: U256) -> Result {
        let ((id, record), state) = (self.find(token_id)?, self.state());
        self.may_claim(token_id, &self.miner(token_id)?)?;
        if let Some(earlier) = self.first_escapee(&mut (state.last_claimed + 1..id))? {
            return Err(
                EarlierPrizeUnpaid { tokenId: token_id, earlierId: U256::from(earlier) }.into()
            );
        }
        let last_hash = self.hashes(&state).require(id + u64::from(LAST_CHAMBER))?;
        let second_id = beacon::second_winner(&keccak, id, &last_hash);
        self.pay_winners(id, record.owner, second_id, blocks::current(self.vm())?)
    }

    fn first_escapee(&self, ids: &mut dyn Iterator<Item = u64>) -> Result<Option<u64>> {
        for id in ids {
            if self.miner(U256::from(id))?.status == Status::Escaped {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}
