//! Any calldata to the beacon: no panic, and no signature passes but a round's own.

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::{IBeaconCalls, IBeaconErrors, verifyCall};
use dungeon_miners_devnet::Tx;

use super::calldata::{STRANGER, is_one_of, send_checked};
use super::game::BEACON_GAME;
use crate::compiled::signature;

pub fn seeds() -> Vec<Vec<u8>> {
    let verify = |round| verifyCall { round, signature: signature(round) }.abi_encode();
    let selectors = IBeaconCalls::SELECTORS.iter().map(|selector| selector.to_vec());
    (1..=4).map(verify).chain(selectors).collect()
}

pub fn check(data: &[u8]) {
    let tx = Tx::call(STRANGER, BEACON_GAME.contracts.beacon, data.to_vec());
    let receipt = send_checked(&mut BEACON_GAME.chain.clone(), tx, is_one_of::<IBeaconErrors>);
    if let (true, Ok(call)) = (receipt.is_success(), verifyCall::abi_decode(data)) {
        assert_eq!(call.signature, signature(call.round), "I8: a false signature passed");
    }
}
