//! What a statement keeps in the data folder, and when that is no longer true.

use std::fs;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use alloy_primitives::U64;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{ServedGame, account, parsed};
use serde_json::{Value, json};

use super::{JSON, balance, movements, sum};
use crate::command::{Host, command_at, data_folder};

/// A block soon after the hundredth request.
const KILLED_AT: u64 = 1_050_000;

fn minters(lines: &[Value]) -> Value {
    lines.iter().map(|line| line["account"].clone()).collect()
}

/// The first block of a request for the game's logs.
fn first_block(request: &Value, game: &ServedGame) -> Option<u64> {
    let filter = &request["params"][0];
    (filter["address"] == json!(game.game)).then(|| parsed::<U64>(&filter["fromBlock"]).to())
}

#[test]
fn behind_a_limit_it_tells_its_progress_survives_a_kill_and_then_reads_only_what_is_new() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    for _ in 0..4 {
        game.mint(account(1));
        game.age(1);
    }
    let (max_log_blocks, log_refusal) = (Some(10_000), Some(-32602));
    let faults = Faults { max_log_blocks, log_refusal, ..Faults::default() };
    let limited = ServedGame { url: Unreliable::start(&game.url, faults).url, ..game.clone() };
    let ((sender, asked), (hold, held)) = (mpsc::channel(), mpsc::channel::<()>());
    let watched = Proxy::start(&limited, move |request, game| {
        if let Some(block) = first_block(request, game) {
            sender.send(block).unwrap();
            if block >= KILLED_AT {
                held.recv().ok();
            }
        }
        Reply::Forward
    });

    // Finding a dev chain's newest game would be a search of its own.
    let named = ["--game", &game.game.to_string()];
    let killed = Running::start(command_at(&watched.url, JSON).args(named).stderr(Stdio::null()));
    while asked.recv_timeout(Duration::from_secs(120)).unwrap() < KILLED_AT {}
    killed.kill_after(Duration::ZERO);
    drop(hold);
    let ran = watched.run(&[JSON, &named].concat());
    assert_eq!((ran.json_lines().len(), sum(&ran.json_lines())), (4, balance(&game)));
    assert!(ran.stderr.contains("Reading the logs: 3"), "{}", ran.stderr);
    assert!(asked.try_iter().min().unwrap() >= 1_000_000);

    assert_eq!((movements(&watched, &named), asked.try_iter().count()), (ran.json_lines(), 0));
    game.mint(account(2));
    let lines = movements(&watched, &named);
    assert_eq!(json!(Vec::from_iter(asked.try_iter())), json!([lines[4]["block"]]));
}

#[test]
fn what_a_reorg_or_a_new_devnet_replaced_is_read_again() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    game.mint(account(1));
    let fork = game.rpc("evm_snapshot", json!([]));
    game.mint(account(2));
    assert_eq!(minters(&movements(&game, &[])), json!([account(1), account(2)]));

    // The amounts are the same on each chain, so no sum can tell them apart.
    game.rpc("evm_revert", json!([fork]));
    let mut fork = Some(game.rpc("evm_snapshot", json!([])));
    game.mint(account(3));
    assert_eq!(minters(&movements(&game, &[])), json!([account(1), account(3)]));

    // This one comes between the logs and their keeping.
    game.mint(account(4));
    let mut has_logs = false;
    let midway = Proxy::start(&game, move |request, game| {
        if let Some(fork) = fork.take_if(|_| has_logs) {
            game.rpc("evm_revert", json!([fork]));
            [5, 6].into_iter().for_each(|minter| game.mint(account(minter)));
        }
        has_logs |= first_block(request, game).is_some();
        Reply::Forward
    });
    assert_eq!(minters(&movements(&midway, &[])), json!([1, 5, 6].map(account)));

    let (_server, restarted) = ServedGame::start(Entropy::Instant);
    assert_eq!((restarted.game, movements(&restarted, &[])), (game.game, vec![]));
    restarted.mint(account(7));
    assert_eq!(minters(&movements(&restarted, &[])), json!([account(7)]));
}

#[test]
fn a_damaged_page_or_a_folder_that_cannot_be_written_changes_nothing() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    game.mint(account(1));
    let truth = movements(&game, &[]);
    let page = data_folder().join(format!("412346/history/statement-{}/000000.json", game.game));
    let whole = fs::read_to_string(&page).unwrap();
    let later = whole.replace(r#""format":1"#, r#""format":2"#).replace("mint", "gift");
    for damaged in [&whole[..whole.len() / 2], &whole.replacen("\"8000", "\"7000", 1), &later] {
        assert_ne!(damaged, whole);
        fs::write(&page, damaged).unwrap();
        assert_eq!(movements(&game, &[]), truth);
        assert_eq!(fs::read_to_string(&page).unwrap(), whole);
    }
    assert_eq!(movements(&game, &["--data-dir", page.to_str().unwrap()]), truth);
}
