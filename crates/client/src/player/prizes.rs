//! Every way to take ETH out of a game.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::CLAIM_GAS_MARGIN;
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, PaymentDeferred, TreasuryWithdrawn, Withdrawn, claimCall, withdrawCall,
    withdrawTreasuryCall,
};

use crate::{Payout, Player, Result, Sent};

/// A prize that was claimed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// Who won what.
    pub payout: Payout,
    /// The recipients that refused their wei, which the game keeps for them to withdraw.
    pub deferred: Vec<(Address, U256)>,
    /// The transaction.
    pub sent: Sent,
}

/// ETH that left the game outside a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Withdrawal {
    /// In wei.
    pub amount: U256,
    /// The transaction.
    pub sent: Sent,
}

impl Player {
    /// Claims the prize of one of the player's escaped Miners.
    ///
    /// # Errors
    ///
    /// As [`Player::send`]. The game refuses with `ERC721IncorrectOwner`, `NotEscaped` or `PrizeTaken`.
    pub async fn claim(&self, id: u64) -> Result<Claim> {
        let game = self.game.contract();
        let sent = self.send(game, claimCall { tokenId: U256::from(id) }, CLAIM_GAS_MARGIN).await?;
        let deferred = sent.events::<PaymentDeferred>(game.address());
        let deferred = deferred.map(|event| (event.account, event.amount)).collect();
        Ok(Claim { payout: sent.event::<Claimed>(game.address())?.into(), deferred, sent })
    }

    /// Sends `to` all that the player refused when it was paid.
    ///
    /// # Errors
    ///
    /// As [`Player::send`]. The game refuses with `NothingOwed`, `InvalidRecipient` or `PaymentFailed`.
    pub async fn withdraw(&self, to: Address) -> Result<Withdrawal> {
        let sent = self.send(self.game.contract(), withdrawCall { to }, 0).await?;
        Ok(Withdrawal { amount: sent.event::<Withdrawn>(self.game.address())?.amount, sent })
    }

    /// Sends the treasury what it is due, which anybody may.
    pub async fn pay_treasury(&self) -> Result<Withdrawal> {
        let sent = self.send(self.game.contract(), withdrawTreasuryCall, 0).await?;
        let payments = sent.events::<TreasuryWithdrawn>(self.game.address());
        Ok(Withdrawal { amount: payments.map(|event| event.amount).sum(), sent })
    }
}
