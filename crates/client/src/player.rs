//! An account that acts on a game.

mod jobs;
mod mint;
mod plans;
mod prizes;
mod rounds;
mod seasons;

use std::sync::{Arc, Mutex};

use alloy_network::TxSigner;
use alloy_primitives::{Address, Signature, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::safeTransferFrom_0Call;

use self::jobs::Tally;
pub use self::mint::{Mint, mint_calldata};
pub(crate) use self::plans::Wish;
pub use self::prizes::{FoundClaim, Withdrawal};
pub use self::seasons::{ClosedSeason, Gift};
use crate::{Contract, Fate, Game, Notice, Result, Sender, Sent};

/// A game, and a [`Sender`] to play it with. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Player {
    game: Game,
    sender: Sender,
    /// Of the job that it has undertaken.
    tally: Option<Arc<Mutex<Tally>>>,
}

impl Sender {
    /// As [`Sender::new`], with a game's endpoints and data folder.
    pub fn beside(game: &Game, address: Address) -> Self {
        Self::with_store(game.node(), game.chain_id(), &game.store, address)
    }
}

impl Player {
    /// Takes any of alloy's signers, and offers the usual fees.
    pub fn new(game: Game, signer: impl TxSigner<Signature> + Send + Sync + 'static) -> Self {
        let sender = Sender::beside(&game, signer.address()).with_signer(signer);
        Self::with_sender(game, sender)
    }

    /// For a sender with its own fees or cap, or with no key.
    pub fn with_sender(game: Game, sender: Sender) -> Self {
        Self { game, sender, tally: None }
    }

    /// The account.
    pub fn address(&self) -> Address {
        self.sender.address()
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What sends its transactions.
    pub fn sender(&self) -> &Sender {
        &self.sender
    }

    /// Sends any call that takes no ETH. `extra_gas` is added to its estimate.
    ///
    /// # Errors
    ///
    /// Before anything is spent: `TooLittleEth`, `OverBudget`, `NotRecorded`, `Signer`, `Unsigned`, or as
    /// [`Contract::view`]. Afterwards: `TransactionReverted`, `Cancelled`, `Displaced`,
    /// `Unconfirmed` or `NoReceipt`.
    pub async fn send(&self, to: &Contract, call: impl SolCall, extra_gas: u64) -> Result<Sent> {
        self.sender.submit(Some(to), to.request(&call), extra_gas).await
    }

    /// Moves a Miner with `safeTransferFrom`, as its owner or an approved operator.
    pub async fn transfer(&self, id: u64, from: Address, to: Address) -> Result<Sent> {
        let call = safeTransferFrom_0Call { from, to, tokenId: U256::from(id) };
        self.send(self.game.contract(), call, 0).await
    }

    /// A payment as the chain has it now, or `None` if a reorg has undone it.
    async fn confirmed(&self, sent: Sent) -> Result<Option<Sent>> {
        let node = self.game.node();
        let Ok(header) = node.header(sent.block).await else { return Ok(Some(sent)) };
        if header.map(|header| header.hash) == sent.block_hash {
            return Ok(Some(sent));
        }
        node.notify(Notice::Reorganised { transaction: sent.transaction });
        match self.sender.follow(&sent.record).await? {
            Fate::Succeeded(sent) => Ok(Some(sent)),
            _ => Ok(None),
        }
    }
}
