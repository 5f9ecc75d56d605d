//! How a program was created.
//!
//! Matching code is not enough to trust a contract. Creation code can write storage, such as a debt
//! to its deployer, and still return this release's exact program.

use std::fmt;

use alloy_primitives::{Address, B256};
use alloy_sol_types::SolEvent;
use dungeon_miners_devnet::{STYLUS_DEPLOYER, is_plain_deployment};
use serde::Serialize;

use crate::game::ContractDeployed;
use crate::rpc::{Rpc, RpcError};

/// A deployment's first blocks are searched alone, since many endpoints refuse a long range.
const FIRST_BLOCKS: u64 = 2_000;

/// What the chain shows of a program's creation. `Display` completes "the program …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// By one direct call of StylusDeployer, with creation code that only returns the program.
    Standard,
    /// In any other way, so its storage may have been set beforehand.
    Other,
    /// The endpoint would not give the logs, or no longer has the transaction.
    Unknown,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "was created with empty storage",
            Self::Other => "was not created in the standard way",
            Self::Unknown => "has a creation that this endpoint will not show",
        })
    }
}

/// Finds the transaction that created `program`, most likely soon after block `first`.
pub fn of(rpc: &Rpc, program: Address, first: u64) -> Result<Origin, RpcError> {
    let hash = match creating_transaction(rpc, program, first) {
        Ok(Some(hash)) => hash,
        Ok(None) => return Ok(Origin::Other),
        Err(RpcError::Refused(_)) => return Ok(Origin::Unknown),
        Err(error) => return Err(error),
    };
    let Some((creation, receipt)) = rpc.transaction(hash)?.zip(rpc.receipt(hash)?) else {
        return Ok(Origin::Unknown);
    };
    // A second log would be a deployment nested in this one, whose creation code we can't see.
    let logs = receipt.logs().iter().filter(|log| log.address() == STYLUS_DEPLOYER);
    let is_standard = creation.to == Some(STYLUS_DEPLOYER)
        && logs.count() == 1
        && is_plain_deployment(&creation.input, &rpc.code(program)?);
    Ok(if is_standard { Origin::Standard } else { Origin::Other })
}

fn creating_transaction(rpc: &Rpc, program: Address, first: u64) -> Result<Option<B256>, RpcError> {
    let last = rpc.block_number()?;
    let likely = first.min(last)..=first.saturating_add(FIRST_BLOCKS - 1).min(last);
    for blocks in [likely, 0..=last] {
        for log in rpc.logs::<ContractDeployed>(STYLUS_DEPLOYER, None, blocks)? {
            if ContractDeployed::decode_log_data(log.data())
                .is_ok_and(|event| event.deployedContract == program)
            {
                return Ok(log.transaction_hash);
            }
        }
    }
    Ok(None)
}
