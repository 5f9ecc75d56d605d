//! What a token's JSON says.

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_miners_engine::{Class, Gear, Gender, Item, Looks, Miner, Standing, Status, Wait};
use dungeon_miners_miner_art::token_uri;
use dungeon_miners_test_support::metadata::json_of;
use serde_json::{Value, json};

use crate::support::*;

const SEASON_3: Standing =
    Standing { season: 3, waits_for: Wait::Mint, round: 0, won: 0, claimable: false };

fn description(miner: &Miner, standing: &Standing) -> String {
    json_of(&token_uri(7, miner, &[], standing))["description"].as_str().unwrap().into()
}

/// Each attribute as a pair of its name and value.
fn attributes(miner: &Miner, standing: &Standing) -> Vec<Value> {
    let json = json_of(&token_uri(7, miner, &[], standing));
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
        ["Season", 3],
    ]);
    assert_eq!(Value::from(attributes(&miner, &SEASON_3)), expected);
    let json = json_of(&token_uri(7, &miner, &[], &SEASON_3));
    assert_eq!(json["name"], "Miner #7");
    assert_eq!(json["description"], "This Assassin fell in chamber 12 of 46.");
}

#[test]
fn only_an_instant_game_s_escapee_says_whether_its_prize_can_be_claimed() {
    for status in Status::ALL {
        for (claimable, word) in [(true, "Yes"), (false, "No")] {
            let value = |name, season| {
                let all = attributes(
                    &Miner { status, ..explorer() },
                    &Standing { season, claimable, ..SEASON_3 },
                );
                all.iter().find(|pair| pair[0] == name).map(|pair| pair[1].clone())
            };
            assert_eq!(
                value("Prize Claimable", 0),
                (status == Status::Escaped).then_some(json!(word))
            );
            assert_eq!([value("Prize Claimable", 1), value("Season", 0)], [None, None]);
        }
    }
}

#[test]
fn an_arriving_miner_reports_only_its_choices_and_its_season() {
    let found = attributes(&plain(Status::Arriving, Class::Mage, Gender::Male), &SEASON_3);
    let expected = json!([
        ["Status", "Arriving"],
        ["Class", "Mage"],
        ["Gender", "Male"],
        ["Starting Item", "None"],
        ["Season", 3],
    ]);
    assert_eq!(Value::from(found), expected);
}

#[test]
fn the_largest_id_is_named_in_full() {
    let json = json_of(&token_uri(u64::MAX, &explorer(), &[], &SEASON_3));
    assert_eq!(json["name"], "Miner #18446744073709551615");
}

#[test]
fn an_exploring_miner_says_what_opens_its_next_chamber() {
    for (waits_for, what) in
        [(Wait::Mint, "The next mint to be sealed"), (Wait::Finale, "Its season's finale")]
    {
        assert_eq!(
            description(&Miner { chamber: 12, ..explorer() }, &Standing { waits_for, ..SEASON_3 }),
            format!("This Warrior is exploring the dungeon. {what} opens chamber 13 of 46.")
        );
    }
}

#[test]
fn an_arriving_miner_names_its_round_or_says_that_it_has_none() {
    let miner = plain(Status::Arriving, Class::Mage, Gender::Male);
    let says = |round| description(&miner, &Standing { waits_for: Wait::Round, round, ..SEASON_3 });
    let start = "This Mage is arriving at the dungeon's door, and enters once";
    assert_eq!(says(31_415_926), format!("{start} drand round 31415926 is sealed."));
    assert_eq!(says(0), format!("{start} it is given a drand round, and that is sealed."));
}

#[test]
fn a_shutdown_is_told_only_of_a_run_that_it_cut_short() {
    let standing = Standing { waits_for: Wait::Nothing, ..SEASON_3 };
    let unfinished = "This Warrior never finished its run, as the game was shut down.";
    for (status, sentence) in [
        (Status::Arriving, unfinished),
        (Status::Exploring, unfinished),
        (Status::Dead, "This Warrior fell in chamber 9 of 46."),
        (Status::Escaped, "This Warrior braved all 46 chambers of the dungeon, and escaped."),
    ] {
        assert_eq!(description(&Miner { status, chamber: 9, ..explorer() }, &standing), sentence);
    }
}

#[test]
fn a_winner_gives_its_prize_to_the_wei() {
    let finalist = Miner { status: Status::Dead, chamber: 40, ..explorer() };
    for (won, ether) in [
        (1, "0.000000000000000001"),
        (54_000_000_000_000_000, "0.054"),
        (999_999_999_999_999_999, "0.999999999999999999"),
        (1_000_000_000_000_000_000, "1"),
        (2_484_000_000_000_000_000, "2.484"),
        (10_000_000_000_000_000_010, "10.00000000000000001"),
        (1 << 120, "1329227995784915872.903807060280344576"),
    ] {
        let standing = Standing { won, ..SEASON_3 };
        let sentences = format!("This Warrior fell in chamber 40 of 46. It won {ether} ETH.");
        assert_eq!(description(&finalist, &standing), sentences);
        // A parser would round the number, so the text itself is searched.
        let attributes = format!(
            r#"{{"trait_type":"Season","value":3,"display_type":"number"}},{{"trait_type":"ETH Won","value":{ether},"display_type":"number"}}]"#
        );
        let uri = token_uri(7, &finalist, &[], &standing);
        let json = BASE64_STANDARD.decode(uri.split_once(',').unwrap().1).unwrap();
        assert!(String::from_utf8(json).unwrap().contains(&attributes), "{won} wei");
    }
}
