use dungeon_miners_test_support::process::{Ran, run};
use serde_json::{Value, json};

use crate::command::command;

const SHARE_WEI: u128 = 60_000_000_000_000_000;

fn simulate(options: &[&str]) -> Ran {
    run(command(&["simulate"]).args(options))
}

fn sum(rows: &Value, key: &str) -> u64 {
    rows.as_array().unwrap().iter().map(|row| row[key].as_u64().unwrap()).sum()
}

#[test]
fn the_json_accounts_for_every_run() {
    let report = simulate(&["--runs", "20000", "--json"]).json();
    let escaped = report["escaped"].as_u64().unwrap();
    assert_eq!(report["runs"], 20_000);
    let [low, high] = [0, 1].map(|end| report["interval"][end].as_f64().unwrap());
    assert!((low..high).contains(&0.0222) && high - low < 0.005, "{report}");

    assert_eq!(sum(&report["classes"], "runs"), 20_000);
    assert_eq!(sum(&report["classes"], "escaped"), escaped);
    assert_eq!(sum(&report["deaths"], "count"), 20_000 - escaped);
    assert_eq!([&report["survivors"][0], &report["survivors"][46]], [20_000, escaped]);

    // All of the pot is paid out, but for what came in after the last escape.
    let per_mint: u128 = report["prizes"]["per_mint_wei"].as_str().unwrap().parse().unwrap();
    assert!((SHARE_WEI / 100 * 98..=SHARE_WEI).contains(&per_mint), "{per_mint}");
}

#[test]
fn the_words_tell_the_same_game_as_the_json() {
    let escaped = &simulate(&["--runs", "2000", "--json"]).json()["escaped"];
    simulate(&["--runs", "2000"]).says(&[
        "2,000 runs: all classes, no item, standard curve, seed 0",
        &format!("After chamber 46{:>10}", escaped.to_string()),
        "Skeleton",
        "Median",
        "A mint costs 0.08 ETH",
    ]);
}

#[test]
fn the_seed_decides_the_game_and_the_thread_count_does_not() {
    let survivors = |seed, threads| {
        let mut command = command(&["simulate", "--runs", "7000", "--json", "--seed", seed]);
        run(command.env("RAYON_NUM_THREADS", threads)).json()["survivors"].take()
    };
    let alone = survivors("7", "1");
    assert_eq!(alone, survivors("7", "4"));
    assert_ne!(alone, survivors("8", "1"));
}

#[test]
fn choices_go_by_name_or_id_and_change_the_odds() {
    let play = |class, item, curve| {
        simulate(&["--runs", "3000", "--json", "--class", class, "--item", item, "--curve", curve])
            .json()
    };
    let report = play("MAGE", "ancient-blessing", "Classic");
    assert_eq!(report, play("1", "7", "1"));
    assert_eq!(report, play("mage", "blessing", "classic"));
    assert_eq!(report["classes"][0]["class"], "Mage");
    assert_eq!(report["classes"][0]["runs"], 3000);
    assert_eq!(report["mint_cost_wei"], "90000000000000000");
    assert!(report["escaped"].as_u64() > play("mage", "none", "classic")["escaped"].as_u64());
    assert!(report["escaped"].as_u64() < play("mage", "7", "standard")["escaped"].as_u64());
}

#[test]
fn runs_are_read_as_people_write_them() {
    for text in ["1100", "1,100", "1_100", "1.1k", "1.1K", "1.1e3", "0.0011M", " 1100 "] {
        assert_eq!(simulate(&["--runs", text, "--json"]).json()["runs"], 1100, "{text}");
    }
}

#[test]
fn a_game_with_no_escape_has_no_prizes() {
    let report = simulate(&["--runs", "1", "--json"]).json();
    assert_eq!([&report["escaped"], &report["prizes"]], [&json!(0), &Value::Null]);
    simulate(&["--runs", "1"]).says(&["1 run:", "Nobody escaped"]);
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (option, value, cause) in [
        ("--runs", "0", "at least 1 run"),
        ("--runs", "-5", "at least 1 run"),
        ("--runs", "100000001", "the limit is 100,000,000 runs"),
        ("--runs", "1e30", "the limit is"),
        ("--runs", "2.5", "whole number"),
        ("--runs", "1,5k", "whole number"),
        ("--runs", "1.000", "whole number"),
        ("--runs", "inf", "whole number"),
        ("--runs", "many", "whole number"),
        ("--class", "bard", "Warrior, Mage, Ranger, Assassin"),
        ("--item", "8", "from 0 to 7"),
        ("--curve", "steep", "standard, classic"),
        ("--seed", "-1", "invalid"),
    ] {
        simulate(&[option, value]).fails(&[option, cause]);
    }
}
