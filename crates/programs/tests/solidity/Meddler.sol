// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

/// @title A stand-in for a program, which calls its caller back
/// @author Dungeon Miners
/// @notice Passes each call on to the real program. Once armed, it first re-enters its caller.
contract Meddler {
    address private immutable REAL;
    bytes private _callBack;
    bytes32 private _expected;

    error Failed(bytes answer);

    /// @notice Fixes the program that it stands in for.
    /// @param real That program.
    constructor(address real) {
        REAL = real;
    }

    /// @notice Writes nothing, so it also works inside a view. It reverts unless it hears what it expects.
    /// @param input The calldata.
    /// @return answer The real program's.
    fallback(bytes calldata input) external returns (bytes memory answer) {
        // solhint-disable-previous-line no-complex-fallback, payable-fallback
        // solhint-disable avoid-low-level-calls
        bool success;
        if (_callBack.length != 0) {
            (success, answer) = msg.sender.call(_callBack);
            if (keccak256(abi.encode(success, answer)) != _expected) revert Failed(answer);
        }
        (success, answer) = REAL.call(input);
        // solhint-enable avoid-low-level-calls
        if (!success) revert Failed(answer);
    }

    /// @notice Sets the call that it makes, and what that must give.
    /// @param callBack The calldata.
    /// @param success Whether it must succeed.
    /// @param answer What it must return, or revert with.
    function arm(bytes calldata callBack, bool success, bytes calldata answer) external {
        (_callBack, _expected) = (callBack, keccak256(abi.encode(success, answer)));
    }
}
