// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.24;

interface ArbWasmCache {
    function codehashIsCached(bytes32 codehash) external view returns (bool);
    function cacheProgram(address program) external;
    function evictCodehash(bytes32 codehash) external;
}

/// @notice Has a cache manager's interface for bidders, and no auction: there is always room, and
/// anyone may set the price or evict a program.
contract CacheManager {
    ArbWasmCache private constant CACHE = ArbWasmCache(address(0x72));

    uint192 private _minBid;

    error AlreadyCached(bytes32 codehash);
    error BidTooSmall(uint192 bid, uint192 min);

    function placeBid(address program) external payable {
        if (CACHE.codehashIsCached(program.codehash)) revert AlreadyCached(program.codehash);
        if (msg.value < _minBid) revert BidTooSmall(uint192(msg.value), _minBid);
        CACHE.cacheProgram(program);
    }

    function setMinBid(uint192 minBid) external {
        _minBid = minBid;
    }

    function evict(address program) external {
        CACHE.evictCodehash(program.codehash);
    }

    function getMinBid(address) external view returns (uint192) {
        return _minBid;
    }

    function getMinBid(uint64) external view returns (uint192) {
        return _minBid;
    }

    function isPaused() external pure returns (bool) {
        return false;
    }

    function cacheSize() external pure returns (uint64) {
        return 1 << 29;
    }

    function queueSize() external pure returns (uint64) {
        return 0;
    }
}
