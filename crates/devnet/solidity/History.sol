// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.24;

/// @notice Serves L2 block hashes, as Arbitrum's variant of EIP-2935 does.
/// @dev The chain itself fills the ring: slot `n % WINDOW` holds the hash of block `n`.
contract History {
    uint256 private constant WINDOW = 393_168;
    uint160 private constant ARB_SYS = 0x64;
    bytes4 private constant ARB_BLOCK_NUMBER = bytes4(keccak256("arbBlockNumber()"));

    /// @notice Takes a block number as its whole calldata. Reverts unless that is one of the
    /// `WINDOW` blocks before the current one.
    fallback() external {
        require(msg.data.length == 32);
        bytes4 selector = ARB_BLOCK_NUMBER;
        assembly {
            mstore(0, selector)
            if iszero(staticcall(gas(), ARB_SYS, 0, 4, 0, 32)) { revert(0, 0) }
            let current := mload(0)
            let wanted := calldataload(0)
            if iszero(lt(wanted, current)) { revert(0, 0) }
            if gt(sub(current, wanted), WINDOW) { revert(0, 0) }
            mstore(0, sload(mod(wanted, WINDOW)))
            return(0, 32)
        }
    }
}
