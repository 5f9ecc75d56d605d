use std::collections::BTreeSet;

use dungeon_miners_browser::answer_film;
use serde_json::{Value, json};

use super::{ask, keccak, token};

fn ask_film(request: Value) -> Result<Value, String> {
    serde_json::from_str(&answer_film(request.to_string().as_bytes())).unwrap()
}

#[test]
fn every_scene_ends_with_the_miner_of_the_story() {
    let mut acts = BTreeSet::new();
    for seed in 0..3000_u32 {
        let hashes = (0..47).map(|place| keccak(&(47 * seed + place).to_be_bytes()));
        let mut tokens: Vec<_> = hashes.map(token).collect();
        tokens[0]["classId"] = json!(seed % 4);
        let run = json!({ "curve": 0, "tokens": tokens });
        let (film, story) =
            (ask_film(json!({ "film": { "run": run } })), ask(json!({ "story": { "run": run } })));
        let list = |value: &Value| value.as_array().unwrap().clone();
        let (scenes, chambers) =
            (list(&film.unwrap()["scenes"]), list(&story.unwrap()["chambers"]));
        assert_eq!(scenes.len(), chambers.len());
        for (scene, chamber) in scenes.iter().zip(chambers) {
            let beats = list(&scene["beats"]);
            assert_eq!(beats.last().unwrap()["after"], chamber["after"], "run {seed}");
            acts.extend(beats.iter().map(|beat| beat["act"]["kind"].to_string()));
        }
    }
    assert_eq!(acts.len(), 17, "the runs must hold every act: {acts:?}");
}

#[test]
fn each_item_changes_the_puppet_and_each_mood_its_head() {
    let bare = [0, 17, 34, 51, 68];
    let puppet =
        |gear: [u8; 5]| ask_film(json!({ "puppet": { "token": token([1; 32]), "gear": gear } }));
    let dressed = (0..97).map(|id: u8| {
        let mut gear = bare;
        gear[usize::from(id / 17).min(4)] = id;
        puppet(gear).unwrap().to_string()
    });
    assert_eq!(BTreeSet::from_iter(dressed).len(), 97 - 4);

    let heads = puppet(bare).unwrap()["heads"].as_object().unwrap().clone();
    assert_eq!(BTreeSet::from_iter(heads.values().map(Value::to_string)).len(), 4);
    assert_eq!(puppet([97; 5]), Err("no such gear".to_owned()));
}
