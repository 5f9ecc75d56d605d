//! What a keeper tells its operator: alerts, health and metrics.

use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::routing::{any, post};
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::process::feed;
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, serve};
use crate::keeper::{Keeper, eventually};

#[test]
fn an_alert_arrives_whole_or_the_log_says_that_it_did_not() {
    let (devnet, (tell, posts)) = (Devnet::instant(&[]), mpsc::channel());
    let discord = async move |body: String| {
        let body: Value = serde_json::from_str(&body).unwrap();
        let fits = body["content"].as_str().unwrap().encode_utf16().count() <= 2_000;
        tell.send(fits.then_some(body)).unwrap();
        if fits { StatusCode::NO_CONTENT } else { StatusCode::BAD_REQUEST }
    };
    let site = serve(
        Router::new()
            .route("/discord", post(discord))
            .route("/moved", any((StatusCode::TEMPORARY_REDIRECT, [(LOCATION, "/discord")])))
            .route("/found", any((StatusCode::FOUND, [(LOCATION, "/login")])))
            .route("/login", any("Please log in")),
    );
    // Each relay that fails adds to the message.
    let relays = vec![format!("{site}/relay"); 60].join(",");
    let start = |path: &str| {
        Keeper::start(&devnet.url, &["--webhook", &format!("{site}{path}"), "--relay", &relays])
    };

    let mut keeper = start("/moved");
    let message = keeper.expect("trouble", "relay_down");
    let body = posts.recv_timeout(Duration::from_secs(60)).unwrap().expect("it fits");
    assert!(message.len() > 2_000 && body["message"] == message, "{body}");
    assert!(parsed::<String>(&body["content"]).contains(&message[..1_000]));

    keeper = start("/found");
    assert!(keeper.expect("note", "").contains("a redirect that can't be followed"));
    keeper.process.terminate();
    let lines = json!(keeper.process.json_until(|line| line["event"] == "stopped")).to_string();
    assert!(lines.contains("the alert about relay_down never reached the webhook"), "{lines}");
}

#[test]
fn an_old_block_is_trouble_only_on_a_chain_that_was_busy() {
    let devnet = Devnet::instant(&[]);
    let an_hour_ago = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() - 3_600;
    let idle = Proxy::start(&devnet, move |request, devnet| match request["method"].as_str() {
        Some("eth_chainId") => Reply::result(request, json!("0xa4b1")),
        Some("eth_getBlockByNumber") => {
            let mut block = devnet.rpc("eth_getBlockByNumber", request["params"].clone());
            block["timestamp"] = json!(format!("{an_hour_ago:#x}"));
            Reply::result(request, block)
        }
        _ => Reply::Forward,
    });
    let key = dungeon_miners_devnet::DEV_ACCOUNTS[7].key.to_string();
    let mut keeper = Keeper::with_key(
        &idle.url,
        &["--private-key", &key],
        &["--game", &devnet.game.to_string()],
    );
    eventually("it has checked and polled", || !keeper.get("/health").contains("null"));
    let health = keeper.get("/health");
    assert!(health.ends_with("200"), "{health}");

    devnet.age(1);
    assert!(keeper.expect("trouble", "endpoint_stale").contains("the chain was busy"));
}

#[test]
fn promtool_passes_the_metrics_which_have_the_pot_the_treasury_and_the_last_mint() {
    let devnet = Devnet::easy(&[]);
    devnet.mint(account(1));
    devnet.mint(account(1));
    devnet.pass(5_000);
    let sample = |keeper: &Keeper, name: &str| {
        let (metrics, start) = (keeper.get("/metrics"), format!("dungeon_miners_{name} "));
        metrics.lines().find_map(|line| line.strip_prefix(&start)?.parse::<f64>().ok())
    };
    let keeper = Keeper::start(&devnet.url, &[]);
    eventually("it has polled", || keeper.get("/health").ends_with("200"));
    assert_eq!(
        ["pot_wei", "treasury_wei"].map(|name| sample(&keeper, name)),
        [Some(12e16), Some(4e16)]
    );
    assert!((5_000.0..5_300.0).contains(&sample(&keeper, "seconds_since_mint").unwrap()));
    let metrics = keeper.get("/metrics");
    let mut promtool = Command::new("promtool");
    feed(promtool.args(["check", "metrics"]), metrics.strip_suffix("200").unwrap()).says(&[]);

    // The books forget the time at a close, and a new keeper has not seen the mint.
    drop(keeper);
    devnet.end_season();
    let keeper = Keeper::start(&devnet.url, &[]);
    eventually("it has polled", || keeper.get("/health").ends_with("200"));
    let since_lull = sample(&keeper, "seconds_since_mint").unwrap() - 3.0 * 86_400.0;
    assert!((5_000.0..5_600.0).contains(&since_lull), "{since_lull}");
}
