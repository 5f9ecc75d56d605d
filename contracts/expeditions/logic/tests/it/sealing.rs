//! Where a block's hash comes from at each age, and that it is stored once.

use alloy_primitives::LogData;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expeditions::Expeditions;

use crate::support::*;

const GEMS: Outcome = Outcome { kind: 1, id: 3, amount: 75, ticket: true };

/// A task that began `age` blocks ago, with an outcome that one hash in 2,000 gives.
fn aged(age: u64) -> Harness<Expeditions> {
    let mut contract = constructed();
    contract.start_task(DEAD, Task::TreasureHunt.id()).unwrap();
    contract.steer(DEAD, |roll| {
        let haul = Task::TreasureHunt.forecast(Outfit::NEW).haul(roll);
        haul.resource == Resource::Gem && haul.ticket
    });
    contract.take_events();
    contract.pass(age, 0);
    contract
}

fn sealed(hash: B256) -> LogData {
    event(BlockSealed { blockNumber: FIRST_BLOCK, hash })
}

#[test]
fn in_its_own_block_an_action_has_no_outcome_and_no_seal() {
    let mut contract = aged(0);
    assert_eq!(contract.outcome_of(DEAD), reverted(OutcomePending { tokenId: DEAD }));
    assert_eq!(contract.seal(), Ok(()));
    assert_eq!((contract.unsealed_block(), contract.take_events()), (FIRST_BLOCK, vec![]));
}

#[test]
fn a_seal_stores_the_hash_once_or_zero_after_the_history() {
    for age in [1, 256, 257, HISTORY_AGE, HISTORY_AGE + 1] {
        let mut contract = aged(age);
        let real = (contract.world().hash(FIRST_BLOCK), GEMS);
        let (hash, outcome) = if age > HISTORY_AGE { Default::default() } else { real };
        assert_eq!(contract.outcome_of(DEAD), Ok(outcome.clone()), "age {age}");
        assert_eq!((contract.seal(), contract.seal()), (Ok(()), Ok(())));
        assert_eq!((contract.unsealed_block(), contract.take_events()), (0, vec![sealed(hash)]));
        contract.pass(2 * HISTORY_AGE, 0);
        assert_eq!(contract.outcome_of(DEAD), Ok(outcome), "stored at age {age}");
    }
}

#[test]
fn another_miner_s_action_stores_the_hash_and_takes_its_place() {
    let mut contract = aged(5);
    contract.start_task(ESCAPED, 0).unwrap();
    let hash = contract.world().hash(FIRST_BLOCK);
    assert_eq!(
        (contract.unsealed_block(), &contract.take_events()[0]),
        (FIRST_BLOCK + 5, &sealed(hash))
    );
    contract.pass(HISTORY_AGE + 1, 0);
    assert_eq!(contract.outcome_of(DEAD), Ok(GEMS));
    assert_eq!(contract.outcome_of(ESCAPED), Ok(Outcome::default()));
}

#[test]
fn a_task_whose_hash_was_lost_closes_with_nothing() {
    let mut contract = aged(HISTORY_AGE + 1);
    contract.pass(0, DAY);
    contract.collect(DEAD).unwrap();
    assert_eq!(contract.take_events(), [sealed(B256::ZERO), collected(ALICE, Outcome::default())]);
    assert_eq!((contract.holdings(ALICE), contract.start_task(DEAD, 0)), ([0; 5], Ok(())));
}

#[test]
fn a_source_that_fails_is_named_and_none_stands_in_for_it() {
    // The history contract's calldata is a bare number, so it starts with zeros.
    let sources =
        [(1, ARBSYS, ARB_BLOCK_NUMBER), (256, ARBSYS, ARB_BLOCK_HASH), (257, HISTORY, [0; 4])];
    for (age, source, selector) in sources {
        let mut contract = aged(age);
        for answer in [Err(vec![1; 32]), Ok(vec![0; 32]), Ok(vec![1; 31]), Ok(vec![1; 33])] {
            contract.mock(source, selector, answer);
            assert_eq!(contract.outcome_of(DEAD), reverted(BlockReadFailed { source }));
            assert_eq!(contract.seal(), reverted(BlockReadFailed { source }));
        }
    }
    let mut contract = constructed();
    contract.mock(ARBSYS, ARB_BLOCK_NUMBER, Ok(vec![1; 32]));
    assert_eq!(contract.start_task(DEAD, 0), reverted(BlockReadFailed { source: ARBSYS }));
}
