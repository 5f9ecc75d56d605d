use std::fs;

use alloy_primitives::U256;
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{PRICE, parsed};

use crate::command::command;

#[test]
fn ends_with_an_empty_contract_and_three_kinds_of_picture() {
    let folder = tempfile::tempdir().unwrap();
    let report = run(command(&["demo", "--json"]).current_dir(&folder)).json();

    let (claim, mints) = (&report["claim"], parsed::<u128>(&report["mints"]));
    let (share, gift) = (PRICE / 4 * 3, 10_u128.pow(18));
    let prize = U256::from(share * (parsed::<u128>(&claim["id"]) + 46) + gift);
    assert_eq!(parsed::<U256>(&claim["second"]), prize / U256::from(10));
    assert_eq!(parsed::<U256>(&claim["first"]), prize - prize / U256::from(10));
    assert!(parsed::<u128>(&report["hashes"]) > 10_000 * mints, "the work is real");

    let finale = &report["finale"];
    assert_eq!(parsed::<U256>(&finale["prize"]), U256::from(8 * share));
    assert_eq!(parsed::<U256>(&finale["paid_to_players"]), U256::from(mints * share + gift));
    assert!(parsed::<Vec<u128>>(&finale["winners"]).iter().all(|id| id + 46 > mints));
    assert_eq!(report["balance"], "0");

    let mint_gas = parsed::<u64>(&report["gas_used"]["mine"]);
    assert!((250_000..300_000).contains(&mint_gas), "{mint_gas} is not a mint with its round");

    let pictures = ["exploring", "dead", "escaped"].map(|kind| {
        let path = folder.path().join("demo").join(kind);
        assert!(fs::read(path.with_extension("png")).unwrap().starts_with(b"\x89PNG"));
        fs::read_to_string(path.with_extension("svg")).unwrap()
    });
    assert!(pictures.iter().all(|svg| svg.starts_with("<svg ")));
    assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
    assert_eq!(report["pictures"][2]["id"], claim["id"]);
}

#[test]
fn a_seed_tells_the_same_story_again() {
    let folder = tempfile::tempdir().unwrap();
    let play = || run(command(&["demo", "--seed", "7", "--out", "a/b"]).current_dir(&folder));
    let first = play();
    first.says(&["is killed by", "escapes!", "drew the second prize", "Gas used", "a/b/dead.png"]);
    first.says(&["a gift of 1 ETH", "The finale", "0 wei"]);
    assert_eq!(first.stdout, play().stdout);
}

#[test]
fn an_instant_game_is_played_to_a_claim_too() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["demo", "--entropy", "instant", "--json"];
    let report = run(command(&flags).current_dir(&folder)).json();
    assert_eq!(parsed::<u64>(&report["claim"]["id"]) + 46, parsed::<u64>(&report["mints"]));
    assert!(parsed::<u64>(&report["gas_used"]["mine"]) < 150_000);
    assert!(report["finale"].is_null() && report["gift"] == "0");
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_the_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ran = run(command(&["demo", "--out"]).arg(file.path()));
    assert_eq!(ran.fails(&["cannot make the folder"]).stdout, "");
}
