//! Every way to take ETH out of a game.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::CLAIM_GAS_MARGIN;
use dungeon_miners_abi::IDungeonMiners::{
    TreasuryWithdrawn, Withdrawn, claimCall, claimForCall, claimableCall, sealAndClaimCall,
    withdrawCall, withdrawTreasuryCall,
};
use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_engine::beacon::MAX_SEALED_TOKENS;

use crate::{Claim, DueRounds, Error, Player, Result, Rules, Sent, Snapshot, earlier};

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
    /// Has all that a token holds paid to its owner, who may be anybody: its prize, second prizes
    /// and refund. That is one transaction, which carries any rounds that decide the money, and
    /// delivers the prize's second prize too. Only behind more than 64 rounds are some sealed first.
    ///
    /// In an `instant` game the Miner must be the player's, and it takes the earlier ones' prizes.
    ///
    /// # Errors
    ///
    /// `AlreadyPaid`, or as [`Player::send`]. The game refuses with `NotEscaped` or `OwnerMustClaim`,
    /// and an `instant` one with `ERC721IncorrectOwner` or `PrizeTaken`.
    pub async fn claim(&self, id: u64) -> Result<Claim> {
        self.claim_under(self.game.snapshot().await?.rules, id).await
    }

    /// As [`Player::claim`], but it calls no account except the owner. The second prize stays with
    /// the token that drew it.
    ///
    /// # Errors
    ///
    /// Also `NoSeasons`.
    pub async fn claim_alone(&self, id: u64) -> Result<Claim> {
        self.seal_and_claim(id, false).await
    }

    /// For a caller that is in a race, and already knows the rules.
    pub(crate) async fn claim_under(&self, rules: Rules, id: u64) -> Result<Claim> {
        let game = self.game.contract();
        if rules.has_seasons {
            self.seal_and_claim(id, true).await
        } else if rules.reserves_prizes {
            self.seal_through(id.saturating_add(LAST_CHAMBER.into())).await?;
            earlier::claim_in_order(&self.sender, game, id).await
        } else {
            self.sender.claim(game, claimCall { tokenId: U256::from(id) }, CLAIM_GAS_MARGIN).await
        }
    }

    /// For an `instant` game, where the owner must have approved the player.
    pub(crate) async fn claim_for(&self, id: u64) -> Result<Claim> {
        let call = claimForCall { tokenId: U256::from(id) };
        let claim = self.sender.claim(self.game.contract(), call, CLAIM_GAS_MARGIN).await;
        claim.map_err(|error| error.or_already_paid(id))
    }

    async fn seal_and_claim(&self, id: u64, with_second: bool) -> Result<Claim> {
        let due = loop {
            let at = self.game.snapshot().await?;
            if !at.rules.has_seasons {
                return Err(Error::NoSeasons);
            }
            match self.rounds_for(&at, id).await? {
                Some(due) => break due,
                None => self.seal_and_tell(&at, u64::MAX).await?,
            };
        };
        let (rounds, signatures) = due.arguments();
        let call = sealAndClaimCall {
            rounds,
            signatures,
            tokenId: U256::from(id),
            withSecond: with_second,
        };
        let claim =
            self.sender.claim(self.game.contract(), call, CLAIM_GAS_MARGIN + due.gas_margin);
        claim.await.map_err(|error| error.or_already_paid(id))
    }

    /// The rounds that a claim for token `id` is to carry, or `None` if one call can't carry them all.
    async fn rounds_for(&self, at: &Snapshot, id: u64) -> Result<Option<DueRounds>> {
        if !at.has_queue() {
            return Ok(Some(DueRounds::default()));
        }
        let tokens = self.game.undecided(at).await?;
        let mut coming = tokens.coming_wins().iter();
        let decisive =
            coming.rfind(|(win, _)| win.prize > 0 && [win.id, win.second_id].contains(&id));
        if let Some(&(_, round)) = decisive {
            let (due, queue) = (self.game.due_rounds(at, round).await?, self.game.queue(at).await?);
            let entries =
                queue.iter().take_while(|entry| (1..=round).contains(&entry.round)).count();
            let fits = due.last() == Some(round) && entries <= MAX_SEALED_TOKENS as usize;
            return Ok(fits.then_some(due));
        }
        // For an empty token the trial fails, and with the rounds it says how the Miner truly stands.
        let held = claimableCall { tokenId: U256::from(id) };
        let is_empty = self.game.contract().view(held, at.block.into()).await?.is_zero();
        let due = self.game.due_rounds(at, if is_empty { u64::MAX } else { 0 }).await;
        Ok(Some(due.unwrap_or_default()))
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
