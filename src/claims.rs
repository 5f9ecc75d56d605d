//! Claims: taking a token's money out of the ledger, and choosing whom it is safe to send it to.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::{
    BlockReadFailed, ClaimFollows, Claimed, ERC721IncorrectOwner, NotEscaped, OwnerMustClaim,
    PrizeTaken, Refunded, SecondPrizesPaid,
};
use dungeon_miners_base::encoding::log;
use dungeon_miners_base::{Result, Revert};
use dungeon_miners_engine::Status;
use dungeon_miners_engine::ledger::{self, Books};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::LastClaim;

const ARB_SYS: Address = Address::with_last_byte(0x64);

/// An EIP-7702 delegation is these bytes and an address. No contract's code can start with them.
const DELEGATION: [u8; 3] = [0xef, 0x01, 0x00];
const DELEGATION_SIZE: usize = 23;

sol! {
    function arbBlockNumber() returns (uint256);
}

/// One of the two parts of a prize, as a claim pays it.
pub(crate) struct Part {
    pub id: u64,
    pub owner: Address,
    pub amount: u128,
}

impl DungeonMiners {
    pub(crate) fn require_owner(&self, token_id: U256) -> Result {
        let (sender, owner) = (self.vm().msg_sender(), self.find(token_id)?.1.owner);
        if sender != owner {
            return Err(ERC721IncorrectOwner { sender, tokenId: token_id, owner }.into());
        }
        Ok(())
    }

    /// Pays a token's owner all that it holds, and `with_second` its prize's second winner too.
    pub(crate) fn pay_token(&mut self, token_id: U256, with_second: bool) -> Result {
        if self.state().is_instant {
            return self.instant_claim(token_id);
        }
        let (id, record) = self.find(token_id)?;
        let (owner, holding) = (record.owner, ledger::holding(self, id));
        if holding.total() == 0 {
            let has_won = self.purse(id).win != 0;
            let status = if has_won { Status::Escaped } else { self.miner(token_id)?.status };
            return Err(self.no_prize(token_id, status));
        }
        if owner != self.vm().msg_sender() && !self.expects_eth(owner) {
            return Err(OwnerMustClaim { tokenId: token_id, owner }.into());
        }

        // All is written, and both recipients are fixed, before either runs any code.
        let mut second = None;
        if let Some(win) = holding.win {
            let drawn = self.find(U256::from(win.second_id))?.1.owner;
            let is_sent = with_second && self.expects_eth(drawn);
            let amount = if is_sent { ledger::claim_second(self, &win) } else { 0 };
            let part = Part { id: win.second_id, owner: drawn, amount };
            self.record_claim(&Part { id, owner, amount: holding.first() }, &part)?;
            second = Some(part);
        }
        let paid = ledger::claim(self, id);
        if paid.second_prizes != 0 {
            let amount = U256::from(paid.second_prizes);
            log::<SecondPrizesPaid>(self.vm(), (token_id, owner), amount);
        }
        if paid.refund != 0 {
            log::<Refunded>(self.vm(), (token_id, owner), paid.refund);
        }
        self.pay_or_owe(owner, paid.total())?;
        second.map_or(Ok(()), |part| self.pay_or_owe(part.owner, part.amount))
    }

    /// Why a Miner with this status, whose token holds nothing, can't claim.
    pub(crate) fn no_prize(&self, token_id: U256, status: Status) -> Revert {
        if status != Status::Escaped {
            return NotEscaped { tokenId: token_id, status: status.id() }.into();
        }
        PrizeTaken { tokenId: token_id, lastClaimed: U256::from(self.last_claim().id) }.into()
    }

    /// An escrow that is sent ETH unasked may have no way to pass it on. An account with a key can
    /// always move it, and a contract that has minted has chosen to play.
    fn expects_eth(&self, account: Address) -> bool {
        let size = self.vm().code_size(account);
        size == 0
            || size == DELEGATION_SIZE && self.vm().code(account).starts_with(&DELEGATION)
            || !self.accounts.get(account).turns.get().is_zero()
    }

    pub(crate) fn last_claim(&self) -> LastClaim {
        LastClaim::unpack(self.last_claim.get())
    }

    /// Logs the claim of a Miner's own prize, with the block of the one before.
    pub(crate) fn record_claim(&mut self, first: &Part, second: &Part) -> Result {
        // Stylus's own `block_number` is the parent chain's.
        let block = self.ask_number(ARB_SYS, arbBlockNumberCall::SELECTOR);
        let (block, previous) =
            (block.ok_or(BlockReadFailed { source: ARB_SYS })?, self.last_claim());
        self.last_claim.set(LastClaim { id: first.id, block }.pack());
        log::<Claimed>(
            self.vm(),
            (first.id, first.owner, second.owner),
            (first.amount, second.id, second.amount),
        );
        log::<ClaimFollows>(self.vm(), (), previous.block);
        Ok(())
    }
}
