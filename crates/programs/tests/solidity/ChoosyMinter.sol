// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

import {IGame} from "./IGame.sol";

/// @title Mint, look, revert
/// @author Dungeon Miners
/// @notice Undoes any mint that it can see has hurt its own Miner.
contract ChoosyMinter {
    error Harmful();

    /// @notice Mints, and reverts if the new token's hash costs the champion any HP.
    /// @param game The game.
    /// @param champion The Miner to protect.
    /// @param nonce A proof of work for this contract.
    function mintUnlessHarmful(IGame game, uint256 champion, uint256 nonce) external payable {
        uint16 hp = game.getMiner(champion).hp;
        game.mineAt{value: msg.value}(game.challengeOf(address(this)), nonce, 0, 0, 0);
        if (game.getMiner(champion).hp < hp) revert Harmful();
    }
}
