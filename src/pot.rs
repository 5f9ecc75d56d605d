//! The prize pot.
//!
//! The pot is never stored. It follows from the supply and the last claimed id, so no sequence of
//! calls can put it out of step with them. See [`dungeon_miners_engine::prize`] for the sums.

use core::num::NonZeroU64;

use alloy_primitives::{Address, U256};
use dungeon_miners_base::{Result, blocks};
use dungeon_miners_engine::{Miner, Status, prize};
use dungeon_miners_game_abi::IClaimHistory::ClaimFollows;
use dungeon_miners_game_abi::IDungeonMiners::{
    Claimed, ERC721IncorrectOwner, NotEscaped, PrizeTaken,
};
use stylus_sdk::prelude::*;

use crate::packed::{Record, State};
use crate::{DungeonMiners, keccak};

impl DungeonMiners {
    pub(crate) fn pot(&self) -> Result<U256> {
        let State { supply, last_claimed, .. } = self.state();
        Ok(U256::from(prize::pot(self.terms()?.price, supply, last_claimed)))
    }

    /// Why `miner`, the replay of this token, has no prize, if it has none.
    pub(crate) fn may_claim(&self, token_id: U256, miner: &Miner) -> Result {
        if miner.status != Status::Escaped {
            return Err(NotEscaped { tokenId: token_id, status: miner.status.id() }.into());
        }
        let last_claimed = U256::from(self.state().last_claimed);
        if token_id <= last_claimed {
            return Err(PrizeTaken { tokenId: token_id, lastClaimed: last_claimed }.into());
        }
        Ok(())
    }

    /// The whole prize of token `id`, supposing that it has escaped.
    pub(crate) fn prize_of(&self, id: u64) -> Result<u128> {
        Ok(prize::prize(self.terms()?.price, id, self.state().last_claimed))
    }

    pub(crate) fn require_owner(&self, token_id: U256) -> Result {
        let (sender, owner) = (self.vm().msg_sender(), self.find(token_id)?.1.owner);
        if sender != owner {
            return Err(ERC721IncorrectOwner { sender, tokenId: token_id, owner }.into());
        }
        Ok(())
    }

    /// Pays for the owner, or with `for_approved` for anyone who could transfer the token.
    pub(crate) fn pay_prize(&mut self, token_id: U256, for_approved: bool) -> Result {
        let (id, Record { owner, .. }) = self.find(token_id)?;
        if for_approved {
            self.require_approval(id, owner)?;
        } else {
            self.require_owner(token_id)?;
        }
        // A prize must never rest on a hash that could still change.
        let block = blocks::current(self.vm())?;
        let state = self.seal_newest(block)?;
        self.may_claim(token_id, &self.miner(token_id)?)?;

        let (first, _) = prize::split(self.prize_of(id)?);
        let supply = NonZeroU64::new(state.supply).unwrap_or(NonZeroU64::MIN);
        self.pay_winners(id, owner, prize::second_winner(&keccak, id, first, supply), block)
    }

    /// Pays Miner `id` all the shares since the last claim, and token `second_id` its tenth of them.
    /// `block` is the current one.
    pub(crate) fn pay_winners(
        &mut self,
        id: u64,
        winner: Address,
        second_id: u64,
        block: u64,
    ) -> Result {
        // Both recipients are fixed before either runs any code.
        let (token_id, second_id, state) = (U256::from(id), U256::from(second_id), self.state());
        let (_, Record { owner: second_winner, .. }) = self.find(second_id)?;
        let (first, second) = prize::split(self.prize_of(id)?);
        let (first, second) = (U256::from(first), U256::from(second));

        self.save(&State { last_claimed: id, claim_block: block, ..state });
        self.vm().log(Claimed {
            tokenId: token_id,
            winner,
            first,
            secondTokenId: second_id,
            secondWinner: second_winner,
            second,
        });
        self.vm().log(ClaimFollows { previousBlock: state.claim_block });
        // Earlier Miners that escaped and did not claim have just lost their prizes.
        self.announce_metadata(state.last_claimed + 1, id);

        self.pay_or_owe(winner, first)?;
        self.pay_or_owe(second_winner, second)
    }
}
