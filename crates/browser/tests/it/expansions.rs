use serde_json::{Value, json};

use crate::ask;

fn total_chance(entries: &Value) -> f64 {
    entries.as_array().unwrap().iter().map(|entry| entry["chance"].as_f64().unwrap()).sum()
}

#[test]
fn the_odds_of_each_task_and_of_the_lottery_add_up_to_one() {
    for (rarities, humblest) in [([0; 4], Some(0)), ([2, 1, 0, 0], Some(2)), ([2; 4], None)] {
        let odds = ask(json!({ "expeditionOdds": { "rarities": rarities } })).unwrap();
        for forecast in odds["forecasts"].as_array().unwrap() {
            assert!((total_chance(&forecast["yields"]) - 1.0).abs() < 1e-9);
        }
        let (upgrade, relics) = (&odds["lottery"]["upgrade"], &odds["lottery"]["relics"]);
        assert_eq!(upgrade["asset"].as_u64(), humblest);
        let total = total_chance(relics) + upgrade["chance"].as_f64().unwrap_or(0.0);
        assert!((total - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_super_heros_bonus_is_told_apart_from_its_equipment() {
    let hero = ask(json!({ "hero": { "pieces": vec![31; 8] } })).unwrap();
    assert_eq!(hero, json!({ "attributes": "vvvvvvvv", "equipment": 4096, "bonus": 1024 }));
}

#[test]
fn a_hoard_tells_a_reforging_from_a_swap_and_from_no_gain() {
    // Seven Pearl pieces and an Eternal one, in the Ember Forge.
    let pieces = [17, 17, 17, 17, 17, 17, 17, 31];
    let mut seen = Vec::new();
    for state in 0..20 {
        let request = json!({ "pieces": pieces, "dungeon": 2, "state": state.to_string() });
        let hoard = ask(json!({ "appraise": request })).unwrap()["hoard"].take();
        assert_eq!(hoard[7]["gain"], Value::Null);
        seen.extend_from_slice(hoard.as_array().unwrap());
    }
    for find in [
        json!({ "digit": 18, "gain": { "digit": 25, "power": 80, "isReforged": true } }),
        json!({ "digit": 6, "gain": { "digit": 6, "power": 16, "isReforged": false } }),
    ] {
        assert!(seen.contains(&find), "{find}");
    }
}
