// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

/// @title Begin, look, revert
/// @author Dungeon Miners
/// @notice Begins an action, and takes it back with all that it could see of it.
contract Peeker {
    error NotBegun(bytes reason);
    error Saw(bytes[] answers);

    /// @notice Always reverts.
    /// @param target The expansion.
    /// @param begin The call that begins an action.
    /// @param looks The calls to try next. What each returns, or reverts with, is an answer.
    function lookAndRevert(address target, bytes calldata begin, bytes[] calldata looks) external {
        // solhint-disable avoid-low-level-calls
        (bool begun, bytes memory reason) = target.call(begin);
        if (!begun) revert NotBegun(reason);
        bytes[] memory answers = new bytes[](looks.length);
        for (uint256 i = 0; i < answers.length; ++i) {
            (, answers[i]) = target.call(looks[i]);
        }
        // solhint-enable avoid-low-level-calls
        revert Saw(answers);
    }
}
