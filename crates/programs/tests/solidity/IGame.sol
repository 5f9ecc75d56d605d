// SPDX-License-Identifier: MIT OR Apache-2.0
pragma solidity ^0.8.28;

/// @title The little of the game that a minting contract needs
/// @author Dungeon Miners
/// @notice Written apart from the generated interface, as another project's would be.
interface IGame {
    /// @dev The first fields of the game's `Miner`. Solidity ignores the rest of an answer.
    struct Miner {
        uint8 status;
        uint8 classId;
        uint8 gender;
        uint8 item;
        uint8 chamber;
        uint16 baseHp;
        uint16 baseAp;
        uint16 hp;
    }

    /// @notice The start of an account's next challenge.
    /// @param sender The account.
    /// @return turn Its turn.
    function challengeOf(address sender) external view returns (uint256 turn);

    /// @notice Mints a Miner to the sender.
    /// @param turn The sender's turn.
    /// @param nonce The proof of work.
    /// @param classId Its class.
    /// @param gender Its gender.
    /// @param item Its starting item.
    function mineAt(uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable;

    /// @notice Replays a Miner.
    /// @param tokenId Its id.
    /// @return miner The Miner as it stands.
    function getMiner(uint256 tokenId) external view returns (Miner memory miner);
}
