//! The declarations of the beacon, and of the game that takes its hashes from one.

alloy_sol_types::sol! {
    #![sol(extra_derives(Debug, PartialEq, Eq))]

    /// Verifies one drand network's signatures. It has no owner.
    interface IBeacon {
        /// The key is not 192 bytes, or the period is 0.
        error InvalidBeaconSettings();
        /// It is not this round's signature, in its one encoding. Too little gas gives this too.
        error InvalidSignature(uint64 round);
        /// A precompile failed, or this chain lacks it.
        error PrecompileFailed(address precompile);

        /// The 96 compressed bytes, as a relay gives them.
        function publicKey() external view returns (bytes memory);
        /// The Unix time of round 1.
        function genesisTime() external view returns (uint64);
        /// The seconds between rounds.
        function period() external view returns (uint32);
        /// `signature` is the 48 bytes that a relay gives, and the randomness is their SHA-256.
        function verify(uint64 round, bytes calldata signature) external view returns (bytes32 randomness);
    }

    /// Leads from claim to claim, so that nobody has to search the logs for past winners.
    interface IClaimHistory {
        /// Follows each `Claimed`, and names the L2 block of the claim before it, or 0.
        event ClaimFollows(uint64 previousBlock);

        /// The L2 block of the last claim, or 0.
        function lastClaimBlock() external view returns (uint64);
    }

    /// Tells marketplaces whose collection it is.
    interface IOwned {
        /// The game's treasury. It has no power over the contract.
        function owner() external view returns (address);
    }

    /// A game of any kind, from release 0.2.0 on.
    interface IClaimFor is IDungeonMiners, IClaimHistory, IOwned {
        /// As `claim`, and the owner is paid. A beacon game lets anyone call it, and the others an approved account.
        function claimFor(uint256 tokenId) external;
    }

    /// A game whose `entropy` is 2: work never goes stale, hashes come from a beacon, and every escapee is paid.
    interface IBeaconGame is IClaimFor {
        /// A token will get its hash from this round. 0 means the next that `RoundFixed` names.
        event Committed(uint256 indexed tokenId, uint64 round);
        /// Every token that had no round got this one.
        event RoundFixed(uint64 round);

        /// The address does not answer as a beacon.
        error InvalidBeacon(address beacon);
        /// The beacon failed without a reason. It may have expired.
        error BeaconFailed(address beacon);
        /// Passed on from the beacon.
        error InvalidSignature(uint64 round);
        /// `challenge` and `mine` are not for this game. Use `challengeOf` and `mineAt`.
        error UseMineAt();
        /// The sender has already minted at that turn, or has yet to reach it.
        error WrongTurn(uint256 turn, uint256 current);
        /// This round, the oldest arriving token's, is over 10 minutes old. Seal it first.
        error RoundOverdue(uint64 round);
        /// A mint carries up to 8 rounds, and one signature for each.
        error InvalidSeals(uint256 rounds, uint256 signatures);
        /// Call `claimFor(earlierId)` first.
        error EarlierPrizeUnpaid(uint256 tokenId, uint256 earlierId);

        function beacon() external view returns (address);
        /// `turn` counts the sender's mints. A nonce is valid when `low <= keccak(sender, prev, nonce) < high`.
        function challengeOf(address sender) external view returns (uint256 turn, bytes32 prev, uint256 low, uint256 high);
        function mineAt(uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// `sealRound` for each round in turn, up to 256 tokens in all, and then `mineAt`.
        function sealAndMineAt(uint64[] calldata rounds, bytes[] calldata signatures, uint256 turn, uint256 nonce, uint8 classId, uint8 gender, uint8 item) external payable returns (uint256 tokenId);
        /// Gives up to 256 tokens their hashes. It does nothing unless the oldest arriving token has this round.
        function sealRound(uint64 round, bytes calldata signature) external;
        /// The round that gives, or gave, a token its hash. 0 until it has one.
        function roundOf(uint256 tokenId) external view returns (uint64);
        /// The rounds of up to `count` tokens from `firstId` on. `count` is at most 1,000.
        function getRounds(uint256 firstId, uint256 count) external view returns (uint64[] memory);
        /// How many tokens have hashes. The rest are arriving.
        function sealedSupply() external view returns (uint256);
        /// The round that a mint would get now, or the first from `notBefore` if that is later. 0 outside a sequencer's block.
        function nextRound(uint64 notBefore) external view returns (uint64);
    }
}
