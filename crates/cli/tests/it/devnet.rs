use std::collections::BTreeSet;
use std::net::TcpListener;
use std::time::{Duration, Instant, SystemTime};

use alloy_primitives::{Address, B256, U64, U256};
use alloy_signer_local::PrivateKeySigner;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command, command_at};

#[test]
fn announces_a_game_and_funded_accounts() {
    let devnet = Devnet::start(&[]);
    assert!(devnet.url.starts_with("http://127.0.0.1:"));
    assert_eq!(parsed::<U64>(&devnet.rpc("eth_chainId", json!([]))), U64::from(412_346));
    let accounts = devnet.ready["accounts"].as_array().unwrap();
    assert_eq!(accounts.len(), 10);
    for listed in accounts {
        let signer = PrivateKeySigner::from_bytes(&parsed::<B256>(&listed["key"])).unwrap();
        assert_eq!(signer.address(), parsed::<Address>(&listed["address"]));
        assert!(!devnet.balance(signer.address()).is_zero());
    }
    assert_eq!(devnet.view(abi::difficultyCall), 100_000);
    assert_eq!((devnet.view(abi::curveCall), devnet.view(abi::entropyCall)), (0, 2));
    assert_eq!((devnet.view(abi::lullCall), devnet.supply()), (3 * 86_400, 0));
}

#[test]
fn flags_set_the_game_and_the_deployment_file_leads_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/deployment.json");
    let settings = ["--difficulty", "1,234", "--curve", "Classic", "--entropy", "instant"];
    let devnet =
        Devnet::start(&[&settings[..], &["--deployment", file.to_str().unwrap()]].concat());

    let stats = run(command(&["stats", "--json"]).current_dir(file.parent().unwrap())).json();
    assert_eq!(stats["game"], devnet.ready["game"]);
    assert_eq!(
        json!([stats["difficulty"], stats["curve"], stats["entropy"]]),
        json!([1234, "classic", "instant"])
    );
    let written: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(parsed::<Address>(&written["renderer"]), devnet.view(abi::rendererCall));
}

#[test]
fn a_repeatable_chain_has_the_same_miners_at_every_start_and_any_other_begins_now() {
    let start = || Devnet::easy(&["--premint", "5"]);
    let (devnet, newest) = (start(), abi::hashOfCall { tokenId: U256::from(5) });
    // Longer than a round.
    std::thread::sleep(Duration::from_secs(4));
    assert_eq!(start().view(newest.clone()), devnet.view(newest));

    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let genesis = Devnet::on_real_time(&[]).rpc("eth_getBlockByNumber", json!(["0x0", false]));
    assert!((started..started + 600).contains(&parsed::<U64>(&genesis["timestamp"]).to()));
}

#[test]
fn no_deploy_leaves_the_chain_empty() {
    let devnet = Devnet::start(&["--no-deploy"]);
    assert_eq!(devnet.ready["game"], Value::Null);
    assert_eq!(devnet.nonce(account(0)), 0);
    devnet.run(&["stats"]).fails(&["found no game on the dev chain", "scripts/deploy.sh"]);
}

#[test]
fn premint_shares_out_miners_and_leaves_only_the_newest_escape_unclaimed() {
    for entropy in ["beacon", "instant"] {
        let devnet = Devnet::easy(&["--premint", "600", "--entropy", entropy]);
        assert_eq!((devnet.supply(), devnet.view(abi::sealedSupplyCall).to()), (600, 600));
        assert_eq!([devnet.owner(1), devnet.owner(12)], [account(0), account(1)]);
        let stats = devnet.run(&["stats", "--json"]).json();
        let unclaimed = stats["unclaimed"].as_array().unwrap().iter().map(|it| parsed(&it["id"]));
        // With seasons, the token that drew its second prize holds money too.
        let drawn = stats["wins"].as_array().unwrap().last().map(|win| parsed(&win["second_id"]));
        let expected = drawn.into_iter().chain([devnet.escapee().0]);
        assert_eq!(BTreeSet::<u64>::from_iter(unclaimed), BTreeSet::from_iter(expected));
        assert_ne!(stats["winners"], json!([]));
    }
}

#[test]
fn bots_mint_and_claim() {
    let devnet = Devnet::easy(&["--bots", "10ms"]);
    let mut watch = Running::start(&mut command_at(&devnet.url, &["watch", "--json"]));
    let claim = watch.json_until(|line| {
        if line["event"] == "mint" {
            // So that the bots don't wait for their rounds.
            devnet.rpc("evm_increaseTime", json!([3]));
        }
        line["event"] == "claim"
    });
    let winner: Address = parsed(&claim.last().unwrap()["claim"]["winner"]);
    assert!((0..10).all(|index| account(index) != winner));
}

#[test]
fn bots_rest_for_a_finale_bring_it_on_claim_and_open_the_next_season() {
    let devnet = Devnet::easy(&["--bots", "10ms", "--season-length", "3", "--lull", "1min"]);
    assert_eq!(devnet.view(abi::lullCall), 60);
    let start = Instant::now();
    while devnet.view(abi::getBooksCall).finales < 2
        || devnet.view(abi::lastClaimedCall) < U256::from(4)
    {
        assert!(start.elapsed() < Duration::from_secs(120));
        devnet.pass(5);
        std::thread::sleep(Duration::from_millis(20));
    }
    let seasons = devnet.view(abi::getSeasonsCall { skip: U256::ZERO, count: U256::from(2) });
    assert_eq!([seasons[0].lastId, seasons[1].lastId], [3, 6]);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    run(&mut command(&["devnet", "--port", &port])).fails(&[&format!("port {port} is in use")]);
}
