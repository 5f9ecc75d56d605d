//! What a token's JSON says.

use dungeon_miners_engine::{Class, Gear, Gender, Item, Looks, Miner, Status};
use dungeon_miners_miner_art::token_uri;
use dungeon_miners_test_support::metadata::json_of;
use serde_json::{Value, json};

use crate::support::*;

/// Each attribute as a pair of its name and value.
fn attributes(miner: &Miner, claimable: bool) -> Vec<Value> {
    let json = json_of(&token_uri(7, miner, &[], claimable));
    let all = json["attributes"].as_array().unwrap();
    all.iter().map(|attribute| json!([attribute["trait_type"], attribute["value"]])).collect()
}

#[test]
fn a_dead_miner_reports_every_trait_and_has_not_cleared_its_last_chamber() {
    let miner = Miner {
        item: Item::StrongCoffee,
        chamber: 12,
        hp: 0,
        gold: 31,
        revives: 2,
        gear: [7, 21, 39, 56, 92].map(|id| Gear::from_id(id).unwrap()),
        looks: Looks::from_array([15, 12, 3, 7, 6, 5]).unwrap(),
        ..plain(Status::Dead, Class::Assassin, Gender::Female)
    };
    let expected = json!([
        ["Status", "Dead"],
        ["Class", "Assassin"],
        ["Gender", "Female"],
        ["Starting Item", "Strong Coffee"],
        ["Chambers Cleared", 11],
        ["HP", 0],
        ["Base HP", 200],
        ["AP", 45],
        ["Base AP", 90],
        ["ATK", 50],
        ["SPD", 60],
        ["Gold", 31],
        ["Revives", 2],
        ["Headgear", "Assassin's Mask"],
        ["Armor", "Longcoat"],
        ["Pants", "Padded Leggings"],
        ["Footwear", "Bandit's Shoes"],
        ["Weapon", "Shadowblades"],
        ["Skin Tone", "Gilded"],
        ["Eye Colour", "Ghostlight"],
        ["Eye Type", "Bright"],
        ["Mouth", "Cheeky"],
        ["Hair Type", "Topknot"],
        ["Hair Colour", "Midnight"],
    ]);
    assert_eq!(Value::from(attributes(&miner, false)), expected);
    let json = json_of(&token_uri(7, &miner, &[], false));
    assert_eq!(json["name"], "Miner #7");
    assert_eq!(json["description"], "This Assassin fell in chamber 12 of 46.");
}

#[test]
fn only_an_escaped_miner_says_whether_its_prize_can_be_claimed() {
    for status in Status::ALL {
        for (claimable, word) in [(true, "Yes"), (false, "No")] {
            let all = attributes(&Miner { status, ..explorer() }, claimable);
            let found = all.iter().find(|pair| pair[0] == "Prize Claimable").map(|pair| &pair[1]);
            assert_eq!(found, (status == Status::Escaped).then_some(&json!(word)));
        }
    }
}

#[test]
fn an_arriving_miner_reports_only_its_choices() {
    let found = attributes(&plain(Status::Arriving, Class::Mage, Gender::Male), false);
    let expected =
        [["Status", "Arriving"], ["Class", "Mage"], ["Gender", "Male"], ["Starting Item", "None"]];
    assert_eq!(found, expected.map(|pair| json!(pair)));
}

#[test]
fn the_largest_id_is_named_in_full() {
    let json = json_of(&token_uri(u64::MAX, &explorer(), &[], false));
    assert_eq!(json["name"], "Miner #18446744073709551615");
}
