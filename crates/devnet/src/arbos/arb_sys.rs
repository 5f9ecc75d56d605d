//! ArbSys: the L2's own block numbers and hashes.

use alloy_primitives::U256;
use alloy_sol_types::{SolInterface, SolValue, sol};
use dungeon_miners_chain::dev::CHAIN_ID;

use self::ArbSys::ArbSysCalls as Method;
use super::call::{Call, Failure, Reply};
use crate::context::Db;

sol! {
    interface ArbSys {
        function arbBlockNumber() external view returns (uint256);
        function arbBlockHash(uint256 number) external view returns (bytes32);
        function arbChainID() external view returns (uint256);
        function arbOSVersion() external view returns (uint256);
        error InvalidBlockNumber(uint256 requested, uint256 current);
    }
}

const ARBOS_VERSION: u64 = 61;
/// `arbOSVersion` counts on from the chain that came before Nitro.
const VERSION_OFFSET: u64 = 55;
const HASHES_KEPT: u64 = 256;

pub(super) fn run(call: &Call<'_, '_>) -> Reply {
    call.view()?;
    let Db { ledger, at, .. } = call.ctx.journaled_state.database;
    Ok(match Method::abi_decode(&call.data).map_err(|_| Failure::BadCall)? {
        Method::arbBlockNumber(_) => at.number.abi_encode(),
        Method::arbChainID(_) => CHAIN_ID.abi_encode(),
        Method::arbOSVersion(_) => (VERSION_OFFSET + ARBOS_VERSION).abi_encode(),
        Method::arbBlockHash(ArbSys::arbBlockHashCall { number: requested }) => {
            let kept = at.number.saturating_sub(HASHES_KEPT)..at.number;
            let number = u64::try_from(requested).ok().filter(|number| kept.contains(number));
            let invalid = ArbSys::InvalidBlockNumber { requested, current: U256::from(at.number) };
            number.and_then(|number| ledger.hash(number)).ok_or(invalid)?.abi_encode()
        }
    })
}
