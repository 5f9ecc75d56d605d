//! The real outside tools: cargo-stylus, cast and solc. `scripts/test.sh` puts them on PATH.

mod abi;
mod cast_lines;
mod deploy;
mod docker;
mod expansions;
mod integrating;
mod mock;
mod recipe;
mod unsigned;

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_test_support::process::Ran;
use serde_json::Value;

use crate::command::root;

/// Every run of cargo-stylus shares one build folder. The stand-in for Docker builds the programs
/// there afresh, so it runs alone.
static BUILDS: RwLock<()> = RwLock::new(());

fn share_builds() -> RwLockReadGuard<'static, ()> {
    BUILDS.read().unwrap_or_else(PoisonError::into_inner)
}

/// The `PATH` of every tool. It begins with a wasm-opt that remembers what the real one gave.
fn search_path() -> String {
    let own = root().join("crates/cli/tests/data/bin");
    format!("{}:{}", own.display(), std::env::var("PATH").unwrap())
}

/// A program that is to run in `folder`.
fn tool_command(folder: &Path, program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).stdin(Stdio::null()).env("NO_COLOR", "1");
    command.env("DUNGEON_MINERS", env!("CARGO_BIN_EXE_dungeon-miners")).env("PATH", search_path());
    command
}

/// Runs a program in `folder`.
fn tool(folder: &Path, program: &str, args: &[&str]) -> Ran {
    let missing = |error| panic!("cannot run {program}: {error}. scripts/test.sh installs it.");
    tool_command(folder, program, args).output().unwrap_or_else(missing).into()
}

/// The lines of the first code block, in a page of `docs/`, that holds `phrase`.
fn code_block(page: &str, phrase: &str) -> String {
    let text = std::fs::read_to_string(root().join("docs").join(page)).unwrap();
    let block = text.split("```").skip(1).step_by(2).find(|block| block.contains(phrase));
    let block = block.unwrap_or_else(|| panic!("no code block in {page} holds {phrase:?}"));
    block.split_once('\n').unwrap().1.to_owned()
}

/// The package that `--contract` takes for a program.
fn package(program: &str) -> String {
    format!("dungeon_miners_{program}_program")
}

/// `cast`, pointed at a devnet.
struct Cast<'a>(&'a str);

impl Cast<'_> {
    fn run(&self, command: &str, args: &[&str]) -> Ran {
        tool(&root(), "cast", &[&[command, "--rpc-url", self.0], args].concat())
    }

    /// The values that a view returns.
    #[track_caller]
    fn call(&self, args: &[&str]) -> Value {
        self.run("call", &[&["--json", "--block", "pending"], args].concat()).json()
    }

    fn try_send(&self, account: usize, args: &[&str]) -> Ran {
        let key = DEV_ACCOUNTS[account].key.to_string();
        self.run("send", &[&["--json", "--private-key", &key], args].concat())
    }

    /// Sends from a dev account, and returns the receipt of its success.
    #[track_caller]
    fn send(&self, account: usize, args: &[&str]) -> Value {
        let receipt = self.try_send(account, args).json();
        assert_eq!(receipt["status"], "0x1", "{receipt}");
        receipt
    }
}

/// Compiles a Solidity file below `base`, and returns one contract's `abi` or `bin`.
fn solc(base: &Path, source: &str, contract: &str, output: &str) -> String {
    let out = tempfile::tempdir().unwrap();
    let (flag, folder) = (format!("--{output}"), out.path().to_str().unwrap());
    tool(base, "solcjs", &[&flag, "--optimize", "--base-path", ".", "-o", folder, source])
        .says(&[]);
    let name = format!("{}_{contract}.{output}", source.replace(['/', '.'], "_"));
    std::fs::read_to_string(out.path().join(name)).unwrap()
}
