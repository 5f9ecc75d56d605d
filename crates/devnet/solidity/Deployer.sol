// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.24;

interface ArbWasm {
    function activateProgram(address program) external payable returns (uint16, uint256);
    function codehashVersion(bytes32 codehash) external view returns (uint16);
}

/// @notice Creates, activates and constructs a Stylus program in one transaction, so that nobody
/// else can call its constructor first. It has StylusDeployer's interface.
contract Deployer {
    ArbWasm private constant ARB_WASM = ArbWasm(address(0x71));

    event ContractDeployed(address deployedContract);

    error ContractDeploymentError(bytes bytecode);
    error ContractInitializationError(address newContract, bytes data);
    error InitValueButNotInitData();
    error RefundExcessValueError(uint256 excessValue);

    /// @param bytecode Init code that returns the program.
    /// @param initData The constructor's calldata, or nothing if there is no constructor.
    /// @param initValue The constructor's wei. The rest pays the data fee, or is sent back.
    /// @param salt Zero for CREATE. Anything else picks CREATE2, with `initSalt`.
    function deploy(bytes calldata bytecode, bytes calldata initData, uint256 initValue, bytes32 salt)
        external
        payable
        returns (address program)
    {
        if (initData.length == 0 && initValue > 0) revert InitValueButNotInitData();
        uint256 change = msg.value - initValue;

        program = _create(bytecode, salt == 0 ? salt : initSalt(salt, initData));
        if (requiresActivation(program)) {
            (, uint256 dataFee) = ARB_WASM.activateProgram{value: change}(program);
            change -= dataFee;
        }
        if (initData.length > 0) {
            (bool constructed, bytes memory reason) = program.call{value: initValue}(initData);
            if (!constructed) revert ContractInitializationError(program, reason);
        }
        if (change > 0) {
            (bool refunded,) = msg.sender.call{value: change}("");
            if (!refunded) revert RefundExcessValueError(change);
        }
        emit ContractDeployed(program);
    }

    /// @notice The CREATE2 salt, which ties an address to its constructor's arguments.
    function initSalt(bytes32 salt, bytes calldata initData) public pure returns (bytes32) {
        return keccak256(bytes.concat(salt, initData));
    }

    /// @notice Whether the code at `program` is inactive, for whatever reason.
    function requiresActivation(address program) public view returns (bool) {
        try ARB_WASM.codehashVersion(program.codehash) {
            return false;
        } catch {
            return true;
        }
    }

    function _create(bytes memory bytecode, bytes32 salt) private returns (address program) {
        assembly ("memory-safe") {
            switch salt
            case 0 { program := create(0, add(bytecode, 32), mload(bytecode)) }
            default { program := create2(0, add(bytecode, 32), mload(bytecode), salt) }
        }
        if (program == address(0)) revert ContractDeploymentError(bytecode);
    }
}
