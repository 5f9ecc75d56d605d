//! What the constructor accepts.

use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;

use crate::support::*;

#[test]
fn it_takes_its_game_from_the_expeditions() {
    let (mut blank, contract) = (beside_expeditions(), constructed());
    assert_eq!((contract.game(), contract.expeditions()), (Ok(GAME), EXPEDITIONS));
    assert_eq!((blank.game(), blank.expeditions()), (reverted(NotConstructed {}), Address::ZERO));
    assert_eq!(blank.train(DEAD, 0, 0), reverted(NotConstructed {}));
}

#[test]
fn each_link_to_the_game_is_checked() {
    let invalid = || reverted(InvalidExpeditions { expeditions: EXPEDITIONS });
    for (selector, answer, expected) in [
        (supportsInterfaceCall::SELECTOR, Ok(false.abi_encode()), invalid()),
        (supportsInterfaceCall::SELECTOR, Err(Vec::new()), invalid()),
        (gameCall::SELECTOR, Ok(Vec::new()), invalid()),
        (gameCall::SELECTOR, Ok(BOB.abi_encode()), reverted(InvalidGame { game: BOB })),
    ] {
        let mut contract = beside_expeditions();
        contract.mock(EXPEDITIONS, selector, answer);
        assert_eq!(contract.constructor(EXPEDITIONS), expected);
    }
}
