//! The life of an action's block hash, from its own block to the end of the history.

use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::actions::*;
use super::camp::*;

/// Six weeks of Arbitrum One's blocks.
const WEEKS: u64 = 42 * DAY * 4;

/// A copy in whose next block the newest is `age` blocks old.
pub fn aged(camp: &Camp, age: u64) -> Camp {
    Camp { game: crate::sealing::aged(&camp.game, age), ..camp.clone() }
}

fn weeks_later(camp: &Camp) -> Camp {
    let mut camp = aged(camp, WEEKS);
    camp.game.chain.advance_time(42 * DAY);
    camp
}

fn newest_block(camp: &Camp) -> BlockSealed {
    let number = camp.game.chain.block_number();
    BlockSealed { blockNumber: number, hash: camp.game.chain.block_hash(number).unwrap() }
}

#[test]
fn the_hash_decides_to_the_end_of_the_history_and_nothing_comes_after() {
    for action in Action::ALL {
        let (begun, site) = (action.begun(), action.site());
        for age in [1, 2, 256, 257, HISTORY_AGE, HISTORY_AGE + 1, 1 << 40] {
            let (camp, real) = (aged(&begun, age), newest_block(&begun));
            let (luck, sealed) = match age {
                ..=HISTORY_AGE => (Luck::Won, real),
                _ => (Luck::Nothing, BlockSealed { hash: B256::ZERO, ..real }),
            };
            assert_eq!(action.shown(&camp), luck, "{action:?} at age {age}");
            assert_eq!(action.collect(&mut camp.clone()), luck, "{action:?} at age {age}");

            for tx in [camp.tx(site, CAROL, &sealCall), action.by_bob(&camp)] {
                let mut camp = camp.clone();
                assert_eq!(
                    events::<BlockSealed>(&camp.game.chain.send(tx)),
                    std::slice::from_ref(&sealed)
                );
                let mut late = weeks_later(&camp);
                let found = (action.shown(&late), action.collect(&mut late));
                assert_eq!(found, (luck, luck), "{action:?} stored at age {age}");
            }
        }
    }
}

#[test]
fn weeks_late_with_no_hash_stored_nothing_is_given_or_refunded_and_the_miner_is_free() {
    for action in Action::ALL {
        let mut camp = weeks_later(&action.begun());
        let before = camp.holdings(ALICE);
        assert_eq!((action.collect(&mut camp), camp.holdings(ALICE)), (Luck::Nothing, before));
        camp.act(Expeditions, ALICE, &start(DEAD, Task::BasicExtraction));
        camp.act(Training, ALICE, &train(DEAD, Dungeon::MossyWarren, 0));
    }
}

#[test]
fn an_upgrade_or_a_collection_stores_a_hash_and_nothing_in_another_contract_does() {
    let mut camp = Camp::rich();
    camp.finish_task(BOBS, Task::BasicExtraction, |_| true);
    Action::Task.begin(&mut camp);
    for (tx, luck) in [
        (camp.tx(Expeditions, ALICE, &buy_pickaxe(SPARE)), Luck::Won),
        (camp.tx(Expeditions, BOB, &collect(BOBS)), Luck::Won),
        (camp.tx(Training, BOB, &sealCall), Luck::Nothing),
        (Action::Training.by_bob(&camp), Luck::Nothing),
    ] {
        let mut camp = camp.clone();
        assert!(camp.game.chain.send(tx).is_success());
        assert_eq!(Action::Task.collect(&mut weeks_later(&camp)), luck);
    }
}

#[test]
fn a_seal_does_nothing_in_the_action_s_own_block_or_a_second_time() {
    for action in Action::ALL {
        let (mut camp, site) = (action.begun(), action.site());
        let early = camp.game.chain.append(camp.tx(site, BOB, &sealCall));
        assert!(early.is_success() && early.logs.is_empty());
        let block = newest_block(&camp);
        assert_eq!(camp.view(site, &unsealedBlockCall), block.blockNumber);
        assert_eq!(events::<BlockSealed>(&camp.act(site, BOB, &sealCall)), [block]);
        assert_eq!(camp.act(site, BOB, &sealCall).logs, []);
        assert_eq!(camp.view(site, &unsealedBlockCall), 0);
    }
}

#[test]
fn actions_in_one_block_share_its_seal_and_each_has_its_own_roll() {
    let (mut camp, task, dungeon) = (Camp::rich(), Task::TreasureHunt, Dungeon::StarfallSpire);
    let miners = [(DEAD, ALICE, 0), (BOBS, BOB, 1), (ESCAPED, ALICE, 2)];
    camp.game.chain.mine(1);
    for (id, owner, state) in miners {
        let tasks = camp.tx(Expeditions, owner, &start(id, task));
        for tx in [tasks, camp.tx(Training, owner, &train(id, dungeon, state))] {
            let receipt = camp.game.chain.append(tx);
            assert!(receipt.is_success() && events::<BlockSealed>(&receipt).is_empty());
        }
    }
    let haul = |roll: &_| task.forecast(Outfit::NEW).haul(roll);
    while haul(&camp.roll(Expeditions, DEAD)) == haul(&camp.roll(Expeditions, ESCAPED)) {
        camp.steer(Expeditions, DEAD, |_| true);
    }

    let begun = camp.clone();
    for site in [Expeditions, Training] {
        assert_eq!(
            events::<BlockSealed>(&camp.act(site, CAROL, &sealCall)),
            [newest_block(&begun)]
        );
    }
    let mut camp = weeks_later(&camp);
    for (id, owner, state) in miners {
        let found = events::<Collected>(&camp.act(Expeditions, owner, &collect(id))).remove(0);
        let haul = haul(&begun.roll(Expeditions, id));
        assert_eq!((found.id, found.ticket), (haul.resource.id().into(), haul.ticket));
        camp.act(Training, owner, &collect(id));
        let hero = dungeon.hoard(&keccak, state).train(Attributes::NEW, &begun.roll(Training, id));
        assert_eq!(camp.hero(id).pieces, hero.digits());
    }
}
