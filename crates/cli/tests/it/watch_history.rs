//! What `watch` tells of money and of the past, and how little it reads for that.

use std::sync::mpsc;

use alloy_primitives::{Bytes, U64, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable, calls};
use dungeon_miners_test_support::served::{ServedGame, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, watch};

fn newest_block(game: &ServedGame) -> u64 {
    parsed::<U64>(&game.rpc("eth_blockNumber", json!([]))).to()
}

/// A node that keeps the state of 128 blocks, and searches 10,000 blocks' logs at a time.
fn public_node(game: &ServedGame) -> Proxy {
    Proxy::start(game, |request, game| {
        let block = |value: &Value| {
            serde_json::from_value::<U64>(value.clone()).ok().map(|it| it.to::<u64>())
        };
        let (filter, state) = (&request["params"][0], block(&request["params"][1]));
        let range = block(&filter["toBlock"]).zip(block(&filter["fromBlock"]));
        if range.is_some_and(|(last, first)| last - first >= 10_000) {
            Reply::error(request, json!({ "code": -32602, "message": "range too wide" }))
        } else if state.is_some_and(|state| state + 128 < newest_block(game)) {
            Reply::error(request, json!({ "code": -32000, "message": "missing trie node" }))
        } else {
            Reply::Forward
        }
    })
}

/// The lines about the game, without those about the watch itself, in a fixed order.
fn story(lines: &[Value]) -> Vec<String> {
    let is_own =
        |line: &&Value| ["up_to_date", "out_of_date"].map(Value::from).contains(&line["event"]);
    let mut story = Vec::from_iter(lines.iter().filter(|line| !is_own(line)).map(Value::to_string));
    story.sort();
    story
}

#[test]
fn gifts_and_refunds_are_told_live_and_again_from_an_earlier_block() {
    let devnet = Devnet::easy(&["--premint", "20"]);
    let first = (newest_block(&devnet) + 1).to_string();
    let lagging = Unreliable::start(&devnet.url, Faults { lag_chance: 0.3, ..Faults::default() });
    let stranger = ["--from", "0x0707070707070707070707070707070707070707"];
    let mut live = watch(&lagging.url, &stranger);
    let mut lines = Vec::new();
    let mut until = |event: &str| {
        lines.extend(live.json_until(|line| line["event"] == event));
        lines.last().unwrap().clone()
    };

    devnet.send(account(2), abi::sponsorCall, 5_000);
    assert_eq!(until("gift"), json!({ "event": "gift", "sponsor": account(2), "amount": "5000" }));
    devnet.mint(account(3));
    devnet.rpc("anvil_mine", json!([25_000]));
    devnet.end_season();
    let winner = U256::from(parsed::<u64>(&until("won")["id"]));
    devnet.send(account(4), abi::claimForCall { tokenId: winner }, 0);
    until("claim");
    devnet.mint(account(5));
    until("mint");
    devnet.rpc("anvil_mine", json!([25_000]));

    // The refund lands among the newest blocks, which are told from the state.
    drop(live);
    let gone = (newest_block(&devnet) + 1).to_string();
    devnet.mint_arriving(account(6));
    devnet.pass_days(91);
    devnet.send(account(6), abi::shutDownCall, 0);
    let mut live = watch(&lagging.url, &stranger);
    devnet.send(account(5), abi::claimCall { tokenId: U256::from(22) }, 0);
    let refund = live.next_json();
    assert_eq!(
        [&refund["claim"]["id"], &refund["claim"]["refund"]],
        [&json!(22), &json!("60000000000000000")]
    );
    let end = [json!({ "event": "shut_down" }), refund];
    lines.extend(end.clone());

    let node = public_node(&devnet);
    let from = |block: &str| {
        let mut past = watch(&node.url, &[&stranger[..], &["--from-block", block]].concat());
        past.json_until(|line| line["event"] == "up_to_date")
    };
    let past = from(&first);
    assert_eq!(story(&past), story(&lines));
    let order = ["gift", "mint", "season_closed", "finale", "won", "claim", "shut_down"];
    assert!(order.map(|event| past.iter().position(|line| line["event"] == event)).is_sorted());
    assert_eq!(story(&from(&gone)), story(&end));
    assert_eq!(from("0").iter().filter(|line| line["event"] == "mint").count(), 22);

    // Once those blocks are old, the logs tell the same.
    devnet.rpc("anvil_mine", json!([1_000]));
    assert_eq!(story(&from(&gone)), story(&end));
    node.run(&["watch", "--from-block", "9,000,000"]).fails(&["has no block 9000000"]);
}

#[test]
fn an_instant_game_is_told_from_its_first_block_even_if_that_is_recent() {
    let devnet = Devnet::instant(&[]);
    for (blocks, mints) in [(0, 1), (100, 2)] {
        devnet.mint(account(1));
        devnet.rpc("anvil_mine", json!([blocks]));
        let mut past = watch(&devnet.url, &["--from-block", "0"]);
        let lines = past.json_until(|line| line["event"] == "up_to_date");
        assert_eq!(lines.iter().filter(|line| line["event"] == "mint").count(), mints);
    }
}

#[test]
fn after_its_owners_mint_it_reads_only_the_newest_tokens() {
    // Too few for any to be kept in the data folder.
    let devnet = Devnet::easy(&["--premint", "150"]);
    let (sender, first_ids) = mpsc::channel();
    let spy = Proxy::start(&devnet, move |request, _| {
        if calls::<abi::getTokensCall>(request) {
            let data: Bytes = parsed(&request["params"][0]["data"]);
            sender.send(abi::getTokensCall::abi_decode(&data).unwrap().firstId.to::<u64>()).ok();
        }
        Reply::Forward
    });
    let mut watch = watch(&spy.url, &["--dev-account", "1"]);
    watch.json_until(|line| line["event"] == "standing");
    assert_eq!(first_ids.try_iter().min(), Some(1));

    // The task makes it read again, while its new Miner is still arriving.
    devnet.mint_arriving(account(1));
    let task = dungeon_miners_abi::IExpeditions::startTaskCall { tokenId: U256::from(2), task: 0 };
    devnet.send_to(devnet.expeditions, account(1), task, 0);
    watch.json_until(|line| line["activity"] == "out");
    assert!(first_ids.try_iter().min() > Some(100));
}
