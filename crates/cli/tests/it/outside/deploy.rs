//! `scripts/deploy.sh` with the real cargo-stylus, and a game played on its result with cast.

use std::fs;
use std::path::Path;

use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_drand::QUICKNET;
use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};

use super::{Cast, expansions, package, root, share_builds, tool};
use crate::command::{Devnet, command};
use crate::launch::rising_fee;

fn deploy(checkout: &Path, devnet: &Devnet, folder: &Path, args: &[&str]) -> Ran {
    let script = checkout.join("scripts/deploy.sh");
    tool(folder, script.to_str().unwrap(), &[&["--rpc-url", &devnet.url], args].concat())
}

/// The flags that reuse these programs of a deployment file.
fn reusing<const N: usize>(file: &Value, names: [&str; N]) -> [String; N] {
    names.map(|name| format!("--{name}={}", file[name].as_str().unwrap()))
}

#[test]
fn the_script_deploys_an_instant_game_with_its_settings_and_cast_plays_it() {
    let (_builds, folder) = (share_builds(), tempfile::tempdir().unwrap());
    let path = folder.path().join("devnet.json");
    let devnet = Devnet::easy(&["--deployment", path.to_str().unwrap()]);
    let script = |args: &[&[&str]]| deploy(&root(), &devnet, folder.path(), &args.concat());
    let [treasury, player, friend] = [9, 1, 2].map(|index| account(index).to_string());
    let settings = [
        ["--treasury", &treasury.to_lowercase()],
        ["--price", "0.02 ETH"],
        ["--difficulty", "1,000"],
        ["--curve", "Classic"],
        ["--entropy", "instant"],
        // Its constructor proves a real round.
        ["--beacon", "quicknet"],
    ];
    let listed: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let [portraits, renderer] = reusing(&listed, ["portraits", "renderer"]);
    fs::write(folder.path().join("key"), format!("{}\r\n", DEV_ACCOUNTS[0].key)).unwrap();
    // The base fee is above the quote by the time that each transaction arrives.
    let rising = rising_fee(&devnet, 2);
    let way = ["--private-key-path", "key", "--rpc-url", &rising.url, "--no-expansions"];
    let file = script(&[settings.as_flattened(), &way, &[&portraits, &renderer]]).json();
    let [game, beacon] = ["game", "beacon"].map(|name| file[name].as_str().unwrap());

    // The command finds the file, and the deployed code is this release's, byte for byte.
    // No local relay has quicknet's newest round. That fault is named only if there is no worse.
    let relay = devnet.ready["beacon_url"].as_str().unwrap();
    let dungeon_miners = |args: &[&str]| {
        run(command(args).current_dir(folder.path()).env("DUNGEON_MINERS_RELAYS", relay))
    };
    let doctor = dungeon_miners(&["doctor"]);
    let said = &doctor.fails(&["error: no drand relay serves a recent round"]).stdout;
    let proofs = [game, beacon, "matches release", "was created with empty storage"];
    assert_eq!(proofs.map(|proof| said.matches(proof).count()), [1, 1, 4, 2], "{said}");
    let (package, transaction) =
        (package("beacon"), file["transactions"]["beacon"].as_str().unwrap());
    let verify = ["stylus", "verify", "--no-verify", "--skip-clean", "--contract", &package];
    let verify = [&verify[..], &["--endpoint", &devnet.url, "--deployment-tx", transaction]];
    tool(&root(), "cargo", &verify.concat()).says(&["Verification successful"]);

    let cast = Cast(&devnet.url);
    assert_eq!(cast.call(&[beacon, "genesisTime()(uint64)"]), json!([QUICKNET.schedule.genesis]));
    assert_eq!(cast.call(&[game, "treasury()(address)"]), json!([treasury]));
    assert_eq!(cast.call(&[game, "curve()(uint8)"]), json!([1]));
    let solution = dungeon_miners(&["mine", "--json", &player]).json();
    let nonce = solution["nonce"].as_str().unwrap();
    let mine = [game, "mine(uint256,uint8,uint8,uint8)", nonce, "2", "1", "0", "--value"];
    cast.try_send(1, &[&mine[..], &["0.021ether"]].concat()).fails(&["revert"]);
    cast.send(1, &[&mine[..], &["0.02ether"]].concat());
    cast.send(1, &[game, "safeTransferFrom(address,address,uint256)", &player, &friend, "1"]);
    assert_eq!(cast.call(&[game, "ownerOf(uint256)(address)", "1"]), json!([friend]));

    // A run that is given the game spends nothing, and still checks the settings.
    let sent = devnet.nonce(account(0));
    let reuse = ["--game", game, "--no-expansions", "--out", "again.json"];
    script(&[&reuse]).fails(&["treasury()", "No deployment file"]);
    let again = script(&[&reuse, settings.as_flattened()]).json();
    for name in ["game", "renderer", "portraits", "beacon"] {
        assert_eq!(again[name], file[name]);
    }
    assert_eq!(devnet.nonce(account(0)), sent);
}

#[test]
fn the_expansions_are_added_to_a_game_in_play_and_cast_plays_them() {
    let (_builds, folder) = (share_builds(), tempfile::tempdir().unwrap());
    let path = folder.path().join("deployment.json");
    // An instant game's Miners are the same on every run.
    let flags = ["--entropy", "instant", "--premint", "47", "--deployment", path.to_str().unwrap()];
    let devnet = Devnet::easy(&flags);
    let script = |args: &[&str]| deploy(&root(), &devnet, folder.path(), args);
    let listed: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let reuse = reusing(&listed, ["portraits", "renderer", "game", "beacon"]);
    let alone = ["--no-expansions", "--force", "--difficulty=1", "--entropy=instant"];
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
    refused(&["--entropy", "sealed"], "Use --entropy beacon");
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
    let (checkout, program) = (folder.path(), folder.path().join("contracts/beacon"));
    let shared = ["scripts", "tools", "rust-toolchain.toml", "Stylus.toml"];
    tool(&root(), "cp", &[&["-R"], &shared[..], &[checkout.to_str().unwrap()]].concat()).says(&[]);
    fs::create_dir_all(program.join("src")).unwrap();
    let name = package("beacon");
    let package =
        format!("[package]\nname = '{name}'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']");
    for (path, text) in [
        (checkout.join("Cargo.toml"), "[workspace]\nmembers = ['contracts/*']"),
        (program.join("Cargo.toml"), &package),
        (program.join("Stylus.toml"), "[contract]"),
        (program.join("src/lib.rs"), UNACTIVATABLE),
    ] {
        fs::write(path, text).unwrap();
    }
    tool(checkout, "cargo", &["generate-lockfile", "--offline"]).says(&[]);

    deploy(checkout, &devnet, checkout, &[])
        .fails(&["activation failed", "failed for the beacon program"]);
    assert!(!checkout.join("deployment.json").exists());
    assert_eq!(devnet.nonce(account(0)), 0);
}
