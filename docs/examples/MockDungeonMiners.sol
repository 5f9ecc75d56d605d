// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.23;

import {IDungeonMiners as Game} from "../../abi/IDungeonMiners.sol";
import {Miner} from "../../abi/Structs.sol";

interface IReceiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
}

/// @title Stands in for the game in tests that cannot run Stylus.
/// @notice It has the game's tokens, `getMiner` and prizes, with the same errors and events. It has
/// no mining, dungeon, pictures or second prize: a test says what each Miner is, and what money it holds.
contract MockDungeonMiners {
    uint8 private constant ESCAPED = 2;
    uint256 private constant RECIPIENT_GAS = 100_000;

    uint256 public totalSupply;
    uint256 public lastClaimed;
    mapping(address account => uint256) public owed;
    mapping(address owner => uint256) public balanceOf;
    mapping(address owner => mapping(address operator => bool)) public isApprovedForAll;

    mapping(uint256 tokenId => address) private _owners;
    mapping(uint256 tokenId => address) private _approvals;
    mapping(uint256 tokenId => Miner) private _miners;
    mapping(uint256 tokenId => uint256) private _money;
    mapping(uint256 tokenId => bool) private _hasClaimed;
    mapping(address account => bool) private _hasMinted;

    /// For tests: makes the next token. The value is a prize, which the token then holds.
    function mockMint(address to, Miner calldata miner) external payable returns (uint256 tokenId) {
        tokenId = ++totalSupply;
        (_owners[tokenId], _miners[tokenId], _money[tokenId]) = (to, miner, msg.value);
        ++balanceOf[to];
        emit Game.Transfer(address(0), to, tokenId);
    }

    /// For tests: moves a run on. The value is added to what the token holds.
    function mockMiner(uint256 tokenId, Miner calldata miner) external payable {
        _miners[tokenId] = miner;
        _money[tokenId] += msg.value;
    }

    /// For tests: counts an account as one that has minted, so that `claimFor` pays it though it has code.
    function mockMinter(address account) external {
        _hasMinted[account] = true;
    }

    // solhint-disable-next-line no-empty-blocks
    function seal() external {}

    function claim(uint256 tokenId) external {
        address owner = ownerOf(tokenId);
        if (msg.sender != owner) revert Game.ERC721IncorrectOwner(msg.sender, tokenId, owner);
        claimFor(tokenId);
    }

    function withdraw(address to) external {
        uint256 amount = owed[msg.sender];
        if (to == address(0) || to == address(this)) revert Game.InvalidRecipient(to);
        if (amount == 0) revert Game.NothingOwed(msg.sender);
        owed[msg.sender] = 0;
        (bool isPaid,) = to.call{value: amount}("");
        if (!isPaid) revert Game.PaymentFailed(to, amount);
        emit Game.Withdrawn(msg.sender, to, amount);
    }

    function approve(address to, uint256 tokenId) external {
        address owner = ownerOf(tokenId);
        if (msg.sender != owner && !isApprovedForAll[owner][msg.sender]) revert Game.ERC721InvalidApprover(msg.sender);
        _approvals[tokenId] = to;
        emit Game.Approval(owner, to, tokenId);
    }

    function setApprovalForAll(address operator, bool approved) external {
        if (operator == address(0)) revert Game.ERC721InvalidOperator(operator);
        isApprovedForAll[msg.sender][operator] = approved;
        emit Game.ApprovalForAll(msg.sender, operator, approved);
    }

    function safeTransferFrom(address from, address to, uint256 tokenId) external {
        safeTransferFrom(from, to, tokenId, "");
    }

    function getMiner(uint256 tokenId) external view returns (Miner memory) {
        ownerOf(tokenId);
        return _miners[tokenId];
    }

    function getApproved(uint256 tokenId) external view returns (address) {
        ownerOf(tokenId);
        return _approvals[tokenId];
    }

    /// Anyone may call it. Tokens are paid in any order.
    function claimFor(uint256 tokenId) public {
        (address owner, uint256 prize) = (ownerOf(tokenId), claimable(tokenId));
        if (prize == 0) {
            uint8 status = _miners[tokenId].status;
            if (status == ESCAPED || _hasClaimed[tokenId]) revert Game.PrizeTaken(tokenId, lastClaimed);
            revert Game.NotEscaped(tokenId, status);
        }
        if (msg.sender != owner && !_expectsEth(owner)) revert Game.OwnerMustClaim(tokenId, owner);
        (_money[tokenId], _hasClaimed[tokenId], lastClaimed) = (0, true, tokenId);
        emit Game.Claimed(tokenId, owner, prize, tokenId, owner, 0);
        (bool isPaid,) = owner.call{value: prize, gas: RECIPIENT_GAS}("");
        if (!isPaid) {
            // solhint-disable-next-line reentrancy
            owed[owner] += prize;
            emit Game.PaymentDeferred(owner, prize);
        }
    }

    function transferFrom(address from, address to, uint256 tokenId) public {
        address owner = ownerOf(tokenId);
        if (to == address(0) || to == address(this)) revert Game.ERC721InvalidReceiver(to);
        if (msg.sender != owner && msg.sender != _approvals[tokenId] && !isApprovedForAll[owner][msg.sender]) {
            revert Game.ERC721InsufficientApproval(msg.sender, tokenId);
        }
        if (from != owner) revert Game.ERC721IncorrectOwner(from, tokenId, owner);
        (_owners[tokenId], _approvals[tokenId]) = (to, address(0));
        --balanceOf[from];
        ++balanceOf[to];
        emit Game.Transfer(from, to, tokenId);
    }

    function safeTransferFrom(address from, address to, uint256 tokenId, bytes memory data) public {
        transferFrom(from, to, tokenId);
        if (to.code.length == 0) return;
        try IReceiver(to).onERC721Received(msg.sender, from, tokenId, data) returns (bytes4 answer) {
            if (answer != IReceiver.onERC721Received.selector) revert Game.ERC721InvalidReceiver(to);
        } catch {
            revert Game.ERC721InvalidReceiver(to);
        }
    }

    function claimable(uint256 tokenId) public view returns (uint256) {
        ownerOf(tokenId);
        return _money[tokenId];
    }

    function ownerOf(uint256 tokenId) public view returns (address owner) {
        owner = _owners[tokenId];
        if (owner == address(0)) revert Game.ERC721NonexistentToken(tokenId);
    }

    /// True of an account with no code, of one with an EIP-7702 delegation, and of a minter.
    function _expectsEth(address account) private view returns (bool) {
        return account.code.length == 0 || bytes3(account.code) == 0xef0100 || _hasMinted[account];
    }
}
