//! cargo-stylus's reproducible build, through the stand-in for Docker in `tests/data/docker.sh`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::PoisonError;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, Bytes};
use dungeon_miners_chain::code::{fragment_addresses, read_wasm};
use dungeon_miners_programs::PROGRAMS;
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::json;

use super::{BUILDS, package, root, search_path, tool_command};
use crate::command::{Devnet, data_folder};

/// A container that runs for as long as it has its key.
const HANGING_DOCKER: &str = "#!/bin/sh
while [ $1 = run ] && ls target/deploy-key-* >/dev/null 2>&1; do sleep 0.1; done";

/// A program that finds `docker` in this test's folder, and builds where the other tests do.
fn with_docker(folder: &Path, program: &str, args: &[&str]) -> Command {
    let path = format!("{}:{}", data_folder().display(), search_path());
    let mut command = tool_command(folder, program, args);
    let builds = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    command.env("PATH", path).env("CARGO_TARGET_DIR", builds);
    command
}

fn script(devnet: &Devnet, args: &[&str]) -> Command {
    let (script, url) = (root().join("scripts/deploy.sh"), &devnet.url);
    let args = [&["--reproducible", "--rpc-url", url], args].concat();
    with_docker(&data_folder(), script.to_str().unwrap(), &args)
}

fn wasm_at(devnet: &Devnet, address: Address) -> Vec<u8> {
    let code = |address| parsed::<Bytes>(&devnet.rpc("eth_getCode", json!([address])));
    let fragments = Vec::from_iter(fragment_addresses(&code(address)).into_iter().map(code));
    read_wasm(&code(address), &fragments).unwrap()
}

fn lent_key() -> Option<PathBuf> {
    let mut files = fs::read_dir(root().join("target")).unwrap().map(|entry| entry.unwrap().path());
    files.find(|path| path.to_string_lossy().contains("/deploy-key-"))
}

#[test]
fn the_container_deploys_the_commands_own_bytes_and_its_failure_is_noticed() {
    let _alone = BUILDS.write().unwrap_or_else(PoisonError::into_inner);
    let (devnet, docker) = (Devnet::start(&["--no-deploy"]), data_folder().join("docker"));
    symlink(root().join("crates/cli/tests/data/docker.sh"), &docker).unwrap();

    let file = run(&mut script(&devnet, &[])).json();
    for program in PROGRAMS {
        let wasm = wasm_at(&devnet, parsed(&file[program.name]));
        let project_hash = wasm.strip_prefix(program.wasm).expect(program.name);
        assert_eq!((&project_hash[..15], project_hash.len()), (&b"\0\x2d\x0cproject_hash"[..], 47));
    }
    assert_eq!(lent_key(), None);

    // A program in fragments is verified in one way, and a whole one in another.
    for program in ["game", "beacon"] {
        let (package, transaction) = (package(program), &file["transactions"][program]);
        let mut verify = with_docker(&root(), "cargo", &["stylus", "verify", "--skip-clean"]);
        verify.args(["--contract", &package, "--endpoint", &devnet.url, "--deployment-tx"]);
        run(verify.arg(transaction.as_str().unwrap()))
            .says(&["Running in a Docker container", "Verification successful"]);
    }

    // Each of these runs has only the training to deploy.
    let kept =
        ["game", "expeditions"].map(|name| format!("--{name}={}", parsed::<String>(&file[name])));
    let again = || script(&devnet, &[&kept[0], &kept[1], "--out", "again.json"]);
    let sent = devnet.nonce(account(0));
    fs::remove_file(data_folder().join("source/Stylus.toml")).unwrap();
    run(&mut again()).fails(&[
        "failed for the training program",
        "exited with 0",
        "run again with",
    ]);
    assert_eq!(lent_key(), None);

    fs::remove_file(&docker).unwrap();
    fs::write(&docker, HANGING_DOCKER).unwrap();
    fs::set_permissions(&docker, PermissionsExt::from_mode(0o755)).unwrap();
    let (hanging, start) = (Running::start(again().stderr(Stdio::null())), Instant::now());
    while lent_key().is_none() && start.elapsed() < Duration::from_secs(600) {
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(fs::metadata(lent_key().unwrap()).unwrap().permissions().mode() & 0o777, 0o600);
    hanging.terminate();
    assert_eq!((hanging.kill_after(Duration::from_secs(60)).0, lent_key()), (Some(1), None));
    assert_eq!(
        (devnet.nonce(account(0)), data_folder().join("again.json").exists()),
        (sent, false)
    );
}
