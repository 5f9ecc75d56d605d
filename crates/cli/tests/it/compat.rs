//! Today's command against each release in `releases/`. The `compat` stage runs these.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use dungeon_miners_programs::{PROGRAMS, Program, THIS_RELEASE};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command_at, root};
use crate::expansions::{all, standings};
use crate::{flags, reports};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty(), "{} is empty", folder.display());
    files
}

/// Each release's version and folder, oldest first.
fn releases() -> Vec<(String, PathBuf)> {
    let name = |folder: &Path| folder.file_name().unwrap().to_str().unwrap().to_owned();
    let mut all =
        Vec::from_iter(files_in(&root().join("releases")).into_iter().map(|f| (name(&f), f)));
    all.sort_by_key(|(version, _)| {
        Vec::from_iter(version.split('.').map(|n| n.parse::<u32>().unwrap()))
    });
    all
}

fn kept_program(release: &Path, name: &str) -> Option<Vec<u8>> {
    fs::read(release.join("programs").join(name).with_extension("wasm")).ok()
}

/// The first release that had these bytes.
fn release_of(name: &str, wasm: &[u8]) -> String {
    let first =
        releases().into_iter().find(|(_, at)| kept_program(at, name).as_deref() == Some(wasm));
    first.map_or(THIS_RELEASE.to_owned(), |(version, _)| version)
}

#[track_caller]
fn assert_none_lost(kept: &Path, today: Option<&BTreeSet<String>>) {
    let text = fs::read_to_string(kept).unwrap();
    let is_lost = |line: &&str| !today.is_some_and(|today| today.contains(*line));
    let lost: Vec<_> = text.lines().filter(is_lost).collect();
    assert!(lost.is_empty(), "lost since {}:\n{}", kept.display(), lost.join("\n"));
}

#[test]
fn no_abi_entry_is_lost() {
    let entries =
        |path: &Path| -> Vec<Value> { serde_json::from_slice(&fs::read(path).unwrap()).unwrap() };
    for (version, folder) in releases() {
        for kept in files_in(&folder.join("abi")) {
            let today = root().join("abi").join(kept.file_name().unwrap());
            assert!(today.exists(), "{} is lost since {version}", today.display());
            if kept.extension().is_some_and(|extension| extension == "json") {
                let today = entries(&today);
                for entry in entries(&kept) {
                    assert!(today.contains(&entry), "lost since {}: {entry}", kept.display());
                }
            }
        }
    }
}

#[test]
fn no_flag_is_lost() {
    let mut today = flags::survey();
    // An argument that may be left out still takes all that it did while it was required.
    let required = today.iter().filter_map(|line| line.strip_suffix(']')?.split_once(" ["));
    let required = Vec::from_iter(required.map(|(command, name)| format!("{command} <{name}>")));
    today.extend(required);
    for (_, folder) in releases() {
        assert_none_lost(&folder.join("flags.txt"), Some(&today));
    }
}

#[test]
fn every_command_plays_the_old_programs_and_no_json_key_is_lost() {
    for (_, folder) in releases() {
        let today =
            reports::play_everything(&["--programs", folder.join("programs").to_str().unwrap()]);
        for kept in files_in(&folder.join("reports")) {
            assert_none_lost(&kept, today.get(kept.file_stem().unwrap().to_str().unwrap()));
        }
    }
}

#[test]
fn many_miners_are_listed_and_stepped_through_on_the_first_releases_programs() {
    let programs = root().join("releases/0.1.0/programs");
    let flags = ["--programs", programs.to_str().unwrap()];
    standings::list_a_mixed_camp(&flags);
    all::play_a_mixed_camp(&flags, [4, 8, 6]);
    all::finish_a_killed_run(&flags);
}

#[test]
fn a_kept_deployment_file_opens_its_game_which_is_healthy() {
    for (_, folder) in releases() {
        let devnet = Devnet::easy(&["--programs", folder.join("programs").to_str().unwrap()]);
        let here = |args: &[&str]| run(command_at(&devnet.url, args).current_dir(&folder));
        let file: Value =
            serde_json::from_slice(&fs::read(folder.join("deployment.json")).unwrap()).unwrap();
        let version = release_of("game", &kept_program(&folder, "game").unwrap());
        here(&["doctor"]).says(&[&format!("matches release {version}"), "All is well."]);
        for program in parsed::<Vec<Value>>(&here(&["doctor", "--json"]).json()["programs"]) {
            let (name, address) = (program["name"].as_str().unwrap(), &program["address"]);
            assert_eq!(parsed::<Address>(address), parsed::<Address>(&file[name]));
        }
        here(&["mint"]).says(&["Minted Miner #1."]);
        assert_eq!(devnet.owner(1), account(0));
    }
}

#[test]
fn doctor_names_each_programs_release_in_any_mix_and_checks_its_storage() {
    for (_, folder) in releases() {
        for old in [&["game", "portraits", "training"][..], &["renderer", "expeditions"]] {
            let (mix, mut expected) = (tempfile::tempdir().unwrap(), Vec::new());
            for &Program { name, wasm } in PROGRAMS {
                let kept = kept_program(&folder, name).filter(|_| old.contains(&name));
                let wasm = kept.as_deref().unwrap_or(wasm);
                fs::write(mix.path().join(name).with_extension("wasm"), wasm).unwrap();
                expected.push((name, release_of(name, wasm)));
            }
            let devnet =
                Devnet::easy(&["--premint", "50", "--programs", mix.path().to_str().unwrap()]);
            let report = devnet.run(&["doctor", "--json"]).json();
            for program in parsed::<Vec<Value>>(&report["programs"]) {
                let (name, release) =
                    expected.iter().find(|(name, _)| program["name"] == *name).unwrap();
                let origin = (!["renderer", "portraits"].contains(name)).then_some("standard");
                assert_eq!(
                    json!([program["release"], program["origin"]]),
                    json!([release, origin])
                );
            }
            devnet
                .run(&["show", "1", "--svg", mix.path().join("1.svg").to_str().unwrap()])
                .says(&[]);

            // Stopped programs answer nothing, so only their code tells what they are.
            devnet.pass_days(366);
            let revived = devnet.run(&["doctor", "--reactivate", "--json"]).json();
            assert_eq!(
                revived["programs"].as_array().unwrap().len(),
                report["programs"].as_array().unwrap().len()
            );
        }
    }
}

#[test]
fn the_programs_of_a_version_that_was_released_do_not_change() {
    let kept = root().join("releases").join(THIS_RELEASE);
    for program in PROGRAMS.iter().filter(|_| kept.exists()) {
        let released = kept_program(&kept, program.name);
        assert!(
            released.as_deref() == Some(program.wasm),
            "{} changed: raise the version",
            program.name
        );
    }
}
