//! Whole stretches of play.

use dungeon_miners_engine::Entropy;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Outfit, Prize, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::actions::*;
use super::fixture::*;

/// Earns all that it spends: Iron, a pickaxe, two draws and a training.
fn live_on(fixture: &mut Fixture, id: u64) {
    let token_id = uint(id);
    for _ in 0..3 {
        fixture.finish_task(id, Task::TreasureHunt, |haul| {
            haul.resource == Resource::Iron && haul.ticket
        });
        fixture.collect(Expeditions, id);
    }
    assert_eq!(fixture.holdings(ALICE), [1_170, 0, 0, 0, 3]);
    let bought = events::<Upgraded>(&fixture.act(Expeditions, ALICE, &buy_pickaxe(id)));
    assert_eq!(bought, [Upgraded { tokenId: token_id, asset: 1, rarity: 1 }]);

    for wins_upgrade in [true, false] {
        let is_upgrade = |roll: &_| matches!(Prize::draw(Outfit::NEW, roll), Prize::Upgrade(_));
        fixture.steer(Expeditions, id, &draw(id), |roll| is_upgrade(roll) == wins_upgrade);
        let won = events::<Collected>(&fixture.collect(Expeditions, id)).remove(0);
        if wins_upgrade {
            assert_eq!((won.kind, won.id, won.amount), (3, 0, 1));
        } else {
            assert_eq!((won.kind, won.id / 100, fixture.balance(ALICE, won.id)), (2, 2, 1));
        }
    }
    let idle = Expedition { rarities: [1, 1, 0, 0], tasks: 3, ..Expedition::default() };
    assert_eq!(fixture.expedition(id), idle);

    let (operator, recruit) = (fixture.at(Training), fixture.hero(id));
    fixture.act(Expeditions, ALICE, &setApprovalForAllCall { operator, approved: true });
    let after = |roll: &_| Dungeon::MossyWarren.hoard(&keccak, 0).train(Attributes::NEW, roll);
    let call = train(id, Dungeon::MossyWarren, 0);
    let paid = events::<TransferBatch>(
        &fixture.steer(Training, id, &call, |roll| after(roll) != Attributes::NEW),
    );
    let (ids, values) = (uints(&[0]), uints(&[100]));
    assert_eq!(paid, [TransferBatch { operator, from: ALICE, to: Address::ZERO, ids, values }]);
    let won = after(&fixture.roll(Training, id));
    let (pieces, power) = (won.digits(), won.power() + recruit.minerPower);
    let trained =
        Trained { tokenId: token_id, dungeon: 0, pieces, oldPower: recruit.power, newPower: power };
    assert_eq!(events::<Trained>(&fixture.collect(Training, id)), [trained]);
    assert!(power > recruit.power);
    assert_eq!(fixture.hero(id), Hero { pieces, power, trainings: 1, ..recruit });
    assert_eq!(fixture.holdings(ALICE), [320, 0, 0, 0, 1]);
}

#[test]
fn a_dead_miner_earns_upgrades_draws_and_trains() {
    live_on(&mut Fixture::new(), DEAD);
}

#[test]
fn beside_an_instant_game_it_does_too_with_rolls_from_the_beacon() {
    live_on(&mut Fixture::beside(Entropy::Instant), DEAD);
}

#[test]
fn an_escaped_miner_does_too_and_leaves_the_game_and_its_prize_untouched() {
    let everything = |game: &Game| {
        let (first, count, address) = (U256::ONE, uint(100_u8), game.contracts.game);
        let slots: Vec<_> =
            (0..16_u8).map(|slot| game.chain.storage(address, uint(slot))).collect();
        let tokens = game.view(&game::getTokensCall { firstId: first, count });
        let miners = game.view(&game::getMinersCall { firstId: first, count });
        let claim = game.chain.call_pending(game.tx(ALICE, &crate::support::claim(ESCAPED)));
        assert!(claim.is_success());
        (
            slots,
            tokens,
            miners,
            game.view(&game::prizePotCall),
            game.chain.balance(address),
            claim.logs,
        )
    };
    let mut fixture = Fixture::new();
    let before = everything(&fixture.game);
    live_on(&mut fixture, ESCAPED);
    assert!(everything(&fixture.game) == before);
}

#[test]
fn a_miner_sold_in_mid_action_takes_the_same_outcome_to_its_buyer() {
    for action in Action::ALL {
        let mut fixture = action.begun();
        let kept = fixture.holdings(ALICE);
        fixture.game.give(DEAD, CAROL);
        let seller = NotMinerOwner { tokenId: uint(DEAD), sender: ALICE, owner: CAROL };
        assert_reverts(&fixture.try_collect(action.expansion(), ALICE, DEAD), seller);
        action.assert_shown(&fixture);
        action.assert_collected(&mut fixture);
        assert_eq!(fixture.holdings(ALICE), kept);
    }
}

#[test]
fn tools_and_equipment_follow_the_token_and_its_buyer_pays_from_then_on() {
    let mut fixture = Action::Training.begun();
    Action::Training.assert_collected(&mut fixture);
    fixture.act(Expeditions, ALICE, &buy_pickaxe(DEAD));
    let before = (fixture.expedition(DEAD), fixture.hero(DEAD), fixture.holdings(ALICE));
    fixture.game.give(DEAD, BOB);
    assert_eq!((fixture.expedition(DEAD), fixture.hero(DEAD), fixture.holdings(ALICE)), before);

    fixture.act(Training, BOB, &train(DEAD, Dungeon::MossyWarren, 0));
    assert_eq!((fixture.balance(BOB, 0), fixture.holdings(ALICE)), (RICHES[0] - 100, before.2));
}

#[test]
fn a_miner_can_be_on_a_task_and_in_training_at_once() {
    let mut fixture = Action::Task.begun();
    Action::Training.begin(&mut fixture);
    Action::Training.assert_collected(&mut fixture);
    Action::Task.assert_collected(&mut fixture);
}
