//! The arguments of the constructors.

use std::num::NonZeroU64;

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolValue;
use dungeon_miners_drand::Network;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::season::DEFAULT_LULL;
use dungeon_miners_engine::{Curve, Entropy};

/// What a game's constructor fixes, besides its renderer and its beacon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Receives what the pot does not.
    pub treasury: Address,
    /// The price of a mint without an item.
    pub price: Price,
    /// The expected number of hashes for one mint.
    pub difficulty: NonZeroU64,
    /// How fast monsters grow.
    pub curve: Curve,
    /// Where chance comes from.
    pub entropy: Entropy,
    /// The seconds without a mint after which anyone may close a season.
    pub lull: u32,
}

impl Settings {
    /// The defaults for a dev chain: a beacon game with the standard price and curve, and easy mining.
    pub const fn dev(treasury: Address) -> Self {
        Self {
            treasury,
            price: Price::STANDARD,
            difficulty: NonZeroU64::new(100_000).unwrap(),
            curve: Curve::Standard,
            entropy: Entropy::Beacon,
            lull: DEFAULT_LULL,
        }
    }

    /// The defaults for any other chain, where mining takes seconds.
    pub const fn public(treasury: Address) -> Self {
        let difficulty = NonZeroU64::new(84_000_000).unwrap();
        Self { difficulty, ..Self::dev(treasury) }
    }

    /// The ABI-encoded arguments of the game's constructor.
    pub fn constructor_args(&self, renderer: Address, beacon: Address) -> Vec<u8> {
        let (price, difficulty) = (U256::from(self.price.wei()), self.difficulty.get());
        // `SolValue` has no `uint8`, and every unsigned width encodes alike.
        let (curve, entropy) = (u16::from(self.curve.id()), u16::from(self.entropy.id()));
        (self.treasury, renderer, price, difficulty, curve, entropy, beacon, self.lull)
            .abi_encode_params()
    }
}

/// The ABI-encoded arguments of the beacon's constructor.
pub fn beacon_constructor_args(network: &Network) -> Vec<u8> {
    let (schedule, (round, signature)) = (network.schedule, network.known_round);
    let (key, signature) = (Bytes::from(network.uncompressed_key), Bytes::from(signature));
    (key, schedule.genesis, schedule.period.get(), round, signature).abi_encode_params()
}
