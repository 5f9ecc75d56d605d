//! The declaration of the beacon.

alloy_sol_types::sol! {
    #![sol(extra_derives(Debug, PartialEq, Eq))]

    /// Verifies one drand network's signatures. It has no owner.
    interface IBeacon {
        /// The key is not 192 bytes, or the period is 0.
        error InvalidBeaconSettings();
        /// It is not this round's signature. Too little gas gives this too.
        error InvalidSignature(uint64 round);
        /// The length is not a multiple of 104.
        error InvalidBatch(uint256 length);
        /// A precompile failed, or this chain lacks it.
        error PrecompileFailed(address precompile);

        /// The 96 compressed bytes, as a relay gives them.
        function publicKey() external view returns (bytes memory);
        /// The Unix time of round 1.
        function genesisTime() external view returns (uint64);
        /// The seconds between rounds.
        function period() external view returns (uint32);
        /// `signature` is the 48 bytes that a relay gives, and the randomness is their SHA-256.
        /// The point's `y` may follow in 48 more, which saves gas.
        function verify(uint64 round, bytes calldata signature) external view returns (bytes32 randomness);
        /// `verify` for many rounds, at a quarter of the gas. Each takes 104 bytes: its number in 8, its
        /// signature, and the point's `y` or else zeros. It names the first round that fails.
        function verifyAll(bytes calldata signedRounds) external view returns (bytes32[] memory randomness);
    }
}
