//! `docs/integrating.md`: its mining vectors, and its Solidity contract.

use std::collections::HashMap;

use alloy_primitives::{Address, B256, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_engine::hashes;
use dungeon_miners_engine::mining::{Window, work};
use dungeon_miners_test_support::served::account;
use serde_json::json;

use super::{Cast, root, solc, tool};
use crate::command::Devnet;

#[test]
fn the_mining_vectors_are_right() {
    let doc = std::fs::read_to_string(root().join("docs/integrating.md")).unwrap();
    let block = doc.split("```ini\n").nth(1).unwrap().split("```").next().unwrap();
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
    let devnet = Devnet::easy(&["--premint", "60", "--entropy", "sealed"]);
    let cast = Cast(&devnet.url);
    let code = solc(&root(), "docs/examples/HallOfFame.sol", "HallOfFame", "bin");
    let code = format!("0x{code}{}", alloy_primitives::hex::encode(devnet.game.abi_encode()));
    let receipt = cast.send(0, &["--create", &code]);
    let hall = receipt["contractAddress"].as_str().unwrap();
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
