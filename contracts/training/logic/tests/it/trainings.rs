//! Beginning a training, paying for it, and collecting it.

use alloy_sol_types::{SolCall, SolError};
use dungeon_miners_abi::IDungeonMiners::getMinerCall;
use dungeon_miners_abi::IExpeditions::burnBatchCall;

use crate::support::*;

#[test]
fn a_training_burns_its_cost_and_moves_its_own_dungeon_on() {
    let costs: [&[u64]; 4] = [&[100], &[150, 100], &[200, 150, 25], &[300, 200, 35, 10]];
    for (dungeon, cost) in (0..).zip(costs) {
        let mut contract = constructed();
        for (id, state) in [(DEAD, 0), (ESCAPED, 1)] {
            contract.train(id, dungeon, state).unwrap();
            let started = event(TrainingStarted { tokenId: id, dungeon, state });
            assert_eq!(contract.take_events(), [started]);
            let open = Hero { trainings: 1, round: FIRST_ROUND, dungeon, ..RECRUIT };
            assert_eq!(contract.get_hero(id), Ok(open));
        }
        let (ids, values) =
            (0..cost.len()).map(|id| (U256::from(id), U256::from(cost[id]))).unzip();
        let burn = (EXPEDITIONS, burnBatchCall { account: ALICE, ids, values }.abi_encode());
        assert_eq!(contract.world().calls, [burn.clone(), burn]);
        let states = [0, 1, 2, 3].map(|id| contract.get_dungeon(id).unwrap().state);
        assert_eq!(states, [0, 1, 2, 3].map(|id| if id == dungeon { 2 } else { 0 }));
    }
}

#[test]
fn each_refusal_is_named_and_burns_nothing() {
    let mut contract = constructed();
    assert_eq!(contract.train(DEAD, 4, 0), reverted(InvalidDungeon { dungeon: 4 }));
    let stranger = || reverted(NotMinerOwner { tokenId: DEAD, sender: BOB, owner: ALICE });
    assert_eq!(
        (contract.by(BOB).train(DEAD, 0, 0), contract.collect_with(DEAD, SIGNATURE)),
        (stranger(), stranger())
    );
    for (id, status) in [(EXPLORING, 0), (ARRIVING, 3)] {
        assert_eq!(
            contract.by(ALICE).train(id, 0, 0),
            reverted(RunNotOver { tokenId: id, status })
        );
    }
    let moved = DungeonMoved { dungeon: 2, appraised: 1, current: 0 };
    assert_eq!(contract.train(DEAD, 2, 1), reverted(moved));
    assert_eq!(contract.collect_with(DEAD, SIGNATURE), reverted(NoOpenAction { tokenId: DEAD }));
    assert_eq!(contract.world().calls, []);
}

#[test]
fn a_failed_burn_reverts_with_its_reason_or_names_the_expeditions() {
    let unapproved = ERC1155MissingApprovalForAll { operator: EXPANSION, owner: ALICE };
    for (reason, expected) in [
        (unapproved.abi_encode(), reverted(unapproved)),
        (Vec::new(), reverted(CallFailed { target: EXPEDITIONS })),
    ] {
        let mut contract = constructed();
        contract.mock(EXPEDITIONS, burnBatchCall::SELECTOR, Err(reason));
        assert_eq!(contract.train(DEAD, 0, 0), expected);
    }
}

#[test]
fn an_open_training_holds_off_another_and_has_no_outcome_without_its_round() {
    let mut contract = constructed();
    contract.train(DEAD, 0, 0).unwrap();
    assert_eq!(contract.train(DEAD, 1, 0), reverted(ActionOpen { tokenId: DEAD }));
    assert_eq!(contract.appraise(DEAD, 1), reverted(ActionOpen { tokenId: DEAD }));
    let awaiting = AwaitingRound { tokenId: DEAD, round: FIRST_ROUND };
    assert_eq!(contract.outcome_with(DEAD, Bytes::new()), reverted(awaiting.clone()));
    assert_eq!(contract.collect_with(DEAD, Bytes::new()), reverted(awaiting));
}

#[test]
fn a_collection_keeps_what_was_won_in_the_state_that_was_appraised() {
    let (mut contract, mut power) = (constructed(), RECRUIT.power);
    for (trainings, wins) in [(1, true), (2, false), (3, true)] {
        let stronger = |after: Attributes| after.power() + RECRUIT.minerPower > power;
        let after = contract.begin(Dungeon::StarfallSpire, |after| stronger(after) == wins);
        if trainings == 1 {
            contract.train(ESCAPED, 3, 1).unwrap();
            // Only the first training replays the run.
            contract.mock(GAME, getMinerCall::SELECTOR, Err(Vec::new()));
        }
        contract.pass(1, 0);
        let (pieces, new_power) = (after.digits(), after.power() + RECRUIT.minerPower);
        let hero = Hero { pieces, power: new_power, trainings, ..RECRUIT };
        assert_eq!(
            (contract.outcome_with(DEAD, SIGNATURE), contract.power_of(DEAD)),
            (Ok(hero.clone()), Ok(power))
        );

        contract.collect_with(DEAD, SIGNATURE).unwrap();
        let trained =
            Trained { tokenId: DEAD, dungeon: 3, pieces, oldPower: power, newPower: new_power };
        assert_eq!(contract.take_events().last(), Some(&event(trained)));
        assert_eq!(contract.get_hero(DEAD), Ok(hero));
        assert_eq!(contract.attributes_of(DEAD), Ok(after.to_string()));
        assert_eq!(
            contract.collect_with(DEAD, SIGNATURE),
            reverted(NoOpenAction { tokenId: DEAD })
        );
        power = new_power;
    }
}

#[test]
fn a_buyer_collects_a_training_however_late() {
    let mut contract = constructed();
    let won = contract.begin(Dungeon::EmberForge, |after| after != Attributes::NEW);
    contract.pass(100_000_000, 1_000 * DAY);
    contract.sell(DEAD, BOB);
    contract.by(BOB).collect_with(DEAD, SIGNATURE).unwrap();
    assert_eq!(contract.get_hero(DEAD).unwrap().pieces, won.digits());
}
