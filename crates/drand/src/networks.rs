//! The networks that a game can be deployed on.

use core::num::NonZeroU32;

use alloy_primitives::hex;

use crate::{Schedule, Signature};

/// All that a `beacon` program is constructed with, and where its rounds are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Network {
    /// What people call it.
    pub name: &'static str,
    /// The last part of a relay's URL.
    pub chain_hash: &'static str,
    /// Its public key as relays give it: a compressed point of G2.
    pub key: [u8; 96],
    /// That point in full, which spares the program a square root in Fp2.
    pub uncompressed_key: [u8; 192],
    /// When it publishes.
    pub schedule: Schedule,
    /// One round and its signature, on which a constructor proves the key.
    pub known_round: (u64, Signature),
    /// The origins of its public relays.
    pub relays: &'static [&'static str],
}

const THREE_SECONDS: NonZeroU32 = NonZeroU32::new(3).unwrap();

/// The League of Entropy's quicknet.
pub const QUICKNET: Network = Network {
    name: "quicknet",
    chain_hash: "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
    key: hex!(
        "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
        "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
        "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
    ),
    uncompressed_key: hex!(
        "03cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
        "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
        "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
        "01a714f2edb74119a2f2b0d5a7c75ba902d163700a61bc224ededd8e63aef7be"
        "1aaf8e93d7a9718b047ccddb3eb5d68b0e5db2b6bfbb01c867749cadffca88b3"
        "6c24f3012ba09fc4d3022c5c37dce0f977d3adb5d183c7477c442b1f04515273"
    ),
    schedule: Schedule { genesis: 1_692_803_367, period: THREE_SECONDS },
    known_round: (
        1_000,
        hex!(
            "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125"
            "e342b73a8dd2bacbe47e4b6b63ed5e39"
        ),
    ),
    relays: &[
        "https://api.drand.sh",
        "https://drand.cloudflare.com",
        "https://api2.drand.sh",
        "https://api3.drand.sh",
    ],
};

/// The devnet's own, which each devnet serves. Its secret key is public, so anyone can foresee it.
pub const DEV: Network = Network {
    name: "dev",
    chain_hash: "a3d89ff0e6a881924e34aa406398695118fd503a714e665c1bd3f05b976be41d",
    key: hex!(
        "b42ce768d7540b9d3394e7720c4c1aea5a979070d260d22bc42254bb1e8c5904"
        "2ffea56272cc9184ff0b7d23f1221f940e453ba329ae130d551fa3f6873ac7ee"
        "c59fc6892d57cf79cbaab5cf9dd0e09b3222a19bb6f8ba53a1fa497e13d45ba0"
    ),
    uncompressed_key: hex!(
        "142ce768d7540b9d3394e7720c4c1aea5a979070d260d22bc42254bb1e8c5904"
        "2ffea56272cc9184ff0b7d23f1221f940e453ba329ae130d551fa3f6873ac7ee"
        "c59fc6892d57cf79cbaab5cf9dd0e09b3222a19bb6f8ba53a1fa497e13d45ba0"
        "174a1d9bee058d39e98785a4b65ade65141401a29fa3af24315723fdca2792ca"
        "9cd9efc046c916f540258902f0da9d9411cf0f7c810fe5092dc6fa311edcd2bb"
        "fab99eff3df6463d0d111be31a151bd2dcb29891c70ab71e5e1db7a9e6990fd7"
    ),
    schedule: Schedule { genesis: 1_700_000_000, period: THREE_SECONDS },
    known_round: (
        1,
        hex!(
            "a9c8d07649c094e21306bd29a594b2ddd51833e6dee910db4e7dc23f3945cca4"
            "6dd1b52f94947a9610d105d9db5a93b5"
        ),
    ),
    relays: &[],
};
