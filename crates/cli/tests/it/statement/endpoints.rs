//! A statement through endpoints that limit, lose or spoil their logs.

use alloy_primitives::B256;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, Mined, PaymentDeferred, Refunded, Sponsored, TreasuryWithdrawn, Withdrawn,
};
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::CAROL;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::served::{ServedGame, post};
use serde_json::{Value, json};

use super::script::Played;
use super::{JSON, everything, movements};
use crate::command::{Host, data_folder};

/// Changes each answer that has the game's logs.
fn spoiling(game: &ServedGame, mut spoil: impl FnMut(&mut Vec<Value>) + Send + 'static) -> Proxy {
    Proxy::start(game, move |request, game| {
        if request["params"][0]["address"] != json!(game.game) {
            return Reply::Forward;
        }
        let mut answer = post(&game.url, request);
        spoil(answer["result"].as_array_mut().unwrap());
        Reply::Json(answer)
    })
}

/// Never gives the logs of one kind in the first transaction that has any.
fn without_first(game: &ServedGame, event: B256) -> Proxy {
    let filter = json!({ "address": game.game, "topics": [event], "fromBlock": "0x0" });
    let lost = game.rpc("eth_getLogs", json!([filter]))[0].take();
    assert!(lost.is_object());
    spoiling(game, move |logs| logs.retain(|log| *log != lost))
}

fn forget_all() {
    std::fs::remove_dir_all(data_folder().join("412346")).unwrap();
}

#[test]
fn a_log_that_is_left_out_is_noticed_and_another_endpoint_mends_it() {
    let (_server, game) = everything();
    let mut running = Played::new(Entropy::Beacon);
    running.game.sponsor(CAROL, 1);
    running.mint_each_item();
    let (_server, running) = ServedGame::serve(running.game);
    // Most of each case is pauses.
    std::thread::scope(|scope| {
        for (game, event, cause) in [
            (&game, Mined::SIGNATURE_HASH, "the mint of Miner #1 is missing"),
            (&game, Sponsored::SIGNATURE_HASH, "don't match the pot"),
            (&running, Sponsored::SIGNATURE_HASH, "don't match the pot"),
            (&game, Claimed::SIGNATURE_HASH, "don't add up"),
            (&game, Refunded::SIGNATURE_HASH, "don't add up"),
            (&game, PaymentDeferred::SIGNATURE_HASH, "what the game owes"),
            (&game, Withdrawn::SIGNATURE_HASH, "what the game owes"),
            (&game, TreasuryWithdrawn::SIGNATURE_HASH, "holds less than they add up to"),
        ] {
            scope.spawn(move || {
                let ran = without_first(game, event).run(JSON);
                assert_eq!(ran.fails(&[cause, "Name another with --rpc-url"]).stdout, "");
                let mended = movements(game, &[]);
                forget_all();
                assert_eq!(mended, movements(game, &[]));
            });
        }
    });
}

#[test]
fn answers_that_are_cut_short_jumbled_or_once_empty_give_the_same_statement() {
    let (_server, game) = everything();
    let truth = movements(&game, &[]);
    let mut is_first = true;
    for endpoint in [
        spoiling(&game, |logs| logs.truncate(20)),
        spoiling(&game, |logs| *logs = logs.iter().rev().chain(&*logs).cloned().collect()),
        spoiling(&game, move |logs| logs.retain(|_| !std::mem::take(&mut is_first))),
    ] {
        forget_all();
        assert_eq!(movements(&endpoint, &[]), truth);
    }
}

#[test]
fn times_that_the_logs_lack_come_in_one_batch_or_as_the_endpoint_allows() {
    let (_server, game) = everything();
    let (truth, stats) = (movements(&game, &[]), game.run(&["stats", "--json"]).json());
    for (time, max_batch) in [(json!("0x0"), None), (Value::Null, Some(3)), (Value::Null, Some(0))]
    {
        let timeless = spoiling(&game, move |logs| {
            logs.iter_mut().for_each(|log| log["blockTimestamp"] = time.clone());
        });
        let limited = Unreliable::start(&timeless.url, Faults { max_batch, ..Faults::default() });
        let (sender, requests) = std::sync::mpsc::channel();
        let counted =
            Proxy::start(&ServedGame { url: limited.url, ..game.clone() }, move |it, _| {
                sender.send(it.to_string().contains("eth_getBlockByNumber")).unwrap();
                Reply::Forward
            });
        forget_all();
        assert_eq!(movements(&counted, &[]), truth);
        let count = requests.try_iter().filter(|&is_header| is_header).count();
        assert!(max_batch.is_some() || count <= 4, "{count}");
        assert_eq!(counted.run(&["stats", "--json"]).json()["winners"], stats["winners"]);
    }
}

#[test]
fn it_is_the_same_through_the_unreliable_endpoint() {
    let (_server, game) = everything();
    let truth = movements(&game, &[]);
    std::thread::scope(|scope| {
        for seed in 1..=3 {
            let faults = Faults { max_log_blocks: Some(10_000), ..Faults::all(seed) };
            let (endpoint, truth) = (Unreliable::start(&game.url, faults), &truth);
            scope.spawn(move || assert_eq!(&movements(&endpoint, &[]), truth, "seed {seed}"));
        }
    });
}
