//! The expansions' jobs.

use alloy_primitives::U256;
use dungeon_miners_abi::ITraining::appraiseCall;
use dungeon_miners_test_support::served::{ROUND_WAIT, account, parsed};
use serde_json::{Value, json};

use super::overtaken;
use crate::command::{Devnet, Host};

#[test]
fn a_miner_that_died_in_an_unsealed_round_is_appraised_and_trained() {
    let devnet = Devnet::easy(&[]);
    (0..47).for_each(|_| devnet.mint_arriving(account(0)));
    devnet.pass(ROUND_WAIT);
    devnet.run(&["train", "1", "warren"]).fails(&["a training for Miner #1", "1 Iron short"]);
    devnet.run(&["expedition", "1", "--draw"]).fails(&["Miner #1", "has no lottery ticket"]);
    let shown = devnet.run(&["train", "1", "--json"]).json();
    assert_eq!(devnet.sealed(), 0);

    devnet.grant([100, 0, 0, 0, 0]);
    let ran = devnet.hurried().run(&["train", "1", "warren", "--json"]);
    let lines = ran.says(&[]).json_lines();
    for told in ["4 transactions: 1 seal, 1 approval, 1 training, 1 collection", "4 of 4"] {
        assert!(ran.stderr.contains(told), "{}", ran.stderr);
    }
    let (hero, gained) = (devnet.hero(1), parsed::<u32>(&lines[2]["gained"]));
    assert_eq!((hero.trainings, &shown["hero"]["power"]), (1, &json!(hero.power - gained)));
    assert_eq!(lines[1]["dungeon"], shown["dungeons"][0]);
    let real = devnet.view_at(devnet.training, appraiseCall { tokenId: U256::ONE, dungeon: 0 });
    assert_eq!(devnet.run(&["train", "1", "--json"]).json()["dungeons"][0]["grade"], real.grade);
}

#[test]
fn a_crews_totals_are_its_own_receipts_while_another_wallet_moves_the_same_account() {
    let devnet = Devnet::easy(&["--premint", "80"]);
    let holdings = || [0, 1, 2, 3].map(|id| devnet.holding(account(0), id));
    [1, 11, 21, 31].into_iter().for_each(|id| devnet.start_task(id, 0));
    devnet.pass_days(1);
    let foretold =
        |id: &str| devnet.run(&["expedition", id, "--json"]).json()["open"]["outcome"].take();
    let own = ["21", "31"].map(foretold);

    let shared = overtaken(&devnet, "eth_estimateGas", |game| {
        game.collect(1);
        game.give(11, account(1));
    });
    let lines = shared.run(&["expedition", "--all", "--collect", "--json"]).says(&[]).json_lines();
    let sum = |name: &str| -> u64 {
        own.iter().filter(|it| it["name"] == name).map(|it| parsed::<u64>(&it["amount"])).sum()
    };
    let (done, resources) = (&lines[1], &lines[1]["resources"]);
    assert_eq!(
        json!([done["collected"], resources["iron"], resources["silver"]]),
        json!([2, sum("Iron"), sum("Silver")])
    );
    assert_eq!(holdings().iter().sum::<u64>(), 900);
}

#[test]
fn a_tenth_task_is_told_beforehand_and_gone_back_to_after_the_rest() {
    let devnet = Devnet::easy(&["--premint", "57"]);
    for task in 1..=9 {
        devnet.start_task(1, 1);
        devnet.pass(6 * 3_600);
        if task < 9 {
            devnet.collect(1);
        }
    }
    let all = || devnet.run(&["expedition", "--all"]);
    all().says(&["a tenth task for Miner #1, so its tools then cool for"]);
    devnet.pass(6 * 3_600);
    let nonce = devnet.nonce(account(0));
    let both = devnet.run(&["expedition", "1", "--collect", "--start", "basic"]);
    both.fails(&["the tools of Miner #1 are cooling"]);
    assert_eq!(devnet.nonce(account(0)), nonce);
    all().says(&["Miner #1 brings", "sends it on Advanced Extraction"]);
    all().says(&["Nothing to do", "The tools of Miner #1 cool for another 23 h"]);

    devnet.pass_days(1);
    all().says(&["Miner #1 goes on Advanced Extraction"]);
    devnet.pass_days(1);
    devnet.run(&["expedition", "--all", "--collect"]).says(&[]);
    let done: Value = devnet.run(&["expedition", "--all", "--json"]).json();
    assert_eq!((&done["started"], devnet.expedition(1).tasks), (&json!(0), 11));
}
