//! No payment is doubled or forgotten, whatever happens between its signing and its receipt.
//!
//! Most use an `instant` game, where no turn stops a second signature from buying a second Miner.

use std::fs;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use alloy_primitives::{B256, Bytes, U256, keccak256};
use alloy_sol_types::{SolCall, SolError};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{PRICE, ServedGame, account, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command_at, data_folder, is_send, watch};

const MINT: &[&str] = &["mint", "--dev-account", "1", "--json"];

#[track_caller]
fn assert_paid_for(devnet: &Devnet, miners: u64) {
    assert_eq!(devnet.view(abi::balanceOfCall { owner: account(1) }), U256::from(miners));
}

/// Kills a command at the moment at which it sends, and returns the hash and its standard error.
pub fn kill_while_sending(devnet: &Devnet, args: &[&str], arrives: bool) -> (B256, String) {
    let (tell, sent) = mpsc::channel();
    let proxy = Proxy::start(devnet, move |request, devnet| {
        if !is_send(request) {
            return Reply::Forward;
        }
        arrives.then(|| post(&devnet.url, request));
        tell.send(keccak256(parsed::<Bytes>(&request["params"][0]))).unwrap();
        loop {
            std::thread::park();
        }
    });
    let stderr = tempfile::NamedTempFile::new().unwrap();
    let running = Running::start(command_at(&proxy.url, args).stderr(stderr.reopen().unwrap()));
    let hash = sent.recv().unwrap();
    drop(running);
    (hash, fs::read_to_string(stderr).unwrap())
}

#[test]
fn an_error_for_a_mint_that_went_through_is_not_believed() {
    let revert =
        Bytes::from(abi::InvalidNonce { nonce: U256::ZERO, work: Default::default() }.abi_encode());
    let errors = [
        json!({ "code": 3, "message": "execution reverted", "data": revert }),
        json!({ "code": -32603, "message": "internal error" }),
    ];
    std::thread::scope(|scope| {
        for error in errors {
            scope.spawn(move || {
                let (devnet, mut sent_at) = (Devnet::instant(&[]), None::<Instant>);
                let gateway = Proxy::start(&devnet, move |request, devnet| {
                    let lags = sent_at.is_some_and(|at| at.elapsed() < Duration::from_secs(5));
                    if is_send(request) {
                        post(&devnet.url, request);
                        sent_at.get_or_insert_with(Instant::now);
                        Reply::error(request, error.clone())
                    } else if lags && request["method"] == "eth_getTransactionReceipt" {
                        Reply::result(request, Value::Null)
                    } else {
                        Reply::Forward
                    }
                });
                assert_eq!(gateway.run(MINT).json()["id"], 1);
                assert_eq!((devnet.supply(), devnet.nonce(account(1))), (1, 1));
            });
        }
    });
}

#[test]
fn a_rerun_tells_of_a_mint_that_a_killed_run_paid_for_and_pays_nothing() {
    let devnet = Devnet::instant(&[]);
    let (hash, said) = kill_while_sending(&devnet, MINT, true);
    assert!(said.contains(&format!("Sending transaction {hash}")), "{said}");

    let report = devnet.run(MINT).json();
    assert_eq!(
        json!([report["id"], report["earlier"], report["transaction"]]),
        json!([1, true, hash])
    );
    assert_paid_for(&devnet, 1);
    assert_eq!(devnet.run(MINT).json()["earlier"], false);

    kill_while_sending(&devnet, MINT, true);
    let ran = devnet.run(&[&MINT[..3], &["--count", "2"]].concat());
    ran.says(&["An earlier run minted Miner #3", "for 0.08 ETH", "Minted Miner #4"]);
    assert_paid_for(&devnet, 4);
}

#[test]
fn a_rerun_takes_the_nonce_of_a_mint_that_never_arrived() {
    let devnet = Devnet::instant(&[]);
    let (hash, _) = kill_while_sending(&devnet, MINT, false);
    let ran = devnet.run(&[MINT, &["--class", "mage"]].concat());
    assert_eq!(ran.json()["earlier"], false);
    assert!(ran.stderr.contains(&format!("{hash}, is not on the chain")), "{}", ran.stderr);
    assert_eq!((devnet.miner(1).classId, devnet.nonce(account(1))), (1, 1));

    assert_eq!(devnet.run(MINT).json()["id"], 2);
    assert!(!devnet.run(MINT).stderr.contains("An earlier"), "it is told only until it is settled");
}

#[test]
fn any_command_tells_what_a_killed_claim_paid() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (id, owner) = devnet.escapee();
    let owner = ["--dev-account", &owner.to_string()];
    let (hash, _) = kill_while_sending(&devnet, &[&["claim"], &owner[..]].concat(), true);
    devnet.run(&[&["claim"], &owner[..]].concat()).fails(&[
        &format!("An earlier `sealAndClaim`, transaction {hash}, went through"),
        &format!("ETH to {}", devnet.owner(id)),
    ]);
}

#[test]
fn a_record_that_cannot_be_read_stops_every_payment_and_is_kept() {
    let devnet = Devnet::instant(&[]);
    kill_while_sending(&devnet, MINT, true);
    let folder = data_folder().join(format!("412346/accounts/{}/sent", account(1)));
    let record = fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&record).unwrap();
    for (bad, cause) in [(&text[..40], "EOF"), (&text.replace("t\":1", "t\":2"), "it has format 2")]
    {
        fs::write(&record, bad).unwrap();
        devnet.run(MINT).fails(&[record.to_str().unwrap(), cause]);
    }
    assert_paid_for(&devnet, 1);
}

/// The first transaction is held back, and another wallet with the same key sends this instead.
fn replaced_by(devnet: &Devnet, replacement: fn(&ServedGame)) -> Proxy {
    let mut is_first = true;
    Proxy::start(devnet, move |request, devnet| {
        if is_send(request) && std::mem::take(&mut is_first) {
            replacement(devnet);
            return Reply::result(
                request,
                json!(keccak256(parsed::<Bytes>(&request["params"][0]))),
            );
        }
        Reply::Forward
    })
}

#[test]
fn a_transaction_is_followed_through_a_speed_up_a_cancel_and_a_stranger_on_its_nonce() {
    let devnet = Devnet::instant(&["--premint", "2"]);
    let cancel = |devnet: &ServedGame| {
        devnet.rpc("eth_sendTransaction", json!([{ "from": account(1), "to": account(1) }]));
    };
    replaced_by(&devnet, cancel).run(MINT).fails(&["was cancelled by", "cost nothing"]);
    assert_paid_for(&devnet, 1);

    let other_call = |devnet: &ServedGame| devnet.send(account(1), abi::withdrawTreasuryCall, 0);
    assert_eq!(replaced_by(&devnet, other_call).run(MINT).json()["id"], 3);
    assert_paid_for(&devnet, 2);

    let faster = |devnet: &ServedGame| {
        let (from, to, id) = (account(1), account(2), U256::from(3));
        devnet.send(from, abi::safeTransferFrom_0Call { from, to, tokenId: id }, 0);
    };
    let transfer = ["transfer", "3", &account(2).to_string(), "--dev-account", "1", "--json"];
    let report = replaced_by(&devnet, faster).run(&transfer).json();
    let block = devnet.rpc("eth_getBlockByNumber", json!(["latest", false]));
    assert_eq!(Some(&report["transaction"]), block["transactions"].as_array().unwrap().last());
}

#[test]
fn three_mints_land_with_a_stale_count_and_with_a_keeper_on_the_same_key() {
    let devnet = Devnet::easy(&[]);
    let stale = Unreliable::start(
        &devnet.hurried().url,
        Faults { stale_count_ms: 500, ..Faults::default() },
    );
    let three = [MINT, &["--count", "3"]].concat();
    assert_eq!(stale.run(&three).says(&[]).json_lines().len(), 3);
    assert_paid_for(&devnet, 3);

    // With another data folder, as on another computer, they cannot take turns.
    let elsewhere = tempfile::tempdir().unwrap();
    for (miners, folder) in [(6, data_folder()), (9, elsewhere.path().to_owned())] {
        let flags = ["--seal", "--seal-after", "1ms", "--dev-account", "1", "--data-dir"];
        let _keeper = watch(&stale.url, &[&flags[..], &[folder.to_str().unwrap()]].concat());
        assert_eq!(stale.run(&three).says(&[]).json_lines().len(), 3);
        assert_paid_for(&devnet, miners);
    }
}

#[test]
fn a_mint_that_a_reorg_takes_back_is_reported_as_the_chain_then_has_it() {
    for (difficulty, transactions) in [("1", 1), ("300000", 2)] {
        let devnet = Devnet::start(&["--entropy", "instant", "--difficulty", difficulty]);
        let (start, mut stage) = (devnet.rpc("evm_snapshot", json!([])), 0);
        let proxy = Proxy::start(&devnet, move |request, devnet| {
            if stage == 1 {
                devnet.rpc("evm_revert", json!([start]));
                devnet.run(&["mint", "--dev-account", "2"]).says(&[]);
            }
            stage += u32::from(stage > 0 || request["method"] == "eth_getTransactionReceipt");
            Reply::Forward
        });
        let ran = proxy.run(&[MINT, &["--rpc-timeout", "600"]].concat());
        assert_eq!(ran.json()["id"], 2);
        assert!(ran.stderr.contains("has replaced the block"), "{}", ran.stderr);
        assert_eq!((devnet.owner(2), devnet.nonce(account(1))), (account(1), transactions));
        assert_eq!(devnet.balance(devnet.game), U256::from(2 * PRICE));
    }
}

#[test]
fn a_mint_has_gas_enough_though_a_node_that_lags_priced_it() {
    let devnet = Devnet::instant(&[]);
    (0..2).for_each(|_| devnet.mint(account(1)));
    // Every fourth mint starts a new word of seeds, which the one before did not.
    let lagging = Proxy::start(&devnet, |request, devnet| {
        let mut request = request.clone();
        if request["method"] == "eth_estimateGas" {
            let head: U256 = parsed(&devnet.rpc("eth_blockNumber", json!([])));
            request["params"][1] = json!(head - U256::ONE);
        }
        Reply::Json(post(&devnet.url, &request))
    });
    assert_eq!(lagging.run(&[MINT, &["--count", "4"]].concat()).says(&[]).json_lines().len(), 4);
}

#[test]
fn fees_take_casts_flags() {
    let devnet = Devnet::instant(&[]);
    let sent = |flags: &[&str], settings: &[(&str, &str)]| {
        let mut mint = command_at(&devnet.url, &[MINT, flags].concat());
        let report = run(mint.envs(settings.iter().copied())).json();
        let sent = devnet.rpc("eth_getTransactionByHash", json!([report["transaction"]]));
        assert!(parsed::<Bytes>(&sent["input"]).starts_with(&abi::mineCall::SELECTOR));
        json!(["type", "gas", "maxFeePerGas", "maxPriorityFeePerGas"].map(|key| sent[key].clone()))
    };
    let flags = ["--gas-limit", "500,000", "--gas-price", "2gwei", "--priority-gas-price", "255"];
    assert_eq!(sent(&flags, &[]), json!(["0x2", "0x7a120", "0x77359400", "0xff"]));
    let settings = [("ETH_GAS_LIMIT", "500000"), ("ETH_GAS_PRICE", "0.5 gwei")];
    assert_eq!(sent(&[], &settings), json!(["0x2", "0x7a120", "0x1dcd6500", "0x0"]));
    assert_eq!(sent(&["--legacy"], &[])[0], "0x0");

    for (flags, cause) in [
        (&["--gas-limit", "30000"][..], "a gas limit of 30000 is too low"),
        (&["--gas-price", "1"], "a fee cap of 1 wei is too low"),
        (&["--gas-price", "1gwei", "--priority-gas-price", "2gwei"], "is above --gas-price"),
        (&["--gas-price", "0.1"], "needs a number and a unit"),
    ] {
        devnet.run(&[MINT, flags].concat()).fails(&[cause]);
    }
    assert_eq!(devnet.nonce(account(1)), 3);
}
