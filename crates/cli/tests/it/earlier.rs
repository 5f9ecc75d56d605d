//! Playing the contracts of earlier releases, on the saved chains.
//! `releases/README.md` says how each of the player's Miners stands, and `saved` has the
//! tests of what an owner must always be able to do.

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::IDungeonMiners::{hashOfCall, tokenSVGCall};
use dungeon_miners_client::earlier::IBlockHashes::unsealedBlockCall;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::Ran;
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{ServedGame, account, parsed, post};
use serde_json::json;

use crate::command::{Host, clear_data_folder, data_folder, watch};

fn play(host: &impl Host, line: &str) -> Ran {
    host.run(&Vec::from_iter(line.split(' ').chain(["--dev-account", "1"])))
}

/// The block that each of the three contracts waits on.
fn unsealed(game: &ServedGame) -> [u64; 3] {
    [game.game, game.expeditions, game.training].map(|at| game.view_at(at, unsealedBlockCall))
}

#[test]
fn no_miner_is_sent_out_or_invited_to_go_where_its_haul_could_be_lost() {
    let (_server, game) = saved::serve("0.2.0", "instant");
    let nonce = game.nonce(account(1));
    play(&game, "expedition --all --start basic").fails(&["no new action is begun", "--collect"]);
    play(&game, "expedition 1").says(&["takes no new task"]);
    play(&game, "train 1").says(&["takes no new training"]);
    assert_eq!(game.nonce(account(1)), nonce);
}

#[test]
fn what_is_open_is_collected_as_foretold_or_called_lost() {
    let (_server, game) = saved::serve("0.1.0", "instant");
    play(&game, "expedition 8").says(&["It will bring", "is not stored yet"]);
    play(&game, "train 9").says(&["is not stored yet"]);
    play(&game, "train 7 --collect").says(&["is lost with its cost"]);
    let foretold = play(&game, "expedition 8 --json").json()["open"]["outcome"].take();

    let ran = play(&game, "expedition --all --json");
    assert!(ran.says(&[]).stderr.contains("no Miner goes out again"), "{}", ran.stderr);
    let mut lines = ran.json_lines();
    let done = lines.pop().unwrap();
    let collected = Vec::from_iter(lines.iter().map(|batch| &batch["collected"][0]));
    assert_eq!(Vec::from_iter(collected.iter().map(|it| &it["id"])), [2, 4, 6, 8]);
    assert_eq!(
        [&collected[2]["outcome"], &collected[3]["outcome"]],
        [&json!({ "kind": "nothing" }), &foretold]
    );
    assert_eq!(json!([done["started"], done["sealed"]]), json!([0, true]));
}

#[test]
fn all_are_collected_in_one_transaction_where_the_contract_has_batches() {
    let (_server, game) = saved::serve("0.2.0", "instant");
    let nonce = game.nonce(account(1));
    let lines = play(&game, "expedition --all --json").says(&[]).json_lines();
    let collected = lines[0]["collected"].as_array().unwrap();
    assert_eq!(Vec::from_iter(collected.iter().map(|it| &it["id"])), [2, 4, 6, 8]);
    assert_eq!((game.nonce(account(1)), unsealed(&game)[1]), (nonce + 1, 0));
}

#[test]
fn seal_stores_each_hash_once_or_says_that_it_is_forgotten() {
    let (_server, game) = saved::serve("0.2.0", "sealed");
    let shown = game.view(hashOfCall { tokenId: U256::from(game.supply()) });
    let (blocks, nonce) = (unsealed(&game), game.nonce(account(1)));
    let lines = play(&game, "seal --json").says(&[]).json_lines();
    assert_eq!(parsed::<B256>(&lines[0]["sealed"]["hash"]), shown);
    assert_eq!(
        json!([lines[1]["sealed"]["block"], lines[2]["sealed"]["block"]]),
        json!(blocks[1..])
    );
    play(&game, "seal").says(&["Nothing to seal"]);
    assert_eq!((unsealed(&game), game.nonce(account(1))), ([0; 3], nonce + 3));

    let (_server, game) = saved::serve("0.1.0", "sealed");
    game.rpc("anvil_mine", json!([400_000]));
    play(&game, "seal").says(&["gets its fallback hash", "what began in it yields nothing"]);
}

#[test]
fn a_keeper_stores_each_hash_that_is_old_by_the_clock_or_in_blocks() {
    for (method, amount) in [("evm_increaseTime", 3_700), ("anvil_mine", 300_000)] {
        let (_server, game) = saved::serve("0.2.0", "sealed");
        let nonce = game.nonce(account(5));
        game.rpc(method, json!([amount]));
        let mut keeper = watch(&game.url, &["--seal", "--seal-after", "1h", "--dev-account", "5"]);
        (0..3).for_each(|_| drop(keeper.json_until(|line| line["event"] == "seal_sent")));
        assert_eq!((unsealed(&game), game.nonce(account(5))), ([0; 3], nonce + 3), "{method}");
    }
}

#[test]
fn a_mint_is_sealed_unless_a_block_follows_it() {
    let (_server, game) = saved::serve("0.1.0", "sealed");
    play(&game, "mint").says(&["none has come. Sealing it", "at the entrance"]);
    assert_eq!(unsealed(&game)[0], 0);

    let busy = Proxy::start(&game, |request, game| {
        if request["method"] == "eth_blockNumber" {
            game.rpc("evm_mine", json!([]));
        }
        Reply::Forward
    });
    play(&busy, "mint").says(&["at the entrance", "is not stored yet"]);
    assert_ne!(unsealed(&game)[0], 0);
}

#[test]
fn a_miner_from_the_newest_block_is_shown_as_the_next_block_will_have_it() {
    let (_server, game) = saved::serve("0.2.0", "sealed");
    let line = play(&game, "mint --cast --json").json();
    let mint = json!({ "from": line["from"], "to": line["to"], "data": line["data"], "value": parsed::<U256>(&line["value"]) });
    game.rpc("eth_sendTransaction", json!([mint]));

    let (id, file) = (game.supply(), data_folder().join("newest.svg"));
    game.run(&["show", &id.to_string(), "--svg", file.to_str().unwrap()])
        .says(&["at the entrance", "is not stored yet"]);
    let svg = game.view(tokenSVGCall { tokenId: U256::from(id) });
    assert_eq!(std::fs::read_to_string(file).unwrap(), svg);

    let without_pending = Proxy::start(&game, |request, game| {
        let request = serde_json::from_str(&request.to_string().replace("pending", "latest"));
        Reply::Json(post(&game.url, &request.unwrap()))
    });
    without_pending.run(&["show", &id.to_string()]).says(&[": arriving"]);
}

#[test]
fn the_first_releases_history_is_searched_in_pages_and_only_once() {
    let (_server, game) = saved::serve("0.1.0", "instant");
    let faults = Faults { max_log_blocks: Some(10_000), ..Faults::default() };
    let (endpoint, file) =
        (Unreliable::start(&game.url, faults), saved::folder("0.1.0", "instant"));
    let searches = || endpoint.take_counts().get("eth_getLogs").copied().unwrap_or(0);
    let file = file.join("deployment.json");
    for args in [&["stats"][..], &["expedition", "1"]] {
        let args = [args, &["--json", "--deployment", file.to_str().unwrap()]].concat();
        let truth = game.run(&args).json();
        clear_data_folder();
        assert_eq!(endpoint.run(&args).json(), truth);
        assert!(searches() >= 40, "{args:?}");
        assert_eq!(endpoint.run(&args).json(), truth);
        assert!(searches() <= 1, "{args:?}");
    }
}

#[test]
fn a_mint_in_a_beacon_game_without_seasons_first_seals_a_backlog_that_would_stop_it() {
    let (_server, game) = saved::serve("0.2.0", "beacon");
    game.seal_all();
    game.mint_backlog(account(5), 10);
    game.pass(3_600);
    let nonce = game.nonce(account(1));
    play(&game.hurried(), "mint").says(&["Sealed round", "Minted Miner"]);
    assert_eq!((game.sealed(), game.nonce(account(1))), (game.supply() - 1, nonce + 3));
}
