//! `deploy`, with the programs that the command carries.

use std::fs;
use std::sync::mpsc;

use alloy_primitives::{Address, B256, U64, U256};
use dungeon_miners_abi::IDungeonMiners::{entropyCall, lullCall, treasuryCall};
use dungeon_miners_devnet::CACHE_MANAGER;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::{Ran, Running, run};
use dungeon_miners_test_support::served::{ServedGame, account, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, data_folder, is_send, web_server};
use crate::launch_checks::TREASURY;

pub fn in_folder(url: &str, args: &[&str]) -> Ran {
    run(command_at(url, args).current_dir(data_folder()))
}

fn raise_fee(devnet: &ServedGame, basis_points: u64) {
    let fee = parsed::<U64>(&devnet.rpc("eth_gasPrice", json!([]))).to::<u64>();
    devnet.rpc("anvil_setNextBlockBaseFeePerGas", json!([fee + fee * basis_points / 10_000]));
}

/// A chain whose base fee rises just before each transaction arrives.
pub fn rising_fee(devnet: &ServedGame, basis_points: u64) -> Proxy {
    Proxy::start(devnet, move |request, devnet| {
        if is_send(request) {
            raise_fee(devnet, basis_points);
        }
        Reply::Forward
    })
}

#[test]
fn shows_the_settings_and_the_cost_and_sends_nothing_until_it_may() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let treasury = account(9).to_string();
    let deploy = |more: &[&str]| {
        let settings = ["deploy", "--treasury", &treasury, "--price", "5gwei"];
        in_folder(&devnet.url, &[&settings, more].concat())
    };
    let estimate = deploy(&["--dry-run", "--json"]).json();
    deploy(&[]).fails(&[
        "can never be changed",
        &treasury,
        "0.000000005 ETH",
        "and about 0.00",
        "Give --yes",
    ]);
    let needed: U256 = parsed(&estimate["needed"]);
    devnet.rpc("anvil_setBalance", json!([account(0), needed / U256::from(2)]));
    deploy(&["--yes"]).fails(&["too little ETH"]);
    assert_eq!(
        (devnet.nonce(account(0)), data_folder().join("deployment.json").exists()),
        (0, false)
    );

    devnet.rpc("anvil_setBalance", json!([account(0), needed]));
    let file = deploy(&["--yes"]).json();
    let (spent, cost) = (needed - devnet.balance(account(0)), parsed::<U256>(&estimate["cost"]));
    assert!(spent <= cost && cost < spent * U256::from(11) / U256::from(10), "{spent} {cost}");
    assert_eq!(devnet.view_at(parsed(&estimate["game"]), treasuryCall), account(9));
    assert_eq!(
        json!([file["release"], file["currency"]]),
        json!([env!("CARGO_PKG_VERSION"), "ETH"])
    );
    assert_eq!(file["transactions"].as_object().unwrap().len() as u64, devnet.nonce(account(0)));
    in_folder(&devnet.url, &["doctor"]).says(&["not cached", "All is well."]);

    // A second game with the same settings shares all that has no state.
    deploy(&["--yes"]).fails(&["deployment.json exists"]);
    let sent = devnet.nonce(account(0));
    let second = deploy(&["--yes", "--force", "--dev-account", "1"]).json();
    assert_eq!((second["game"] == file["game"], &second["renderer"]), (false, &file["renderer"]));
    assert_eq!((devnet.nonce(account(0)), devnet.nonce(account(1))), (sent, 3));
    in_folder(&devnet.url, &["doctor"]).says(&["All is well."]);
}

#[test]
fn killed_at_each_transaction_under_a_rising_fee_it_finishes_and_pays_for_nothing_twice() {
    let (devnet, (tell, sends)) = (Devnet::start(&["--no-deploy"]), mpsc::channel());
    let args = ["deploy", "--yes", "--cache"];
    let steps = in_folder(&devnet.url, &["deploy", "--dry-run", "--json"]).json();
    let steps = steps["transactions"].as_array().unwrap().len() as u64;
    devnet.send_to(CACHE_MANAGER, account(9), setMinBidCall { minBid: 9.try_into().unwrap() }, 0);

    // Each run dies with one transaction sent and unanswered. Every third of those never arrives.
    let mut kills = 0;
    while devnet.nonce(account(0)) < steps + 1 {
        let (tell, arrives) = (tell.clone(), kills % 3 != 2);
        let proxy = Proxy::start(&devnet, move |request, devnet| {
            if !is_send(request) {
                return Reply::Forward;
            }
            raise_fee(devnet, 500);
            tell.send(arrives.then(|| post(&devnet.url, request)["error"].take())).unwrap();
            loop {
                std::thread::park();
            }
        });
        let mut command = command_at(&proxy.url, &args);
        let _run =
            Running::start(command.current_dir(data_folder()).stderr(std::process::Stdio::null()));
        let refusal = sends.recv_timeout(std::time::Duration::from_secs(120)).unwrap();
        assert_eq!(refusal.unwrap_or_default(), Value::Null, "run {kills}");
        kills += 1;
    }
    let file = in_folder(&rising_fee(&devnet, 500).url, &args).json();

    assert_eq!(devnet.nonce(account(0)), steps + 6, "one for each step, and one for each bid");
    let transactions = file["transactions"].as_object().unwrap();
    assert_eq!(transactions.len() as u64, steps);
    for hash in transactions.values() {
        assert_eq!(devnet.rpc("eth_getTransactionReceipt", json!([hash]))["status"], "0x1");
    }
    assert!(!data_folder().join("deployment.json.progress").exists());
    let report = in_folder(&devnet.url, &["doctor", "--json"]).json();
    assert_eq!(report["healthy"], true);
    assert!(report["programs"].as_array().unwrap().iter().all(|program| program["cached"] == true));
}

alloy_sol_types::sol!(function setMinBid(uint192 minBid););

#[test]
fn finishes_behind_an_unreliable_endpoint_and_then_adds_the_expansions_and_bids() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let endpoint = Unreliable::start(&devnet.url, Faults { reorg_chance: 0.0, ..Faults::all(3) });
    let args = [
        "deploy",
        "--yes",
        "--no-expansions",
        "--difficulty=1",
        "--entropy=instant",
        "--public-rpc-url",
        &devnet.url,
    ];
    let alone = in_folder(&endpoint.url, &args).json();
    assert_eq!((devnet.nonce(account(0)), alone.get("training")), (10, None));
    let added = in_folder(&devnet.url, &["deploy", "--yes", "--add-to", "deployment.json"]).json();
    assert_eq!(
        (&added["game"], added["transactions"].as_object().unwrap().len()),
        (&alone["game"], 14)
    );

    devnet.send_to(
        CACHE_MANAGER,
        account(9),
        setMinBidCall { minBid: 1_000.try_into().unwrap() },
        0,
    );
    let gas = || in_folder(&devnet.url, &["mint", "--json"]).json()["gas_used"].as_u64().unwrap();
    let uncached = [gas(), gas()][1];
    in_folder(&devnet.url, &["doctor", "--cache", "--max-bid", "999wei"]).fails(&["--max-bid is"]);
    assert!(
        !in_folder(&devnet.url, &["doctor", "--cache"])
            .says(&[", cached"])
            .stdout
            .contains("not cached")
    );
    let saved = uncached - gas();
    assert!((22_000..25_000).contains(&saved), "{saved}");
}

#[test]
fn by_any_route_and_on_any_chain_it_is_a_beacon_game() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let public = Proxy::as_arbitrum(&devnet);
    let nitro = Proxy::start(&devnet, |request, _| match request["method"].as_str() {
        Some("web3_clientVersion") => Reply::result(request, json!("nitro/v3.10.0/linux-amd64")),
        _ => Reply::Forward,
    });
    let treasury = TREASURY.to_string();
    let said = |url: &str, more: &[&str]| {
        let ran =
            in_folder(url, &[&["deploy", "--dry-run", "--treasury", &treasury], more].concat());
        ran.says(&[]).stderr.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    for route in [&[][..], &["--checkout", "."]] {
        assert!(said(&devnet.url, route).contains("Entropy beacon Lull 3 days Beacon on dev"));
        assert!(said(&nitro.url, route).contains("3 days Beacon on quicknet"));
        let said = said(&public.url, route);
        assert!(said.contains("3 days Beacon on quicknet") && said.contains("Arbitrum One"));
    }
    let instant = said(&public.url, &["--entropy", "instant"]);
    assert!(
        instant.contains("play money only") && instant.contains("never finish Beacon on quicknet")
    );
    for command in ["deploy", "devnet", "demo"] {
        in_folder(&devnet.url, &[command, "--entropy", "sealed"])
            .fails(&["sealed games are no longer deployed", "Use --entropy beacon"]);
    }
    in_folder(&public.url, &["deploy", "--dry-run"]).fails(&["--treasury is needed"]);
    in_folder(&public.url, &["deploy", "--treasury", &treasury, "--beacon", "dev"])
        .fails(&["must be quicknet's"]);
}

#[test]
fn the_lull_is_shown_stored_read_back_and_proved_from_the_address() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let deploy = |more: &[&str]| {
        in_folder(&devnet.url, &[&["deploy", "--yes", "--force", "--no-expansions"], more].concat())
    };
    for (lull, shown) in [("60", "1 minute"), ("1.5h", "90 minutes"), ("30 days", "30 days")] {
        assert!(deploy(&["--dry-run", "--lull", lull]).says(&[]).stderr.contains(shown));
    }
    for command in ["deploy", "devnet"] {
        for lull in ["59s", "30d 1s", "60.5", "NaN", "1e30", "soon"] {
            in_folder(&devnet.url, &[command, "--lull", lull]).fails(&["a minute to 30 days"]);
        }
        in_folder(&devnet.url, &[command, "--lull", "3d", "--entropy", "instant"])
            .fails(&["an instant game has no seasons"]);
    }

    let logless = Proxy::start(&devnet, |request, _| match request["method"] == "eth_getLogs" {
        true => Reply::result(request, json!([])),
        false => Reply::Forward,
    });
    for (flags, lull) in [(["--entropy", "instant"], 0), (["--lull", "2h"], 7_200)] {
        let game: Address = parsed(&deploy(&flags).json()["game"]);
        assert_eq!(devnet.view_at(game, lullCall), lull);
        in_folder(&logless.url, &["doctor"]).says(&["All is well."]);
        let reuse = ["--game", &game.to_string()];
        deploy(&[reuse, flags].concat()).says(&[]);
        deploy(&reuse).fails(&[if lull == 0 { "entropy()" } else { "gave 7200, not 259200" }]);
    }
}

#[test]
fn a_program_that_an_old_launch_left_to_expire_is_activated_again() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let args = ["deploy", "--yes", "--force", "--no-expansions"];
    in_folder(&devnet.url, &args).says(&[]);
    devnet.pass_days(400);
    let file = in_folder(&devnet.url, &args).json();
    assert!(file["transactions"]["renderer activation"].is_string());
    assert_eq!(devnet.view_at(parsed::<Address>(&file["game"]), entropyCall), 2);
}

#[test]
fn a_file_at_a_url_gives_the_chains_name_coin_and_explorer() {
    let devnet = Devnet::easy(&[]);
    let file = json!({
        "chain_id": 412_346,
        "game": devnet.game,
        "rpc": devnet.url,
        "chain_name": "Deep Rock",
        "currency": "ORE",
        "explorer": "https://scan.example/",
    });
    let at = |status, text: String| {
        let url = format!("{}/deployment.json?token=hunter2", web_server(status, text));
        in_folder("", &["mint", "--deployment", &url])
    };
    let ran = at(200, file.to_string());
    let block = devnet.rpc("eth_getBlockByNumber", json!(["latest", false]));
    let page = format!("https://scan.example/tx/{}", parsed::<B256>(&block["transactions"][0]));
    assert!(
        !ran.says(&["for 0.08 ORE", "on Deep Rock (chain 412346)", &page]).stdout.contains("ETH")
    );

    let hostile =
        file.to_string().replace("Deep Rock", "\\u001b[2J").replace("https:", "javascript:");
    let ran = at(200, hostile);
    assert!(ran.says(&["chain 412346 (dev)"]).stderr.contains("bad `explorer`"), "{}", ran.stderr);
    for (status, text, cause) in [(404, "", "HTTP 404"), (200, "<html>", "not valid JSON")] {
        assert!(
            !at(status, text.into())
                .fails(&["the deployment file at", cause])
                .stderr
                .contains("hunter2")
        );
    }
    at(200, " ".repeat(2 << 20)).fails(&["over the limit"]);
    fs::write(data_folder().join("deployment.json.progress"), "{").unwrap();
    in_folder(&devnet.url, &["deploy", "--yes"])
        .fails(&["cannot carry on from deployment.json.progress"]);
}
