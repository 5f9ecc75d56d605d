//! A task and a training played with cast alone, which also decodes every struct and tuple.

use dungeon_miners_drand::DEV;
use dungeon_miners_test_support::compiled::signature;
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};

use super::Cast;
use crate::command::{Devnet, Host};

const EXPEDITION: &str =
    "getExpedition(uint256)((uint8[4],uint32,uint64,uint8,uint8,uint64,uint64))";
const FORECAST: &str = "forecast(uint256,uint8)((uint32,uint32[4],uint32[4],uint32,uint64))";
const OUTCOME: &str = "outcomeWith(uint256,bytes)((uint8,uint64,uint32,bool))";
const COLLECT: &str = "collectWith(uint256,bytes)";
const HERO: &str = "((uint8[8],uint32,uint32,bool,uint32,uint64,uint8))";
const DUNGEON: &str = "getDungeon(uint8)((uint8,uint64,uint8[8],uint8[8],uint32[4]))";
const APPRAISE: &str = "appraise(uint256,uint8)(uint64,uint64,uint64,string,string)";

/// cast writes some whole numbers in quotes.
fn number(value: &Value) -> u64 {
    value.to_string().trim_matches('"').parse().unwrap_or_else(|_| panic!("{value}"))
}

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(number).collect()
}

/// Plays with Miner #1, which must be dev account 0's and have finished its run.
pub fn play(devnet: &Devnet, expeditions: &str, training: &str) {
    let (cast, me) = (Cast(&devnet.url), account(0).to_string());
    let balance = |id: u64| {
        number(
            &cast.call(&[expeditions, "balanceOf(address,uint256)(uint256)", &me, &id.to_string()])
                [0],
        )
    };
    let forecast = cast.call(&[expeditions, FORECAST, "1", "0"])[0].take();
    assert_eq!((number(&forecast[0]), numbers(&forecast[2])), (13_680, vec![300, 300, 0, 0]));
    assert_eq!((numbers(&forecast[1]), number(&forecast[3])), (vec![76_000, 21_000, 0, 0], 0));
    assert_eq!(number(&forecast[4]) / 1_000_000, 182);
    let cost = cast.call(&[expeditions, "upgradeCost(uint8,uint8)(uint32[4])", "0", "1"]);
    assert_eq!(numbers(&cost[0]), [1_200, 900, 150, 0]);

    // Four tasks in five bring the Iron that a training needs.
    let mut tasks = 0;
    while balance(0) == 0 {
        tasks += 1;
        cast.send(0, &[expeditions, "startTask(uint256,uint8)", "1", "0"]);
        let open = cast.call(&[expeditions, EXPEDITION, "1"])[0].take();
        assert_eq!((numbers(&open[0]), number(&open[1]), number(&open[3])), (vec![0; 4], tasks, 1));
        let (round, ends_at) = (number(&open[5]), number(&open[6]));
        assert!((ends_at..ends_at + 4).contains(&DEV.schedule.time_of(round)));
        let signature = signature(round).to_string();
        let collect = [expeditions, COLLECT, "1", &signature];
        cast.try_send(0, &collect).fails(&["revert"]);
        devnet.pass_days(2);
        let outcome = cast.call(&[expeditions, OUTCOME, "1", &signature])[0].take();
        assert_eq!(
            (number(&outcome[0]), number(&outcome[2]), &outcome[3]),
            (1, 300, &json!(false))
        );
        let before = balance(number(&outcome[1]));
        cast.send(0, &collect);
        assert_eq!(balance(number(&outcome[1])), before + 300);
    }
    let batch = "balanceOfBatch(address[],uint256[])(uint256[])";
    let balances = cast.call(&[expeditions, batch, &format!("[{me},{me}]"), "[0,4]"]);
    assert_eq!(numbers(&balances[0]), [300, 0]);

    let dungeon = cast.call(&[training, DUNGEON, "0"])[0].take();
    let theme = vec![0, 1, 2, 3, 16, 20, 24, 28];
    assert!(numbers(&dungeon[2]).iter().all(|piece| theme.contains(piece)));
    assert_eq!((numbers(&dungeon[3]), numbers(&dungeon[4])), (theme, vec![100, 0, 0, 0]));
    let appraisal = cast.call(&[training, APPRAISE, "1", "0"]);
    let shown = devnet.run(&["train", "1", "--json"]).json()["dungeons"][0].take();
    let chance = number(&appraisal[1]) as f64 / number(&appraisal[2]) as f64;
    assert_eq!(
        json!([number(&appraisal[0]), chance, appraisal[3], appraisal[4]]),
        json!([shown["state"], shown["chance"], shown["grade"], shown["message"]])
    );

    cast.send(0, &[expeditions, "setApprovalForAll(address,bool)", training, "true"]);
    cast.send(0, &[training, "train(uint256,uint8,uint64)", "1", "0", "0"]);
    let get_hero = || cast.call(&[training, &format!("getHero(uint256){HERO}"), "1"]);
    let signature = signature(number(&get_hero()[0][5])).to_string();
    devnet.pass_days(1);
    let outcome = format!("outcomeWith(uint256,bytes){HERO}");
    let foretold = cast.call(&[training, &outcome, "1", &signature]);
    cast.send(0, &[training, COLLECT, "1", &signature]);
    let hero = get_hero();
    assert_eq!((&hero, number(&hero[0][4]), balance(0)), (&foretold, 1, 200));
    let power = cast.call(&[training, "powerOf(uint256)(uint32)", "1"]);
    assert_eq!(number(&hero[0][1]), number(&power[0]));
}
