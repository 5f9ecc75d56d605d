//! An account that acts on a game.

mod following;
mod journal;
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

pub use self::following::{Earlier, Fate, Sent};
use self::journal::Journal;
pub use self::mint::{Mint, TokenSeal, mint_calldata};
pub use self::prizes::{Claim, Withdrawal};
pub use self::rounds::RoundSeal;
pub use self::sending::{Fees, Unsigned};
use crate::{Game, Result};

/// A game, and a key to play it with. It is cheap to clone.
///
/// Each transaction is tried first, so a refusal costs nothing. It is then recorded, and sent until
/// its nonce is spent, so no retry can become a second payment. With a
/// [data folder](crate::Locator::data_folder) that holds across runs, and players can share a key.
#[derive(Clone)]
pub struct Player {
    game: Game,
    address: Address,
    signer: Option<Arc<dyn TxSigner<Signature> + Send + Sync>>,
    journal: Arc<Journal>,
    fees: Fees,
    receipt_timeout: Duration,
}

impl Player {
    /// Takes any of alloy's signers.
    pub fn new(game: Game, signer: impl TxSigner<Signature> + Send + Sync + 'static) -> Self {
        let keyless = Self::keyless(game, signer.address());
        Self { signer: Some(Arc::new(signer)), ..keyless }
    }

    /// A player whose key is elsewhere. Where it would sign, it fails with `Unsigned`.
    pub fn keyless(game: Game, address: Address) -> Self {
        let journal = Arc::new(Journal::new(&game.store, address));
        let (fees, receipt_timeout) = (Fees::default(), Duration::from_secs(120));
        Self { game, address, signer: None, journal, fees, receipt_timeout }
    }

    /// Offers these fees.
    #[must_use]
    pub fn with_fees(self, fees: Fees) -> Self {
        Self { fees, ..self }
    }

    /// Waits this long for each receipt, and not two minutes.
    #[must_use]
    pub fn with_receipt_timeout(self, receipt_timeout: Duration) -> Self {
        Self { receipt_timeout, ..self }
    }

    /// The key's address.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Forgets the transactions whose outcomes it has returned, so call it once those are told or
    /// stored. Dropping the player does the same. Until then, a later run would find them again.
    pub fn acknowledge(&self) {
        self.journal.forget_settled();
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
