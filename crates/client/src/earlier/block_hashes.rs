//! Reading and storing the block hashes that a `sealed` game or an expansion waits on.

use std::time::Duration;

use alloy_primitives::{B256, U256, keccak256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IDungeonMiners::{Sealed, hashOfCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::Hash;
use tokio::time::sleep;

use super::IBlockHashes::{
    BlockSealed, outcomeOfCall, sealCall, unsealedBlockCall, usesBeaconCall,
};
use super::if_present;
use crate::node::View;
use crate::{Block, Contract, Error, Notice, Result, Sender, Sent};

/// For how many blocks the chain remembers a hash: about 27 hours, if it is busy.
pub const HISTORY_BLOCKS: u64 = 393_168;

/// Where an expansion stores its block hashes. No view tells a lost training from one that found
/// nothing.
const BLOCK_HASHES_SLOT: u64 = 1;

/// A chain gets this many polls to make its next block.
const BLOCK_POLLS: u32 = 8;
const BLOCK_POLL: Duration = Duration::from_millis(250);

/// Whether an open action will have its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutcomeRisk {
    /// It has a round, or its block's hash is stored.
    Safe,
    /// Only if somebody stores that hash in time.
    AtRisk {
        /// Before the chain forgets it.
        blocks_left: u64,
    },
    /// Nobody did, so it yields nothing.
    Lost,
}

/// What [`store_block_hash`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredHash {
    /// A game's token or an expansion's block, with its hash, unless somebody else was first. A
    /// block's is zero if the chain had forgotten it.
    pub stored: Option<(u64, B256)>,
    /// The transaction.
    pub sent: Sent,
}

/// Stores for good the hash that a game or an expansion waits on.
pub async fn store_block_hash(sender: &Sender, contract: &Contract) -> Result<StoredHash> {
    let sent = sender.submit(Some(contract), contract.request(&sealCall), SEAL_GAS_MARGIN).await?;
    let token = sent.events::<Sealed>(contract.address()).next();
    let block = sent.events::<BlockSealed>(contract.address()).next();
    let token = token.map(|event| (event.tokenId.saturating_to(), event.hash));
    Ok(StoredHash { stored: token.or(block.map(|event| (event.blockNumber, event.hash))), sent })
}

/// Gives the block whose hash the contract has yet to store, or 0.
pub(crate) fn unsealed_view(contract: &Contract) -> View {
    contract.view_of(&unsealedBlockCall)
}

pub(crate) async fn unsealed_block(contract: &Contract) -> Result<Option<u64>> {
    let block = if_present(contract.view(unsealedBlockCall, Block::Latest).await)?;
    Ok(block.filter(|&block| block != 0))
}

pub(crate) async fn uses_block_hashes(expansion: &Contract) -> Result<bool> {
    Ok(if_present(expansion.constant(unsealedBlockCall).await)?.is_some()
        && if_present(expansion.constant(usesBeaconCall).await)? != Some(true))
}

/// Of an action that began in `block`.
pub(crate) async fn outcome_risk(expansion: &Contract, block: u64) -> Result<OutcomeRisk> {
    let head = expansion.node.block_number().await?;
    if expansion.view(unsealedBlockCall, head.into()).await? == block {
        return Ok(match (block + HISTORY_BLOCKS).saturating_sub(head) {
            0 => OutcomeRisk::Lost,
            blocks_left => OutcomeRisk::AtRisk { blocks_left },
        });
    }
    let slot = keccak256((block, BLOCK_HASHES_SLOT).abi_encode());
    let hash = expansion.node.storage(expansion.address(), slot.into(), head.into()).await?;
    Ok(if hash.is_zero() { OutcomeRisk::Lost } else { OutcomeRisk::Safe })
}

/// What the `outcomeWith` call `C` would give. There is none in the block in which the action began.
pub(crate) async fn outcome<C: SolCall>(
    expansion: &Contract,
    id: u64,
) -> Result<Option<C::Return>> {
    match expansion.output(&outcomeOfCall { tokenId: U256::from(id) }, Block::Pending).await {
        Err(Error::Reverted(data)) if !data.is_empty() => Ok(None),
        output => expansion.returned::<C>(output).await.map(Some),
    }
}

/// A quiet chain stays in the block of its last mint, whose hash only the next block knows.
pub(crate) async fn hash_in_next_block(game: &Contract, id: u64) -> Result<Option<Hash>> {
    match game.view(hashOfCall { tokenId: U256::from(id) }, Block::Pending).await {
        Err(error) if error.is_overtaken() => Ok(None),
        hash => Ok(Some(hash?.0)),
    }
}

/// Calls a view in `block`, or in the next if the newest token would there be shown as arriving.
pub(crate) async fn view_knowing_hash<C: SolCall + Clone>(
    game: &Contract,
    call: C,
    block: u64,
    unsealed_block: Option<u64>,
) -> Result<C::Return> {
    if unsealed_block == Some(block)
        && let Ok(answer) = game.node.view(game.address(), call.clone(), Block::Pending).await
    {
        return Ok(answer);
    }
    game.view(call, block.into()).await
}

/// Calls a view that needs the newest hash. A node that runs `pending` as `latest` refuses it
/// until a block has followed the mint.
pub(crate) async fn view_once_hashed<C: SolCall + Clone>(
    game: &Contract,
    call: C,
) -> Result<C::Return> {
    for _ in 0..BLOCK_POLLS {
        match game.view(call.clone(), Block::Pending).await {
            Err(error) if error.is_overtaken() => {}
            answer => return answer,
        }
        sleep(2 * BLOCK_POLL).await;
    }
    game.view(call, Block::Pending).await
}

/// Waits for the block that gives a new token its hash. A quiet chain makes one only for a
/// transaction, so there it seals the token.
pub(crate) async fn await_block_after(sender: &Sender, game: &Contract, block: u64) -> Result<()> {
    for _ in 0..BLOCK_POLLS {
        if game.node.block_number().await? > block {
            return Ok(());
        }
        sleep(BLOCK_POLL).await;
    }
    game.node.notify(Notice::SealingMint);
    game.node.notify(Notice::Sent(&store_block_hash(sender, game).await?.sent));
    Ok(())
}
