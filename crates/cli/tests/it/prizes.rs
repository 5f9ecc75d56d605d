//! `claim` and `withdraw`.

use alloy_primitives::{Address, U64, U256};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::served::{PRICE, account, fee, parsed};
use serde_json::json;

use crate::command::{Devnet, Host};
use crate::seasons::wins;

fn with_an_escapee(start: fn(&[&str]) -> Devnet) -> (Devnet, u64, String) {
    let devnet = start(&["--premint", "500"]);
    let (id, owner) = devnet.escapee();
    (devnet, id, owner.to_string())
}

#[test]
fn claim_finds_the_prize_and_reports_both_payouts() {
    let (devnet, id, owner) = with_an_escapee(Devnet::easy);
    let (winner, win) = (devnet.owner(id), wins(&devnet).pop().unwrap());
    devnet.run(&["list", "--dev-account", &owner]).says(&["to claim", "`dungeon-miners claim`"]);
    let before = devnet.balance(winner);
    let report = devnet.run(&["claim", "--dev-account", &owner, "--json"]).json();

    let claim = &report["claim"];
    let [first, second]: [U256; 2] = ["first", "second"].map(|part| parsed(&claim[part]));
    assert_eq!((&claim["id"], first, second), (&json!(id), win.first, win.second));
    assert_eq!(
        devnet.owner(parsed(&claim["second_id"])),
        parsed::<Address>(&claim["second_winner"])
    );
    let won = if claim["second_winner"] == claim["winner"] { first + second } else { first };
    assert_eq!(devnet.balance(winner), before + won - fee(&report));

    let sent = devnet.rpc("eth_getTransactionByHash", json!([report["transaction"]]));
    let limit = parsed::<U64>(&sent["gas"]).to::<u64>();
    assert!(limit >= parsed::<u64>(&report["gas_used"]) + 100_000 + 60_000, "{limit}");
    let again = devnet.run(&["claim", &id.to_string(), "--dev-account", &owner]);
    again.fails(&["has already been paid to its owner"]);
}

#[test]
fn in_an_instant_game_a_claim_without_a_prize_says_why_and_sends_nothing() {
    let (devnet, id, owner) = with_an_escapee(Devnet::instant);
    let stranger = (owner.parse::<usize>().unwrap() + 1) % 10;
    let first = |status| (1..).find(|&id| devnet.miner(id).status == status).unwrap();
    let block = devnet.rpc("eth_blockNumber", json!([]));
    let claim_as_owner =
        |id: u64| devnet.run(&["claim", &id.to_string(), "--from", &devnet.owner(id).to_string()]);

    claim_as_owner(first(1)).fails(&["died in the dungeon"]);
    claim_as_owner(500).fails(&["has not escaped yet", "watch --claim"]);
    claim_as_owner(first(2)).fails(&["escaped later and claimed first"]);
    let as_stranger = ["--dev-account", &stranger.to_string()];
    devnet
        .run(&[&["claim", &id.to_string()], &as_stranger[..]].concat())
        .fails(&["Only its owner"]);
    devnet.run(&[&["claim"], &as_stranger[..]].concat()).fails(&["has a prize to claim"]);
    assert_eq!(devnet.rpc("eth_blockNumber", json!([])), block);
    claim_as_owner(id).says(&["Paid"]);
    claim_as_owner(id).fails(&["has already claimed its prize"]);
}

#[test]
fn a_refused_prize_is_withdrawn_to_another_address() {
    let (devnet, id, owner) = with_an_escapee(Devnet::easy);
    let (winner, to) = (devnet.owner(id), Address::repeat_byte(7));
    let as_owner = |args: &[&str]| devnet.run(&[args, &["--dev-account", &owner]].concat());
    as_owner(&["withdraw"]).fails(&["nothing", "dungeon-miners claim"]);

    let always_revert = "0x5f5ffd";
    devnet.rpc("anvil_setCode", json!([winner, always_revert]));
    as_owner(&["claim"]).says(&["Claiming for Miner", "refused its", "withdraw --to"]);
    let owed = devnet.view(abi::owedCall { account: winner });
    as_owner(&["list"]).says(&["`dungeon-miners withdraw`"]);
    as_owner(&["withdraw"]).fails(&["refused", "accepts payments"]);

    let report = as_owner(&["withdraw", "--to", &to.to_string(), "--json"]).json();
    assert_eq!((parsed(&report["amount"]), devnet.balance(to)), (owed, owed));
}

#[test]
fn anybody_can_pay_the_treasury() {
    let devnet = Devnet::easy(&[]);
    devnet.mint(account(1));
    let before = devnet.balance(account(0));
    let withdraw = ["withdraw", "--treasury", "--dev-account", "2"];
    devnet.run(&withdraw).says(&["Paying the treasury", "Sent 0.02 ETH"]);
    assert_eq!(devnet.balance(account(0)) - before, U256::from(PRICE / 4));
    devnet.run(&withdraw).fails(&["the treasury is due nothing"]);
}
