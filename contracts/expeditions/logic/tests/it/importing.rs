//! The constructor, and which Miners and callers may act.

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as game;
use dungeon_miners_expeditions::{Expeditions, Revert};

use crate::support::*;

type Action = fn(&mut Expeditions, U256) -> Result<(), Revert>;

const BEGINNINGS: [Action; 3] =
    [|it, id| it.start_task(id, 0), |it, id| it.draw(id), |it, id| it.upgrade(id, 1, 1)];

fn rich() -> Harness<Expeditions> {
    holding([750, 0, 0, 0, 1])
}

#[test]
fn the_constructor_needs_a_game_that_has_a_beacon() {
    let mut contract = Harness::<Expeditions>::beside_game();
    assert_eq!(contract.constructor(BOB), reverted(InvalidGame { game: BOB }));
    for selector in [game::beaconCall::SELECTOR, game::nextRoundCall::SELECTOR] {
        contract.mock(GAME, selector, Err(Vec::new()));
        assert_eq!(contract.constructor(GAME), reverted(InvalidGame { game: GAME }));
        contract.world().answers.clear();
    }
    let mut contract = Harness::<Expeditions>::beside_game();
    assert_eq!(contract.game(), reverted(NotConstructed {}));
    assert_eq!(contract.start_task(DEAD, 0), reverted(NotConstructed {}));
    assert_eq!(constructed().game(), Ok(GAME));
}

#[test]
fn only_the_owner_of_a_finished_miner_begins_anything() {
    for begin in BEGINNINGS {
        let mut contract = rich();
        let stranger = NotMinerOwner { tokenId: DEAD, sender: BOB, owner: ALICE };
        assert_eq!(begin(contract.by(BOB), DEAD), reverted(stranger));
        contract.by(ALICE);
        for (id, status) in [(EXPLORING, 0), (ARRIVING, 3)] {
            assert_eq!(begin(&mut contract, id), reverted(RunNotOver { tokenId: id, status }));
        }
        let unminted = ERC721NonexistentToken { tokenId: UNMINTED };
        assert_eq!(begin(&mut contract, UNMINTED), reverted(unminted));
        assert_eq!((begin(&mut contract, DEAD), begin(&mut rich(), ESCAPED)), (Ok(()), Ok(())));
    }
}

#[test]
fn an_open_task_or_draw_holds_off_everything_else() {
    for open in &BEGINNINGS[..2] {
        let mut contract = rich();
        open(&mut contract, DEAD).unwrap();
        contract.pass(1, DAY);
        for begin in BEGINNINGS {
            assert_eq!(begin(&mut contract, DEAD), reverted(ActionOpen { tokenId: DEAD }));
        }
        assert_eq!(contract.start_task(ESCAPED, 0), Ok(()));
    }
}

#[test]
fn only_a_miner_s_first_action_replays_its_run() {
    let mut contract = rich();
    contract.upgrade(DEAD, 1, 1).unwrap();
    contract.mock(GAME, game::getMinerCall::SELECTOR, Err(Vec::new()));
    assert_eq!(contract.start_task(DEAD, 0), Ok(()));
    assert_eq!(contract.start_task(ESCAPED, 0), reverted(CallFailed { target: GAME }));
}

#[test]
fn a_game_that_gives_no_usable_answer_is_named() {
    let mut contract = constructed();
    for answer in [Err(Vec::new()), Ok(Vec::new()), Ok(vec![0; 31])] {
        contract.mock(GAME, game::ownerOfCall::SELECTOR, answer);
        assert_eq!(contract.start_task(DEAD, 0), reverted(CallFailed { target: GAME }));
    }
}

#[test]
fn views_answer_for_any_minted_miner_and_no_other() {
    let contract = constructed();
    assert_eq!(contract.get_expedition(EXPLORING), Ok(Expedition::default()));
    let unminted = || ERC721NonexistentToken { tokenId: UNMINTED };
    assert_eq!(contract.get_expedition(UNMINTED), reverted(unminted()));
    assert_eq!(contract.forecast(UNMINTED, 0), reverted(unminted()));
    assert_eq!(contract.outcome_with(UNMINTED, SIGNATURE), reverted(unminted()));
}
