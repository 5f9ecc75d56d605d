use alloy_primitives::Address;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use crate::command::{Devnet, Host};

#[test]
fn an_owner_or_operator_transfers_to_whoever_can_take_a_miner() {
    let devnet = Devnet::easy(&["--premint", "2"]);
    let transfer = |to: Address, by: &str| {
        devnet.run(&["transfer", "1", &to.to_string(), "--dev-account", by])
    };
    transfer(account(2), "1").fails(&["neither owns Miner #1 nor is approved"]);
    transfer(account(0), "0").fails(&["already belongs to"]);
    transfer(Address::ZERO, "0").fails(&["does not accept Miners"]);
    transfer(devnet.game, "0").fails(&["does not accept Miners"]);
    assert_eq!(devnet.owner(1), account(0));

    transfer(account(2), "0")
        .says(&["Sending Miner #1", &format!("now belongs to {}", account(2))]);
    devnet.send(account(2), abi::setApprovalForAllCall { operator: account(3), approved: true }, 0);
    let to = account(4).to_string().to_lowercase();
    let report = devnet.run(&["transfer", "#1", &to[2..], "--dev-account", "3", "--json"]).json();
    assert_eq!(json!([report["from"], report["to"]]), json!([account(2), account(4)]));
    assert_eq!(devnet.owner(1), account(4));
}
