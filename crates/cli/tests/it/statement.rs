//! `statement`, against what the chain says that each block moved.

mod endpoints;
mod keeping;
mod script;

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::{Address, I256, U256};
use dungeon_miners_abi::IDungeonMiners::{claimCall, totalOwedCall, withdrawTreasuryCall};
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::{CAROL, TREASURY};
use dungeon_miners_test_support::saved::GAMES;
use dungeon_miners_test_support::served::{ServedGame, account, parsed};
use serde_json::{Value, json};

use self::script::{ELSEWHERE, EVERYTHING, ODD_GIFT, Played, WALLET};
use crate::command::{Devnet, Host};
use crate::saved::opened::Opened;

const JSON: &[&str] = &["statement", "--json"];

fn everything() -> (Server, ServedGame) {
    ServedGame::serve(EVERYTHING.game.clone())
}

fn movements(host: &impl Host, flags: &[&str]) -> Vec<Value> {
    host.run(&[JSON, flags].concat()).says(&[]).json_lines()
}

fn sum<'a>(lines: impl IntoIterator<Item = &'a Value>) -> I256 {
    lines.into_iter().map(|line| parsed::<I256>(&line["amount"])).sum()
}

fn of_kind<'a>(lines: &'a [Value], kind: &str) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["kind"] == kind).collect()
}

fn balance(game: &ServedGame) -> I256 {
    I256::from_raw(game.balance(game.game))
}

/// Each block's time, and the sum of its amounts.
fn by_block(lines: &[Value]) -> BTreeMap<u64, (u64, I256)> {
    let blocks = lines.chunk_by(|a, b| a["block"] == b["block"]);
    blocks.map(|it| (parsed(&it[0]["block"]), (parsed(&it[0]["time"]), sum(it)))).collect()
}

/// Each winner in `stats` has the time and the transaction of its prize in the statement.
fn assert_agree(stats: &Value, lines: &[Value]) {
    let place = |it: &Value, id| json!([it[id], it["time"], it["block"], it["transaction"]]);
    let winners = parsed::<Vec<Value>>(&stats["winners"]);
    assert!(!winners.is_empty());
    assert_eq!(
        Vec::from_iter(winners.iter().map(|winner| place(winner, "id"))),
        Vec::from_iter(of_kind(lines, "prize").into_iter().map(|prize| place(prize, "token")))
    );
}

#[test]
fn every_kind_of_movement_is_listed_and_they_add_up_to_the_balance_in_each_block() {
    let (_server, game) = everything();
    let lines = movements(&game, &[]);
    assert_eq!(by_block(&lines), EVERYTHING.changes);
    assert_eq!(sum(&lines), balance(&game));
    assert!(balance(&game).is_positive());

    let kinds = BTreeSet::from_iter(lines.iter().map(|line| line["kind"].as_str().unwrap()));
    let all = "deferred gift mint prize refund second_prize treasury withdrawal";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
    for line in &lines {
        let receipt = game.rpc("eth_getTransactionReceipt", json!([line["transaction"]]));
        assert_eq!(parsed::<U256>(&receipt["blockNumber"]), parsed::<U256>(&line["block"]));
        if let Some(id) = line["token"].as_u64() {
            assert_eq!(parsed::<Address>(&line["account"]), game.owner(id), "{line}");
        }
    }
    let [withdrawal] = of_kind(&lines, "withdrawal")[..] else { panic!() };
    assert_eq!(json!([withdrawal["account"], withdrawal["to"]]), json!([WALLET, ELSEWHERE]));

    let totals = game.run(&[JSON, &["--totals"]].concat()).json();
    let total = |name: &str| parsed::<I256>(&totals[name]);
    let sum_of = |kinds: &[&str]| sum(kinds.iter().flat_map(|kind| of_kind(&lines, kind)));
    assert_eq!(total("income"), sum_of(&["mint", "gift"]));
    assert_eq!(total("prizes"), sum_of(&["prize", "second_prize"]));
    assert_eq!(total("refunds"), sum_of(&["refund"]));
    assert_eq!(total("treasury"), -I256::from_raw(game.balance(TREASURY)));
    assert_eq!(total("deferred"), I256::from_raw(game.view(totalOwedCall)));
    assert_eq!(["closing", "balance"].map(total), [balance(&game); 2]);
    assert_eq!(["opening", "forced_in"].map(total), [I256::ZERO; 2]);

    let (prize, stats) = (of_kind(&lines, "prize").pop().unwrap(), game.run(&["stats", "--json"]));
    let transaction = prize["transaction"].as_str().unwrap();
    assert_agree(&stats.json(), &lines);
    game.run(&["stats"]).says(&["The treasury has 0 ETH", "Claimed 20", transaction]);
    let gift = format!("+{ODD_GIFT}");
    game.run(&["statement"]).says(&[&gift, "second prize", transaction, "Closing balance"]);
}

#[test]
fn a_period_includes_both_its_ends_and_opens_where_the_one_before_closed() {
    let (_server, game) = everything();
    let lines = movements(&game, &[]);
    let [first, last] = ["prize", "withdrawal"].map(|kind| of_kind(&lines, kind)[0]);
    let number = |line: &Value, key| parsed::<u64>(&line[key]);
    let within = |key, from, to| {
        Vec::from_iter(lines.iter().filter(|it| (from..=to).contains(&number(it, key))).cloned())
    };
    let [from, to] = [first, last].map(|line| number(line, "block"));
    let blocks = ["--from-block", &from.to_string(), "--to-block", &to.to_string()];
    assert_eq!(movements(&game, &blocks), within("block", from, to));
    let totals = game.run(&[JSON, &["--totals"], &blocks].concat()).json();
    assert_eq!(parsed::<I256>(&totals["opening"]), sum(&within("block", 0, from - 1)));
    assert_eq!(parsed::<I256>(&totals["closing"]), sum(&within("block", 0, to)));

    let date = |time| {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(time);
        humantime::format_rfc3339(time).to_string()
    };
    let [from, to] = [first, last].map(|line| number(line, "time"));
    let exact = movements(&game, &["--from", &date(from), "--to", &date(to)]);
    assert_eq!(exact, within("time", from, to));
    let (day, midnight) = (&date(to)[..10], to - to % 86_400);
    let of_day = movements(&game, &["--from", day, "--to", day]);
    assert_eq!(of_day, within("time", midnight, midnight + 86_399));
    assert!(of_day.len() < exact.len());

    let run = |flags: &[&str]| game.run(&[&["statement"], flags].concat());
    run(&["--to", "1999"]).says(&["to 1999-12-31T23:59:59Z", "No ETH moved"]);
    run(&["--from", "2027-02", "--to", "2027-01"]).fails(&["--from is later than --to"]);
    run(&["--from", "01/02/2027"]).fails(&["the year comes first"]);
    run(&["--from", "120"]).fails(&["--from-block"]);
    run(&["--csv", "--json"]).fails(&["not both"]);
}

#[test]
fn the_csv_has_each_amount_as_text_and_as_two_numbers_that_a_spreadsheet_keeps() {
    let (_server, game) = everything();
    let (lines, csv) = (movements(&game, &[]), game.run(&["statement", "--csv"]));
    let rows =
        Vec::from_iter(csv.says(&[]).stdout.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(rows.len(), 1 + lines.len());
    for (row, line) in rows[1..].iter().zip(&lines) {
        let cell = |name| row[rows[0].iter().position(|&title| title == name).unwrap()];
        for name in ["block", "transaction", "kind", "token", "account", "to"] {
            assert_eq!(cell(name), line[name].to_string().replace("null", "").trim_matches('"'));
        }
        let amount: i128 = line["amount"].as_str().unwrap().parse().unwrap();
        assert_eq!(cell("amount"), format!(r#""=""{amount}""""#));
        let [gwei, wei] = ["whole_gwei", "odd_wei"].map(|name| cell(name).parse::<i128>().unwrap());
        assert_eq!(gwei * 1_000_000_000 + wei, amount);
        assert!(gwei.abs().max(wei.abs()) < 10_i128.pow(15));
    }
}

#[test]
fn eth_that_was_forced_in_is_told_apart_before_and_after_the_treasury_takes_it() {
    let mut played = Played::new(Entropy::Instant);
    played.mint_each_item();
    played.mint_through_wallet();
    let (_server, game) = ServedGame::serve(played.game);
    let lines = movements(&game, &[]);
    assert_eq!(by_block(&lines), played.changes);

    game.rpc("anvil_setBalance", json!([game.game, game.balance(game.game) + U256::from(7)]));
    game.rpc("evm_mine", json!([]));
    let due = parsed::<U256>(&game.run(&["stats", "--json"]).json()["treasury_balance"]);
    for _ in 0..2 {
        let ran = game.run(JSON);
        assert_eq!(sum(&ran.json_lines()) + I256::unchecked_from(7), balance(&game));
        assert!(ran.stderr.contains("0.000000000000000007 ETH less than its balance"), "{ran:?}");
        game.send(CAROL, withdrawTreasuryCall, 0);
    }
    assert_eq!(game.balance(TREASURY), due);
}

#[test]
fn escapes_add_up_in_a_beacon_game_and_in_an_instant_one() {
    for start in [Devnet::easy, Devnet::instant] {
        let devnet = start(&["--premint", "500"]);
        let (id, owner) = devnet.escapee();
        devnet.rpc("anvil_setCode", json!([account(owner), "0x5f5ffd"]));
        devnet.send(account(owner), claimCall { tokenId: U256::from(id) }, 0);
        let lines = movements(&devnet, &[]);
        assert_eq!((sum(&lines), of_kind(&lines, "mint").len()), (balance(&devnet), 500));
        assert_eq!(lines.last().unwrap()["kind"], "deferred");
        assert_agree(&devnet.run(&["stats", "--json"]).json(), &lines);
    }
}

#[test]
fn the_games_of_earlier_releases_add_up() {
    for (release, kind) in GAMES {
        let game = Opened::new(release, kind);
        let ran = game.run("statement --json");
        let lines = ran.says(&[]).json_lines();
        assert_eq!((sum(&lines), ran.stderr.as_str()), (balance(&game), ""), "{release} {kind}");
        assert_eq!(of_kind(&lines, "mint").len() as u64, game.supply());
        assert!(!of_kind(&lines, "deferred").is_empty());
        assert_agree(&game.json("stats"), &lines);
    }
}
