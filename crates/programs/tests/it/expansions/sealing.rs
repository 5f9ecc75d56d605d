//! The life of an action's block hash, from its own block to the end of the history.

use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::actions::*;
use super::fixture::*;

/// Six weeks of Arbitrum One's blocks.
const WEEKS: u64 = 42 * DAY * 4;

/// A copy in whose next block the newest is `age` blocks old.
pub fn aged(fixture: &Fixture, age: u64) -> Fixture {
    Fixture { game: crate::sealing::aged(&fixture.game, age), ..fixture.clone() }
}

fn weeks_later(fixture: &Fixture) -> Fixture {
    let mut fixture = aged(fixture, WEEKS);
    fixture.game.chain.advance_time(42 * DAY);
    fixture
}

fn newest_block(fixture: &Fixture) -> BlockSealed {
    let number = fixture.game.chain.block_number();
    BlockSealed { blockNumber: number, hash: fixture.game.chain.block_hash(number).unwrap() }
}

#[test]
fn the_hash_decides_to_the_end_of_the_history_and_nothing_comes_after() {
    for action in Action::ALL {
        let (begun, expansion) = (action.begun(), action.expansion());
        for age in [1, 2, 256, 257, HISTORY_AGE, HISTORY_AGE + 1, 1 << 40] {
            let (fixture, real) = (aged(&begun, age), newest_block(&begun));
            let (luck, sealed) = match age {
                ..=HISTORY_AGE => (Luck::Won, real),
                _ => (Luck::Nothing, BlockSealed { hash: B256::ZERO, ..real }),
            };
            assert_eq!(action.shown(&fixture), luck, "{action:?} at age {age}");
            assert_eq!(action.collect(&mut fixture.clone()), luck, "{action:?} at age {age}");

            for tx in [fixture.tx(expansion, CAROL, &sealCall), action.by_bob(&fixture)] {
                let mut fixture = fixture.clone();
                assert_eq!(
                    events::<BlockSealed>(&fixture.game.chain.send(tx)),
                    std::slice::from_ref(&sealed)
                );
                let mut late = weeks_later(&fixture);
                let found = (action.shown(&late), action.collect(&mut late));
                assert_eq!(found, (luck, luck), "{action:?} stored at age {age}");
            }
        }
    }
}

#[test]
fn weeks_late_with_no_hash_stored_nothing_is_given_or_refunded_and_the_miner_is_free() {
    for action in Action::ALL {
        let mut fixture = weeks_later(&action.begun());
        let before = fixture.holdings(ALICE);
        assert_eq!(
            (action.collect(&mut fixture), fixture.holdings(ALICE)),
            (Luck::Nothing, before)
        );
        fixture.act(Expeditions, ALICE, &start(DEAD, Task::BasicExtraction));
        fixture.act(Training, ALICE, &train(DEAD, Dungeon::MossyWarren, 0));
    }
}

#[test]
fn an_upgrade_or_a_collection_stores_a_hash_and_nothing_in_another_contract_does() {
    let mut fixture = Fixture::rich();
    fixture.finish_task(BOBS, Task::BasicExtraction, |_| true);
    Action::Task.begin(&mut fixture);
    for (tx, luck) in [
        (fixture.tx(Expeditions, ALICE, &buy_pickaxe(SPARE)), Luck::Won),
        (fixture.tx(Expeditions, BOB, &collect(BOBS)), Luck::Won),
        (fixture.tx(Training, BOB, &sealCall), Luck::Nothing),
        (Action::Training.by_bob(&fixture), Luck::Nothing),
    ] {
        let mut fixture = fixture.clone();
        assert!(fixture.game.chain.send(tx).is_success());
        assert_eq!(Action::Task.collect(&mut weeks_later(&fixture)), luck);
    }
}

#[test]
fn a_seal_does_nothing_in_the_action_s_own_block_or_a_second_time() {
    for action in Action::ALL {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let early = fixture.game.chain.append(fixture.tx(expansion, BOB, &sealCall));
        assert!(early.is_success() && early.logs.is_empty());
        let block = newest_block(&fixture);
        assert_eq!(fixture.view(expansion, &unsealedBlockCall), block.blockNumber);
        assert_eq!(events::<BlockSealed>(&fixture.act(expansion, BOB, &sealCall)), [block]);
        assert_eq!(fixture.act(expansion, BOB, &sealCall).logs, []);
        assert_eq!(fixture.view(expansion, &unsealedBlockCall), 0);
    }
}

#[test]
fn actions_in_one_block_share_its_seal_and_each_has_its_own_roll() {
    let (mut fixture, task, dungeon) =
        (Fixture::rich(), Task::TreasureHunt, Dungeon::StarfallSpire);
    let miners = [(DEAD, ALICE, 0), (BOBS, BOB, 1), (ESCAPED, ALICE, 2)];
    fixture.game.chain.mine(1);
    for (id, owner, state) in miners {
        let tasks = fixture.tx(Expeditions, owner, &start(id, task));
        for tx in [tasks, fixture.tx(Training, owner, &train(id, dungeon, state))] {
            let receipt = fixture.game.chain.append(tx);
            assert!(receipt.is_success() && events::<BlockSealed>(&receipt).is_empty());
        }
    }
    let haul = |roll: &_| task.forecast(Outfit::NEW).haul(roll);
    while haul(&fixture.roll(Expeditions, DEAD)) == haul(&fixture.roll(Expeditions, ESCAPED)) {
        fixture.steer(Expeditions, DEAD, |_| true);
    }

    let begun = fixture.clone();
    for expansion in [Expeditions, Training] {
        assert_eq!(
            events::<BlockSealed>(&fixture.act(expansion, CAROL, &sealCall)),
            [newest_block(&begun)]
        );
    }
    let mut fixture = weeks_later(&fixture);
    for (id, owner, state) in miners {
        let found = events::<Collected>(&fixture.act(Expeditions, owner, &collect(id))).remove(0);
        let haul = haul(&begun.roll(Expeditions, id));
        assert_eq!((found.id, found.ticket), (haul.resource.id().into(), haul.ticket));
        fixture.act(Training, owner, &collect(id));
        let hero = dungeon.hoard(&keccak, state).train(Attributes::NEW, &begun.roll(Training, id));
        assert_eq!(fixture.hero(id).pieces, hero.digits());
    }
}
