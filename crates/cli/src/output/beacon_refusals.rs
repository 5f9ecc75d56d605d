//! The errors that only a beacon game has, each as a sentence that says what to do.

use dungeon_miners_abi::IBeacon::IBeaconErrors as Beacon;

use super::refusals::{Advice, because};

pub fn false_signature(round: u64) -> Advice {
    because!("that is not the signature of round {round}" => "Ask another relay with --relay")
}

pub fn beacon(error: &Beacon) -> Advice {
    match error {
        Beacon::InvalidBeaconSettings(_) => because!("the beacon's key or period is malformed"
            => "Deploy it with scripts/deploy.sh"),
        Beacon::InvalidSignature(e) => false_signature(e.round),
        Beacon::PrecompileFailed(e) => because!("the precompile at {} failed", e.precompile
            => "A beacon needs ArbOS 50 or later"),
    }
}
