//! Today's command on what earlier releases stored, which `releases/README.md` describes.

pub mod opened;

use std::fs;

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_abi::IDungeonMiners::{hashOfCall, owedCall, prizePotCall, tokenSVGCall};
use dungeon_miners_chain::code::fingerprint;
use dungeon_miners_client::earlier::IBlockHashes::unsealedBlockCall;
use dungeon_miners_drand::DEV;
use dungeon_miners_programs::{PROGRAMS, THIS_RELEASE};
use dungeon_miners_test_support::saved::folder;
use dungeon_miners_test_support::served::{PRICE, account, parsed};
use serde_json::{Value, json};

use self::opened::{Opened, PLAYER, for_each_game};
use crate::command::{root, web_server};

const STRANGER: Address = Address::repeat_byte(0x11);

/// In the order of their ERC-1155 ids.
const RESOURCES: [&str; 4] = ["Iron", "Silver", "Gold", "Mysterious Gem"];

/// Today's report may have more keys. A clock has run on for as long as the test has.
fn assert_says_all(earlier: &Value, today: &Value, place: &str) {
    match (earlier, today) {
        (Value::Object(earlier), Value::Object(today)) => {
            earlier.iter().for_each(|(key, value)| {
                let place = format!("{place}.{key}");
                assert_says_all(value, today.get(key).expect(&place), &place);
            })
        }
        (Value::Array(earlier), Value::Array(today)) => {
            assert_eq!(today.len(), earlier.len(), "{place}");
            for (index, (earlier, today)) in earlier.iter().zip(today).enumerate() {
                assert_says_all(earlier, today, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(_), Value::Number(_)) if place.ends_with(".seconds_left") => {
            let passed = parsed::<i64>(earlier) - parsed::<i64>(today);
            assert!((0..600).contains(&passed), "{place} was {earlier}, and is {today}");
        }
        (Value::Number(_), Value::Number(_)) if place.ends_with(".unsealed_seconds") => {
            assert_eq!((parsed::<u64>(today) - parsed::<u64>(earlier)) / 600, 0, "{place}");
        }
        // The script that saved them wrote 0.0 as 0.
        (Value::Number(_), _) => assert_eq!(today.as_f64(), earlier.as_f64(), "{place}"),
        _ if place == "doctor.release" => assert_eq!(today, THIS_RELEASE),
        _ => assert_eq!(today, earlier, "{place}"),
    }
}

#[test]
fn the_command_says_all_that_was_said_of_a_saved_game() {
    for_each_game(|game| {
        for (line, earlier) in game.reports.as_object().unwrap() {
            assert_says_all(earlier, &game.json(line), line);
        }
        let release = game.reports["doctor"]["programs"][0]["release"].as_str().unwrap();
        game.run("doctor").says(&[&format!("matches release {release}"), "All is well."]);

        let picture = game.json("show 1 --svg")["files"][0].take();
        let svg = fs::read_to_string(game.home.path().join(picture.as_str().unwrap())).unwrap();
        assert_eq!(svg, game.view(tokenSVGCall { tokenId: U256::ONE }));
    });
}

#[test]
fn an_owner_transfers_withdraws_and_claims() {
    for_each_game(|game| {
        let (player, rival) = (account(PLAYER), account(2));
        game.play(&format!("transfer 1 {rival}")).says(&[]);
        assert_eq!(game.owner(1), rival);

        let owed: U256 = parsed(&game.reports[format!("list {player:#x}")]["owed"]);
        game.play(&format!("withdraw --to {STRANGER}")).says(&[]);
        assert!(!owed.is_zero());
        assert_eq!(game.balance(STRANGER), owed);
        assert_eq!(game.view(owedCall { account: player }), U256::ZERO);

        // Free gas leaves only the prizes in the balance.
        game.rpc("anvil_setNextBlockBaseFeePerGas", json!([0]));
        if game.has_seasons() { claim_own_tokens(game) } else { claim_in_order(game) }
    });
}

fn claim_own_tokens(game: &Opened) {
    let (player, unclaimed) = (account(PLAYER), &game.reports["stats"]["unclaimed"]);
    let before = game.balance(player);
    game.play("claim").says(&[]);
    let mut won = U256::ZERO;
    for token in unclaimed.as_array().unwrap() {
        let (id, held): (u64, U256) = (parsed(&token["id"]), parsed(&token["claimable"]));
        if game.owner(id) == player {
            won += held;
            assert_eq!(game.claimable(id), U256::ZERO);
        } else if !token["won"].is_null() {
            assert_eq!(game.claimable(id), held, "another's prize waits");
        }
    }
    assert!(!won.is_zero());
    assert_eq!(game.balance(player), before + won);
}

/// The older of the two prizes is paid first in a beacon game, and overtaken in the others.
fn claim_in_order(game: &Opened) {
    let player = account(PLAYER);
    let [older, own]: [Value; 2] = parsed(&game.reports["stats"]["unclaimed"]);
    let paid = if game.kind == "beacon" { vec![&older, &own] } else { vec![&own] };
    let prize = |miner: &Value| parsed::<U256>(&miner["claimable"]);
    let (pot, before) = (game.view(prizePotCall), game.balance(player));
    let claim = game.play("claim").json()["claim"].take();
    let (first, second): (U256, U256) = (parsed(&claim["first"]), parsed(&claim["second"]));
    assert_eq!((&claim["id"], first + second), (&own["id"], prize(&own)));
    assert_eq!(game.view(prizePotCall), pot - paid.into_iter().map(prize).sum::<U256>());
    assert_eq!(game.claimable(parsed(&older["id"])), U256::ZERO);

    let winners: Vec<Value> = parsed(&game.json("stats")["winners"]);
    let new = &winners[game.reports["stats"]["winners"].as_array().unwrap().len()..];
    let drawn = new.iter().filter(|payout| payout["second_winner"] == json!(player));
    let won = first + drawn.map(|payout| parsed::<U256>(&payout["second"])).sum::<U256>();
    assert_eq!(game.balance(player), before + won);
}

#[test]
fn a_payment_left_in_a_data_folder_is_counted_once_and_the_next_mint_fills_the_pot() {
    for_each_game(|game| {
        let (player, supply) = (account(PLAYER), game.supply());
        let (nonce, pot) = (game.nonce(player), game.view(prizePotCall));
        let recovered = game.play("mint").json();
        assert_eq!((&recovered["id"], &recovered["earlier"]), (&json!(supply), &json!(true)));
        assert_eq!((game.supply(), game.nonce(player)), (supply, nonce));

        let minted = game.play("mint --class ranger").json();
        assert_eq!((&minted["id"], &minted["earlier"]), (&json!(supply + 1), &json!(false)));
        assert_eq!((game.supply(), game.owner(supply + 1)), (supply + 1, player));
        assert_eq!(minted["miner"]["class"], "Ranger");
        assert_eq!(game.view(prizePotCall), pot + U256::from(PRICE / 4 * 3));
    });
}

#[test]
fn a_seal_keeps_every_waiting_hash_past_the_chains_memory() {
    for_each_game(|game| {
        let supply = game.supply();
        game.play("seal").says(&[]);
        if game.rolls_from_blocks() {
            for contract in [game.game, game.expeditions, game.training] {
                assert_eq!(game.view_at(contract, unsealedBlockCall), 0);
            }
        }
        game.age(2);
        let hash: B256 = game.view(hashOfCall { tokenId: U256::from(supply) });
        assert_eq!(json!(hash), game.reports[format!("show {supply}")]["hash"]);
        for line in ["expedition 8", "train 9"] {
            let (earlier, today) = (&game.reports[line]["open"], &game.json(line)["open"]);
            assert_says_all(&earlier["outcome"], &today["outcome"], line);
            assert_eq!(today["sealed"], true, "{line}");
        }
    });
}

/// Collects a task or a draw, and checks that its owner or its Miner got what the command says.
fn collect(game: &Opened, id: u64) -> Value {
    let player = account(PLAYER);
    let holdings = || [0, 1, 2, 3].map(|item| game.holding(player, item));
    let (mut expected, rarities) = (holdings(), game.expedition(id).rarities);
    let outcome = game.play(&format!("expedition {id} --collect")).json()["outcome"].take();
    match outcome["kind"].as_str().unwrap() {
        "resource" => {
            let item = RESOURCES.iter().position(|name| outcome["name"] == *name).unwrap();
            expected[item] += parsed::<u64>(&outcome["amount"]);
        }
        "relic" => assert_eq!(game.holding(player, parsed(&outcome["id"])), 1),
        "upgrade" => assert!(game.expedition(id).rarities > rarities),
        kind => assert_eq!(kind, "nothing"),
    }
    assert_eq!((holdings(), game.expedition(id).action), (expected, 0), "Miner #{id}");
    outcome
}

#[test]
fn every_open_action_is_collected_and_brings_what_was_foretold() {
    for_each_game(|game| {
        for id in [8, 2, 4, 6] {
            let foretold = &game.reports[format!("expedition {id}")]["open"]["outcome"];
            assert_says_all(foretold, &collect(game, id), &format!("Miner #{id}"));
        }
        for id in [9, 5, 7] {
            let foretold = &game.reports[format!("train {id}")]["open"]["outcome"];
            let report = game.play(&format!("train {id} --collect")).json();
            assert_says_all(foretold, &report["hero"], &format!("Miner #{id}"));
            assert_eq!(report["lost"], id == 7 && game.rolls_from_blocks());
            assert_eq!(game.hero(id).power, foretold["power"]);
        }
        game.pass_days(1);
        assert_eq!(collect(game, 3)["kind"], "resource");
    });
}

#[test]
fn block_hash_expansions_begin_no_action_but_still_sell_upgrades() {
    for_each_game(|game| {
        let lines = ["expedition 1 --draw", "train 1 warren --yes", "expedition 1 --start basic"];
        for line in lines {
            let nonce = game.nonce(account(PLAYER));
            if game.rolls_from_blocks() {
                game.play(line).fails(&["block hashes. Those can be lost"]);
            } else {
                game.play(line).says(&[]);
            }
            assert_eq!(game.nonce(account(PLAYER)) == nonce, game.rolls_from_blocks(), "{line}");
        }
        collect(game, 2);
        let silver = game.holding(account(PLAYER), 1);
        game.play("expedition 2 --upgrade gloves").says(&[]);
        assert_eq!(game.expedition(2).rarities, [0, 0, 1, 0]);
        assert_eq!(game.holding(account(PLAYER), 1), silver - 600);
    });
}

#[test]
fn a_saved_round_serves_when_no_relay_does() {
    let game = Opened::new("0.2.0", "beacon");
    let relay = format!("--relay {}/{}", web_server(503, String::new()), DEV.chain_hash);
    let report = game.play(&format!("train 7 --collect {relay}")).json();
    assert_says_all(&game.reports["train 7"]["open"]["outcome"], &report["hero"], "Miner #7");
}

#[test]
fn the_deployment_file_that_the_first_release_wrote_leads_to_its_game() {
    let game = Opened::new("0.1.0", "instant");
    let file = folder("0.1.0", "instant").join("../../deployment.json");
    fs::copy(file, game.home.path().join("deployment.json")).unwrap();
    let doctor = game.json(&format!("doctor --rpc-url {}", game.url));
    assert_says_all(&game.reports["doctor"], &doctor, "doctor");
}

#[test]
fn the_programs_of_a_version_that_was_released_do_not_change() {
    let kept = fs::read_to_string(root().join("crates/programs/fingerprints.txt")).unwrap();
    let release = format!("{THIS_RELEASE} ");
    let released = Vec::from_iter(kept.lines().filter_map(|line| line.strip_prefix(&release)));
    let today = PROGRAMS.iter().map(|it| format!("{} {}", it.name, fingerprint(it.wasm).unwrap()));
    assert!(released.is_empty() || today.eq(released), "a program changed: raise the version");
}
