//! `scripts/deploy.sh` with the real cargo-stylus, and a game played on its result with cast.

use std::fs;
use std::path::Path;

use base64::prelude::*;
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};

use super::{Cast, expansions, root, tool};
use crate::command::{Devnet, command};

pub(super) fn deploy(checkout: &Path, devnet: &Devnet, folder: &Path, args: &[&str]) -> Ran {
    let script = checkout.join("scripts/deploy.sh");
    tool(folder, script.to_str().unwrap(), &[&["--rpc-url", &devnet.url], args].concat())
}

fn decode(uri: &Value, media_type: &str) -> Vec<u8> {
    let payload = uri.as_str().unwrap().strip_prefix(&format!("data:{media_type};base64,"));
    BASE64_STANDARD.decode(payload.unwrap()).unwrap()
}

/// The hash that the script printed for a program's deployment.
fn transaction<'a>(deployed: &'a Ran, program: &str) -> &'a str {
    let line = deployed.stderr.lines().find(|line| line.starts_with(&format!("{program}: 0x")));
    line.unwrap().rsplit(' ').next().unwrap().trim_end_matches(')')
}

#[test]
fn cargo_stylus_deploys_the_suite_and_cast_plays_it() {
    let (devnet, folder) = (Devnet::start(&["--no-deploy"]), tempfile::tempdir().unwrap());
    let (treasury, player, friend) = (account(9), account(1), account(2));
    let [treasury, player, friend] = [treasury, player, friend].map(|a| a.to_string());
    let settings = [
        ["--treasury", &treasury.to_lowercase()],
        ["--price", "0.02 ETH"],
        ["--difficulty", "1,000"],
        ["--curve", "Classic"],
        ["--entropy", "sealed"],
    ];
    fs::write(folder.path().join("key"), format!("{}\r\n", DEV_ACCOUNTS[0].key)).unwrap();
    let first = [settings.as_flattened(), &["--private-key-path", "key"]].concat();
    let deployed = deploy(&root(), &devnet, folder.path(), &first);
    let file = deployed.json();
    let game = file["game"].as_str().unwrap();

    // The command finds the file, and the deployed code is this release's, byte for byte.
    let dungeon_miners = |args| run(command(args).current_dir(folder.path()));
    dungeon_miners(&["doctor"]).says(
        &["game", "renderer", "portraits", "expeditions", "training"]
            .map(|key| file[key].as_str().unwrap()),
    );
    let verify = ["stylus", "verify", "--no-verify", "--skip-clean", "--endpoint", &devnet.url];
    for program in ["game", "expeditions", "training"] {
        let verify = [&verify[..], &["--deployment-tx", transaction(&deployed, program)]].concat();
        tool(&root().join("contracts").join(program), "cargo", &verify)
            .says(&["Verification successful"]);
    }

    let cast = Cast(&devnet.url);
    assert_eq!(cast.call(&[game, "treasury()(address)"]), json!([treasury]));
    assert_eq!(cast.call(&[game, "curve()(uint8)"]), json!([1]));
    let solution = run(command(&["mine", "--json", &player]).current_dir(folder.path())).json();
    let nonce = solution["nonce"].as_str().unwrap();
    let mine = [game, "mine(uint256,uint8,uint8,uint8)", nonce, "2", "1", "0", "--value"];
    cast.try_send(1, &[&mine[..], &["0.021ether"]].concat()).fails(&["revert"]);
    cast.send(1, &[&mine[..], &["0.02ether"]].concat());
    cast.send(1, &[game, "safeTransferFrom(address,address,uint256)", &player, &friend, "1"]);
    assert_eq!(cast.call(&[game, "ownerOf(uint256)(address)", "1"]), json!([friend]));

    let uri = cast.call(&[game, "tokenURI(uint256)(string)", "1"]);
    let metadata: Value = serde_json::from_slice(&decode(&uri[0], "application/json")).unwrap();
    assert_eq!(metadata["name"], "Miner #1");
    let class = json!({ "trait_type": "Class", "value": "Ranger" });
    assert!(metadata["attributes"].as_array().unwrap().contains(&class));
    let svg = String::from_utf8(decode(&metadata["image"], "image/svg+xml")).unwrap();
    dungeon_miners_art::gallery::Image::from_svg(&svg).unwrap();

    // A run that is given every address spends nothing, and still checks the settings.
    let sent = devnet.nonce(account(0));
    let reuse = ["portraits", "renderer", "game", "expeditions", "training"]
        .map(|name| format!("--{name}={}", file[name].as_str().unwrap()));
    let reuse = [&reuse.each_ref().map(String::as_str)[..], &["--out", "again.json"]].concat();
    deploy(&root(), &devnet, folder.path(), &reuse).fails(&["treasury()", "No deployment file"]);
    let again =
        deploy(&root(), &devnet, folder.path(), &[&reuse, settings.as_flattened()].concat());
    assert_eq!((&again.json()["game"], devnet.nonce(account(0))), (&file["game"], sent));
}

#[test]
fn the_expansions_are_added_to_a_game_in_play_and_cast_plays_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deployment.json");
    let devnet = Devnet::easy(&["--premint", "47", "--deployment", path.to_str().unwrap()]);
    let script = |args: &[&str]| deploy(&root(), &devnet, folder.path(), args);
    let listed: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let reuse = ["portraits", "renderer", "game"]
        .map(|name| format!("--{name}={}", listed[name].as_str().unwrap()));
    let alone = ["--no-expansions", "--force", "--difficulty=1"];
    let sent = devnet.nonce(account(0));
    let mut file = script(&[reuse.each_ref().map(String::as_str), alone].concat()).json();
    assert_eq!((file.get("expeditions"), file.get("training")), (None, None));

    // Nothing is built on a contract that is not this game's expeditions.
    let wrong = devnet.training.to_string();
    script(&["--add-to", "deployment.json", "--expeditions", &wrong])
        .fails(&["does not answer as the expeditions contract"]);
    assert_eq!(devnet.nonce(account(0)), sent);

    (file["block"], file["note"]) = (json!(3), json!("mine"));
    fs::write(&path, format!("\u{feff}{file}\r\n")).unwrap();
    let added = script(&["--add-to", "deployment.json"]).json();
    (file["expeditions"], file["training"]) =
        (added["expeditions"].clone(), added["training"].clone());
    assert_eq!(added["transactions"].as_object().unwrap().len(), 2);
    file["transactions"] = added["transactions"].clone();
    assert_eq!(serde_json::from_slice::<Value>(&fs::read(&path).unwrap()).unwrap(), file);
    expansions::play(
        &devnet,
        file["expeditions"].as_str().unwrap(),
        file["training"].as_str().unwrap(),
    );
}

#[test]
fn a_bad_setting_or_a_paused_chain_stops_the_script_before_it_spends() {
    let (devnet, folder) = (Devnet::start(&["--no-deploy"]), tempfile::tempdir().unwrap());
    let refused =
        |args: &[&str], cause| deploy(&root(), &devnet, folder.path(), args).fails(&[cause]).code;
    refused(&["--price", "0.08"], "needs a number and a unit");
    refused(&["--price", "1.5gwei"], "not a whole number of gwei");
    refused(&["--price", "18446744073709551616gwei"], "not a whole number of gwei");
    refused(&["--difficulty", "0"], "expected at least 1");
    refused(&["--curve", "steep"], "one of: standard, classic");
    refused(&["--treasury", "0x3f1Eae7D46d88F08fc2F8ed27FCb2AB183EB2d0e"], "probably mistyped");
    refused(&["--private-key", "0x1234"], "expected 64 hex digits");
    refused(&["--keystore", "missing.json"], "no such file");
    refused(&["--entropy"], "a value is required");
    refused(&["--dry"], "unexpected argument '--dry'");
    refused(&["--price", "1.0000000000000000001ether"], "not a whole number of gwei");
    refused(&["--treasury", &"0".repeat(40)], "the zero address");
    refused(&["--out", "no/such/folder.json"], "cannot write");

    fs::write(folder.path().join("taken.json"), "mine").unwrap();
    refused(&["--out", "taken.json"], "taken.json exists");
    assert_eq!(fs::read_to_string(folder.path().join("taken.json")).unwrap(), "mine");

    refused(&["--add-to", "taken.json"], "not valid JSON");
    fs::write(
        folder.path().join("far.json"),
        json!({ "chain_id": 42161, "game": account(1) }).to_string(),
    )
    .unwrap();
    refused(&["--add-to", "far.json"], "is on chain 42161");
    refused(&["--add-to", "far.json", "--price", "1gwei"], "cannot be used with '--price");
    refused(&["--add-to", "far.json", "--no-expansions"], "cannot be used with");
    let flawed = json!({ "chain_id": 412_346, "game": account(1), "rpc": 7 });
    fs::write(folder.path().join("flawed.json"), flawed.to_string()).unwrap();
    refused(&["--add-to", "flawed.json"], "cannot update flawed.json: bad `rpc`");
    refused(&["--expeditions", &account(1).to_string()], "needs the --game");

    devnet.rpc("anvil_setBalance", json!([account(1), "0x8e1bc9bf04000"]));
    refused(&["--dev-account", "1"], "has 0.0025 ETH");
    let estimate = deploy(&root(), &devnet, folder.path(), &["--dry-run", "--json"]).json();
    assert!(estimate["gas"].as_u64().unwrap() > 30_000_000, "{estimate}");

    devnet.rpc("anvil_setCode", json!([dungeon_miners_devnet::HISTORY, "0x"]));
    refused(&["--entropy", "instant"], "expeditions and training need the history contract");

    devnet.rpc("devnet_setActivationGas", json!([format!("{:#x}", u64::MAX)]));
    refused(&[], "activations are paused");
    assert_eq!(devnet.nonce(account(0)), 0);
}

/// Nitro refuses floating point.
const UNACTIVATABLE: &str = r#"
    #[link(wasm_import_module = "vm_hooks")]
    unsafe extern "C" {
        safe fn pay_for_memory_grow(pages: u16);
    }

    #[unsafe(no_mangle)]
    pub extern "C" fn user_entrypoint(length: usize) -> usize {
        pay_for_memory_grow(0);
        (length as f64).sqrt().to_bits() as usize
    }
"#;

#[test]
fn a_program_that_cannot_activate_fails_the_script() {
    let (devnet, folder) = (Devnet::start(&["--no-deploy"]), tempfile::tempdir().unwrap());
    let (checkout, program) = (folder.path(), folder.path().join("contracts/portraits"));
    let shared = ["scripts", "tools", "rust-toolchain.toml", "Stylus.toml"];
    tool(&root(), "cp", &[&["-R"], &shared[..], &[checkout.to_str().unwrap()]].concat()).says(&[]);
    fs::create_dir_all(program.join("src")).unwrap();
    let package = "[package]\nname = 'broken'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']";
    for (path, text) in [
        (checkout.join("Cargo.toml"), "[workspace]\nmembers = ['contracts/*']"),
        (program.join("Cargo.toml"), package),
        (program.join("Stylus.toml"), "[contract]"),
        (program.join("src/lib.rs"), UNACTIVATABLE),
    ] {
        fs::write(path, text).unwrap();
    }
    tool(checkout, "cargo", &["generate-lockfile", "--offline"]).says(&[]);

    deploy(checkout, &devnet, checkout, &[])
        .fails(&["activation failed", "failed for the portraits program"]);
    assert!(!checkout.join("deployment.json").exists());
    assert_eq!(devnet.nonce(account(0)), 0);
}
