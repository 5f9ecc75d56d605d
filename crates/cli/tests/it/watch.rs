use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::endpoint::{Faults, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{ROUND_WAIT, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, watch};

fn ids(lines: &[Value], event: &str) -> Vec<u64> {
    lines.iter().filter(|line| line["event"] == event).map(|line| parsed(&line["id"])).collect()
}

#[test]
fn tells_once_all_that_it_missed_while_the_connection_was_down() {
    let devnet = Devnet::easy(&[]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let mut watch = watch(&endpoint.url, &[]);
    devnet.mint(account(0));
    let mut lines = watch.json_until(|line| line["event"] == "mint");

    endpoint.set(Faults { is_down: true, ..Faults::default() });
    lines.extend(watch.json_until(|line| line["event"] == "disconnected"));
    (0..59).for_each(|_| devnet.mint_arriving(account(1)));
    devnet.seal_all();
    endpoint.set(Faults::default());
    lines.extend(watch.json_until(|line| line["event"] == "reconnected"));

    assert_eq!(ids(&lines, "mint"), (1..=60).collect::<Vec<_>>());
    let mut deaths = ids(&lines, "death");
    deaths.sort_unstable();
    assert_eq!(deaths, (1..=60).filter(|&id| devnet.miner(id).status == 1).collect::<Vec<_>>());
    let own_chambers = usize::from(devnet.miner(1).chamber) - 1;
    assert_eq!(ids(&lines, "chamber"), vec![1; own_chambers]);
}

#[test]
fn in_an_instant_game_it_claims_an_escape_that_is_waiting_and_then_the_next() {
    let devnet = Devnet::instant(&["--premint", "500"]);
    let (waiting, owner) = devnet.escapee();
    let mut watch = watch(&devnet.url, &["--claim", "--dev-account", &owner.to_string()]);
    let lines = watch.json_until(|line| line["event"] == "claim");
    assert_eq!(ids(&lines, "claim_sent"), [waiting]);

    // Others' escapes are not its to claim, so the next that matters is one given to the watcher.
    let stranger = account((owner + 1) % 10);
    let next = (501..).find(|&id| {
        while devnet.supply() < id + 46 {
            devnet.mint(stranger);
        }
        devnet.miner(id).status == 2 || id > 1_500
    });
    let next = next.unwrap();
    watch.json_until(|line| line["event"] == "escape" && line["id"] == next);
    devnet.give(next, account(owner));
    watch.json_until(|line| line["event"] == "claim" && line["claim"]["id"] == next);
    assert_eq!(devnet.view(abi::lastClaimedCall), U256::from(next));
}

#[test]
fn seals_each_waiting_token_once() {
    let devnet = Devnet::easy(&[]);
    let mut watch = watch(&devnet.url, &["--seal", "--seal-after", "0.1", "--dev-account", "5"]);
    for id in 1..=2 {
        devnet.mint_arriving(account(1));
        devnet.pass(ROUND_WAIT);
        assert_eq!(ids(&watch.json_until(|line| line["event"] == "seal_sent"), "seal_sent"), [id]);
        assert_eq!(devnet.sealed(), id);
    }
    assert_eq!(devnet.nonce(account(5)), 2);
}

#[test]
fn speaks_in_words_and_follows_a_chain_that_starts_again() {
    let devnet = Devnet::easy(&[]);
    let start = devnet.rpc("evm_snapshot", json!([]));
    let mut watch = Running::start(&mut command_at(&devnet.url, &["watch", "--interval", "50ms"]));
    assert!(watch.next_line().contains("0 Miners so far"));
    assert_eq!(watch.next_line(), "Season 1 begins with the next mint.");
    devnet.mint(account(0));
    assert_eq!(watch.next_line(), "Your #1 enters: a Warrior, owned by you. Pot: 0.06 ETH");

    devnet.rpc("evm_revert", json!([start]));
    assert_eq!(watch.next_line(), "The chain has started again.");
    assert!(watch.next_line().contains("0 Miners so far"));
    devnet.mint(account(1));
    assert_eq!(watch.next_line(), "#1 enters: a Warrior, owned by 0xf39F…2266. Pot: 0.06 ETH");
}
