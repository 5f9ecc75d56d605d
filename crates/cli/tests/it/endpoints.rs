//! Reading through endpoints that limit, lag and fail.

use std::thread::sleep;
use std::time::{Duration, Instant};

use dungeon_miners_devnet::MULTICALL3;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{ROUND_WAIT, account, parsed};
use serde_json::json;

use crate::command::{Devnet, Host, clear_data_folder, command, command_at, watch};

#[test]
fn list_and_stats_are_whole_behind_each_limit() {
    let devnet = Devnet::easy(&["--premint", "700"]);
    let reports = [&["list", "--json"], &["stats", "--json"]];
    let truth = reports.map(|args| devnet.run(args).json());
    let capped = |bytes, calls| Faults {
        max_result_bytes: Some(bytes),
        max_batch: Some(calls),
        ..Faults::default()
    };
    for (strikes, faults) in [
        (&["batch", "result size"][..], capped(100_000, 0)),
        (&["batch", "result size"], capped(20_000, 3)),
        (&["rate limit"], Faults { calls_per_second: Some(5), ..Faults::default() }),
        (&["failure"], Faults { fail_chance: 0.2, ..Faults::default() }),
    ] {
        let endpoint = Unreliable::start(&devnet.url, faults);
        for (args, truth) in reports.into_iter().zip(&truth) {
            clear_data_folder();
            assert_eq!(endpoint.run(args).json(), *truth, "{strikes:?}");
        }
        assert_eq!(Vec::from_iter(endpoint.strikes().into_keys()), strikes);
    }
}

#[test]
fn a_node_that_lags_fails_no_read_and_gives_one_blocks_state() {
    let devnet = Devnet::instant(&["--premint", "30"]);
    let mut truth = vec![devnet.run(&["list", "--json"]).json()];
    for _ in 0..2 {
        devnet.mint(account(0));
        truth.push(devnet.run(&["list", "--json"]).json());
    }
    for seed in 0..10 {
        let faults = Faults { seed, lag_chance: 0.5, ..Faults::default() };
        let listed = Unreliable::start(&devnet.url, faults).run(&["list", "--json"]).json();
        assert!(truth.contains(&listed), "seed {seed}: {listed}");
    }
}

#[test]
fn a_watch_behind_a_node_that_lags_tells_each_mint_once_and_in_order() {
    let devnet = Devnet::easy(&[]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let mut watch = watch(&endpoint.url, &[]);
    endpoint.set(Faults { lag_chance: 0.5, ..Faults::default() });
    for _ in 0..30 {
        devnet.mint(account(1));
        sleep(Duration::from_millis(60));
    }
    let lines = watch.json_until(|line| line["event"] == "mint" && line["id"] == 30);
    let told = lines.iter().filter(|line| line["event"] != "death");
    assert_eq!(json!(Vec::from_iter(told.map(|line| &line["id"]))), json!(Vec::from_iter(1..=30)));
}

#[test]
fn a_mint_waits_as_long_as_retry_after_says() {
    let (devnet, mut until, mut early) = (Devnet::instant(&[]), None, 0);
    let limited = Proxy::start(&devnet, move |request, _| {
        if request["method"] == "eth_estimateGas" && until.is_none() {
            until = Some(Instant::now() + Duration::from_secs(2));
        }
        if until.is_none_or(|until| until < Instant::now()) {
            return Reply::Forward;
        }
        early += 1;
        assert!(early <= 4, "only the calls that were on their way may come early");
        Reply::RateLimit(Some(2))
    });
    assert_eq!(limited.run(&["mint", "--json"]).json()["id"], 1);
}

#[test]
fn an_idle_keeper_makes_under_one_call_a_second() {
    for entropy in ["beacon", "instant"] {
        let devnet = Devnet::easy(&["--entropy", entropy, "--premint", "10"]);
        let endpoint = Unreliable::start(&devnet.url, Faults::default());
        let flags = ["watch", "--json", "--claim", "--seal", "--interval", "0.25"];
        let mut keeper = Running::start(&mut command_at(&endpoint.url, &flags));
        keeper.next_line();
        while keeper_calls(&endpoint, Duration::from_millis(600)) > 3 {}
        // Its usual interval is four times this one.
        assert!((1..=8).contains(&keeper_calls(&endpoint, Duration::from_secs(2))), "{entropy}");
    }
}

fn keeper_calls(endpoint: &Unreliable, time: Duration) -> u64 {
    endpoint.take_counts();
    sleep(time);
    let mut counts = endpoint.take_counts();
    counts.remove("bytes");
    counts.values().sum()
}

#[test]
fn turns_to_the_next_endpoint_that_is_on_the_same_chain() {
    let (devnet, folder) = (Devnet::instant(&[]), tempfile::tempdir().unwrap());
    let dead = Proxy::alone(|_| Reply::HangUp);
    let flags = ["mint", "--json", "-r", &dead.url, "-r", &devnet.url];
    assert_eq!(run(&mut command(&flags)).json()["id"], 1);

    let mut has_answered = false;
    let dying =
        Proxy::start(&devnet, move |_, _| match std::mem::replace(&mut has_answered, true) {
            true => Reply::Http(503, ""),
            false => Reply::Forward,
        });
    let elsewhere = Proxy::alone(|request| Reply::result(request, json!("0xa4b1")));
    let file = json!({
        "format": 1,
        "chain_id": 412_346,
        "game": devnet.game,
        "rpc": dying.url,
        "fallback_rpcs": [elsewhere.url, devnet.url],
    });
    std::fs::write(folder.path().join("deployment.json"), file.to_string()).unwrap();
    assert_eq!(run(command(&["mint", "--json"]).current_dir(&folder)).json()["id"], 2);
}

#[test]
fn takes_a_url_in_each_form_that_cast_does() {
    let devnet = Devnet::easy(&[]);
    let port = devnet.url.rsplit(':').next().unwrap();
    for url in
        ["localhost:{}", "127.0.0.1:{}", "HTTP://LOCALHOST:{}/", " http://u:p@127.0.0.1:{}/v2?k=1 "]
    {
        let report = run(&mut command(&["stats", "--json", "-r", &url.replace("{}", port)])).json();
        assert_eq!(parsed::<u64>(&report["supply"]), 0, "{url}");
    }
}

#[test]
fn a_chain_without_multicall_is_asked_plainly() {
    let devnet = Devnet::easy(&[]);
    devnet.rpc("anvil_setCode", json!([MULTICALL3, "0x"]));
    let mut keeper = watch(&devnet.url, &["--seal", "--seal-after", "0.1"]);
    devnet.mint_arriving(account(1));
    devnet.pass(ROUND_WAIT);
    devnet.rpc("evm_mine", json!([]));
    keeper.json_until(|line| line["event"] == "seal_sent" && line["id"] == 1);
}
