//! Every way to take ETH out of a game.

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::CLAIM_GAS_MARGIN;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::{EarlierPrizeUnpaid, PrizeTaken};
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, TreasuryWithdrawn, Withdrawn, claimCall, claimForCall, withdrawCall,
    withdrawTreasuryCall,
};
use dungeon_miners_engine::LAST_CHAMBER;

use crate::{Claim, Error, Notice, Payout, Player, Refusal, Result, Rules, Sent};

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
    /// Has the prize of an escaped Miner paid to its owner, who may be anybody. The rounds of its
    /// last chambers are sealed first, and the escapees before it are paid first.
    ///
    /// In an `instant` game the Miner must be the player's, and it takes the earlier ones' prizes.
    ///
    /// # Errors
    ///
    /// `AlreadyPaid`, or as [`Player::send`]. The game refuses with `NotEscaped`, and an `instant`
    /// one also with `ERC721IncorrectOwner` or `PrizeTaken`.
    pub async fn claim(&self, id: u64) -> Result<Claim> {
        self.claim_under(self.game.snapshot().await?.rules, id).await
    }

    /// For a caller that is in a race, and already knows the rules.
    pub(crate) async fn claim_under(&self, rules: Rules, id: u64) -> Result<Claim> {
        if !rules.reserves_prizes {
            return self.send_claim(claimCall { tokenId: U256::from(id) }).await;
        }
        self.seal_through(id.saturating_add(LAST_CHAMBER.into())).await?;
        let mut paid = 0;
        loop {
            let error = match self.claim_for(id).await {
                Ok(claim) => return Ok(claim),
                Err(error) => error,
            };
            match error.refusal() {
                Some(Refusal::Game(EarlierPrizeUnpaid(unpaid)))
                    if unpaid.earlierId > U256::from(paid) =>
                {
                    paid = unpaid.earlierId.saturating_to();
                }
                _ => return Err(error),
            }
            match self.claim_for(paid).await {
                Ok(claim) => self.game.node().notify(Notice::PaidEarlier(&claim)),
                Err(Error::AlreadyPaid { .. }) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// In an `instant` game, the owner must have approved the player.
    pub(crate) async fn claim_for(&self, id: u64) -> Result<Claim> {
        match self.send_claim(claimForCall { tokenId: U256::from(id) }).await {
            Err(error) if matches!(error.refusal(), Some(Refusal::Game(PrizeTaken(_)))) => {
                Err(Error::AlreadyPaid { id })
            }
            claim => claim,
        }
    }

    async fn send_claim(&self, call: impl SolCall) -> Result<Claim> {
        let game = self.game.contract();
        let sent = self.send(game, call, CLAIM_GAS_MARGIN).await?;
        let payout = Payout::all_in(sent.logs(game.address())).pop();
        Ok(Claim { payout: payout.ok_or_else(|| sent.lacks::<Claimed>())?, sent })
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
