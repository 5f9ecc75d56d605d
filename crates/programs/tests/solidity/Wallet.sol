// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

/// @title A smart wallet for tests
/// @author Dungeon Miners
/// @notice Reacts to ETH and to tokens in whichever way a test has told it to.
contract Wallet {
    enum Reaction {
        Accept,
        Refuse,
        BurnGas,
        AcceptAtLength,
        RefuseAtLength,
        AnswerWrongly,
        AnswerNothing,
        CallBack,
        CallBackAndRefuse
    }

    /// @dev About as much as 100,000 gas of memory holds.
    uint256 private constant LONG_ANSWER = 170_000;

    Reaction internal _reaction;
    uint88 private _value;
    address private _target;
    bytes private _data;
    uint256 private _accepted;
    bool private transient _callingBack;

    /// @notice ETH arrived.
    /// @param gas The gas that came with it.
    event Paid(uint256 indexed gas);

    /// @notice A token arrived.
    /// @param operator Who moved it.
    /// @param from Its last owner.
    /// @param tokenId Its id.
    /// @param data What came with it.
    event Hooked(address indexed operator, address indexed from, uint256 indexed tokenId, bytes data);

    /// @notice The wallet made its call.
    /// @param success Whether that succeeded.
    /// @param answer What it returned, or reverted with.
    event CalledBack(bool indexed success, bytes answer);

    error Refused();

    /// @notice Reacts to a payment.
    receive() external payable {
        emit Paid(gasleft());
        _react(0);
    }

    /// @notice Sets the reaction, and the call that `CallBack` makes.
    /// @param reaction What to do from now on.
    /// @param target Whom to call.
    /// @param value The wei to send along.
    /// @param data The calldata.
    function prepare(Reaction reaction, address target, uint88 value, bytes calldata data) external {
        (_reaction, _target, _value, _data) = (reaction, target, value, data);
    }

    /// @notice ERC-721's receiver hook.
    /// @param operator Who moved the token.
    /// @param from Its last owner.
    /// @param tokenId Its id.
    /// @param data What came with it.
    /// @return answer This function's selector, unless the reaction says otherwise.
    function onERC721Received(address operator, address from, uint256 tokenId, bytes calldata data)
        external
        returns (bytes4 answer)
    {
        emit Hooked(operator, from, tokenId, data);
        _react(msg.sig);
        return _reaction == Reaction.AnswerWrongly ? ~msg.sig : msg.sig;
    }

    function _react(bytes4 answer) internal {
        Reaction reaction = _reaction;
        if (reaction == Reaction.Accept) {
            // A storage write, which a transfer's 2,300 gas could not pay for.
            ++_accepted;
        } else if (reaction == Reaction.Refuse) {
            revert Refused();
        } else if (reaction == Reaction.CallBack || reaction == Reaction.CallBackAndRefuse) {
            _callBack();
            if (reaction == Reaction.CallBackAndRefuse) revert Refused();
        } else if (reaction != Reaction.AnswerWrongly) {
            _endOddly(reaction, answer);
        }
    }

    /// @dev Only the outermost payment or hook calls back, or some calls would never end.
    function _callBack() private {
        if (_callingBack) return;
        _callingBack = true;
        // solhint-disable-next-line avoid-low-level-calls
        (bool success, bytes memory answer) = _target.call{value: _value}(_data);
        _callingBack = false;
        emit CalledBack(success, answer);
    }

    /// @dev Solidity has no words for these endings.
    function _endOddly(Reaction reaction, bytes4 answer) private pure {
        (bool burns, bool refuses) = (reaction == Reaction.BurnGas, reaction == Reaction.RefuseAtLength);
        uint256 length = reaction == Reaction.AnswerNothing ? 0 : LONG_ANSWER;
        // solhint-disable-next-line no-inline-assembly
        assembly {
            if burns { invalid() }
            mstore(0, answer)
            if refuses { revert(0, length) }
            return(0, length)
        }
    }
}
