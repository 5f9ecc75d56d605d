//! Which round an action takes, and that it keeps it (I13).

use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::actions::*;
use super::fixture::*;

const ID: U256 = U256::from_limbs([DEAD, 0, 0, 0]);

#[test]
fn a_task_takes_the_first_round_after_its_end_and_the_others_a_mints() {
    for action in Action::ALL {
        let mut fixture = Fixture::rich();
        assert!(fixture.game.chain.send(action.tx(&fixture, ALICE, DEAD)).is_success());
        let round = fixture.round(action.expansion(), DEAD);
        match action {
            Action::Task => assert!(time_of(round) - fixture.expedition(DEAD).endsAt < 3),
            _ => assert_eq!(round, fixture.game.next_round()),
        }
    }
}

#[test]
fn only_its_own_round_closes_an_action_however_late() {
    for action in Action::ALL {
        let (mut fixture, expansion) = (action.begun(), action.expansion());
        let round = fixture.round(expansion, DEAD);
        fixture.game.chain.advance_time(300 * DAY);
        fixture.game.chain.mine(300 * DAY * 4);
        assert_eq!(fixture.act(expansion, BOB, &fixRoundCall { tokenId: ID }).logs, []);

        let (waiting, signature) = (AwaitingRound { tokenId: ID, round }, Bytes::new());
        let look = outcomeWithCall { tokenId: ID, signature: signature.clone() };
        assert_reverts(&fixture.ask(expansion, &look), waiting.clone());
        let unsigned = fixture.send(expansion, ALICE, &collectWithCall { tokenId: ID, signature });
        assert_reverts(&unsigned, waiting);
        let forged = fixture.send(expansion, ALICE, &collect_with(DEAD, round + 1));
        assert_reverts(&forged, InvalidSignature { round });

        action.assert_shown(&fixture);
        action.assert_collected(&mut fixture);
        assert_eq!(fixture.round(expansion, DEAD), 0);
    }
}

#[test]
fn an_action_through_the_delayed_inbox_has_no_round_until_a_sequencers_block() {
    for action in [Action::Draw, Action::Training] {
        let (mut fixture, expansion) = (Fixture::rich(), action.expansion());
        fixture.game.chain.advance_time(3_600);
        fixture.game.chain.delay_next_block(0);
        assert!(fixture.game.chain.send(action.tx(&fixture, ALICE, DEAD)).is_success());
        fixture.game.chain.delay_next_block(u64::MAX);
        assert_eq!(fixture.act(expansion, ALICE, &fixRoundCall { tokenId: ID }).logs, []);
        assert_eq!(fixture.round(expansion, DEAD), NO_ROUND_YET);
        let early = fixture.send(expansion, ALICE, &collect_with(DEAD, NO_ROUND_YET));
        assert_reverts(&early, AwaitingRound { tokenId: ID, round: 0 });

        let round = fixture.game.next_round();
        let fixed = fixture.act(expansion, BOB, &fixRoundCall { tokenId: ID });
        assert_eq!(events::<ActionRoundFixed>(&fixed), [ActionRoundFixed { tokenId: ID, round }]);
        fixture.act(expansion, ALICE, &collect_with(DEAD, round));
    }
}

#[test]
fn actions_that_share_a_round_each_have_their_own_roll() {
    let (mut fixture, task, dungeon) =
        (Fixture::rich(), Task::TreasureHunt, Dungeon::StarfallSpire);
    let miners = [(DEAD, ALICE, 0), (BOBS, BOB, 1), (ESCAPED, ALICE, 2)];
    let haul =
        |fixture: &Fixture, id| task.forecast(Outfit::NEW).haul(&fixture.roll(Expeditions, id));
    let mut tries = std::iter::repeat_with(|| {
        fixture.game.chain.advance_time(3);
        let mut fixture = fixture.clone();
        for (id, owner, state) in miners {
            fixture.act(Expeditions, owner, &start(id, task));
            fixture.act(Training, owner, &train(id, dungeon, state));
        }
        fixture
    });
    let mut fixture = tries.find(|it| haul(it, DEAD) != haul(it, ESCAPED)).unwrap();
    assert_eq!(fixture.round(Expeditions, DEAD), fixture.round(Expeditions, ESCAPED));

    fixture.game.chain.advance_time(DAY);
    for (id, _, state) in miners {
        let haul = haul(&fixture, id);
        let found = events::<Collected>(&fixture.collect(Expeditions, id)).remove(0);
        assert_eq!((found.id, found.ticket), (haul.resource.id().into(), haul.ticket));
        let hero =
            dungeon.hoard(&keccak, state).train(Attributes::NEW, &fixture.roll(Training, id));
        fixture.collect(Training, id);
        assert_eq!(fixture.hero(id).pieces, hero.digits());
    }
}
