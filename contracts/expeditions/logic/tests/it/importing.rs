//! The constructor, and which Miners and callers may act.

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as game;
use dungeon_miners_expeditions::{Expeditions, Revert};

use crate::moves::*;

type Action = fn(&mut Expeditions, U256) -> Result<(), Revert>;

const BEGINNINGS: [Action; 3] =
    [|it, id| it.start_task(id, 0), |it, id| it.draw(id), |it, id| it.upgrade(id, 1, 1)];

fn rich() -> Bench<Expeditions> {
    Bench::holding([750, 0, 0, 0, 1])
}

#[test]
fn the_constructor_needs_a_game_and_the_history_contract() {
    let mut bench = Bench::<Expeditions>::unconstructed();
    assert_eq!(bench.constructor(BOB), reverted(InvalidGame { game: BOB }));
    for selector in [game::totalSupplyCall::SELECTOR, game::unsealedBlockCall::SELECTOR] {
        bench.mock(GAME, selector, Err(Vec::new()));
        assert_eq!(bench.constructor(GAME), reverted(InvalidGame { game: GAME }));
        bench.world().answers.clear();
    }
    bench.test_vm().set_code(HISTORY, Vec::new());
    assert_eq!(bench.constructor(GAME), reverted(HistoryUnavailable { history: HISTORY }));
    assert_eq!(bench.game(), reverted(NotConstructed {}));
    assert_eq!(bench.start_task(DEAD, 0), reverted(NotConstructed {}));
    assert_eq!(Bench::new().game(), Ok(GAME));
}

#[test]
fn only_the_owner_of_a_finished_miner_begins_anything() {
    for begin in BEGINNINGS {
        let mut bench = rich();
        let stranger = NotMinerOwner { tokenId: DEAD, sender: BOB, owner: ALICE };
        assert_eq!(begin(bench.by(BOB), DEAD), reverted(stranger));
        bench.by(ALICE);
        for (id, status) in [(EXPLORING, 0), (ARRIVING, 3)] {
            assert_eq!(begin(&mut bench, id), reverted(RunNotOver { tokenId: id, status }));
        }
        let unminted = ERC721NonexistentToken { tokenId: UNMINTED };
        assert_eq!(begin(&mut bench, UNMINTED), reverted(unminted));
        assert_eq!((begin(&mut bench, DEAD), begin(&mut rich(), ESCAPED)), (Ok(()), Ok(())));
    }
}

#[test]
fn a_run_that_ended_on_the_newest_token_waits_for_the_game_s_seal() {
    let waits = reverted(RunNotSealed { tokenId: DEAD });
    for (supply, unsealed, expected) in [(30, 999, waits), (30, 0, Ok(())), (31, 999, Ok(()))] {
        for begin in BEGINNINGS {
            let mut bench = rich();
            bench.world().supply = supply;
            bench.world().game_unsealed = unsealed;
            assert_eq!(begin(&mut bench, DEAD), expected, "at a supply of {supply}");
        }
    }
}

#[test]
fn an_open_task_or_draw_holds_off_everything_else() {
    for open in &BEGINNINGS[..2] {
        let mut bench = rich();
        open(&mut bench, DEAD).unwrap();
        bench.pass(1, DAY);
        for begin in BEGINNINGS {
            assert_eq!(begin(&mut bench, DEAD), reverted(ActionOpen { tokenId: DEAD }));
        }
        assert_eq!(bench.start_task(ESCAPED, 0), Ok(()));
    }
}

#[test]
fn only_a_miner_s_first_action_replays_its_run() {
    let mut bench = rich();
    bench.upgrade(DEAD, 1, 1).unwrap();
    bench.mock(GAME, game::getMinerCall::SELECTOR, Err(Vec::new()));
    assert_eq!(bench.start_task(DEAD, 0), Ok(()));
    assert_eq!(bench.start_task(ESCAPED, 0), reverted(CallFailed { target: GAME }));
}

#[test]
fn a_game_that_gives_no_usable_answer_is_named() {
    let mut bench = Bench::new();
    for answer in [Err(Vec::new()), Ok(Vec::new()), Ok(vec![0; 31])] {
        bench.mock(GAME, game::ownerOfCall::SELECTOR, answer);
        assert_eq!(bench.start_task(DEAD, 0), reverted(CallFailed { target: GAME }));
    }
}

#[test]
fn views_answer_for_any_minted_miner_and_no_other() {
    let bench = Bench::new();
    assert_eq!(bench.get_expedition(EXPLORING), Ok(Expedition::default()));
    let unminted = || ERC721NonexistentToken { tokenId: UNMINTED };
    assert_eq!(bench.get_expedition(UNMINTED), reverted(unminted()));
    assert_eq!(bench.forecast(UNMINTED, 0), reverted(unminted()));
    assert_eq!(bench.outcome_of(UNMINTED), reverted(unminted()));
}
