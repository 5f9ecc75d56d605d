//! The round that a training takes.

use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IDungeonMiners::nextRoundCall;

use crate::support::*;

#[test]
fn a_training_waits_for_a_round_and_takes_its_roll_from_it() {
    let (mut contract, signature) = (constructed(), SIGNATURE);
    contract.world().round = 0;
    contract.train(DEAD, 0, 0).unwrap();
    assert_eq!(
        contract.collect_with(DEAD, SIGNATURE),
        reverted(AwaitingRound { tokenId: DEAD, round: 0 })
    );

    contract.mock(GAME, nextRoundCall::SELECTOR, Ok(70_u64.abi_encode()));
    contract.fix_round(DEAD).unwrap();
    assert_eq!(
        contract.outcome_with(DEAD, Bytes::new()),
        reverted(AwaitingRound { tokenId: DEAD, round: 70 })
    );

    let (recruit, hoard) =
        (Attributes::from_digits([0; 8]).unwrap(), Dungeon::ALL[0].hoard(&keccak, 0));
    let after = |randomness: &[u8; 32]| {
        let roll =
            dungeon_miners_expansions::roll(&keccak, randomness, &EXPANSION, &DEAD.to_be_bytes());
        hoard.train(recruit, &roll)
    };
    let lucky = (0..=u8::MAX).map(|byte| [byte; 32]).find(|it| after(it) != recruit).unwrap();
    let verify = verifyCall { round: 70, signature: signature.clone() }.abi_encode();
    contract.mock(BEACON, verify, Ok(lucky.to_vec()));
    let foreseen = contract.outcome_with(DEAD, signature.clone()).unwrap();
    assert_eq!(Attributes::from_digits(foreseen.pieces), Some(after(&lucky)));
    contract.collect_with(DEAD, signature).unwrap();
    assert_eq!(contract.get_hero(DEAD), Ok(foreseen));
}
