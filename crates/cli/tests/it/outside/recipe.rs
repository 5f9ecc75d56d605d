//! A beacon game that is deployed by the lines in `docs/deploying.md`, with plain cargo-stylus at
//! the root, and played by those in `docs/integrating.md`, with cast.

use std::fs;

use alloy_primitives::hex;
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_drand::{DEV, Network, QUICKNET};
use dungeon_miners_programs::Settings;
use dungeon_miners_test_support::metadata::{attribute, image_of, json_of};
use dungeon_miners_test_support::process::Ran;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use super::{Cast, code_block, root, share_builds, tool};
use crate::command::{Devnet, Host, data_folder};

fn bash(lines: &[&str]) -> Ran {
    tool(&root(), "bash", &["-euc", &lines.join("\n")])
}

fn beacon_arguments(network: &Network) -> String {
    let (schedule, (round, signature)) = (network.schedule, network.known_round);
    let (key, signature) = (hex::encode(network.uncompressed_key), hex::encode(signature));
    format!("0x{key} {} {} {round} 0x{signature}", schedule.genesis, schedule.period)
}

#[test]
fn its_settings_are_the_defaults_of_a_public_game_on_quicknet() {
    let Settings { price, difficulty, curve, entropy, lull, .. } = Settings::public(account(0));
    let (price, curve, entropy) = (price.wei(), curve.id(), entropy.id());
    let echo = "echo $PRICE $DIFFICULTY $CURVE $ENTROPY $LULL ${BEACON_ARGS[@]}";
    assert_eq!(
        bash(&[&code_block("deploying.md", "BEACON_ARGS="), echo]).says(&[]).stdout.trim(),
        format!("{price} {difficulty} {curve} {entropy} {lull} {}", beacon_arguments(&QUICKNET))
    );
}

#[test]
fn cargo_stylus_deploys_a_beacon_game_and_cast_plays_a_whole_season() {
    let _builds = share_builds();
    let (devnet, key_file) = (Devnet::start(&["--no-deploy"]), data_folder().join("key"));
    fs::write(&key_file, DEV_ACCOUNTS[0].key.to_string()).unwrap();
    let (url, treasury, player) = (&devnet.url, account(9), account(1).to_string());
    let deployed = bash(&[
        &code_block("deploying.md", "BEACON_ARGS="),
        &format!("URL={url} KEY_FILE='{}' TREASURY={treasury}", key_file.display()),
        &format!("DIFFICULTY=1000 BEACON_ARGS=({})", beacon_arguments(&DEV)),
        &code_block("deploying.md", "cargo stylus deploy"),
        "echo $GAME $RENDERER $PORTRAITS $BEACON $EXPEDITIONS $TRAINING",
    ]);
    let addresses = Vec::from_iter(deployed.says(&[]).stdout.split_whitespace());
    let (game, report) = (addresses[0], devnet.run(&["doctor", "--json"]).json());
    let programs = report["programs"].as_array().unwrap().iter();
    let examined = Vec::from_iter(programs.map(|program| &program["address"]));
    assert_eq!(json!([report["healthy"], examined]), json!([true, addresses]));

    let solution = devnet.run(&["mine", "--json", &player]).json();
    let relay = devnet.ready["beacon_url"].as_str().unwrap();
    let variables = format!(
        "export ETH_RPC_URL={url} GAME={game} RELAY={relay} SENDER={player} TURN={} NONCE={} ID=1 \
         WALLET='--unlocked --from {player}'",
        solution["turn"], solution["nonce"],
    );
    bash(&[&variables, &code_block("integrating.md", "mineAt(")]).says(&["success"]);
    let cast = Cast(url);
    assert_eq!(cast.call(&[game, "ownerOf(uint256)(address)", "1"]), json!([player]));
    assert_eq!(cast.call(&[game, "sealedSupply()(uint64)"]), json!([0]));

    devnet.rpc("evm_increaseTime", json!([20]));
    let sealed = bash(&[&variables, &code_block("integrating.md", "sealRound(")]);
    let uri = sealed.says(&["success"]).stdout.lines().last().unwrap().trim_matches('"');
    assert_eq!(cast.call(&[game, "sealedSupply()(uint64)"]), json!([1]));
    assert_eq!(json_of(uri)["name"], "Miner #1");
    assert_eq!(["Class", "Status"].map(|name| attribute(uri, name)), ["Ranger", "Exploring"]);
    let svg = String::from_utf8(image_of(uri)).unwrap();
    dungeon_miners_art::gallery::Image::from_svg(&svg).unwrap();

    // The only finalist wins its own share, and draws the second prize too.
    devnet.pass_days(3);
    bash(&[&variables, &code_block("integrating.md", "closeSeason(")]).says(&["60000000000000000"]);
    assert_eq!(cast.call(&[game, "lastClaimed()(uint64)"]), json!([1]));
    assert_eq!(cast.call(&[game, "prizePot()(uint64)"]), json!([0]));

    // The line that `mine` prints is the next mint.
    let next = devnet.run(&["mine", "--json"]).json();
    bash(&[&variables, next["cast"].as_str().unwrap()]).says(&["success"]);
    assert_eq!(
        cast.call(&[game, "ownerOf(uint256)(address)", "2"]),
        json!([account(0).to_string()])
    );
}
