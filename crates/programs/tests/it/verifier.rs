//! The `beacon` program, on quicknet's real rounds. Only a round's one signature passes (I8).

use alloy_primitives::U512;
use dungeon_miners_abi::IBeacon::{
    InvalidBeaconSettings, PrecompileFailed, genesisTimeCall, periodCall, publicKeyCall, verifyCall,
};
use dungeon_miners_drand::{DEV, Network, QUICKNET};
use dungeon_miners_programs::{BEACON, beacon_constructor_args};
use serde_json::Value;

use crate::support::*;

pub const MODULUS: [u8; 48] = hex!(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
    "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"
);

pub struct Verifier(Chain, Address);

impl Verifier {
    pub fn of(network: &Network) -> Self {
        let (mut chain, args) = (Chain::new(), beacon_constructor_args(network));
        let address = chain.deploy(OPERATOR, BEACON.wasm, Some(&args)).unwrap();
        Self(chain, address)
    }

    pub fn ask(&self, call: &impl SolCall) -> Receipt {
        self.0.call_pending(Tx::call(ALICE, self.1, call.abi_encode()))
    }

    pub fn verify(&self, round: u64, signature: &[u8]) -> Receipt {
        self.ask(&verifyCall { round, signature: signature.to_vec().into() })
    }

    #[track_caller]
    pub fn refuses(&self, round: u64, signature: &[u8]) -> u64 {
        let receipt = self.verify(round, signature);
        assert_reverts(&receipt, InvalidSignature { round });
        receipt.gas_used
    }
}

/// Each real round's number, signature and randomness.
pub fn real_rounds() -> Vec<(u64, Vec<u8>, Vec<u8>)> {
    let file: Value =
        serde_json::from_str(include_str!("../../../drand/tests/quicknet.json")).unwrap();
    let bytes = |value: &Value| hex::decode(value.as_str().unwrap()).unwrap();
    let round =
        |r: &Value| (r["round"].as_u64().unwrap(), bytes(&r["signature"]), bytes(&r["randomness"]));
    file["rounds"].as_array().unwrap().iter().map(round).collect()
}

fn refusal(args: &[u8]) -> Receipt {
    refused_deployment(&mut Chain::new(), BEACON.wasm, args)
}

#[test]
fn quicknets_rounds_give_their_randomness() {
    let (quicknet, rounds) = (Verifier::of(&QUICKNET), real_rounds());
    assert_eq!(rounds.len(), 2);
    for (round, signature, randomness) in rounds {
        assert_eq!(returned::<verifyCall>(&quicknet.verify(round, &signature))[..], randomness);
    }
}

#[test]
fn its_views_describe_the_network_as_a_relay_does() {
    for network in [QUICKNET, DEV] {
        let beacon = Verifier::of(&network);
        assert_eq!(returned::<publicKeyCall>(&beacon.ask(&publicKeyCall))[..], network.key);
        assert_eq!(
            returned::<genesisTimeCall>(&beacon.ask(&genesisTimeCall)),
            network.schedule.genesis
        );
        assert_eq!(returned::<periodCall>(&beacon.ask(&periodCall)), 3);
    }
}

#[test]
fn a_wrong_round_or_length_or_any_other_flags_are_refused() {
    let quicknet = Verifier::of(&QUICKNET);
    for (round, signature, _) in real_rounds() {
        quicknet.refuses(round + 1, &signature);
        for wrong in [&[][..], &signature[..47], &[&signature[..], &[0]].concat()] {
            quicknet.refuses(round, wrong);
        }
        for flip in 1..8 {
            quicknet.refuses(round, &[&[signature[0] ^ flip << 5], &signature[1..]].concat());
        }
    }
    quicknet.refuses(1, &[&[0xc0][..], &[0; 47]].concat());
}

#[test]
fn a_valid_x_plus_the_modulus_is_refused() {
    let (dev, modulus) = (Verifier::of(&DEV), U512::from_be_slice(&MODULUS));
    let with_room = (1..40).filter_map(|round| {
        let signature = signature(round);
        let shifted =
            (U512::from_be_slice(&signature) + modulus).to_be_bytes::<64>()[16..].to_vec();
        // The sum must not reach into the flags.
        (shifted[0] >> 5 == signature[0] >> 5).then_some((round, signature, shifted))
    });
    let tried = with_room.map(|(round, signature, shifted)| {
        assert_eq!(returned::<verifyCall>(&dev.verify(round, &signature)), randomness(round));
        dev.refuses(round, &shifted)
    });
    assert!(tried.count() >= 3);
}

#[test]
fn a_point_off_the_curve_or_outside_the_subgroup_is_refused_for_bounded_gas() {
    let quicknet = Verifier::of(&QUICKNET);
    let with_x = |x: u8| quicknet.refuses(1, &[&[0x80][..], &[0; 46], &[x]].concat());
    // 1 + 4 is no square. 0 and 4 are on the curve, so the pairing burns all that it is given.
    assert!(with_x(1) < 100_000);
    assert!([0, 4].map(with_x).iter().all(|gas| (500_000..600_000).contains(gas)));
}

#[test]
fn the_constructor_proves_the_key() {
    let (mut forged, mut infinite) = (QUICKNET, QUICKNET);
    (forged.uncompressed_key, infinite.uncompressed_key) = (DEV.uncompressed_key, [0; 192]);
    for network in [forged, infinite] {
        assert_reverts(
            &refusal(&beacon_constructor_args(&network)),
            InvalidSignature { round: 1_000 },
        );
    }
    for (key, period) in [(&DEV.key[..], 3_u32), (&DEV.uncompressed_key, 0)] {
        let args =
            (Bytes::from(key.to_vec()), 1_u64, period, 1_u64, signature(1)).abi_encode_params();
        assert_reverts(&refusal(&args), InvalidBeaconSettings {});
    }
}

/// The negative of a key has the negative of each of its signatures.
#[test]
fn a_key_that_is_not_built_in_is_stored_and_works() {
    let (mut network, (round, signature)) = (QUICKNET, QUICKNET.known_round);
    for y in network.uncompressed_key[96..].chunks_mut(48) {
        let negated = U512::from_be_slice(&MODULUS) - U512::from_be_slice(y);
        y.copy_from_slice(&negated.to_be_bytes::<64>()[16..]);
    }
    network.key[0] ^= 0x20;
    network.known_round.1[0] ^= 0x20;
    let verifier = Verifier::of(&network);
    assert_eq!(returned::<publicKeyCall>(&verifier.ask(&publicKeyCall))[..], network.key);
    assert!(verifier.verify(round, &network.known_round.1).is_success());
    verifier.refuses(round, &signature);
}

#[test]
fn the_constructor_reverts_on_a_chain_without_a_precompile() {
    for last_byte in [0x02, 0x0b, 0x0f, 0x10] {
        let address = Address::with_last_byte(last_byte);
        let mut chain = Chain::new();
        chain.remove_precompile(address);
        let receipt =
            refused_deployment(&mut chain, BEACON.wasm, &beacon_constructor_args(&QUICKNET));
        assert_reverts(&receipt, PrecompileFailed { precompile: address });
    }
}
