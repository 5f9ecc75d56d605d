//! `devnet --state`.

use std::fs;
use std::time::Duration;

use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use crate::command::{Devnet, Host, command, data_folder};

#[test]
fn a_game_outlives_a_stop_and_a_kill_and_its_bots_play_on() {
    let path = data_folder().join("saves/chain.json");
    let flags = ["--state", path.to_str().unwrap(), "--premint", "60"];
    let first = Devnet::easy(&flags);
    run(command(&["devnet", "--port", "0"]).args(flags)).fails(&["another devnet is using"]);
    first.mint(account(1));
    let stats = first.run(&["stats", "--json"]).json();
    first.process.terminate();
    assert_eq!(first.process.kill_after(Duration::from_secs(60)).0, Some(0));

    let second = Devnet::easy(&flags);
    assert_eq!(second.run(&["stats", "--json"]).json(), stats);
    let saved = fs::read(&path).unwrap();
    second.mint(account(1));
    while fs::read(&path).unwrap() == saved {
        std::thread::sleep(Duration::from_millis(100));
    }
    drop(second);

    let third = Devnet::easy(&[&flags[..], &["--bots", "10ms"]].concat());
    assert_eq!((third.owner(62), third.ready["game"].clone()), (account(1), stats["game"].clone()));
    while third.supply() < 65 {
        std::thread::sleep(Duration::from_millis(20));
    }
    third.run(&["doctor"]).says(&["All is well."]);
}

#[test]
fn a_file_that_is_no_state_is_refused_and_left_as_it_is() {
    let path = data_folder().join("chain.json");
    for (text, cause) in [
        (json!({ "format": 2 }).to_string(), "it has format 2"),
        (json!({ "format": 1, "chain_id": 1 }).to_string(), "missing field"),
        ("{\"format\":1,".to_owned(), "EOF"),
    ] {
        fs::write(&path, &text).unwrap();
        run(command(&["devnet", "--port", "0", "--state"]).arg(&path))
            .fails(&["cannot resume from", cause]);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
