// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.23;

import {IDungeonMiners} from "../../abi/IDungeonMiners.sol";
import {Miner} from "../../abi/Structs.sol";

/// @title Imports Miners whose run is over, and remembers the strongest.
contract HallOfFame {
    uint8 private constant DEAD = 1;
    uint8 private constant ESCAPED = 2;

    IDungeonMiners public immutable GAME;
    uint256 public champion;
    mapping(uint256 tokenId => uint256) public strength;

    error NotYourMiner(uint256 tokenId);
    error RunNotOver(uint256 tokenId);

    constructor(IDungeonMiners game) {
        GAME = game;
    }

    function enrol(uint256 tokenId) external {
        if (GAME.ownerOf(tokenId) != msg.sender) revert NotYourMiner(tokenId);
        Miner memory miner = GAME.getMiner(tokenId);
        if (miner.status != DEAD && miner.status != ESCAPED) revert RunNotOver(tokenId);

        strength[tokenId] = uint256(miner.baseHp) + miner.baseAp + miner.atk + miner.spd;
        if (strength[tokenId] > strength[champion]) champion = tokenId;
    }
}
