//! A game whose oldest round goes unsealed for months.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, account};
use serde_json::json;

use crate::command::{Host, watch, web_server};
use crate::keeper::{Keeper, eventually};
use crate::seasons::{SHARE, assert_ends_empty, three_players};

#[test]
fn a_shutdown_needs_90_days_no_relay_and_a_yes_and_then_all_is_refunded() {
    let ((_server, game), dead) = (three_players(), web_server(404, String::new()));
    let run = |args: &[&str]| game.run(&[args, &["--relay", &dead]].concat());
    game.seal_all();
    run(&["shut-down", "--yes"]).fails(&["waits for no round"]);
    game.mint_arriving(account(4));
    game.send(account(5), abi::sponsorCall, PRICE);
    game.pass_days(80);
    run(&["shut-down", "--yes"]).fails(&["too early", "in 10 days"]);
    game.pass_days(11);
    game.run(&["shut-down", "--yes"]).fails(&["has not stopped", "`dungeon-miners seal` instead"]);
    run(&["shut-down"]).fails(&["Give --yes"]);

    let mut keeper = Keeper::start(&game.url, &["--relay", &dead]);
    assert!(keeper.expect("trouble", "round_overdue").contains("anybody can end it now"));
    eventually("it has closed the season", || game.view(abi::getBooksCall).closedSeasons == 1);
    drop(keeper);
    assert!(!game.view(abi::getBooksCall).isShutDown);

    let mut watch = watch(&game.url, &["--relay", &dead]);
    assert_eq!(watch.next_json()["event"], "out_of_date");
    run(&["shut-down", "--yes"]).says(&["shut down for good"]);
    assert_eq!(watch.next_json(), json!({ "event": "shut_down" }));
    for args in [&["mint"][..], &["close"], &["sponsor", "1ether"], &["shut-down", "--yes"]] {
        run(args).fails(&["has been shut down"]);
    }
    // A relay that comes back changes nothing.
    game.run(&["list", "--dev-account", "4"]).says(&["1 arriving", "Collect 0.08 ETH"]);
    let claim = game.run(&["claim", "--json", "--dev-account", "4"]).json()["claim"].take();
    assert_eq!(json!([claim["refund"], claim["second_id"]]), json!([PRICE.to_string(), null]));

    let before = [1, 2, 3].map(|player| game.balance(account(player)));
    let _keeper = Keeper::start(&game.url, &["--relay", &dead]);
    eventually("all is refunded", || game.view(abi::prizePotCall).is_zero());
    let after = [1, 2, 3].map(|player| game.balance(account(player)) - U256::from(SHARE));
    assert_eq!(after, before);
    assert_ends_empty(&game);
}

#[test]
fn what_came_behind_an_overdue_round_gets_its_own_once_that_is_sealed() {
    for sealer in ["seal", "close", "keeper"] {
        let (_server, game) = three_players();
        game.pass_days(61);
        game.mint_arriving(account(4));
        let round = || game.view(abi::roundOfCall { tokenId: U256::from(4) });
        assert_eq!(round(), 0);
        game.close_season();
        game.run(&["stats"]).says(&["over 60 days"]);

        let keeper = (sealer == "keeper").then(|| Keeper::start(&game.url, &[]));
        if keeper.is_none() {
            game.hurried().run(&[sealer]).says(&[]);
        }
        eventually("it has a round", || round() != 0);
        drop(keeper);
        game.pass(ROUND_WAIT);
        game.run(&["seal"]).says(&[]);
        assert_eq!(game.view(abi::getBooksCall).finales, 1, "{sealer}");
    }
}
