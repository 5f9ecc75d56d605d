//! `dungeon-miners keeper`.

use std::fs;
use std::process::Command;
use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_abi::IDungeonMiners::{challengeOfCall, mineAtCall};
use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable, calls};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command, command_at, data_folder, is_send, root, web_server};
use crate::seasons::wins;

const KEEPER: usize = 7;

pub struct Keeper {
    pub process: Running,
    url: String,
}

impl Keeper {
    pub fn start(url: &str, flags: &[&str]) -> Self {
        Self::with_key(url, &["--dev-account", "7"], flags)
    }

    pub fn with_key(url: &str, key: &[&str], flags: &[&str]) -> Self {
        let usual = "keeper --port 0 --interval 0.2 --check-interval 0.5";
        let mut process = Running::start(
            command_at(url, &Vec::from_iter(usual.split(' '))).args(key).args(flags),
        );
        let first = process.next_json();
        humantime::parse_rfc3339(first["time"].as_str().unwrap()).unwrap();
        Self { url: parsed(&first["url"]), process }
    }

    /// The message of the next line with this event, which must name this kind if it names any.
    #[track_caller]
    pub fn expect(&mut self, event: &str, kind: &str) -> String {
        let is_wanted =
            |line: &Value| line["event"] == event && (line["kind"] == kind || kind.is_empty());
        self.process.json_until(is_wanted).pop().unwrap()["message"]
            .as_str()
            .unwrap_or("")
            .to_owned()
    }

    /// The body, and then the status.
    pub fn get(&self, path: &str) -> String {
        let flags = ["--silent", "--noproxy", "*", "--write-out", "%{http_code}"];
        run(Command::new("curl").args(flags).arg(format!("{}{path}", self.url))).stdout
    }
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "never: {what}");
        sleep(Duration::from_millis(200));
    }
}

#[test]
fn carries_a_beacon_game_through_two_years_of_restarts_and_outages() {
    let path = data_folder().join("deployment.json");
    let file = path.to_str().unwrap();
    let devnet = Devnet::easy(&["--deployment", file]);
    let programs = parsed::<Vec<Value>>(&devnet.run(&["doctor", "--json"]).json()["programs"]);
    let days_left = |program: &Value| {
        let call = ArbWasm::programTimeLeftCall { program: parsed(&program["address"]) };
        // It fails for a program that has expired.
        devnet.view_at(ARB_WASM, call) / 86_400
    };
    let faults = Faults {
        fail_chance: 0.03,
        lost_answer_chance: 0.03,
        max_log_blocks: Some(10),
        ..Faults::default()
    };
    let endpoint = Unreliable::start(&devnet.url, faults.clone());
    let start = || Keeper::start(&endpoint.url, &["--deployment", file, "--max-spend", "1ether"]);
    let mut keeper = Some(start());

    for month in 1..=24 {
        match month % 12 {
            3 => keeper = None,
            4 | 9 => keeper = Some(start()),
            7 => endpoint.set(Faults { is_down: true, ..faults.clone() }),
            _ => {}
        }
        for _ in 0..20 {
            let turn = devnet.view(challengeOfCall { sender: account(1) }).turn;
            let blessed = mineAtCall { turn, nonce: U256::ZERO, classId: 2, gender: 0, item: 7 };
            devnet.send(account(1), blessed, PRICE / 8 * 9);
        }
        devnet.pass_days(31);
        programs.iter().for_each(|program| assert!(days_left(program) > 0));
        if month % 12 == 7 {
            keeper.as_mut().unwrap().expect("trouble", "endpoint_down");
            endpoint.set(faults.clone());
        } else if keeper.is_none() {
            continue;
        }
        eventually("the season has ended, and all are paid", || {
            devnet.pass(3);
            devnet.view(abi::prizePotCall).is_zero()
        });
        eventually("all are renewed", || programs.iter().all(|program| days_left(program) >= 119));
        if month == 18 {
            devnet.rpc("devnet_upgradeStylus", json!([]));
            let keeper = keeper.as_mut().unwrap();
            assert!(keeper.expect("trouble", "program_stopped").contains("upgrade of Stylus"));
            keeper.expect("recovered", "program_stopped");
        }
    }
    // In two of the months it was away, so that a season went on into the next.
    assert_eq!(devnet.view(abi::getBooksCall).finales, 22);
    let winners: Vec<Value> = parsed(&devnet.run(&["stats", "--json"]).json()["winners"]);
    let mut paid = Vec::from_iter(winners.iter().map(|paid| parsed::<u64>(&paid["id"])));
    paid.sort_unstable();
    assert_eq!(paid, Vec::from_iter(wins(&devnet).iter().map(|win| win.tokenId)));
    eventually("it is healthy", || keeper.as_ref().unwrap().get("/health").ends_with("200"));
    devnet.run(&["doctor"]).says(&["All is well."]);
}

#[test]
fn it_counts_its_seals() {
    let devnet = Devnet::easy(&[]);
    let mut keeper = Keeper::start(&devnet.url, &[]);
    devnet.mint_arriving(account(1));
    devnet.pass(ROUND_WAIT + 30);
    keeper.expect("sealed", "");
    assert!(keeper.get("/metrics").contains("\ndungeon_miners_seals_total 1\n"));
}

#[test]
fn in_an_instant_game_it_pays_only_those_who_approve_it() {
    let devnet = Devnet::instant(&["--premint", "500"]);
    let (id, _) = devnet.escapee();
    let (from, to) = (devnet.owner(id), account(1));
    devnet.send(from, abi::transferFromCall { from, to, tokenId: U256::from(id) }, 0);
    let mut keeper = Keeper::start(&devnet.url, &[]);
    eventually("it has polled", || keeper.get("/health").ends_with("200"));
    let (prize, before) = (devnet.claimable(id), devnet.balance(to));
    assert!(!prize.is_zero());

    devnet.send(to, abi::setApprovalForAllCall { operator: account(KEEPER), approved: true }, 0);
    keeper.expect("paid", "");
    assert!(devnet.balance(to) - before > prize * U256::from(8) / U256::from(10));
    let metrics = keeper.get("/metrics");
    for line in ["seals_total 0", "prizes_total 1", "healthy 1", "trouble{kind=\"low_funds\"} 0"] {
        assert!(metrics.contains(&format!("\ndungeon_miners_{line}\n")), "{metrics}");
    }
    keeper.process.terminate();
    keeper.expect("stopped", "");
    assert_eq!(keeper.process.kill_after(Duration::from_secs(60)).0, Some(0));
}

#[test]
fn each_trouble_is_logged_served_and_sent_once_and_then_ends() {
    let (devnet, heard) = (Devnet::easy(&[]), data_folder().join("heard"));
    let (tell, posts) = mpsc::channel();
    let webhook = Proxy::alone(move |body| {
        tell.send(body.clone()).unwrap();
        Reply::Http(204, "")
    });
    let hook = format!("echo \"$TROUBLE\" >> '{}'", heard.display());
    let flags = ["--on-trouble", &hook, "--webhook", &webhook.url, "--stale-after", "1h", "--game"];
    let mut keeper =
        Keeper::start(&devnet.url, &[&flags[..], &[&devnet.game.to_string()]].concat());
    keeper.expect("started", "");

    devnet.rpc("anvil_setBalance", json!([account(KEEPER), "0x0"]));
    assert!(keeper.expect("trouble", "low_funds").contains("has 0 ETH"));
    let health = keeper.get("/health");
    assert!(health.contains("low_funds") && health.ends_with("503"), "{health}");
    devnet.pass_days(340);
    assert!(keeper.expect("trouble", "near_expiry").contains("expires in 24 days: too little ETH"));
    devnet.rpc("anvil_setBalance", json!([account(KEEPER), U256::from(u64::MAX)]));
    keeper.expect("recovered", "near_expiry");

    devnet.rpc("devnet_setActivationGas", json!([u64::MAX]));
    devnet.rpc("devnet_upgradeStylus", json!([]));
    keeper.expect("trouble", "program_stopped");
    eventually("the pause is named", || keeper.get("/health").contains("paused activations"));
    devnet.rpc("devnet_setActivationGas", json!([0]));
    keeper.expect("recovered", "program_stopped");
    eventually("it is healthy", || keeper.get("/health").ends_with("200"));

    let kinds = ["low_funds", "near_expiry", "program_stopped"];
    assert_eq!(
        json!(Vec::from_iter(posts.try_iter().map(|mut post| post["kind"].take()))),
        json!(kinds)
    );
    assert_eq!(Vec::from_iter(fs::read_to_string(heard).unwrap().lines()), kinds);
}

#[test]
fn names_a_dead_endpoint_a_stuck_one_and_a_dead_relay() {
    let devnet = Devnet::on_real_time(&["--difficulty", "1"]);
    let endpoint = Unreliable::start(&devnet.url, Faults { is_down: true, ..Faults::default() });
    let flags = ["--relay", &web_server(503, String::new()), "--stale-after", "1"];
    let mut keeper = Keeper::start(&endpoint.url, &flags);
    assert!(keeper.expect("trouble", "endpoint_down").contains("no answer from"));
    sleep(Duration::from_secs(2));
    endpoint.set(Faults::default());
    assert!(keeper.expect("trouble", "endpoint_stale").contains("stuck, or the chain is quiet"));
    assert!(keeper.expect("trouble", "relay_down").contains("HTTP 503"));
    keeper.expect("recovered", "endpoint_down");
}

#[test]
fn an_outage_that_begins_while_it_waits_for_a_receipt_is_told_at_once() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (id, _) = devnet.escapee();
    let (from, to) = (devnet.owner(id), account(KEEPER));
    devnet.send(from, abi::transferFromCall { from, to, tokenId: U256::from(id) }, 0);
    let (mend, mended) = mpsc::channel();
    let (mut has_sent, mut is_mended) = (false, false);
    let endpoint = Proxy::start(&devnet, move |request, _| {
        has_sent |= request["method"] == "eth_sendRawTransaction";
        is_mended |= mended.try_recv().is_ok();
        if has_sent && !is_mended { Reply::HangUp } else { Reply::Forward }
    });
    let mut keeper = Keeper::start(&endpoint.url, &["--timeout", "1h"]);
    keeper.expect("sending", "");
    keeper.expect("trouble", "endpoint_down");
    assert!(keeper.get("/health").ends_with("503"));

    mend.send(()).unwrap();
    keeper.expect("paid", "");
    eventually("it is healthy", || keeper.get("/health").ends_with("200"));
}

#[test]
fn a_duty_that_met_a_stopped_program_is_no_trouble_once_that_runs_again() {
    let devnet = Devnet::easy(&[]);
    let (mut is_upgraded, mut restarts) = (false, 0);
    // Stylus is upgraded just as the keeper tries its seal, which another then makes.
    let endpoint = Proxy::start(&devnet, move |request, devnet| {
        if calls::<abi::sealRoundsCall>(request) && !std::mem::replace(&mut is_upgraded, true) {
            devnet.rpc("devnet_upgradeStylus", json!([]));
        }
        restarts += u32::from(is_send(request));
        // The game and its beacon are among the first four programs.
        if restarts == 5 {
            devnet.seal_all();
        }
        Reply::Forward
    });
    let mut keeper = Keeper::start(&endpoint.url, &["--seal-after", "1ms"]);
    devnet.mint_arriving(account(1));
    devnet.pass(ROUND_WAIT);
    assert!(keeper.expect("trouble", "program_stopped").contains("cannot seal the game"));
    let start = Instant::now();
    keeper.expect("recovered", "program_stopped");
    assert!(start.elapsed() < Duration::from_secs(80), "it only lapsed");
}

#[test]
fn the_spending_cap_holds_across_restarts() {
    let devnet = Devnet::easy(&[]);
    let before = devnet.balance(account(KEEPER));
    let (cap, flags) =
        (300_000_000_000_000_u64, ["--seal-after", "1ms", "--max-spend", "0.0003ether"]);
    let is_over = |line: &Value| line["event"] == "sealed" || line["kind"] == "spending_cap";
    let seals = (0..20).take_while(|_| {
        devnet.mint_arriving(account(1));
        devnet.pass(ROUND_WAIT);
        Keeper::start(&devnet.url, &flags).process.json_until(is_over).pop().unwrap()["event"]
            == "sealed"
    });
    assert!((2..10).contains(&seals.count()));
    assert!(before - devnet.balance(account(KEEPER)) <= U256::from(cap));
}

#[test]
fn the_systemd_units_command_line_is_one_that_it_takes() {
    let unit =
        fs::read_to_string(root().join("docs/examples/dungeon-miners-keeper.service")).unwrap();
    let line = unit.replace("\\\n", "");
    let line = line.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
    let args = Vec::from_iter(line.split_whitespace().skip(1).chain(["--port", "0"]));
    run(&mut command(&args)).fails(&["cannot use the deployment file /etc/dungeon-miners/"]);
}
