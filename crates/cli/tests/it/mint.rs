use std::collections::HashSet;
use std::sync::mpsc;

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::endpoint::{Proxy, Reply, calls};
use dungeon_miners_test_support::served::{PRICE, account, fee, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, is_send};

const MINT: &[&str] = &["mint", "--dev-account", "1", "--json"];

/// Asserts that account 1 bought exactly one Miner, the newest, with `transactions` transactions.
#[track_caller]
fn assert_one_mint(devnet: &Devnet, transactions: u64) {
    assert_eq!(devnet.view(abi::balanceOfCall { owner: account(1) }), U256::from(1));
    assert_eq!(devnet.owner(devnet.supply()), account(1));
    assert_eq!(devnet.nonce(account(1)), transactions);
}

#[test]
fn pays_exactly_and_shows_the_miner_that_was_asked_for() {
    let devnet = Devnet::start(&[]);
    let before = devnet.balance(account(1));
    let choices = ["--class", "MAGE", "--gender", "1", "--item", "ancient_blessing"];
    let report = devnet.hurried().run(&[MINT, &choices].concat()).json();

    assert_one_mint(&devnet, 1);
    assert_eq!(before - devnet.balance(account(1)), U256::from(PRICE / 8 * 9) + fee(&report));
    devnet.seal_all();
    let miner = devnet.miner(1);
    assert_eq!((miner.classId, miner.gender, miner.item), (1, 1, 7));
    assert_eq!((&report["id"], &report["miner"]["hp"]), (&json!(1), &json!(miner.hp)));

    let ran = devnet.hurried().run(&["mint", "--count", "2"]);
    ran.says(&["for 0.16 ETH", "Minted Miner #2.", "Miner #3: at the entrance", "% ("]);
    assert_eq!(devnet.supply(), 3);
}

#[test]
fn waits_for_its_receipt_on_a_chain_with_a_block_time() {
    let devnet = Devnet::instant(&["--block-time", "0.3"]);
    let reports = devnet.run(&[MINT, &["--count", "3"]].concat()).says(&[]).json_lines();
    assert_eq!(reports.iter().map(|report| &report["id"]).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(reports.iter().all(|report| report["miner"]["status"] == "exploring"));
}

#[test]
fn in_an_instant_game_it_starts_over_when_the_challenge_changes_during_the_search() {
    let devnet = Devnet::instant(&[]);
    let mut is_first = true;
    let proxy = Proxy::start(&devnet, move |request, _| {
        if calls::<abi::challengeCall>(request) && std::mem::take(&mut is_first) {
            let impossible = (B256::repeat_byte(1), U256::ZERO, U256::ZERO).abi_encode();
            return Reply::result(request, json!(Bytes::from(impossible)));
        }
        Reply::Forward
    });
    proxy.run(&MINT[..3]).says(&["Someone else minted first. Starting over."]);
    assert_one_mint(&devnet, 1);
}

#[test]
fn in_an_instant_game_it_starts_over_when_overtaken_and_pays_for_one_miner() {
    for (moment, transactions) in [("eth_estimateGas", 1), ("eth_sendRawTransaction", 2)] {
        // Hard enough that a stale nonce is not good by luck.
        let (devnet, mut is_first) =
            (Devnet::start(&["--entropy", "instant", "--difficulty", "1000000"]), true);
        let proxy = Proxy::start(&devnet, move |request, devnet| {
            if request["method"] == moment && std::mem::take(&mut is_first) {
                devnet.run(&["mint"]).says(&[]);
            }
            Reply::Forward
        });
        let ran = proxy.run(&[&MINT[..3], &["--rpc-timeout", "600"]].concat());
        ran.says(&["Starting over.", "Minted Miner #2."]);
        assert_one_mint(&devnet, transactions);
        assert_eq!(devnet.balance(devnet.game), U256::from(2 * PRICE));
    }
}

/// In an `instant` game at difficulty 1 every nonce stays good, so a second signature would buy a second Miner.
#[test]
fn a_lost_request_or_answer_never_pays_twice() {
    type Fault = fn(&Value) -> Reply;
    let faults: [(bool, Fault); 5] = [
        (true, |_| Reply::HangUp),
        (false, |_| Reply::HangUp),
        (true, |_| Reply::Http(502, "Bad Gateway")),
        (true, |sent| Reply::error(sent, json!({ "code": -32000, "message": "nonce too low" }))),
        (true, |sent| Reply::error(sent, json!({ "code": -32000, "message": "internal error" }))),
    ];
    let devnet = Devnet::instant(&[]);
    for (mints, (arrives, fault)) in (1..).zip(faults) {
        let (log, copies) = mpsc::channel();
        let (mut sends, mut blind_polls) = (0, 3);
        let proxy = Proxy::start(&devnet, move |request, devnet| {
            if request["method"] == "eth_getTransactionReceipt" && blind_polls > 0 {
                blind_polls -= 1;
                return Reply::HangUp;
            }
            if is_send(request) {
                log.send(request["params"].to_string()).unwrap();
                sends += 1;
                if sends == 1 {
                    arrives.then(|| post(&devnet.url, request));
                    return fault(request);
                }
            }
            Reply::Forward
        });
        assert_eq!(proxy.run(MINT).json()["id"], mints);
        assert_eq!(copies.try_iter().collect::<HashSet<_>>().len(), 1, "signed once");
        assert_eq!((devnet.supply(), devnet.nonce(account(1))), (mints, mints));
    }
}

#[test]
fn an_unknown_outcome_ends_with_the_hash_to_check() {
    let (devnet, mut is_down) = (Devnet::instant(&[]), false);
    let proxy = Proxy::start(&devnet, move |request, devnet| {
        if is_send(request) && !is_down {
            post(&devnet.url, request);
            is_down = true;
        }
        if is_down { Reply::HangUp } else { Reply::Forward }
    });
    let ran = proxy.run(&[MINT, &["--timeout", "0.5"]].concat());
    let block = devnet.rpc("eth_getBlockByNumber", json!(["latest", false]));
    let hash: B256 = parsed(block["transactions"].as_array().unwrap().last().unwrap());
    ran.fails(&["may still have gone through", &format!("cast receipt {hash}")]);
    assert_one_mint(&devnet, 1);
}

#[test]
fn a_refused_transaction_says_why() {
    let devnet = Devnet::easy(&[]);
    let proxy = Proxy::start(&devnet, |request, _| match is_send(request) {
        true => {
            Reply::error(request, json!({ "code": -32000, "message": "sequencer is\u{1b} off" }))
        }
        false => Reply::Forward,
    });
    proxy.run(MINT).fails(&["is not on the chain so far", "sequencer is off"]);
    assert_eq!(devnet.supply(), 0);
}

#[test]
fn a_paid_mint_is_a_success_even_if_the_endpoint_then_fails() {
    let (devnet, mut is_down) = (Devnet::instant(&[]), false);
    let proxy = Proxy::start(&devnet, move |request, _| {
        let reply = if is_down { Reply::HangUp } else { Reply::Forward };
        is_down |= request["method"] == "eth_getTransactionReceipt";
        reply
    });
    let ran = proxy.run(MINT);
    assert_eq!((&ran.json()["id"], &ran.json()["miner"]), (&json!(1), &Value::Null));
    assert!(ran.stderr.contains("Miner #1 is yours"));
}

#[test]
fn too_little_eth_is_told_with_both_amounts() {
    let devnet = Devnet::easy(&[]);
    for (balance, phrases) in [
        (PRICE / 2, ["has 0.04 ETH", "takes 0.08 ETH and a little for gas"]),
        (PRICE + 1, ["has 0.080000000000000001 ETH", "takes up to 0.0800"]),
    ] {
        devnet.rpc("anvil_setBalance", json!([account(1), U256::from(balance)]));
        devnet.run(MINT).fails(&["too little ETH"]).fails(&phrases);
    }
    assert_eq!(devnet.nonce(account(1)), 0);
}

#[test]
fn a_dry_run_tells_what_the_mint_then_costs_and_needs_no_key() {
    let devnet = Devnet::easy(&[]);
    let from = account(1).to_string();
    let told = devnet.run(&["mint", "--dry-run", "--count", "2", "--from", &from, "--json"]).json();
    assert_eq!(devnet.nonce(account(1)), 0);
    let [gas_fee, total]: [U256; 2] = ["gas_fee", "total"].map(|key| parsed(&told[key]));
    assert_eq!(total, (U256::from(PRICE) + gas_fee) * U256::from(2));
    let paid = fee(&devnet.hurried().run(MINT).json());
    // The two nonces differ, and each zero byte of one is 12 gas cheaper to send.
    let luck = U256::from(32 * 12 * dungeon_miners_devnet::BASE_FEE);
    assert!(
        paid <= gas_fee + luck && gas_fee < paid * U256::from(11) / U256::from(10),
        "{paid} {gas_fee}"
    );
}

#[test]
fn max_spend_is_never_passed() {
    let devnet = Devnet::instant(&[]);
    let mint = |cap| devnet.run(&[MINT, &["--count", "2", "--max-spend", cap]].concat());
    mint("0.16ether").fails(&["takes 0.16 ETH and gas, and --max-spend is 0.16 ETH"]);
    let before = devnet.balance(account(1));
    mint("0.16003 ETH").fails(&["takes 2 transactions", "would pass the cap of 0.16003 ETH"]);
    assert_eq!(devnet.balance(account(1)), before);
    assert_eq!(mint("0.1601ether").says(&[]).json_lines().len(), 2);
}
