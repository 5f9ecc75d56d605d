use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::IExpeditions as abi;
use dungeon_miners_expansions::Resource;

use dungeon_miners_test_support::served::{account, parsed};
use dungeon_miners_test_support::values::TICKET;
use serde_json::{Value, json};

use super::camp;
use crate::command::Host;

#[test]
fn a_task_brings_what_was_foretold_at_its_end_even_weeks_later() {
    let devnet = camp();
    let started = devnet.run(&["expedition", "#1", "--start", "TREASURE", "--json"]).json();
    assert_eq!(json!([started["task"], started["sealed"]]), json!(["Treasure Hunt", true]));
    assert_eq!(devnet.expedition(1).task, 3);

    // No block follows, so the time left must come from the chain's clock.
    devnet.pass(10 * 3_600);
    let sent = devnet.nonce(account(0));
    devnet.run(&["expedition", "1"]).says(&["away on Treasure Hunt for another 1 h 2"]);
    devnet.run(&["expedition", "1", "--collect"]).fails(&["ends in 1 h 2", "Collect it then"]);
    devnet.run(&["expedition", "1", "--start", "0"]).fails(&["is away on Treasure Hunt"]);
    devnet.pass_days(20);
    devnet.rpc("anvil_mine", json!([400_000]));
    devnet.run(&["expedition", "1", "--draw"]).fails(&["must first collect", "--collect"]);
    assert_eq!(devnet.nonce(account(0)), sent);
    let foretold = devnet.run(&["expedition", "1", "--json"]).json()["open"]["outcome"].take();

    let again = ["expedition", "1", "--start", "basic-extraction", "--collect", "--json"];
    let lines = devnet.run(&again).says(&[]).json_lines();
    assert_eq!(json!([lines[0]["event"], lines[1]["event"]]), json!(["collect", "start"]));
    assert_eq!(lines[0]["outcome"], foretold);
    let resource: Resource = foretold["name"].as_str().unwrap().parse().unwrap();
    assert_eq!(foretold["amount"], devnet.holding(account(0), resource.id().into()));
}

#[test]
fn the_odds_and_costs_shown_are_the_contracts() {
    let devnet = camp();
    devnet.grant([20_000, 20_000, 1_000, 200, 0]);
    let upgrade = |asset| devnet.run(&["expedition", "1", "--upgrade", asset]);
    upgrade("gloves").says(&["to Rare, for 6 Silver", "18% resource luck"]);
    upgrade("PickAxe").says(&["Rare Pickaxe"]);
    upgrade("1").says(&["Legendary Pickaxe"]);
    upgrade("pickaxe").fails(&["already has the Legendary Pickaxe"]);
    upgrade("drill").fails(&["costs 12 Iron, 9 Silver, 1.5 Gold", "is 1.5 Gold short", "--start"]);
    assert_eq!(devnet.expedition(1).rarities, [0, 2, 1, 0]);

    let shown = devnet.run(&["expedition", "1", "--json"]).json();
    let list = |by_name: &Value| {
        json!(["iron", "silver", "gold", "mysterious_gem"].map(|key| &by_name[key]))
    };
    assert_eq!(list(&shown["resources"]), json!([7_250, 13_400, 0, 0]));
    let cost = devnet.view_at(devnet.expeditions, abi::upgradeCostCall { asset: 2, rarity: 2 });
    assert_eq!(list(&shown["assets"][2]["upgrade"]["cost"]), json!(cost));
    assert_eq!(shown["assets"][1]["upgrade"], Value::Null);
    for task in 0..4 {
        let real =
            devnet.view_at(devnet.expeditions, abi::forecastCall { tokenId: U256::ONE, task });
        let shown = &shown["tasks"][usize::from(task)];
        let total = f64::from(real.weights.iter().sum::<u32>());
        let figures = [&shown["chances"]["silver"], &shown["ticket_chance"], &shown["worth"]];
        let silver = f64::from(real.weights[1]) / total;
        let expected = [silver, f64::from(real.ticketChance) / 1e6, real.worth as f64 / 1e6];
        for (figure, expected) in figures.into_iter().zip(expected) {
            assert!((parsed::<f64>(figure) - expected).abs() < 1e-9, "{figure} for {expected}");
        }
        assert_eq!(
            json!([shown["seconds"], list(&shown["amounts"])]),
            json!([real.duration, real.amounts])
        );
    }
}

#[test]
fn tools_cool_after_a_tenth_task() {
    let devnet = camp();
    for _ in 0..10 {
        devnet.start_task(1, 0);
        devnet.pass(4 * 3_600);
        devnet.collect(1);
    }
    devnet.run(&["expedition", "1"]).says(&["is resting", "ready in 23 h 4"]);
    devnet.run(&["expedition", "1", "--start", "basic"]).fails(&["cooling", "ready in 23 h 4"]);
    devnet.pass_days(1);
    devnet.run(&["expedition", "1"]).says(&["is ready for a task", "cool after 10 more"]);
}

#[test]
fn a_draw_is_collected_at_once_and_its_relic_is_listed_while_it_is_held() {
    let devnet = camp();
    let draw = || devnet.hurried().run(&["expedition", "1", "--draw", "--json"]);
    draw().fails(&["has no lottery ticket"]);
    devnet.grant([0, 0, 0, 0, 10]);

    // One that was left open costs no second ticket.
    devnet.send_to(devnet.expeditions, account(0), abi::drawCall { tokenId: U256::ONE }, 0);
    let mut outcome = draw().json()["outcome"].take();
    assert_eq!(devnet.holding(account(0), TICKET), 9);
    // There are only eight upgrades to win.
    while outcome["kind"] == "upgrade" {
        outcome = draw().says(&[]).json_lines()[1]["outcome"].take();
    }
    assert_eq!(devnet.expedition(1).action, 0);
    let relics = |id| devnet.run(&["expedition", id, "--json"]).json()["relics"].take();
    let listed = json!([{ "id": outcome["id"], "name": outcome["name"] }]);
    assert_eq!(relics("11"), listed);

    let (from, to, id) = (account(0), account(1), U256::from(parsed::<u64>(&outcome["id"])));
    let (ids, values, data) = (vec![id], vec![U256::ONE], Bytes::new());
    let gift = abi::safeBatchTransferFromCall { from, to, ids, values, data };
    devnet.send_to(devnet.expeditions, from, gift, 0);
    assert_eq!([relics("1"), relics("2")], [json!([]), listed]);
    devnet.run(&["expedition", "2"]).says(&["Relics:", outcome["name"].as_str().unwrap()]);
}

#[test]
fn refuses_a_miner_that_cannot_go_and_spends_nothing() {
    let devnet = camp();
    devnet.mint(account(0));
    let sent = devnet.nonce(account(0));
    devnet.run(&["expedition", "58"]).says(&["still in the dungeon"]);
    for (args, cause) in [
        (&["58", "--start", "basic"][..], "still in the dungeon"),
        (&["2", "--start", "basic"], "Use its owner's key"),
        (&["59", "--draw"], "Miner #59 does not exist"),
        (&["1", "--collect"], "has nothing to collect"),
        (&["1", "--start", "extraction"], "any of: Basic Extraction, Advanced Extraction, Master"),
        (&["1", "--upgrade", "4"], "one of: Drill, Pickaxe, Gloves, Mine"),
        (&["1", "--no-seal"], "--start <TASK>"),
    ] {
        devnet.run(&[&["expedition"], args].concat()).fails(&[cause]);
    }
    assert_eq!(devnet.nonce(account(0)), sent);
}
