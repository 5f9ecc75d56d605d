//! The items' metadata, and the pictures of expeditions and hero training.

use std::collections::HashSet;
use std::num::NonZeroU32;

use dungeon_miners_art::{
    asset_svg, dungeon_svg, item_icon_svg, item_svg, item_uri, piece_svg, task_svg,
};
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Relic, Task};
use dungeon_miners_expansions::hero::{self, Dungeon, Piece, Slot};
use dungeon_miners_test_support::metadata::{image_of, json_of};
use dungeon_miners_test_support::pixels::*;
use serde_json::json;

fn items(draw: NonZeroU32) -> Vec<Item> {
    let relics = Relic::ALL.map(|relic| Item::Relic { relic, draw });
    [&Resource::ALL.map(Item::Resource)[..], &[Item::Ticket], &relics].concat()
}

/// Each picture has the given size, and differs from every other in more than a few pixels.
fn assert_distinct(pictures: &[Pixels], width: usize, height: usize) {
    for (index, picture) in pictures.iter().enumerate() {
        assert_eq!((picture.side, picture.colours.len()), (width, width * height));
        for (earlier, other) in pictures[..index].iter().enumerate() {
            let differences = count_differences(&picture.colours, &other.colours);
            assert!(differences > 50, "{earlier} and {index} differ in {differences} pixels");
        }
    }
}

fn assert_distinct_icons(svgs: impl IntoIterator<Item = String>) {
    let icons: Vec<_> = svgs.into_iter().map(|svg| assert_portable(&svg)).collect();
    assert!(icons.iter().all(|icon| icon.colours.contains(&0)), "no clear background");
    assert_distinct(&icons, 24, 24);
}

fn silhouette(svg: &str) -> Vec<bool> {
    Pixels::of(svg).colours.iter().map(|&colour| colour != 0).collect()
}

#[test]
fn every_item_has_strict_json_that_holds_its_portable_picture() {
    let mut descriptions = HashSet::new();
    for item in [NonZeroU32::MIN, NonZeroU32::MAX].into_iter().flat_map(items) {
        let (uri, svg) = (String::from(item_uri(item)), item_svg(item));
        assert_portable_and_opaque(&svg);
        assert_eq!(image_of(&uri), svg.as_bytes());
        let json = json_of(&uri);
        assert!(json["name"].as_str().unwrap().starts_with(item.name()));
        descriptions.insert(json["description"].as_str().unwrap().to_owned());
    }
    assert_eq!(descriptions.len(), items(NonZeroU32::MIN).len());
}

#[test]
fn metadata_gives_each_kind_its_name_decimals_and_attributes() {
    let fields = |item| {
        let json = json_of(&String::from(item_uri(item)));
        json!([json["name"], json["decimals"], json["attributes"]])
    };
    let kind = |name| json!({"trait_type": "Kind", "value": name});
    assert_eq!(
        fields(Item::Resource(Resource::Gem)),
        json!(["Mysterious Gem (100 units make 1)", 2, [kind("Resource")]])
    );
    assert_eq!(fields(Item::Ticket), json!(["Lottery Ticket", 0, [kind("Ticket")]]));
    assert_eq!(
        fields(Item::Relic { relic: Relic::Crown, draw: NonZeroU32::MAX }),
        json!(["Deep King's Crown #4294967295", 0, [
            kind("Relic"),
            {"trait_type": "Relic", "value": "Deep King's Crown"},
            {"trait_type": "Rarity", "value": "Mythic"},
            {"trait_type": "Draw", "value": u32::MAX, "display_type": "number"},
        ]])
    );
}

#[test]
fn items_differ_in_shape_and_each_card_shows_its_icon() {
    let items = items(NonZeroU32::MIN);
    let icons: Vec<_> = items.iter().map(|&item| item_icon_svg(item)).collect();
    let cards: Vec<_> = items.iter().map(|&item| Pixels::of(&item_svg(item))).collect();
    assert_distinct(&cards, 32, 32);
    for (card, icon) in cards.iter().zip(&icons) {
        let mut pairs = card.crop(4, 4, 24, 24).into_iter().zip(Pixels::of(icon).colours);
        assert!(pairs.all(|(card, icon)| icon == 0 || card == icon));
    }
    assert_eq!(
        icons.iter().map(|icon| silhouette(icon)).collect::<HashSet<_>>().len(),
        items.len()
    );
    assert_distinct_icons(icons);
}

#[test]
fn tools_tasks_and_dungeons_all_differ() {
    let assets = Asset::ALL.into_iter().flat_map(|a| Rarity::ALL.map(|r| asset_svg(a, r)));
    assert_distinct_icons(assets.chain(Task::ALL.map(task_svg)));
    assert_distinct(&Dungeon::ALL.map(|d| assert_portable_and_opaque(&dungeon_svg(d))), 64, 32);
}

#[test]
fn all_pieces_differ() {
    assert_distinct_icons(Piece::all().flat_map(|piece| Slot::ALL.map(|s| piece_svg(s, piece))));
}

#[test]
fn each_noun_has_a_shape_and_a_rarer_piece_has_more_around_it() {
    let mut shapes = HashSet::new();
    for (dungeon, slot) in Dungeon::ALL.into_iter().flat_map(|d| Slot::ALL.map(|s| (d, s))) {
        let outlines = hero::Rarity::ALL.map(|rarity| {
            let piece = Piece::all().find(|p| p.theme() == dungeon && p.rarity() == rarity);
            silhouette(&piece_svg(slot, piece.unwrap()))
        });
        let areas = outlines.each_ref().map(|pixels| pixels.iter().filter(|&&drawn| drawn).count());
        assert!(areas.is_sorted_by(|a, b| a < b), "{dungeon} {slot}: {areas:?}");
        assert!(shapes.insert(outlines[0].clone()), "{dungeon} {slot}");
    }
}
