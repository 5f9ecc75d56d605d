//! How a program was created.
//!
//! Matching code is not enough to trust a contract. Creation code can write storage, such as a debt
//! to its deployer, and still return a release's exact program.

use alloy_primitives::{Address, B256};
use dungeon_miners_arbitrum::STYLUS_DEPLOYER;
use dungeon_miners_arbitrum::StylusDeployer::ContractDeployed;
use dungeon_miners_arbitrum::deployer::is_plain_deployment;

use crate::node::events_of;
use crate::{Error, Node, Result};

/// A deployment's first blocks are searched alone, since many endpoints refuse a long range.
const FIRST_BLOCKS: u64 = 2_000;

/// What the chain shows of a program's creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// By one direct call of StylusDeployer, with creation code that only returns the program.
    Standard,
    /// In any other way, so its storage may have been set beforehand.
    Other,
    /// The endpoint would not give the logs, or no longer has the transaction.
    Unknown,
}

/// Finds the transaction that created `program`, most likely soon after block `first`.
pub(super) async fn of(node: &Node, program: Address, first: u64) -> Result<Origin> {
    let hash = match creating_transaction(node, program, first).await {
        Ok(Some(hash)) => hash,
        Ok(None) => return Ok(Origin::Other),
        Err(Error::NodeRefused(_)) => return Ok(Origin::Unknown),
        Err(error) => return Err(error),
    };
    let Some((creation, receipt)) = node.transaction(hash).await?.zip(node.receipt(hash).await?)
    else {
        return Ok(Origin::Unknown);
    };
    // A second log would be a deployment nested in this one, whose creation code we can't see.
    let logs = receipt.logs().iter().filter(|log| log.address() == STYLUS_DEPLOYER).count();
    let is_standard = creation.to == Some(STYLUS_DEPLOYER)
        && logs == 1
        && is_plain_deployment(&creation.input, &node.code(program).await?);
    Ok(if is_standard { Origin::Standard } else { Origin::Other })
}

async fn creating_transaction(node: &Node, program: Address, first: u64) -> Result<Option<B256>> {
    let last = node.block_number().await?;
    let likely = first.min(last)..=first.saturating_add(FIRST_BLOCKS - 1).min(last);
    for blocks in [likely, 0..=last] {
        let filter = events_of::<ContractDeployed>(STYLUS_DEPLOYER);
        let deployed = node.events::<ContractDeployed>(filter, blocks).await?;
        if let Some((_, log)) = deployed.iter().find(|(event, _)| event.deployedContract == program)
        {
            return Ok(log.transaction_hash);
        }
    }
    Ok(None)
}
