//! `docs/integrating.md`: its mining vectors, and its contracts in Solidity and for Stylus.

use std::collections::HashMap;

use alloy_primitives::{Address, B256, Bytes, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_chain::STYLUS_DEPLOYER;
use dungeon_miners_chain::cache::{ARB_WASM_CACHE, ArbWasmCache::codehashIsCachedCall};
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_engine::hashes;
use dungeon_miners_engine::mining::{Window, work};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use super::{Cast, code_block, root, share_builds, solc, tool};
use crate::command::Devnet;

#[test]
fn the_mining_vectors_are_right() {
    let block = code_block("integrating.md", "least nonce");
    let pairs = block.lines().filter_map(|line| line.split_once(" = "));
    let vectors: HashMap<_, _> = pairs.map(|(name, value)| (name.trim(), value)).collect();
    let word = |name: &str| vectors[name].parse::<U256>().unwrap().to_be_bytes::<32>();
    let address = |name: &str| vectors[name].parse::<Address>().unwrap().0.0;
    let keccak = |bytes: &[u8]| keccak256(bytes).0;

    let prev = hashes::genesis(&keccak, vectors["chain id"].parse().unwrap(), &address("game"));
    assert_eq!(prev, word("prev"));
    let window = Window::new(&prev, vectors["difficulty"].parse().unwrap());
    assert_eq!(window, Window { low: word("low"), high: word("high") });
    let work_of =
        |nonce: u64| work(&keccak, &address("sender"), &prev, &U256::from(nonce).to_be_bytes());
    assert_eq!(work_of(0), word("work of 0"));
    let nonce = (0..).find(|&nonce| window.contains(&work_of(nonce))).unwrap();
    assert_eq!(
        (nonce.to_string().as_str(), work_of(nonce)),
        (vectors["least nonce"], word("its work"))
    );
    let seed = hashes::seed(&keccak, &prev, &work_of(nonce));
    assert_eq!(hashes::token_hash(&keccak, &seed, 1), word("hash of token 1"));

    let preimage = format!("{}{:x}{nonce:064x}", vectors["sender"], B256::from(prev));
    tool(&root(), "cast", &["keccak", &preimage]).says(&[vectors["its work"]]);
}

#[test]
fn a_solidity_contract_imports_a_miner() {
    let devnet = Devnet::easy(&["--premint", "60"]);
    let cast = Cast(&devnet.url);
    let code = solc(&root(), "docs/examples/HallOfFame.sol", "HallOfFame", "bin");
    let code = format!("0x{code}{}", alloy_primitives::hex::encode(devnet.game.abi_encode()));
    let receipt = cast.send(0, &["--create", &code]);
    enrol(&devnet, receipt["contractAddress"].as_str().unwrap());
}

#[test]
fn a_stylus_contract_imports_a_miner_and_cargo_stylus_bids_for_its_cache() {
    let _builds = share_builds();
    let devnet = Devnet::easy(&["--premint", "60"]);
    let stylus = |command: &[&str], args: &[&str]| {
        let (key, folder) =
            (DEV_ACCOUNTS[0].key.to_string(), root().join("contracts/hall-of-fame"));
        let signed = ["--endpoint", &devnet.url, "--private-key", &key];
        tool(&folder, "cargo", &[&["stylus"], command, &signed, args].concat()).says(&[]);
    };
    stylus(&["deploy", "--no-verify"], &["--constructor-args", &devnet.game.to_string()]);
    let filter = json!({ "address": STYLUS_DEPLOYER, "fromBlock": "0x0" });
    let logs = parsed::<Vec<Value>>(&devnet.rpc("eth_getLogs", json!([filter])));
    let hall = Address::from_word(parsed(&logs.last().unwrap()["data"]));
    enrol(&devnet, &hall.to_string());

    stylus(&["cache", "bid"], &[&hall.to_string(), "0"]);
    let code: Bytes = parsed(&devnet.rpc("eth_getCode", json!([hall])));
    assert!(devnet.view_at(ARB_WASM_CACHE, codehashIsCachedCall { codehash: keccak256(code) }));
}

fn enrol(devnet: &Devnet, hall: &str) {
    let cast = Cast(&devnet.url);
    let selector = |error: &str| alloy_primitives::hex::encode(&keccak256(error)[..4]);

    assert_eq!((devnet.owner(1), devnet.owner(60)), (account(0), account(9)));
    cast.try_send(1, &[hall, "enrol(uint256)", "1"]).fails(&[&selector("NotYourMiner(uint256)")]);
    cast.try_send(9, &[hall, "enrol(uint256)", "60"]).fails(&[&selector("RunNotOver(uint256)")]);
    cast.send(0, &[hall, "enrol(uint256)", "1"]);

    let miner = devnet.miner(1);
    let strength = miner.baseHp + miner.baseAp + miner.atk + miner.spd;
    assert_eq!(cast.call(&[hall, "strength(uint256)(uint16)", "1"]), json!([strength]));
    assert_eq!(cast.call(&[hall, "champion()(uint16)"]), json!([1]));
}
