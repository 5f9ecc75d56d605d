// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

/// @title A gift that can't be refused
/// @author Dungeon Miners
/// @notice Puts ETH into an account without running its code.
contract Donor {
    /// @notice Hands over all that it is created with.
    /// @param to The account.
    constructor(address payable to) payable {
        selfdestruct(to);
    }
}
