//! `deploy`, `doctor` and `devnet`, on chains where an earlier release has been.

use std::fs;
use std::time::Duration;

use alloy_primitives::Address;
use dungeon_miners_programs::THIS_RELEASE;
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, data_folder};
use crate::doctor::column;
use crate::launch::in_folder;

const PROGRESS: &str = "deployment.json.progress";

/// Copies a saved file to this test's folder, and reads it.
fn copy(release: &str, kind: &str, name: &str) -> Value {
    fs::copy(saved::folder(release, kind).join(name), data_folder().join(name)).unwrap();
    read(name)
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(data_folder().join(name)).unwrap()).unwrap()
}

#[test]
fn an_unfinished_launch_is_finished_with_the_game_that_it_paid_for() {
    let (devnet, progress) =
        (Devnet::resume("0.2.0", "launch", &[]), copy("0.2.0", "launch", PROGRESS));
    let sent = devnet.nonce(account(0));
    in_folder(&devnet.url, &["deploy", "--yes"]).fails(&[
        "has a game of release 0.2.0",
        "another --out",
        "difficulty()",
    ]);
    in_folder(&devnet.url, &["deploy", "--yes", "--difficulty", "1", "--lull", "1h"])
        .fails(&["is from before seasons"]);
    assert_eq!((read(PROGRESS), devnet.nonce(account(0))), (progress.clone(), sent));

    let ran = in_folder(&devnet.url, &["deploy", "--yes", "--difficulty", "1"]);
    assert!(ran.stderr.contains("it has no seasons"), "{}", ran.stderr);
    let file = ran.json();
    assert_eq!(parsed::<String>(&file["game"]).to_lowercase(), progress["game"]);
    assert_eq!(json!([file["block"], file["release"]]), json!([progress["block"], THIS_RELEASE]));
    for (step, hash) in progress["transactions"].as_object().unwrap() {
        assert_eq!(&file["transactions"][step], hash);
    }
    let report = in_folder(&devnet.url, &["doctor", "--json"]).json();
    let releases = [["0.2.0"; 4].as_slice(), &[THIS_RELEASE; 2]].concat();
    assert_eq!(json!([report["healthy"], column(&report, "release")]), json!([true, releases]));
    assert_eq!(column(&report, "origin")[0], "standard");

    // Had it got as far as the expansions, they would be kept too.
    let (mut later, sent) = (progress, devnet.nonce(account(0)));
    later["transactions"] = file["transactions"].clone();
    fs::write(data_folder().join(PROGRESS), later.to_string()).unwrap();
    assert_eq!(in_folder(&devnet.url, &["deploy", "--yes", "--difficulty", "1"]).json(), file);
    assert_eq!((devnet.nonce(account(0)), data_folder().join(PROGRESS).exists()), (sent, false));
}

#[test]
fn an_unfinished_launch_of_a_game_without_a_beacon_is_finished_without_expansions() {
    for (kind, flags) in [("sealed", &[][..]), ("instant", &["--entropy", "instant"])] {
        let (_server, game) = saved::serve("0.2.0", kind);
        let mut progress = copy("0.2.0", "launch", PROGRESS);
        (progress["game"], progress["transactions"]) = (json!(game.game), json!({}));
        fs::write(data_folder().join(PROGRESS), progress.to_string()).unwrap();
        let deploy = [&["deploy", "--yes", "--force", "--difficulty", "1"], flags].concat();
        in_folder(&game.url, &deploy).fails(&["--no-expansions"]);
        let file = in_folder(&game.url, &[&deploy[..], &["--no-expansions"]].concat()).json();
        assert_eq!(parsed::<Address>(&file["game"]), game.game);
    }
}

#[test]
fn nothing_new_is_built_on_a_game_without_a_beacon_or_on_earlier_art() {
    for (release, kind) in saved::GAMES.into_iter().filter(|it| !saved::has_beacon(it.0, it.1)) {
        let ((_server, game), file) =
            (saved::serve(release, kind), copy(release, kind, "deployment.json"));
        let sent = game.nonce(account(0));
        let bare = json!({ "chain_id": file["chain_id"], "game": file["game"] });
        fs::write(data_folder().join("bare.json"), bare.to_string()).unwrap();
        for path in ["deployment.json", "bare.json"] {
            in_folder(&game.url, &["deploy", "--yes", "--add-to", path])
                .fails(&["It has no beacon", "Nothing was sent"]);
        }
        let [portraits, renderer] =
            ["portraits", "renderer"].map(|name| file[name].as_str().unwrap());
        let art = ["--portraits", portraits, "--renderer", renderer];
        in_folder(&game.url, &[&["deploy", "--yes", "--force"], &art[..]].concat())
            .fails(&[&format!("is release {release}'s"), "Leave out --renderer"]);
        assert_eq!((game.nonce(account(0)), read("deployment.json")), (sent, file));
    }
}

#[test]
fn doctor_names_and_restarts_every_program_of_every_saved_game() {
    for (release, kind) in saved::GAMES {
        let (_server, game) = saved::serve(release, kind);
        let before = game.run(&["stats", "--json"]).json();
        // A round that is left for a year is a fault of its own.
        if !before["seasons"].is_null() {
            game.seal_all();
        }
        game.pass_days(366);
        game.run(&["doctor"]).fails(&["has expired"]);
        let report = game.run(&["doctor", "--reactivate", "--json"]).json();
        let count = if saved::has_beacon(release, kind) { 6 } else { 5 };
        assert_eq!(column(&report, "release"), json!(vec![release; count]), "{kind}");
        assert_eq!(report["seasons"]["open"], before["seasons"]["open"]);
        assert_eq!(report["funds"]["covered"], true);
        assert_eq!(column(&report, "state"), json!(vec!["active"; count]));
        assert_eq!(
            json!([report["healthy"], column(&report, "origin")[0]]),
            json!([true, "standard"])
        );
    }
}

#[test]
fn a_block_hash_that_is_about_to_be_lost_is_a_fault() {
    let (_server, game) = saved::serve("0.2.0", "sealed");
    game.rpc("anvil_mine", json!([390_000]));
    game.run(&["doctor"]).fails(&["may forget in 13.", "dungeon-miners seal"]);
    game.run(&["seal"]).says(&[]);
    game.run(&["doctor"]).says(&["All is well."]);
}

#[test]
fn an_expansion_that_knows_no_beacon_is_a_fault_beside_a_game_that_has_one() {
    let (_server, earlier) = saved::serve("0.1.0", "instant");
    in_folder(&earlier.url, &["deploy", "--yes", "--no-expansions"]).says(&[]);
    in_folder(&earlier.url, &["doctor", "--expeditions", &earlier.expeditions.to_string()])
        .fails(&["the expeditions program is from before beacon games"]);
}

#[test]
fn the_bots_play_on_in_every_saved_game() {
    for (release, kind) in saved::GAMES {
        // They ignore a length only where there are no seasons.
        let length = if ["0.1.0", "0.2.0"].contains(&release) { "1" } else { "1,000" };
        let devnet = Devnet::resume(release, kind, &["--bots", "10ms", "--season-length", length]);
        let (supply, start) = (devnet.supply(), std::time::Instant::now());
        while devnet.supply() < supply + 3 {
            assert!(start.elapsed() < Duration::from_secs(120), "{release} {kind}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
