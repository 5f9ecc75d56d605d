//! The 2022 rules, for play money. They differ from a beacon game's at three points:
//!
//! | | Beacon game | Instant game |
//! |---|---|---|
//! | The challenge | Each sender has its own | All build on the newest token, so a mint voids the others' work |
//! | The seed | From a round that is still to come | From the work, so a minter can mine until it likes the hash |
//! | The claim | Every escapee is paid, in order | A claim takes the prizes of earlier escapees too |

use core::num::NonZeroU64;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::UseMineAt;
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_engine::{Hash, prize};

use crate::DungeonMiners;
use crate::packed::State;

impl DungeonMiners {
    /// The turn that all senders share. Reverts in a beacon game, which has no such thing.
    pub(crate) fn shared_turn(&self) -> Result<U256> {
        let state = self.state();
        if !state.is_instant {
            self.terms()?;
            return Err(UseMineAt {}.into());
        }
        Ok(U256::from(state.supply))
    }

    /// The turn, and the hash that the work builds on.
    pub(crate) fn instant_challenge(&self, state: &State) -> Result<(u64, Hash)> {
        Ok((state.supply, self.hashes(state).require(state.supply)?))
    }

    /// Seals the token that was just minted, with its own work.
    pub(crate) fn instant_seed(&mut self, state: &mut State, prev: &Hash, work: &Hash) {
        self.seal_next(state, prev, work);
        self.announce_hashes(state.sealed, state.sealed);
    }

    /// Checks a claim, and draws the token that takes its second prize. The moment of a claim decides
    /// what it wins, so only an account that could transfer the token may choose it.
    pub(crate) fn instant_claim(&self, token_id: U256, state: &State) -> Result<u64> {
        let (id, record) = self.find(token_id)?;
        self.require_approval(id, record.owner)?;
        self.may_claim(token_id, &self.miner(token_id)?)?;
        let (first, _) = prize::split(prize::prize(self.terms()?.price, id, state.last_claimed));
        let supply = NonZeroU64::new(state.supply).unwrap_or(NonZeroU64::MIN);
        Ok(prize::second_winner(&keccak, id, first, supply))
    }
}
