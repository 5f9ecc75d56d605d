// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.24;

/// @notice Does as the usual CREATE2 factory: its calldata is a salt and then init code, and it
/// returns the new address as 20 bytes.
contract Factory {
    fallback(bytes calldata input) external payable returns (bytes memory) {
        bytes32 salt = bytes32(input[:32]);
        bytes memory initCode = input[32:];
        address created;
        assembly ("memory-safe") {
            created := create2(callvalue(), add(initCode, 32), mload(initCode), salt)
            if iszero(created) { revert(0, 0) }
        }
        return abi.encodePacked(created);
    }
}
