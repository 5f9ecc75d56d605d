//! The program cache. A program in it is cheaper to enter, and a cache manager sells the places.

use alloy_primitives::{Address, address};

/// [`ArbWasmCache`].
pub const ARB_WASM_CACHE: Address = address!("0x0000000000000000000000000000000000000072");

alloy_sol_types::sol! {
    /// The precompile at [`ARB_WASM_CACHE`]. Only a manager may change the cache.
    #[allow(missing_docs)]
    interface ArbWasmCache {
        function isCacheManager(address manager) external view returns (bool);
        function allCacheManagers() external view returns (address[] memory managers);
        function codehashIsCached(bytes32 codehash) external view returns (bool);
        function cacheProgram(address addr) external;
        function evictCodehash(bytes32 codehash) external;
    }

    /// The part of a cache manager that a bidder uses. A bid is never returned.
    #[allow(missing_docs)]
    interface CacheManager {
        function getMinBid(address program) external view returns (uint192 min);
        function placeBid(address program) external payable;
    }
}
