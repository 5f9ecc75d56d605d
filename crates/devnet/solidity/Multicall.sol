// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.24;

/// @notice Makes many calls in one. It has Multicall3's interface, but not its errors.
contract Multicall {
    struct Call {
        address target;
        bytes callData;
    }

    struct Call3 {
        address target;
        bool allowFailure;
        bytes callData;
    }

    struct Call3Value {
        address target;
        bool allowFailure;
        uint256 value;
        bytes callData;
    }

    struct Result {
        bool success;
        bytes returnData;
    }

    error CallFailed(address target, bytes reason);
    error WrongValue(uint256 sent, uint256 spent);

    function aggregate(Call[] calldata calls) external payable returns (uint256, bytes[] memory answers) {
        Result[] memory results = tryAggregate(true, calls);
        answers = new bytes[](results.length);
        for (uint256 i; i < results.length; ++i) {
            answers[i] = results[i].returnData;
        }
        return (block.number, answers);
    }

    function aggregate3(Call3[] calldata calls) external payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            results[i] = _make(calls[i].target, calls[i].callData, 0, calls[i].allowFailure);
        }
    }

    function aggregate3Value(Call3Value[] calldata calls) external payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        uint256 spent;
        for (uint256 i; i < calls.length; ++i) {
            spent += calls[i].value;
            results[i] = _make(calls[i].target, calls[i].callData, calls[i].value, calls[i].allowFailure);
        }
        if (spent != msg.value) revert WrongValue(msg.value, spent);
    }

    function blockAndAggregate(Call[] calldata calls) external payable returns (uint256, bytes32, Result[] memory) {
        return tryBlockAndAggregate(true, calls);
    }

    function getBasefee() external view returns (uint256) {
        return block.basefee;
    }

    function getBlockHash(uint256 number) external view returns (bytes32) {
        return blockhash(number);
    }

    function getBlockNumber() external view returns (uint256) {
        return block.number;
    }

    function getChainId() external view returns (uint256) {
        return block.chainid;
    }

    function getCurrentBlockCoinbase() external view returns (address) {
        return block.coinbase;
    }

    function getCurrentBlockDifficulty() external view returns (uint256) {
        return block.prevrandao;
    }

    function getCurrentBlockGasLimit() external view returns (uint256) {
        return block.gaslimit;
    }

    function getCurrentBlockTimestamp() external view returns (uint256) {
        return block.timestamp;
    }

    function getEthBalance(address account) external view returns (uint256) {
        return account.balance;
    }

    function getLastBlockHash() external view returns (bytes32) {
        return blockhash(block.number - 1);
    }

    function tryBlockAndAggregate(bool mustSucceed, Call[] calldata calls)
        public
        payable
        returns (uint256, bytes32, Result[] memory)
    {
        return (block.number, blockhash(block.number), tryAggregate(mustSucceed, calls));
    }

    function tryAggregate(bool mustSucceed, Call[] calldata calls) public payable returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            results[i] = _make(calls[i].target, calls[i].callData, 0, !mustSucceed);
        }
    }

    function _make(address target, bytes calldata data, uint256 value, bool mayFail) private returns (Result memory) {
        (bool success, bytes memory answer) = target.call{value: value}(data);
        if (!success && !mayFail) revert CallFailed(target, answer);
        return Result(success, answer);
    }
}
