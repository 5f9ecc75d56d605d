// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

import {Wallet} from "./Wallet.sol";

/// @title A smart wallet that also has ERC-1155's hooks
/// @author Dungeon Miners
/// @notice Reacts to items as it does to ETH and to Miners.
contract ItemWallet is Wallet {
    /// @notice Items arrived.
    /// @param call The hook's whole calldata.
    event ItemsHooked(bytes call);

    /// @notice The hook for one item.
    /// @return answer This function's selector, unless the reaction says otherwise.
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external returns (bytes4 answer) {
        return _hook(this.onERC1155BatchReceived.selector);
    }

    /// @notice The hook for a batch.
    /// @return answer This function's selector, unless the reaction says otherwise.
    function onERC1155BatchReceived(address, address, uint256[] calldata, uint256[] calldata, bytes calldata)
        external
        returns (bytes4 answer)
    {
        return _hook(this.onERC1155Received.selector);
    }

    function _hook(bytes4 wrongAnswer) private returns (bytes4 answer) {
        emit ItemsHooked(msg.data);
        _react(msg.sig);
        return _reaction == Reaction.AnswerWrongly ? wrongAnswer : msg.sig;
    }
}
