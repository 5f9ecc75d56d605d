//! Minting, and storing a new token's hash.

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::IDungeonMiners::{Mined, Sealed, mineCall, sealCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::{Choices, Mode};

use crate::{Notice, Player, Result, Rig, Sent};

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
    mode: Mode,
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

/// The call that mints with a nonce, in an `instant` or a `sealed` game.
pub fn mint_call(nonce: U256, choices: Choices) -> mineCall {
    let Choices { class, gender, item } = choices;
    mineCall { nonce, classId: class.id(), gender: gender.id(), item: item.id() }
}

impl Player {
    /// Mines a nonce and pays for one Miner, starting over whenever somebody else mints first.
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
            let outcome = match beacon.zip(found.challenge.turn) {
                Some((beacon, turn)) => {
                    self.mint_at(beacon, (turn, found.nonce), choices, paid).await
                }
                None => {
                    let request = game.contract().request(&mint_call(found.nonce, choices));
                    self.submit(game.contract(), request.value(U256::from(paid)), 0).await
                }
            };
            let error = match outcome {
                Ok(sent) => {
                    let id = sent.event::<Mined>(game.address())?.tokenId.saturating_to();
                    return Ok(Mint { id, paid, sent, mode: at.mode });
                }
                Err(error) => error,
            };
            // Only a mint that is known not to have paid is tried again.
            reverts += u32::from(error.is_paid_revert());
            let is_overtaken = error.is_overtaken()
                || (error.is_paid_revert() && game.is_stale(&found.challenge).await);
            if !is_overtaken || reverts == MAX_REVERTS {
                return Err(error);
            }
            game.node().notify(Notice::Overtaken);
        }
    }

    /// Waits until a new Miner has its hash. In a `sealed` game that comes with the next block, so
    /// if the chain is too quiet to make one, this sends a seal. In a beacon game it comes with the
    /// round, 15 to 18 seconds after the mint.
    pub async fn await_hash(&self, mint: &Mint) -> Result<()> {
        let node = self.game.node();
        if let Some(beacon) = self.game.beacon().await? {
            return self.await_round(beacon, mint.id).await;
        }
        if mint.mode == Mode::Sealed && !node.await_block_after(mint.sent.block).await? {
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
