//! Minting.

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{
    Mined, mineAtCall, mineCall, roundOfCall, sealAndMineAtCall,
};
use dungeon_miners_decisions::job::{Call, Goal, Job};
use dungeon_miners_engine::Choices;

use super::jobs::arguments;
use super::plans::Wish;
use crate::sender::Payment;
use crate::{
    Block, Contract, EarlierTransaction, Error, Found, Game, Notice, Player, Result, Rig, Round,
    Sent, Snapshot, earlier,
};

/// In an `instant` game, a race lost on the chain costs gas, so there is a limit to them.
const MAX_REVERTS: u32 = 10;

/// A Miner that is paid for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mint {
    /// Its number.
    pub id: u64,
    /// In wei, without gas.
    pub paid: u128,
    /// The payment.
    pub sent: Sent,
    /// Whether an earlier run made it, perhaps with other choices.
    pub is_earlier: bool,
}

/// The calldata of a mint. Only a beacon game has a `turn`, and rounds to carry.
pub fn mint_calldata(
    turn: Option<U256>,
    nonce: U256,
    choices: Choices,
    carried: &[Round],
) -> Vec<u8> {
    let (class, gender, item) = (choices.class.id(), choices.gender.id(), choices.item.id());
    let (rounds, signatures) = arguments(carried);
    match turn {
        None => mineCall { nonce, classId: class, gender, item }.abi_encode(),
        Some(turn) if carried.is_empty() => {
            mineAtCall { turn, nonce, classId: class, gender, item }.abi_encode()
        }
        Some(turn) => {
            sealAndMineAtCall { rounds, signatures, turn, nonce, classId: class, gender, item }
                .abi_encode()
        }
    }
}

fn mints(at: &Snapshot, choices: Choices, count: u64) -> Goal {
    Goal::Mint { price: U256::from(at.price.with_item(choices.item)), count }
}

/// A mint whose nonce has been found.
struct Minting<'a>(&'a Found, Choices);

impl Wish for Minting<'_> {
    async fn goal(&self, _: &Player, at: &Snapshot) -> Result<Goal> {
        Ok(mints(at, self.1, 1))
    }

    fn call(&self, game: &Game, call: &Call, carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        let Self(found, choices) = *self;
        let calldata = mint_calldata(found.challenge.turn, found.nonce, choices, carried);
        (*call == Call::Mint).then(|| (game.contract().clone(), calldata))
    }
}

impl Player {
    /// The job of `count` mints, with any seals that must come first. It mines and sends nothing.
    ///
    /// # Errors
    ///
    /// `NoRelay`, the refusal `GameShutDown`, or the endpoint's failure.
    pub async fn plan_mints(&self, choices: Choices, count: u64) -> Result<Job> {
        let at = self.game.snapshot().await?;
        Ok(self.plan(&mints(&at, choices, count), &at).await?.job)
    }

    /// Mines a nonce and pays for one Miner. If it finds that a mint which was left open has gone
    /// through, it gives that one and pays nothing.
    ///
    /// # Errors
    ///
    /// As [`Player::undertake`], [`Game::find_nonce`] and [`Player::send`].
    /// In an `instant` game it starts over whenever somebody else mints first,
    /// and ten races lost on the chain end it with the last one's `TransactionReverted`.
    pub async fn mint(&self, choices: Choices, rig: Rig) -> Result<Mint> {
        let (game, at) = (&self.game, self.game.snapshot().await?);
        let job = self.plan(&mints(&at, choices, 1), &at).await?.job;
        let (player, mut reverts) = (self.undertake(&job).await?, 0);
        loop {
            let found = game.find_nonce(&at, self.address(), rig).await?;
            // Without rounds nothing that matters has changed, and mints race.
            let now = if at.rules.has_rounds { game.snapshot().await? } else { at };
            let error = match player.run_from(&Minting(&found, choices), now).await {
                Ok(last) => return self.minted(last.expect("a mint has a step").1),
                Err(error) => error,
            };
            // The next try finds this one if it has landed after all, and otherwise takes its nonce.
            let was_sent = error.was_sent();
            reverts += u32::from(was_sent);
            let is_overtaken =
                error.is_overtaken() || (was_sent && game.is_stale(&found.challenge).await);
            if !is_overtaken || reverts == MAX_REVERTS {
                return Err(error);
            }
            game.node().notify(Notice::Overtaken);
        }
    }

    /// A mint in this game that an earlier run left open, and that has gone through. It sends nothing
    /// that was not on the chain.
    ///
    /// # Errors
    ///
    /// `NoReceipt` while the outcome of one is still unknown, `Journal`, or the endpoint's failure.
    pub async fn earlier_mint(&self) -> Result<Option<Mint>> {
        let (sender, game) = (&self.sender, self.game.address());
        if sender.open_payments(game, Payment::Mint)?.is_empty() {
            return Ok(None);
        }
        if let Some(sent) =
            sender.earlier_payment(game, Payment::Mint, sender.next_nonce().await?).await?
        {
            return self.minted(sent).map(Some);
        }
        for unspent in sender.open_payments(game, Payment::Mint)? {
            self.game.node().notify(Notice::EarlierMint(&EarlierTransaction::new(unspent, None)));
        }
        Ok(None)
    }

    /// The mint as the chain has it now. After a reorg it may be another Miner's, or `None` if it
    /// has been undone and has paid nothing. Call it before [`Sender::acknowledge`](crate::Sender::acknowledge).
    ///
    /// # Errors
    ///
    /// Only after a reorg: `Unconfirmed` or `NoReceipt`. A silent endpoint is no sign of one.
    pub async fn confirm(&self, mint: Mint) -> Result<Option<Mint>> {
        self.confirmed(mint.sent).await?.map(|sent| self.minted(sent)).transpose()
    }

    fn minted(&self, sent: Sent) -> Result<Mint> {
        let minted = sent.outcome(self.address(), self.game.address(), &[]).minted;
        let id = *minted.first().ok_or_else(|| sent.lacks::<Mined>())?;
        Ok(Mint {
            id,
            paid: sent.record.value.saturating_to(),
            is_earlier: sent.record.is_inherited,
            sent,
        })
    }

    /// Waits until a new Miner has its hash, which comes with its round, 15 to 18 seconds after the
    /// mint. In an `instant` game it has it at once.
    ///
    /// # Errors
    ///
    /// `NoRelay`, or the endpoint's failure. A Miner that has no round is given one first, which
    /// fails as [`Player::send`] does, or with `NoProgress`.
    pub async fn await_hash(&self, mint: &Mint) -> Result<()> {
        let at = self.game.snapshot().await?;
        if mint.id > at.sealed_supply() {
            let round = self.round_for(mint.id).await?;
            self.game.known_beacon().await?.await_round(round).await?;
        } else if at.unsealed_block == Some(mint.sent.block) {
            earlier::await_block_after(&self.sender, self.game.contract(), mint.sent.block).await?;
        }
        Ok(())
    }

    /// A mint through the delayed inbox has no round until it is given one.
    async fn round_for(&self, id: u64) -> Result<u64> {
        let read =
            || self.game.contract().view(roundOfCall { tokenId: U256::from(id) }, Block::Latest);
        if let round @ 1.. = read().await? {
            return Ok(round);
        }
        match (self.run(&Goal::GiveRound).await?, read().await?) {
            (Some((_, sent)), 0) => Err(Error::NoProgress { transaction: sent.transaction }),
            (_, round) => Ok(round),
        }
    }
}
