//! The real outside tools: cargo-stylus, cast and solc. `scripts/test.sh` puts them on PATH.

mod abi;
mod beacon;
mod cast_lines;
mod deploy;
mod expansions;
mod integrating;
mod mock;
mod unsigned;

use std::path::Path;
use std::process::{Command, Stdio};

use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_test_support::process::Ran;
use serde_json::Value;

use crate::command::root;

/// Runs a program in `folder`.
fn tool(folder: &Path, program: &str, args: &[&str]) -> Ran {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).stdin(Stdio::null()).env("NO_COLOR", "1");
    command.env("DUNGEON_MINERS", env!("CARGO_BIN_EXE_dungeon-miners"));
    let missing = |error| panic!("cannot run {program}: {error}. scripts/test.sh installs it.");
    command.output().unwrap_or_else(missing).into()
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
