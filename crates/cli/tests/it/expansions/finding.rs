//! Where the commands look for the expansions, and what they make of those contracts' errors.

use alloy_primitives::Address;
use dungeon_miners_abi::{IExpansion, IExpeditions, ITraining};
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_devnet::Chain;
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_programs::Settings;
use dungeon_miners_programs::devnet::{deploy, deploy_expansions};
use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command, command_at};
use crate::connection::assert_each_error_has_advice;

/// The addresses that `doctor` examined, after the game's four.
fn examined(ran: &Ran) -> Vec<Address> {
    let programs = parsed::<Vec<Value>>(&ran.json()["programs"]);
    programs[4..].iter().map(|program| parsed(&program["address"])).collect()
}

#[test]
fn a_deployment_file_leads_to_them_and_one_without_them_still_works() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deployment.json");
    let devnet = Devnet::easy(&["--premint", "47", "--deployment", path.to_str().unwrap()]);
    let here = |args: &[&str]| run(command(args).current_dir(&folder));
    let both = [devnet.expeditions, devnet.training];
    assert_eq!(examined(&here(&["doctor", "--json"])), both);

    let file = json!({ "chain_id": CHAIN_ID, "game": devnet.game, "rpc": devnet.url });
    std::fs::write(&path, file.to_string()).unwrap();
    here(&["doctor"]).says(&["has no expeditions or training", "All is well."]);
    here(&["seal"]).says(&["Nothing to seal"]);
    here(&["expedition", "1"]).fails(&["no expeditions contract is known", "--expeditions"]);
    let [expeditions, training] = both.map(|address| address.to_string());
    here(&["expedition", "1", "--expeditions", &expeditions]).says(&["ready for a task"]);
    here(&["train", "1", "--expeditions", &expeditions]).fails(&["--training", "--add-to"]);
    // The training contract names its expeditions.
    let mut train = command(&["train", "1"]);
    run(train.current_dir(&folder).env("DUNGEON_MINERS_TRAINING", training)).says(&["00000000"]);
}

#[test]
fn only_those_of_the_game_in_use_are_taken() {
    let (mut chain, me) = (Chain::new(), account(0));
    let [old, new, bare] =
        [(); 3].map(|()| deploy(&mut chain, me, &Settings::dev(me)).unwrap().game);
    let [first, second, other] = [old, old, new].map(|game| {
        let deployed = deploy_expansions(&mut chain, me, game).unwrap();
        [deployed.expeditions, deployed.training]
    });
    let server = Server::start(chain, Config { port: 0, ..Config::default() }).unwrap();
    let ask = |args: &[&str], flags: &[(&str, Address)]| {
        let flags = flags.iter().map(|(flag, address)| format!("--{flag}={address}"));
        run(command_at(&server.url(), args).args(flags))
    };
    let doctor = |flags: &[(&str, Address)]| examined(&ask(&["doctor", "--json"], flags));
    assert_eq!(doctor(&[("game", new)]), other);
    assert_eq!(doctor(&[("game", old)]), second);
    assert_eq!(doctor(&[("game", old), ("expeditions", first[0])]), first);
    assert!(doctor(&[("game", bare)]).is_empty());

    for (flags, cause) in [
        (&[("training", other[1])][..], "belongs to the game at"),
        (&[("expeditions", first[0]), ("training", second[1])], "uses the expeditions at"),
    ] {
        for args in [&["train", "1"][..], &["doctor"], &["seal"]] {
            ask(args, &[&[("game", old)], flags].concat()).fails(&[cause]);
        }
    }
    for wrong in [first[1], old, account(3)] {
        ask(&["expedition", "1"], &[("game", old), ("expeditions", wrong)])
            .fails(&["does not answer as the expeditions contract"]);
    }
}

#[test]
fn every_error_of_the_three_interfaces_becomes_a_cause_and_advice() {
    let path = crate::command::data_folder().join("deployment.json");
    let file = path.to_str().unwrap();
    let devnet = Devnet::easy(&["--premint", "57", "--deployment", file]);
    let errors = [
        IExpansion::IExpansionErrors::SELECTORS,
        IExpeditions::IExpeditionsErrors::SELECTORS,
        ITraining::ITrainingErrors::SELECTORS,
    ]
    .concat();
    let args = ["expedition", "1", "--collect", "--deployment", file];
    assert_each_error_has_advice::<IExpeditions::getExpeditionCall>(&devnet, &args, &errors);
}

#[test]
fn a_stopped_expansion_is_named_and_restarted_with_nothing_lost() {
    let devnet = super::camp();
    devnet.start_task(1, 0);
    devnet.pass_days(366);
    devnet.run(&["expedition", "1"]).fails(&["expeditions program has expired", "--reactivate"]);
    devnet.run(&["train", "1"]).fails(&["training program has expired", "--reactivate"]);
    devnet
        .run(&["doctor", "--reactivate"])
        .says(&["Activating the training program", "expires in 364 days"]);
    devnet.run(&["expedition", "1", "--collect"]).says(&["It brings 3 "]);
}
