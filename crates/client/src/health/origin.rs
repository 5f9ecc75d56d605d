//! How a program was created.
//!
//! Matching code is not enough to trust a contract. Creation code can write storage, such as a debt
//! to its deployer, and still return a release's exact program.

use std::ops::RangeInclusive;

use alloy_primitives::{Address, B256};
use dungeon_miners_chain::STYLUS_DEPLOYER;
use dungeon_miners_chain::StylusDeployer::ContractDeployed;
use dungeon_miners_chain::deployer::is_plain_deployment;

use crate::error::if_answered;
use crate::node::{LogSearch, decoded, events_of};
use crate::{Error, Node, Result};

/// A deployment's first blocks are searched before any others.
const FIRST_BLOCKS: u64 = 2_000;

/// The requests that a guess at the blocks gets, before the next guess.
const STEPS_A_GUESS: u32 = 200;

/// How long a program runs after the hour in which it was activated or kept alive.
const LIFETIME: u64 = 365 * 86_400;

/// What the chain shows of a program's creation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// By StylusDeployer, with creation code that only returns the program.
    Standard,
    /// In any other way, so its storage may have been set beforehand.
    Other,
    /// The endpoint would not show it, for this reason.
    Unknown(String),
}

/// Finds the transaction that created `program`, most likely soon after block `first`.
pub(super) async fn of(node: &Node, program: Address, first: u64) -> Result<Origin> {
    let hash = match creating_transaction(node, program, first).await {
        Ok(Some(hash)) => hash,
        Ok(None) => return Ok(Origin::Other),
        Err(error) if node.may_be_too_much(&error).await => {
            return Ok(Origin::Unknown(error.to_string()));
        }
        Err(error @ Error::SearchUnfinished { .. }) => {
            return Ok(Origin::Unknown(error.to_string()));
        }
        Err(error) => return Err(error),
    };
    let Some((creation, receipt)) = node.transaction(hash).await?.zip(node.receipt(hash).await?)
    else {
        return Ok(Origin::Unknown(format!("the endpoint no longer has transaction {hash}")));
    };
    // A second log would be a deployment nested in this one, whose creation code we can't see.
    let logs = receipt.logs().iter().filter(|log| log.address() == STYLUS_DEPLOYER).count();
    let is_standard = creation.to == Some(STYLUS_DEPLOYER)
        && logs == 1
        && is_plain_deployment(&creation.input, &node.code(program).await?);
    Ok(if is_standard { Origin::Standard } else { Origin::Other })
}

/// The block that created `program`, if the endpoint shows it.
pub(crate) async fn creation_block(
    node: &Node,
    program: Address,
    first: u64,
) -> Result<Option<u64>> {
    let hash = if_answered(creating_transaction(node, program, first).await)?.flatten();
    let Some(hash) = hash else { return Ok(None) };
    Ok(if_answered(node.receipt(hash).await)?.flatten().and_then(|receipt| receipt.block_number))
}

/// `None` only once every block that it could be in has been searched.
async fn creating_transaction(node: &Node, program: Address, first: u64) -> Result<Option<B256>> {
    let last = node.block_number().await?;
    let find = async |blocks, steps| find(node, program, blocks, steps).await;
    let likely = first.min(last)..=first.saturating_add(FIRST_BLOCKS - 1).min(last);
    if first > 0
        && let Ok(Some(hash)) = find(likely, STEPS_A_GUESS).await
    {
        return Ok(Some(hash));
    }
    match find(0..=last, 1).await {
        Err(Error::SearchUnfinished { .. }) => {}
        whole => return whole,
    }
    // Only an archive node has the state of old blocks, but every node has their times.
    let has_code = async |block: u64| Ok(!node.code_at(program, block.into()).await?.is_empty());
    if let Some(block) = if_answered(first_block_that(last, has_code).await)? {
        return find(block..=block, 1).await;
    }
    if let Some(left) = node.life_of(program).await?.seconds_left() {
        let hour = (node.time().await? + left).saturating_sub(LIFETIME + 60);
        let is_later = async |block| {
            Ok(node.header(block).await?.is_none_or(|header| header.timestamp.to::<u64>() >= hour))
        };
        let first = first_block_that(last, is_later).await?;
        if let Some(hash) = find(first..=last, u32::MAX).await? {
            return Ok(Some(hash));
        }
    }
    find(0..=last, u32::MAX).await
}

async fn find(
    node: &Node,
    program: Address,
    blocks: RangeInclusive<u64>,
    steps: u32,
) -> Result<Option<B256>> {
    let mut search =
        LogSearch::new(node, events_of::<ContractDeployed>(STYLUS_DEPLOYER)).within(steps);
    let (mut next, last) = blocks.into_inner();
    while next <= last {
        let (logs, covered) = search.first_of(next..=last).await?;
        let is_it = |log: &&_| {
            decoded::<ContractDeployed>(log).is_some_and(|event| event.deployedContract == program)
        };
        if let Some(log) = logs.iter().find(is_it) {
            return Ok(log.transaction_hash);
        }
        next = covered + 1;
    }
    Ok(None)
}

/// The first block up to `last` of which something holds that then goes on holding.
async fn first_block_that(mut last: u64, holds: impl AsyncFn(u64) -> Result<bool>) -> Result<u64> {
    let mut first = 0;
    while first < last {
        match holds(first.midpoint(last)).await? {
            true => last = first.midpoint(last),
            false => first = first.midpoint(last) + 1,
        }
    }
    Ok(first)
}
