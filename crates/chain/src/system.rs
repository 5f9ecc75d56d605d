//! The precompiles and system contracts that every Arbitrum chain has.

use alloy_primitives::{Address, address};

/// ArbSys, which gives L2 block numbers and hashes.
pub const ARB_SYS: Address = address!("0x0000000000000000000000000000000000000064");
/// ArbOwnerPublic, which gives the number of fragments that a program may have.
pub const ARB_OWNER_PUBLIC: Address = address!("0x000000000000000000000000000000000000006b");
/// [`ArbWasm`], which activates programs.
pub const ARB_WASM: Address = address!("0x0000000000000000000000000000000000000071");

/// The coinbase of a sequencer's block. A delayed message's is its aliased sender.
pub const SEQUENCER: Address = address!("0xA4b000000000000000000073657175656e636572");

/// The EIP-2935 contract. Given an L2 block number as 32 bytes, it returns that block's hash.
pub const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

/// A chain's owner pauses activations by charging more gas for one than this, which no transaction
/// can have.
pub const PAYABLE_ACTIVATION_GAS: u64 = 30_000_000;

alloy_sol_types::sol! {
    /// The part of ArbSys that clients use.
    #[allow(missing_docs)]
    interface ArbSys {
        function arbBlockNumber() external view returns (uint256);
    }

    /// The part of the precompile at [`ARB_WASM`] that manages programs.
    #[allow(missing_docs)]
    #[derive(Debug, PartialEq, Eq)]
    interface ArbWasm {
        function activateProgram(address program)
            external payable returns (uint16 version, uint256 dataFee);
        function codehashKeepalive(bytes32 codehash) external payable;

        function codehashVersion(bytes32 codehash) external view returns (uint16);
        function codehashAsmSize(bytes32 codehash) external view returns (uint32);
        function programVersion(address program) external view returns (uint16);
        function programInitGas(address program)
            external view returns (uint64 gas, uint64 gasWhenCached);
        function programMemoryFootprint(address program) external view returns (uint16);
        function programTimeLeft(address program) external view returns (uint64);

        function stylusVersion() external view returns (uint16);
        function activationGas() external view returns (uint64);
        function inkPrice() external view returns (uint32);
        function maxStackDepth() external view returns (uint32);
        function freePages() external view returns (uint16);
        function pageGas() external view returns (uint16);
        function pageLimit() external view returns (uint16);
        function minInitGas() external view returns (uint64 gas, uint64 cached);
        function expiryDays() external view returns (uint16);
        function keepaliveDays() external view returns (uint16);
        function blockCacheSize() external view returns (uint16);

        event ProgramActivated(
            bytes32 indexed codehash, bytes32 moduleHash, address program, uint256 dataFee,
            uint16 version
        );
        event ProgramLifetimeExtended(bytes32 indexed codehash, uint256 dataFee);

        error ProgramNotWasm();
        error ProgramNotActivated();
        error ProgramNeedsUpgrade(uint16 version, uint16 stylusVersion);
        error ProgramExpired(uint64 ageInSeconds);
        error ProgramUpToDate();
        error ProgramKeepaliveTooSoon(uint64 ageInSeconds);
        error ProgramInsufficientValue(uint256 have, uint256 want);
    }

    /// The part of the precompile at [`ARB_OWNER_PUBLIC`] that limits a program's size.
    #[allow(missing_docs)]
    interface ArbOwnerPublic {
        function getMaxStylusContractFragments() external view returns (uint8);
    }
}
