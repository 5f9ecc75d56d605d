//! Minting, and storing a new token's hash.

use alloy_primitives::{B256, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{Mined, Sealed, mineCall, sealCall};
use dungeon_miners_abi::IDungeonMiners::{mineAtCall, sealAndMineAtCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::Choices;

use crate::node::request_with;
use crate::{Earlier, Error, Fate, Notice, Player, Result, Rig, Round, Sent};

/// A race lost on the chain costs gas, so there is a limit to them.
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

/// A seal of the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TokenSeal {
    /// The id and the hash that it stored, unless somebody else was first.
    pub token: Option<(u64, B256)>,
    /// The transaction.
    pub sent: Sent,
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
    /// Mines a nonce and pays for one Miner, starting over whenever somebody else mints first. If
    /// it finds that a mint which was left open has gone through, it gives that one and pays nothing.
    ///
    /// # Errors
    ///
    /// As [`Game::find_nonce`](crate::Game::find_nonce) and [`Player::send`]. Ten races lost on the
    /// chain end it with the last one's `TransactionReverted`. A beacon game has no races, and
    /// nothing is paid while there is `NoRelay`.
    pub async fn mint(&self, choices: Choices, rig: Rig) -> Result<Mint> {
        let (game, at) = (&self.game, self.game.snapshot().await?);
        let (paid, mut reverts) = (at.price.with_item(choices.item), 0);
        let beacon = game.beacon().await?;
        if let Some(beacon) = beacon {
            beacon.expect_relay().await?;
        }
        loop {
            let found = game.find_nonce(&at, self.address(), rig).await?;
            let calldata = |carried: &[Round]| {
                mint_calldata(found.challenge.turn, found.nonce, choices, carried)
            };
            let outcome = match beacon {
                Some(beacon) => self.mint_carrying(beacon, calldata, paid).await,
                None => self.pay(calldata(&[]), paid, SEAL_GAS_MARGIN).await,
            };
            let error = match outcome {
                Ok(sent) => return self.minted(sent),
                Err(error) => error,
            };
            // The next try finds this one if it has landed after all, and otherwise takes its nonce.
            let was_sent = error.is_paid_revert() || matches!(error, Error::Unconfirmed { .. });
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
        if sender.open_mints(game)?.is_empty() {
            return Ok(None);
        }
        if let Some(sent) = sender.earlier_payment(game, sender.next_nonce().await?).await? {
            return self.minted(sent).map(Some);
        }
        for unspent in sender.open_mints(game)? {
            self.game.node().notify(Notice::EarlierMint(&Earlier::new(unspent, None)));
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
        let Sent { transaction, block, block_hash, ref record, .. } = mint.sent;
        let node = self.game.node();
        let Ok(header) = node.header(block).await else { return Ok(Some(mint)) };
        if header.map(|header| header.hash) == block_hash {
            return Ok(Some(mint));
        }
        node.notify(Notice::Reorganised { transaction });
        match self.sender.follow(record).await? {
            Fate::Succeeded(sent) => self.minted(sent).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) async fn pay(&self, calldata: Vec<u8>, wei: u128, extra_gas: u64) -> Result<Sent> {
        let game = self.game.contract();
        self.sender
            .submit(
                Some(game),
                request_with(game.address(), calldata).value(U256::from(wei)),
                extra_gas,
            )
            .await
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

    /// Waits until a new Miner has its hash. In a `sealed` game that comes with the next block, so
    /// if the chain is too quiet to make one, this sends a seal. In a beacon game it comes with the
    /// round, 15 to 18 seconds after the mint.
    pub async fn await_hash(&self, mint: &Mint) -> Result<()> {
        let node = self.game.node();
        if let Some(beacon) = self.game.beacon().await? {
            return self.await_round(beacon, mint.id).await;
        }
        if self.game.snapshot().await?.unsealed_block == Some(mint.sent.block)
            && !node.await_block_after(mint.sent.block).await?
        {
            node.notify(Notice::SealingMint);
            node.notify(Notice::Sent(&self.seal().await?.sent));
        }
        Ok(())
    }

    /// Stores the newest token's hash for good. In a beacon game, gives tokens without a round theirs.
    pub async fn seal(&self) -> Result<TokenSeal> {
        let sent = self.send(self.game.contract(), sealCall, SEAL_GAS_MARGIN).await?;
        let sealed = sent.events::<Sealed>(self.game.address()).next();
        Ok(TokenSeal {
            token: sealed.map(|event| (event.tokenId.saturating_to(), event.hash)),
            sent,
        })
    }
}
