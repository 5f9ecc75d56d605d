//! Minting.

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{Mined, mineAtCall, mineCall, sealAndMineAtCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::Choices;
use dungeon_miners_engine::ledger::Entry;

use crate::node::request_with;
use crate::sender::Payment;
use crate::{
    DueRounds, EarlierTransaction, Error, Notice, Player, Result, Rig, Round, Sent, earlier,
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
    let (rounds, signatures) =
        carried.iter().map(|round| (round.number, round.signature.clone())).unzip();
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

impl Player {
    /// Mines a nonce and pays for one Miner. If it finds that a mint which was left open has gone
    /// through, it gives that one and pays nothing.
    ///
    /// # Errors
    ///
    /// As [`Game::find_nonce`](crate::Game::find_nonce) and [`Player::send`]. Nothing is paid while
    /// there is `NoRelay`. In an `instant` game it starts over whenever somebody else mints first,
    /// and ten races lost on the chain end it with the last one's `TransactionReverted`.
    pub async fn mint(&self, choices: Choices, rig: Rig) -> Result<Mint> {
        let (game, at) = (&self.game, self.game.snapshot().await?);
        let (paid, mut reverts) = (at.price.with_item(choices.item), 0);
        at.expect_running()?;
        game.expect_relay(&at).await?;
        loop {
            let found = game.find_nonce(&at, self.address(), rig).await?;
            let calldata = |carried: &[Round]| {
                mint_calldata(found.challenge.turn, found.nonce, choices, carried)
            };
            let outcome = match at.rules.has_rounds {
                true => self.pay_carrying_rounds(calldata, paid).await,
                false => self.pay(calldata(&[]), paid, 0).await,
            };
            let error = match outcome {
                Ok(sent) => return self.minted(sent),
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

    /// Pays with the due rounds on board, so that a game needs no keeper.
    async fn pay_carrying_rounds(
        &self,
        calldata: impl Fn(&[Round]) -> Vec<u8>,
        wei: u128,
    ) -> Result<Sent> {
        loop {
            let at = self.game.snapshot().await?;
            self.game.expect_relay(&at).await?;
            let due = match self.game.due_rounds(&at, u64::MAX).await {
                // A round that is only just due may not be out yet, and a mint does not wait for it.
                Err(Error::NoRelay { .. }) => DueRounds::default(),
                due => due?,
            };
            match self.pay(calldata(&due.rounds), wei, due.gas_margin).await {
                Err(error)
                    if earlier::is_overdue(&error) && self.seal_through(at.supply).await? => {}
                sent => return sent,
            }
        }
    }

    async fn pay(&self, calldata: Vec<u8>, wei: u128, rounds_gas: u64) -> Result<Sent> {
        let game = self.game.contract();
        let request = request_with(game.address(), calldata).value(U256::from(wei));
        self.sender.submit(Some(game), request, SEAL_GAS_MARGIN.max(rounds_gas)).await
    }

    fn minted(&self, sent: Sent) -> Result<Mint> {
        let id = sent.event::<Mined>(self.game.address())?.tokenId.saturating_to();
        Ok(Mint {
            id,
            paid: sent.record.value.saturating_to(),
            is_earlier: sent.record.is_inherited,
            sent,
        })
    }

    /// Waits until a new Miner has its hash, which comes with its round, 15 to 18 seconds after the
    /// mint. In an `instant` game it has it at once.
    pub async fn await_hash(&self, mint: &Mint) -> Result<()> {
        let at = self.game.snapshot().await?;
        if mint.id > at.sealed_supply() {
            self.await_round_of(Entry::Token(mint.id)).await?;
        } else if at.unsealed_block == Some(mint.sent.block) {
            earlier::await_block_after(&self.sender, self.game.contract(), mint.sent.block).await?;
        }
        Ok(())
    }
}
