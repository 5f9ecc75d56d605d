//! A launch whose transactions are sent from elsewhere.

use std::fs;

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use super::{solc, tool};
use crate::command::{Devnet, data_folder};
use crate::launch::in_folder;

/// As much of a Safe as matters here: the calls come from a contract, which takes its change.
const WALLET: &str = "pragma solidity ^0.8.23; contract Wallet { receive() external payable {}
    function execute(address to, uint256 value, bytes calldata data) external {
        (bool done,) = to.call{value: value}(data); require(done); } }";

sol!(function execute(address to, uint256 value, bytes data););

const DEPLOY: &[&str] = &["deploy", "--unsigned", "steps", "--json"];

#[test]
fn a_contract_wallet_and_cast_each_send_half_and_doctor_proves_it_clean_without_any_log() {
    let (devnet, folder) = (Devnet::start(&["--no-deploy"]), data_folder());
    fs::write(folder.join("Wallet.sol"), WALLET).unwrap();
    let wallet = Address::repeat_byte(0x5a);
    let creation = json!({ "data": format!("0x{}", solc(&folder, "Wallet.sol", "Wallet", "bin")) });
    devnet.rpc("anvil_setCode", json!([wallet, devnet.rpc("eth_call", json!([creation]))]));
    devnet.rpc("anvil_setBalance", json!([wallet, U256::from(u64::MAX)]));

    let files: Vec<String> = parsed(&in_folder(&devnet.url, DEPLOY).json()["files"]);
    let up_to_the_game = files.iter().position(|file| file.ends_with("-game.json")).unwrap();
    for file in &files[..=up_to_the_game] {
        let batch: Value = serde_json::from_slice(&fs::read(folder.join(file)).unwrap()).unwrap();
        let tx = &batch["transactions"][0];
        let call = executeCall {
            to: parsed(&tx["to"]),
            value: parsed(&tx["value"]),
            data: parsed(&tx["data"]),
        };
        assert!(Bytes::from(call.abi_encode()).len() < 90_000 && batch["chainId"] == "412346");
        devnet.send_to(wallet, account(3), call, 0);
    }
    let left: Vec<String> = parsed(&in_folder(&devnet.url, DEPLOY).json()["files"]);
    assert_eq!(left.len(), files.len() - up_to_the_game - 1);
    assert_eq!(fs::read_dir(folder.join("steps")).unwrap().count(), left.len() + 1);
    let sender = account(4).to_string();
    tool(
        &folder,
        "sh",
        &["steps/send.sh", "--unlocked", "--from", &sender, "--rpc-url", &devnet.url],
    )
    .says(&[]);

    let file = in_folder(&devnet.url, DEPLOY).json();
    assert_eq!((file["training"].is_string(), devnet.nonce(account(0))), (true, 0));
    let logless = dungeon_miners_test_support::endpoint::Proxy::start(&devnet, |request, _| {
        assert_ne!(request["method"], "eth_getLogs");
        dungeon_miners_test_support::endpoint::Reply::Forward
    });
    let ran = in_folder(&logless.url, &["doctor"]);
    assert_eq!(ran.says(&["All is well."]).stdout.matches("with empty storage").count(), 4);
}
