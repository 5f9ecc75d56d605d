//! The prize pot.
//!
//! The pot is never stored. It follows from the supply and the last claimed id, so no sequence of
//! calls can put it out of step with them. See [`dungeon_miners_engine::prize`] for the sums.
//!
//! Prizes go out in order. A claim replays every Miner since the last that was paid, to be sure that
//! it takes nobody's prize. All their runs are over, as they are older than one that has escaped.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::{
    BlockReadFailed, ClaimFollows, Claimed, ERC721IncorrectOwner, EarlierPrizeUnpaid, NotEscaped,
    PrizeTaken,
};
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_engine::{LAST_CHAMBER, Miner, Status, beacon, prize};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::{State, read_u64};

const ARB_SYS: Address = Address::with_last_byte(0x64);

sol! {
    function arbBlockNumber() returns (uint256);
}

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

    /// A Miner's whole prize, whoever before it is still unpaid, or 0.
    pub(crate) fn prize_of(&self, token_id: U256) -> Result<u128> {
        let ((id, _), state) = (self.find(token_id)?, self.state());
        if self.may_claim(token_id, &self.miner(token_id)?).is_err() {
            return Ok(0);
        }
        let mut unpaid = (state.last_claimed + 1..id).rev();
        let previous = if state.is_instant { None } else { self.first_escapee(&mut unpaid)? };
        Ok(prize::prize(self.terms()?.price, id, previous.unwrap_or(state.last_claimed)))
    }

    pub(crate) fn require_owner(&self, token_id: U256) -> Result {
        let (sender, owner) = (self.vm().msg_sender(), self.find(token_id)?.1.owner);
        if sender != owner {
            return Err(ERC721IncorrectOwner { sender, tokenId: token_id, owner }.into());
        }
        Ok(())
    }

    /// Pays a Miner's owner all the shares since the last claim, less the second prize.
    pub(crate) fn pay_prize(&mut self, token_id: U256) -> Result {
        let ((id, record), state) = (self.find(token_id)?, self.state());
        let second_id = U256::from(if state.is_instant {
            self.instant_claim(token_id, &state)?
        } else {
            self.claim_in_order(id, &state)?
        });
        // Both recipients are fixed before either runs any code.
        let (winner, second_winner) = (record.owner, self.find(second_id)?.1.owner);
        let (first, second) =
            prize::split(prize::prize(self.terms()?.price, id, state.last_claimed));
        let (first, second) = (U256::from(first), U256::from(second));

        self.save(&State { last_claimed: id, claim_block: self.block_number()?, ..state });
        self.vm().log(Claimed {
            tokenId: token_id,
            winner,
            first,
            secondTokenId: second_id,
            secondWinner: second_winner,
            second,
        });
        self.vm().log(ClaimFollows { previousBlock: state.claim_block });
        // In an instant game, earlier escapees that did not claim have just lost their prizes.
        self.announce_metadata(state.last_claimed + 1, id);

        self.pay_or_owe(winner, first)?;
        self.pay_or_owe(second_winner, second)
    }

    /// Checks a claim, and draws the token that takes its second prize. The draw comes from the
    /// Miner's last chamber, so neither waiting nor minting moves it.
    fn claim_in_order(&self, id: u64, state: &State) -> Result<u64> {
        let token_id = U256::from(id);
        self.may_claim(token_id, &self.miner(token_id)?)?;
        if let Some(earlier) = self.first_escapee(&mut (state.last_claimed + 1..id))? {
            return Err(
                EarlierPrizeUnpaid { tokenId: token_id, earlierId: U256::from(earlier) }.into()
            );
        }
        let last_hash = self.hashes(state).require(id + u64::from(LAST_CHAMBER))?;
        Ok(beacon::second_winner(&keccak, id, &last_hash))
    }

    fn first_escapee(&self, ids: &mut dyn Iterator<Item = u64>) -> Result<Option<u64>> {
        for id in ids {
            if self.miner(U256::from(id))?.status == Status::Escaped {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// The L2 block being made. Stylus's own `block_number` is the parent chain's.
    fn block_number(&self) -> Result<u64> {
        let word = self.ask_word(ARB_SYS, arbBlockNumberCall::SELECTOR);
        Ok(read_u64(&word.ok_or(BlockReadFailed { source: ARB_SYS })?, 24))
    }
}
