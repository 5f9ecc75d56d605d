//! Every way to take ETH out of a game.

use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::{SolCall, SolEvent};
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, ERC721NonexistentToken, Refunded, SecondPrizesPaid, TreasuryWithdrawn, Withdrawn,
    challengeOfCall, claimCall, claimForCall, claimableCall, ownerOfCall, sealAndClaimCall,
    withdrawCall, withdrawTreasuryCall,
};
use dungeon_miners_decisions::job::{Call, Claimant, GameKind, Goal, Step};

use super::jobs::arguments;
use super::plans::Wish;
use crate::node::{LogSearch, events_of};
use crate::{Claim, Contract, Error, Game, Payout, Player, Result, Round, Rules, Sent, Snapshot};

/// An EIP-7702 delegation is these bytes and an address.
const DELEGATION: [u8; 3] = [0xef, 0x01, 0x00];

/// ETH that left the game outside a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Withdrawal {
    /// In wei.
    pub amount: U256,
    /// The transaction.
    pub sent: Sent,
}

/// A claim that anybody may have made.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FoundClaim {
    /// Who was paid what.
    pub payout: Payout,
    /// Its transaction's hash.
    pub transaction: B256,
    /// The block that it is in.
    pub block: u64,
    /// The gas that it was charged.
    pub gas_used: u64,
}

struct Claiming {
    id: u64,
    with_second: bool,
    rules: Rules,
}

impl Wish for Claiming {
    async fn goal(&self, player: &Player, at: &Snapshot) -> Result<Goal> {
        let (game, id, block) = (player.game(), self.id, at.block.into());
        let (contract, token_id) = (game.contract(), U256::from(id));
        if !(1..=at.supply).contains(&id) {
            return Err(Error::refused(ERC721NonexistentToken { tokenId: token_id }, None));
        }
        let owner = contract.view(ownerOfCall { tokenId: token_id }, block).await?;
        let mut token = Claimant { id, is_own: owner == player.address(), ..Claimant::default() };
        let tokens = game.undecided(at).await?;
        if at.rules.has_seasons {
            let mut wins = tokens.coming_wins().iter();
            let last =
                wins.rfind(|(win, _)| win.prize > 0 && [win.id, win.second_id].contains(&id));
            token.last_round = last.map(|&(_, round)| round);
            token.has_money = last.is_some()
                || !contract.view(claimableCall { tokenId: token_id }, block).await?.is_zero();
            token.owner_expects_eth = token.is_own || expects_eth(game, owner, at).await?;
        } else {
            let holders = game.prizes_among(at, &tokens).await?.holders();
            token.has_money = holders.contains(&id);
            token.unpaid_before = holders.into_iter().filter(|&earlier| earlier < id).collect();
        }
        if !token.has_money {
            let (own, run) = game.token(at, id).await?;
            let win = game.prizes_among(at, &tokens).await?.win_of(id);
            (token.status, token.has_won) = (run.miner(&own).status.id(), win.is_some());
        }
        Ok(Goal::Claim { token })
    }

    fn call(&self, game: &Game, call: &Call, carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        let Call::Claim { id } = *call else { return None };
        let ((rounds, signatures), id) = (arguments(carried), U256::from(id));
        let calldata = match self.rules.kind() {
            GameKind::Seasons => {
                sealAndClaimCall { rounds, signatures, tokenId: id, withSecond: self.with_second }
                    .abi_encode()
            }
            GameKind::Ordered => claimForCall { tokenId: id }.abi_encode(),
            GameKind::Instant => claimCall { tokenId: id }.abi_encode(),
        };
        Some((game.contract().clone(), calldata))
    }
}

/// Whether the game lets somebody else have `owner` paid.
async fn expects_eth(game: &Game, owner: Address, at: &Snapshot) -> Result<bool> {
    let code = game.node().code_at(owner, at.block.into()).await?;
    let turn = || game.contract().view(challengeOfCall { sender: owner }, at.block.into());
    Ok(code.is_empty() || code.starts_with(&DELEGATION) || !turn().await?.turn.is_zero())
}

impl Game {
    /// The claim that paid out what token `id` held, if there has been one since the snapshot `at`.
    /// A second prize may have gone out with the claim of the Miner that drew the token.
    pub async fn claim_since(&self, at: &Snapshot, id: u64) -> Result<Option<FoundClaim>> {
        let (node, game) = (self.node(), self.address());
        let events = vec![
            Claimed::SIGNATURE_HASH,
            SecondPrizesPaid::SIGNATURE_HASH,
            Refunded::SIGNATURE_HASH,
        ];
        let mut search = LogSearch::new(node, events_of::<Claimed>(game).event_signature(events));
        // Without seasons a token holds no second prize, so that is no part of what it had.
        let drew = |it: &Payout| at.rules.has_seasons && it.second_id == id && !it.second.is_zero();
        let pays = |it: &Payout| it.id == id || drew(it);
        let (mut next, last) = (at.block + 1, node.block_number().await?);
        while next <= last {
            let (logs, covered) = search.first_of(next..=last).await?;
            let own = logs.iter().rfind(|log| Payout::all_in([&log.inner]).iter().any(pays));
            if let Some(transaction) = own.and_then(|log| log.transaction_hash)
                && let Some(receipt) = node.receipt(transaction).await?
            {
                let logs = receipt.logs().iter().map(|log| &log.inner);
                let payout = Payout::all_in(logs.filter(|log| log.address == game));
                let (block, gas_used) = (receipt.block_number.unwrap_or(last), receipt.gas_used);
                let found = |payout| FoundClaim { payout, transaction, block, gas_used };
                return Ok(payout.into_iter().find(pays).map(found));
            }
            next = covered + 1;
        }
        Ok(None)
    }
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
    /// `AlreadyPaid`, or as [`Player::undertake`] and [`Player::send`]. The game refuses with
    /// `NotEscaped` or `OwnerMustClaim`, and an `instant` one with `ERC721IncorrectOwner` or
    /// `PrizeTaken`. Those are known before anything is sent.
    pub async fn claim(&self, id: u64) -> Result<Claim> {
        self.claim_from(self.game.snapshot().await?, id, true).await
    }

    /// As [`Player::claim`], but it calls no account except the owner. The second prize stays with
    /// the token that drew it.
    ///
    /// # Errors
    ///
    /// Also `NoSeasons`.
    pub async fn claim_alone(&self, id: u64) -> Result<Claim> {
        match self.game.snapshot().await? {
            at if at.rules.has_seasons => self.claim_from(at, id, false).await,
            _ => Err(Error::NoSeasons),
        }
    }

    async fn claim_from(&self, at: Snapshot, id: u64, with_second: bool) -> Result<Claim> {
        let sent = self.run_from(&Claiming { id, with_second, rules: at.rules }, at).await;
        let sent = match at.rules.reserves_prizes {
            true => sent.map_err(|error| error.or_already_paid(id)),
            false => sent,
        };
        Claim::of(self.game.address(), id, sent?.expect("a claim has a step").1)
    }

    /// For a caller that may be in a race, and has just seen the prize.
    pub(crate) async fn claim_under(&self, rules: Rules, id: u64) -> Result<Claim> {
        match rules.reserves_prizes {
            true => self.claim(id).await,
            false => self.claim_at_once(id, claimCall { tokenId: U256::from(id) }).await,
        }
    }

    /// For an `instant` game, where the owner must have approved the player.
    pub(crate) async fn claim_for(&self, id: u64) -> Result<Claim> {
        let claim = self.claim_at_once(id, claimForCall { tokenId: U256::from(id) }).await;
        claim.map_err(|error| error.or_already_paid(id))
    }

    async fn claim_at_once(&self, id: u64, call: impl SolCall) -> Result<Claim> {
        let (game, step) = (self.game.contract(), Step::new(Call::Claim { id }));
        Claim::of(game.address(), id, self.send_step(&step, game, call.abi_encode()).await?)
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
