//! ArbWasmCache: which programs are entered at the cached price.

use alloy_sol_types::{SolInterface, SolValue};
use dungeon_miners_chain::cache::ArbWasmCache::ArbWasmCacheCalls as Method;

use super::{
    call::{Call, Failure, READ_GAS, Reply},
    programs,
};
use crate::settings::CACHE_MANAGER;

pub(super) fn run(call: &mut Call<'_, '_>) -> Reply {
    call.view()?;
    call.burn(READ_GAS)?;
    let (codehash, is_cached) = match Method::abi_decode(&call.data).or(Err(Failure::BadCall))? {
        Method::isCacheManager(args) => return Ok((args.manager == CACHE_MANAGER).abi_encode()),
        Method::allCacheManagers(_) => return Ok(vec![CACHE_MANAGER].abi_encode()),
        Method::codehashIsCached(args) => {
            return Ok(programs::is_cached(call.ctx, args.codehash).abi_encode());
        }
        Method::cacheProgram(args) => (call.account(args.addr).0, true),
        Method::evictCodehash(args) => (args.codehash, false),
    };
    if call.inputs.is_static || call.inputs.caller != CACHE_MANAGER {
        return Err(Failure::BadCall);
    } else if is_cached {
        programs::active_program(call.ctx, codehash)?;
    }
    programs::set_cached(call.ctx, codehash, is_cached);
    Ok(Vec::new())
}
