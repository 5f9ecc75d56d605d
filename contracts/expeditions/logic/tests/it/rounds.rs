//! The round that a task takes.

use alloy_sol_types::{SolCall, SolError, SolValue};
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IDungeonMiners::nextRoundCall;
use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expeditions::Expeditions;

use crate::support::*;

const END: u64 = FIRST_SECOND + 13_680;

fn on_a_task(round: u64) -> Harness<Expeditions> {
    let mut contract = constructed();
    offer(&contract, round);
    contract.start_task(DEAD, 0).unwrap();
    contract.take_events();
    contract
}

fn offer(contract: &Harness<Expeditions>, round: u64) {
    contract.mock(GAME, nextRoundCall { notBefore: END }.abi_encode(), Ok(round.abi_encode()));
}

#[test]
fn a_task_takes_the_round_of_its_end_and_its_haul_from_the_verified_randomness() {
    let (mut contract, signature) = (on_a_task(70), Bytes::from([1; 48]));
    assert_eq!(contract.get_expedition(DEAD).unwrap().round, 70);
    contract.pass(1_000_000, DAY);
    assert_eq!(
        contract.collect_with(DEAD, Bytes::new()),
        reverted(AwaitingRound { tokenId: DEAD, round: 70 })
    );

    let verify = verifyCall { round: 70, signature: signature.clone() }.abi_encode();
    let forged = InvalidSignature { round: 70 };
    contract.mock(BEACON, verify.clone(), Err(forged.abi_encode()));
    assert_eq!(contract.collect_with(DEAD, signature.clone()), reverted(forged));
    contract.mock(BEACON, verify, Ok(vec![9; 32]));
    let roll = dungeon_miners_expansions::roll(&keccak, &[9; 32], &EXPANSION, &DEAD.to_be_bytes());
    let haul = Task::ALL[0].forecast(Outfit::NEW).haul(&roll);
    let outcome = contract.outcome_with(DEAD, signature.clone()).unwrap();
    assert_eq!((outcome.id, outcome.amount), (haul.resource.id().into(), haul.amount));
    contract.collect_with(DEAD, signature).unwrap();
    assert!(contract.take_events().contains(&collected(ALICE, outcome)));
}

#[test]
fn a_task_without_a_round_gets_one_once_and_only_in_a_sequencers_block() {
    let mut contract = on_a_task(0);
    let awaiting = reverted(AwaitingRound { tokenId: DEAD, round: 0 });
    assert_eq!(contract.outcome_with(DEAD, Bytes::from([1; 48])), awaiting);
    for (offered, kept) in [(0, NO_ROUND_YET), (80, 80), (90, 80)] {
        offer(&contract, offered);
        contract.by(BOB).fix_round(DEAD).unwrap();
        assert_eq!(contract.get_expedition(DEAD).unwrap().round, kept);
    }
    assert_eq!(contract.take_events(), [event(ActionRoundFixed { tokenId: DEAD, round: 80 })]);
}
