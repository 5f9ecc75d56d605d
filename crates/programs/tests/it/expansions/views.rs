//! The compiled views give what the rules and the art give natively.

use dungeon_miners_abi::{Forecast, IDungeonMiners, IExpeditions};
use dungeon_miners_expansions::expedition::{Asset, Item, Outfit, Rarity, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon, Piece, Slot, miner_power};
use dungeon_miners_test_support::metadata::{image_of, json_of};

use super::actions::*;
use super::fixture::*;

fn forecast(fixture: &Fixture, task: Task) -> Forecast {
    fixture.view(Expeditions, &forecastCall { tokenId: uint(DEAD), task: task.id() })
}

fn upgrade(fixture: &mut Fixture, asset: Asset, rarity: Rarity) {
    let call = upgradeCall { tokenId: uint(DEAD), asset: asset.id(), rarity: rarity.id() };
    fixture.act(Expeditions, ALICE, &call);
}

#[test]
fn forecasts_give_the_published_table_of_worth() {
    let (mut fixture, mut table) = (Fixture::rich(), Vec::new());
    for rarity in Rarity::ALL {
        if rarity != Rarity::Common {
            Asset::ALL[..3].iter().for_each(|&tool| upgrade(&mut fixture, tool, rarity));
        }
        table.push([Task::BasicExtraction, Task::TreasureHunt].map(|task| {
            let Forecast { worth, duration, .. } = forecast(&fixture, task);
            format!("{:.1} in {:.2}", worth as f64 / 1e5, f64::from(duration) / 8_640.0)
        }));
    }
    let published = [
        ["1824.7 in 1.58", "3077.3 in 4.75"],
        ["5690.6 in 1.37", "9639.3 in 4.10"],
        ["11940.6 in 1.13", "20329.3 in 3.40"],
    ];
    assert_eq!(table, published);
}

#[test]
fn costs_forecasts_and_hauls_equal_native_after_each_upgrade() {
    let (mut fixture, mut outfit) = (Fixture::rich(), Outfit::NEW);
    for asset in Asset::ALL.repeat(2) {
        outfit = outfit.upgraded(asset).unwrap();
        let rarity = outfit.rarity(asset);
        let cost =
            fixture.view(Expeditions, &upgradeCostCall { asset: asset.id(), rarity: rarity.id() });
        assert_eq!(cost, asset.cost(rarity).unwrap().0);
        upgrade(&mut fixture, asset, rarity);
        for task in Task::ALL {
            let native = task.forecast(outfit);
            let Forecast { duration, weights, amounts, ticketChance: chance, worth } =
                forecast(&fixture, task);
            assert_eq!(
                (duration, weights, amounts),
                (native.seconds, native.weights, native.amounts.0)
            );
            assert_eq!((chance, worth), (native.ticket_chance, native.worth()));

            let mut fixture = fixture.clone();
            fixture.act(Expeditions, ALICE, &start(DEAD, task));
            let haul = native.haul(&fixture.roll(Expeditions, DEAD));
            let id = haul.resource.id().into();
            let expected = Outcome { kind: 1, id, amount: haul.amount, ticket: haul.ticket };
            assert_eq!(fixture.view(Expeditions, &fixture.look(Expeditions, DEAD)), expected);
        }
    }
}

#[test]
fn hoards_appraisals_and_heroes_equal_native_through_a_long_career() {
    let (mut fixture, mut hero, id) = (Fixture::rich(), Attributes::NEW, uint(DEAD));
    let miner = fixture.game.miner(DEAD);
    let own = u32::from(miner_power(miner.base_hp, miner.base_ap, miner.atk, miner.spd));
    for (state, dungeon) in (0..15).flat_map(|state| Dungeon::ALL.map(|dungeon| (state, dungeon))) {
        let hoard = dungeon.hoard(&keccak, state);
        let found = fixture.view(Training, &getDungeonCall { dungeon: dungeon.id() });
        let [pieces, theme] = [hoard.pieces, dungeon.theme()].map(|set| set.map(Piece::digit));
        assert_eq!((found.state, found.hoard, found.theme), (state, pieces, theme));
        assert_eq!((found.difficulty, found.cost), (dungeon.difficulty(), dungeon.cost().0));

        let odds = hoard.appraise(hero);
        let found = fixture.view(Training, &appraiseCall { tokenId: id, dungeon: dungeon.id() });
        assert_eq!((found.state, found.chance, found.outOf), (state, odds.chance, odds.out_of));
        assert_eq!([found.grade, found.message], [odds.grade().name(), odds.grade().message()]);

        fixture.steer(Training, DEAD, &train(DEAD, dungeon, state), |roll| {
            odds.chance == 0 || hoard.train(hero, roll) != hero
        });
        hero = hoard.train(hero, &fixture.roll(Training, DEAD));
        let shown = fixture.hero_to_be(DEAD);
        assert_eq!((shown.pieces, shown.power), (hero.digits(), hero.power() + own));
        fixture.collect(Training, DEAD);
        assert_eq!(fixture.hero(DEAD), shown);
    }
    assert_eq!(fixture.view(Training, &attributesOfCall { tokenId: id }), hero.to_string());
    assert_eq!(fixture.view(Training, &powerOfCall { tokenId: id }), hero.power() + own);
    assert!(hero.digits().iter().any(|&digit| digit >= 24), "nothing was reforged in {hero}");
}

#[test]
fn every_piece_has_its_native_name_in_every_slot() {
    let fixture = Fixture::new();
    for (slot, piece) in Piece::all().flat_map(|piece| Slot::ALL.map(|slot| (slot, piece))) {
        let name = fixture.view(Training, &pieceNameCall { slot: slot.id(), piece: piece.digit() });
        assert_eq!(name, piece.name(slot).join(" "));
    }
}

/// The resources, the ticket, and each relic from the first draw and from the last.
pub fn item_ids() -> impl Iterator<Item = u64> {
    let last = u64::from(u32::MAX) * 100;
    (0..=TICKET).chain(100..106).chain(last..last + 6)
}

#[test]
fn each_item_s_uri_equals_native_and_holds_strict_json_and_xml() {
    let fixture = Fixture::new();
    for id in item_ids() {
        let (uri, item) =
            (fixture.view(Expeditions, &uriCall { id: uint(id) }), Item::from_id(id).unwrap());
        assert!(uri.as_bytes() == dungeon_miners_art::item_uri(item).as_bytes(), "item {id}");
        let metadata = json_of(&uri);
        assert!(metadata["name"].as_str().unwrap().starts_with(item.name()));
        assert_eq!(metadata["decimals"], if id < TICKET { 2 } else { 0 });
        let svg = String::from_utf8(image_of(&uri)).unwrap();
        let picture = roxmltree::Document::parse(&svg).unwrap();
        assert!(picture.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    }
}

#[test]
fn an_id_that_no_item_can_have_has_no_uri() {
    let fixture = Fixture::new();
    let wide = [(U256::ONE << 64) + U256::ONE, U256::ONE << 255, U256::MAX];
    for id in uints(&[5, 99, 106, 199, 100 << 32, u64::MAX]).into_iter().chain(wide) {
        assert_reverts(&fixture.ask(Expeditions, &uriCall { id }), UnknownItem { id });
    }
}

#[test]
fn marketplaces_find_the_treasury_as_each_collections_owner_and_the_items_metadata() {
    let fixture = Fixture::new();
    assert_eq!(fixture.view(Expeditions, &IDungeonMiners::ownerCall), TREASURY);
    assert_eq!(fixture.game.view(&IDungeonMiners::ownerCall), TREASURY);

    let uri = fixture.view(Expeditions, &IExpeditions::contractURICall);
    assert_eq!(json_of(&uri)["name"], "Dungeon Miners Expeditions");
    roxmltree::Document::parse(&String::from_utf8(image_of(&uri)).unwrap()).unwrap();
}
