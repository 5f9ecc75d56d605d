//! Heroes, pieces, dungeons and appraisals.

use dungeon_miners_expansions::hero::{Piece, Slot};

use crate::support::*;

#[test]
fn a_finished_miner_is_a_hero_before_it_trains_and_no_other_is() {
    let contract = constructed();
    assert_eq!((contract.get_hero(ESCAPED), contract.power_of(DEAD)), (Ok(RECRUIT), Ok(28)));
    assert_eq!(contract.attributes_of(DEAD).unwrap(), "00000000");
    assert_eq!(contract.outcome_with(DEAD, SIGNATURE), reverted(NoOpenAction { tokenId: DEAD }));
    assert_eq!(
        contract.get_hero(EXPLORING),
        reverted(RunNotOver { tokenId: EXPLORING, status: 0 })
    );
    assert_eq!(
        contract.appraise(UNMINTED, 0),
        reverted(ERC721NonexistentToken { tokenId: UNMINTED })
    );
}

#[test]
fn a_piece_is_named_by_its_style_and_slot() {
    let contract = constructed();
    assert_eq!(contract.piece_name(0, 21).unwrap(), "Tidal Trident");
    assert_eq!(contract.piece_name(7, 31).unwrap(), "Eternal Cloak");
    assert_eq!(contract.piece_name(8, 0), reverted(InvalidSlot { slot: 8 }));
    assert_eq!(contract.piece_name(0, 32), reverted(InvalidPiece { piece: 32 }));
}

#[test]
fn a_dungeon_and_its_appraisal_follow_its_state_and_the_hero() {
    let (mut contract, mut hero) = (constructed(), Attributes::NEW);
    for dungeon in Dungeon::ALL {
        for state in 0..3 {
            let hoard = dungeon.hoard(&keccak, state);
            let expected = dungeon_miners_abi::Dungeon {
                difficulty: dungeon.id() + 1,
                state,
                hoard: hoard.pieces.map(Piece::digit),
                theme: dungeon.theme().map(Piece::digit),
                cost: dungeon.cost().0,
            };
            assert_eq!(contract.get_dungeon(dungeon.id()), Ok(expected));
            let odds = hoard.appraise(hero);
            let [grade, message] = [odds.grade().name(), odds.grade().message()].map(String::from);
            let expected = (state, odds.chance, odds.out_of, grade, message);
            assert_eq!(contract.appraise(DEAD, dungeon.id()), Ok(expected));

            hero = contract.begin(dungeon, |after| after != hero || odds.chance == 0);
            contract.pass(1, 0);
            contract.collect_with(DEAD, SIGNATURE).unwrap();
        }
    }
    assert_eq!(contract.get_dungeon(4), reverted(InvalidDungeon { dungeon: 4 }));
    assert_eq!(contract.appraise(DEAD, 4), reverted(InvalidDungeon { dungeon: 4 }));
}

#[test]
fn eight_of_one_rare_piece_make_a_super_hero_with_its_bonus() {
    let (mut contract, mut hero) = (constructed(), Attributes::NEW);
    let (dungeon, wolfsbane) = (Dungeon::MossyWarren, Piece::from_digit(20).unwrap());
    for state in 0..100 {
        let hoard = dungeon.hoard(&keccak, state);
        let mut gains =
            Slot::ALL.into_iter().filter_map(|slot| Some((slot, hoard.gain(hero, slot)?)));
        let next = gains.find(|(slot, after)| after.wears(*slot) == wolfsbane);
        hero = contract.begin(dungeon, |after| after == next.map_or(hero, |(_, next)| next));
        contract.pass(1, 0);
        contract.collect_with(DEAD, SIGNATURE).unwrap();
        assert_eq!(contract.get_hero(DEAD).unwrap().isSuper, hero.0 == [wolfsbane; 8]);
    }
    assert_eq!(contract.attributes_of(DEAD).unwrap(), "kkkkkkkk");
    assert_eq!(contract.power_of(DEAD), Ok(8 * 32 * 5 / 4 + RECRUIT.minerPower));
}
