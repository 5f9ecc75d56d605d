//! Whether a game's movements account for what it holds.
//!
//! The balance alone would not do, as a mint or a gift that is left out looks like ETH that was forced
//! in. So each kind of movement is compared with a figure that forced ETH can't touch.

use alloy_primitives::{B256, I256, U256};
use dungeon_miners_abi::IDungeonMiners::totalOwedCall;

use super::Kind::{Deferred, Gift, Prize, Refund, SecondPrize, Withdrawal};
use super::Movement;
use super::movement::{mints, sum, sum_of};
use crate::{Game, Result, Snapshot};

/// What the game holds in one block. It is read first, as a node soon forgets that block's state.
pub(super) struct Holdings {
    pub at: Snapshot,
    pub block_hash: B256,
    pub time: u64,
    pub balance: U256,
    owed: U256,
}

/// The first figure that the movements don't explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mismatch {
    /// The mint before it is in `from_block`.
    #[error("the mint of Miner #{id} is missing")]
    Mint { id: u64, from_block: u64 },
    #[error("the gifts, prizes and refunds don't match the pot")]
    Pot,
    #[error("the refused payments and withdrawals don't match what the game owes")]
    Owed,
    #[error("the game holds less than they add up to")]
    Balance,
}

impl Holdings {
    pub async fn read(game: &Game) -> Result<Self> {
        let (node, at) = (game.node(), game.snapshot().await?);
        let header = node.known_header(at.block).await?;
        let balance = node.balance(game.address(), at.block.into()).await?;
        let owed = game.contract().view(totalOwedCall, at.block.into()).await?;
        Ok(Self { at, block_hash: header.hash, time: header.timestamp.to(), balance, owed })
    }

    /// The wei that must have been forced in, if all else is explained. That is known to be at least
    /// `forced_before`.
    pub fn audit(&self, movements: &[Movement], forced_before: U256) -> Result<U256, Mismatch> {
        let in_order = mints(movements).zip(1..).take_while(|(mint, id)| mint.token == Some(*id));
        let (count, from_block) = in_order.last().map_or((0, 0), |(mint, id)| (id, mint.block));
        if count != self.at.supply || mints(movements).count() as u64 != count {
            return Err(Mismatch::Mint { id: count + 1, from_block });
        } else if !self.explains_pot(movements) {
            return Err(Mismatch::Pot);
        } else if sum_of(movements, &[Deferred, Withdrawal]) != signed(self.owed) {
            return Err(Mismatch::Owed);
        }
        let forced = U256::try_from(signed(self.balance).saturating_sub(sum(movements)));
        forced.ok().filter(|&forced| forced >= forced_before).ok_or(Mismatch::Balance)
    }

    /// What the pot holds and has paid came from shares and gifts.
    fn explains_pot(&self, movements: &[Movement]) -> bool {
        let (at, gifts) = (&self.at, sum_of(movements, &[Gift]));
        let paid = sum_of(movements, &[Prize, SecondPrize, Refund]);
        let besides_shares_of = |mints| {
            signed(at.pot()).saturating_sub(paid) - signed(U256::from(at.price.shares(mints)))
        };
        if !at.is_shut_down() {
            return besides_shares_of(at.supply) == gifts;
        }
        // A shutdown refunds the arriving tokens in full, and takes out the gifts that nobody won.
        let arriving = sum(mints(movements).skip(at.sealed_supply() as usize));
        (arriving..=arriving.saturating_add(gifts)).contains(&besides_shares_of(at.sealed_supply()))
    }
}

fn signed(wei: U256) -> I256 {
    I256::try_from(wei).unwrap_or(I256::MAX)
}
