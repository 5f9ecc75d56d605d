//! The 2022 rules, for play money. They differ from a beacon game's at three points:
//!
//! | | Beacon game | Instant game |
//! |---|---|---|
//! | The challenge | Each sender has its own | All build on the newest token, so a mint voids the others' work |
//! | The seed | From a round that is still to come | From the work, so a minter can mine until it likes the hash |
//! | The claim | A prize waits on its token | A claim takes the prizes of earlier escapees too |
//!
//! So an instant game needs no ledger, and has no seasons: its pot follows from its last claim.

use core::num::NonZeroU64;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::UseMineAt;
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_engine::ledger::{Books, Counts};
use dungeon_miners_engine::{Hash, Status, prize};

use crate::DungeonMiners;
use crate::claims::Part;
use crate::packed::State;

impl DungeonMiners {
    /// The turn that all senders share. Reverts in a beacon game, which has no such thing.
    pub(crate) fn shared_turn(&self) -> Result<U256> {
        let state = self.state();
        if !state.is_instant {
            self.terms()?;
            return Err(UseMineAt {}.into());
        }
        Ok(U256::from(state.counts.supply))
    }

    /// The turn, and the hash that the work builds on.
    pub(crate) fn instant_challenge(&self, state: &State) -> Result<(u64, Hash)> {
        Ok((state.counts.supply, self.hashes(state).require(state.counts.supply)?))
    }

    /// Counts token `id`, which was just minted, and seals it with its own work.
    pub(crate) fn instant_seed(&mut self, id: u64, prev: &Hash, work: &Hash) {
        self.set_counts(&Counts { supply: id, sealed: id, ..Counts::default() });
        self.store_seed(id, prev, work);
        self.announce_hashes(id, id);
    }

    pub(crate) fn instant_pot(&self) -> Result<u128> {
        Ok(prize::pot(self.terms()?.price, self.counts().supply, self.last_claim().id))
    }

    /// The whole prize of Miner `id`, which has this status, or 0.
    pub(crate) fn instant_prize(&self, id: u64, status: Status) -> Result<u128> {
        let prize = prize::prize(self.terms()?.price, id, self.last_claim().id);
        Ok(if status == Status::Escaped { prize } else { 0 })
    }

    /// The moment of a claim decides what it wins and who comes second, so only an account that could
    /// transfer the token may choose it.
    pub(crate) fn instant_claim(&mut self, token_id: U256) -> Result {
        let (id, record) = self.find(token_id)?;
        self.require_approval(id, record.owner)?;
        let status = self.miner(token_id)?.status;
        let (first, second) = prize::split(self.instant_prize(id, status)?);
        if first == 0 {
            return Err(self.no_prize(token_id, status));
        }
        let supply = NonZeroU64::new(self.counts().supply).unwrap_or(NonZeroU64::MIN);
        let second_id = prize::second_winner(&keccak, id, first, supply);
        let drawn = self.find(U256::from(second_id))?.1.owner;

        let before = self.last_claim().id;
        let parts = [
            Part { id, owner: record.owner, amount: first },
            Part { id: second_id, owner: drawn, amount: second },
        ];
        self.record_claim(&parts[0], &parts[1])?;
        // Earlier escapees that did not claim have just lost their prizes.
        self.announce_metadata(before + 1, id);
        parts.iter().try_for_each(|part| self.pay_or_owe(part.owner, part.amount))
    }
}
