//! Any calldata to the beacon: no panic, and no signature passes but a round's own.

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::{IBeaconCalls, IBeaconErrors, verifyAllCall, verifyCall};
use dungeon_miners_devnet::Tx;
use dungeon_miners_drand::{SignedRound, signed_round};

use super::calldata::{STRANGER, is_one_of, send_checked};
use super::game::BEACON_GAME;
use crate::compiled::{long_signature, signature};

fn forms(round: u64) -> [SignedRound; 2] {
    [signature(round), long_signature(round)].map(|form| signed_round(round, &form))
}

pub fn seeds() -> Vec<Vec<u8>> {
    let verify = |(round, signature)| verifyCall { round, signature }.abi_encode();
    let singles =
        (1..=2).flat_map(|round| [(round, signature(round)), (round, long_signature(round))]);
    let batch = verifyAllCall { signedRounds: [forms(1)[0], forms(2)[1]].concat().into() };
    let selectors = IBeaconCalls::SELECTORS.iter().map(|selector| selector.to_vec());
    singles.map(verify).chain([batch.abi_encode()]).chain(selectors).collect()
}

pub fn check(data: &[u8]) {
    let tx = Tx::call(STRANGER, BEACON_GAME.contracts.beacon, data.to_vec());
    if !send_checked(&mut BEACON_GAME.chain.clone(), tx, is_one_of::<IBeaconErrors>).is_success() {
        return;
    }
    let passed = match verifyCall::abi_decode(data) {
        Ok(call) => signed_round(call.round, &call.signature).into(),
        Err(_) => verifyAllCall::abi_decode(data).map(|call| call.signedRounds).unwrap_or_default(),
    };
    for signed in passed.as_chunks().0 {
        let signed: &SignedRound = signed;
        let round = u64::from_be_bytes(signed.as_chunks().0[0]);
        assert!(forms(round).contains(signed), "I8: a false signature passed");
    }
}
