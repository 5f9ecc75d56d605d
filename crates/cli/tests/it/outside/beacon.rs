//! A beacon game, deployed by cargo-stylus and played by the lines in `docs/integrating.md`.

use std::fs;

use dungeon_miners_drand::{DEV, QUICKNET};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use super::deploy::deploy;
use super::{Cast, root, tool};
use crate::command::{Devnet, command};
use crate::launch::rising_fee;

#[test]
fn cargo_stylus_deploys_it_and_cast_and_curl_mint_and_seal() {
    let (devnet, folder) = (Devnet::start(&["--no-deploy"]), tempfile::tempdir().unwrap());
    let flags = ["--entropy", "beacon", "--difficulty", "1000", "--no-expansions"];
    // The base fee is above the quote by the time that each transaction arrives.
    let rising = rising_fee(&devnet, 2);
    let through = [&flags[..], &["--rpc-url", &rising.url]].concat();
    let file = deploy(&root(), &devnet, folder.path(), &through).json();
    // The dev relay shares the endpoint's address, and the proxy passes on only JSON-RPC.
    let direct = file.to_string().replace(&rising.url, &devnet.url);
    fs::write(folder.path().join("deployment.json"), direct).unwrap();
    let [game, beacon] = ["game", "beacon"].map(|key| file[key].as_str().unwrap());
    let dungeon_miners = |args: &[&str]| run(command(args).current_dir(folder.path()));
    dungeon_miners(&["doctor"]).says(&[game, beacon, "All is well."]);

    let shell = |line: &str| tool(folder.path(), "bash", &["-euc", line]);
    let solution = dungeon_miners(&["mine", "--json"]).json();
    assert_eq!(solution["turn"], 0);
    shell(solution["cast"].as_str().unwrap()).says(&["success"]);
    let cast = Cast(&devnet.url);
    assert_eq!(
        cast.call(&[game, "ownerOf(uint256)(address)", "1"]),
        json!([account(0).to_string()])
    );

    devnet.rpc("evm_increaseTime", json!([20]));
    let doc = fs::read_to_string(root().join("docs/integrating.md")).unwrap();
    let lines = doc.split("```sh\n").find(|block| block.contains("sealRound(")).unwrap();
    let (url, relay, sender) =
        (&devnet.url, devnet.ready["beacon_url"].as_str().unwrap(), account(0));
    let settings = format!(
        "export ETH_RPC_URL={url} GAME={game} RELAY={relay} WALLET='--unlocked --from {sender}'"
    );
    shell(&format!("{settings}\n{}", lines.split("```").next().unwrap())).says(&["success"]);
    assert_eq!(cast.call(&[game, "sealedSupply()(uint64)"]), json!([1]));

    // The same renderers, and a real network, whose constructor proves a real round.
    let [renderer, portraits] = ["renderer", "portraits"].map(|key| file[key].as_str().unwrap());
    let reuse = ["--renderer", renderer, "--portraits", portraits, "--no-expansions", "--force"];
    let real =
        deploy(&root(), &devnet, folder.path(), &[&reuse[..], &["--beacon", "quicknet"]].concat())
            .json();
    for (beacon, network) in [(beacon, DEV), (real["beacon"].as_str().unwrap(), QUICKNET)] {
        assert_eq!(
            cast.call(&[beacon, "genesisTime()(uint64)"]),
            json!([network.schedule.genesis])
        );
    }
}
