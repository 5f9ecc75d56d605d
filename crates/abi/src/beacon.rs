//! The declaration of the beacon.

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
}
