//! An account that acts on a game.

mod mint;
mod prizes;
mod rounds;
mod sending;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use alloy_network::TxSigner;
use alloy_primitives::{Address, Signature, U256};
use dungeon_miners_abi::IDungeonMiners::safeTransferFrom_0Call;

pub use self::mint::{Mint, TokenSeal, mint_call};
pub use self::prizes::{Claim, Withdrawal};
pub use self::rounds::RoundSeal;
pub use self::sending::Sent;
use crate::{Game, Result};

/// A game, and a key to play it with. It is cheap to clone.
///
/// Each transaction is tried first, so a refusal costs nothing. It is then signed once and sent
/// until it has a receipt, so no retry can become a second payment. Send one at a time for each key.
#[derive(Clone)]
pub struct Player {
    game: Game,
    signer: Arc<dyn TxSigner<Signature> + Send + Sync>,
    receipt_timeout: Duration,
}

impl Player {
    /// Takes any of alloy's signers.
    pub fn new(game: Game, signer: impl TxSigner<Signature> + Send + Sync + 'static) -> Self {
        Self { game, signer: Arc::new(signer), receipt_timeout: Duration::from_secs(120) }
    }

    /// Waits this long for each receipt, and not two minutes.
    #[must_use]
    pub fn with_receipt_timeout(self, receipt_timeout: Duration) -> Self {
        Self { receipt_timeout, ..self }
    }

    /// The key's address.
    pub fn address(&self) -> Address {
        self.signer.address()
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Moves a Miner with `safeTransferFrom`, as its owner or an approved operator.
    pub async fn transfer(&self, id: u64, from: Address, to: Address) -> Result<Sent> {
        let call = safeTransferFrom_0Call { from, to, tokenId: U256::from(id) };
        self.send(self.game.contract(), call, 0).await
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.address()).field(&self.game).finish()
    }
}
