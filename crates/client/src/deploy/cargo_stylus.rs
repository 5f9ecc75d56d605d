//! Running `cargo stylus` at a checkout's root.
//!
//! What it did is read from the chain. In Docker it exits with 0 whatever happened in the container.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Output, Stdio};

use alloy_primitives::utils::format_units;
use alloy_primitives::{Address, B256, hex};
use dungeon_miners_programs::{BEACON, GAME, Program};
use tempfile::NamedTempFile;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{DeployError, Plan, Result};
use crate::{Node, Notice, PrivateKeySigner};

/// A container sees only the checkout, and gets no standard input. Git and `project_hash` both
/// leave this folder out.
const KEY_FOLDER: &str = "target";

/// cargo-stylus prints such a line for each of some hundreds of files.
const HASHED_FILE: &str = "File used for deployment hash";

/// A checkout of this project, and the key that deploys its programs. `cargo stylus` and `wasm-opt`
/// must be on `PATH`.
#[derive(Debug)]
pub struct CargoStylus {
    checkout: PathBuf,
    key: PrivateKeySigner,
    is_reproducible: bool,
}

impl CargoStylus {
    /// The key reaches cargo-stylus through a pipe, so neither a file nor a process list shows it.
    pub fn new(checkout: impl Into<PathBuf>, key: PrivateKeySigner) -> Self {
        Self { checkout: checkout.into(), key, is_reproducible: false }
    }

    /// Has each program built and deployed in cargo-stylus's Docker container, so that anyone can
    /// verify it. While a container runs, the key is in a private file in the checkout's `target`.
    pub fn reproducible(self, is_reproducible: bool) -> Self {
        Self { is_reproducible, ..self }
    }

    /// Builds each program that a checked plan lacks, and asks the chain whether it would activate.
    pub async fn check(&self, node: &Node, plan: &Plan) -> Result<()> {
        for program in plan.missing() {
            node.notify(Notice::Building { program: program.name });
            self.run(node, program, "check", &[], "").await?;
        }
        Ok(())
    }

    /// Deploys each of those, reads it back, and gives the transactions that created them.
    ///
    /// # Errors
    ///
    /// Any [`DeployError`]. [`Plan::on_chain`] then lists what was paid for.
    pub async fn carry_out(&self, node: &Node, plan: &mut Plan) -> Result<BTreeMap<String, B256>> {
        let mut transactions = BTreeMap::new();
        for program in plan.missing() {
            node.notify(Notice::Deploying { program: program.name });
            let (address, transaction) =
                self.deploy(node, program, &arguments(plan, program)).await?;
            // A deployment can succeed and its activation fail, so the chain has the last word.
            super::checks::active(node, program, address).await?;
            plan.reuse(program, address);
            node.notify(Notice::Deployed { program: program.name, address, transaction });
            plan.read_back(node, program, address).await?;
            transactions.insert(program.name.to_owned(), transaction);
        }
        Ok(transactions)
    }

    /// Gives the new program's address, and the transaction that created it.
    async fn deploy(
        &self,
        node: &Node,
        program: &Program,
        constructor_args: &[String],
    ) -> Result<(Address, B256)> {
        // Left to itself it offers just the present price, which any rise defeats.
        let cap = format_units(node.gas_price().await?.saturating_mul(2), "gwei").expect("a unit");
        let key = self.key.to_bytes().to_string();
        let key_file = self.is_reproducible.then(|| self.lend_key(&key)).transpose();
        let key_file = key_file.map_err(|error| {
            failure("deploy", program, format!("cannot write the key to {KEY_FOLDER}/: {error}"))
        })?;
        let (mut args, input) = match &key_file {
            Some((_, path)) => (vec!["--private-key-path", path], ""),
            None => (vec!["--no-verify", "--private-key-path", "/dev/stdin"], &*key),
        };
        args.extend(["--max-fee-per-gas-gwei", &cap]);
        args.extend((!constructor_args.is_empty()).then_some("--constructor-args"));
        args.extend(constructor_args.iter().map(String::as_str));
        let before = node.block_number().await?;
        let output = self.run(node, program, "deploy", &args, input).await?;
        self.newest_program(node, before).await?.ok_or_else(|| {
            let verdict = "It exited with 0, but the chain shows no new program";
            failure("deploy", program, format!("{output}\n{verdict}"))
        })
    }

    /// A file that is removed when it is dropped, and its path within the checkout.
    fn lend_key(&self, key: &str) -> io::Result<(NamedTempFile, String)> {
        let folder = self.checkout.join(KEY_FOLDER);
        std::fs::create_dir_all(&folder)?;
        let mut file = NamedTempFile::with_prefix_in("deploy-key-", folder)?;
        file.write_all(key.as_bytes())?;
        let path =
            format!("{KEY_FOLDER}/{}", file.path().file_name().unwrap_or_default().display());
        Ok((file, path))
    }

    /// Gives what it printed.
    async fn run(
        &self,
        node: &Node,
        program: &Program,
        command: &'static str,
        args: &[&str],
        input: &str,
    ) -> Result<String> {
        let endpoint = node.endpoint();
        if endpoint.is_websocket() {
            return Err(DeployError::NeedsHttp);
        }
        let package = format!("dungeon_miners_{}_program", program.name);
        let mut cargo = Command::new("cargo");
        cargo.args(["stylus", command, "--contract", &package, "--endpoint", endpoint.url()]);
        let ran = run_with_input(cargo.args(args).current_dir(&self.checkout), input).await;
        let Output { status, stdout, stderr } = ran.map_err(|error| {
            let folder = self.checkout.display();
            failure(command, program, format!("cannot run cargo in {folder}: {error}"))
        })?;
        // The URL may hold an API key.
        let printed = String::from_utf8_lossy(&[stdout, stderr].concat())
            .replace(endpoint.url(), &endpoint.to_string());
        let lines = printed.trim().lines().filter(|line| !line.contains(HASHED_FILE));
        let output = Vec::from_iter(lines).join("\n");
        if status.success() { Ok(output) } else { Err(failure(command, program, output)) }
    }

    /// The last program that the key created after block `before`. That was its last act but for an
    /// activation, so the search back from the head is short.
    async fn newest_program(&self, node: &Node, before: u64) -> Result<Option<(Address, B256)>> {
        for block in (before + 1..=node.block_number().await?).rev() {
            for sent in node.body(block).await?.into_iter().flat_map(|body| body.transactions).rev()
            {
                if sent.from == self.key.address()
                    && let Some(address) = node.program_created_by(sent.hash).await?
                {
                    return Ok(Some((address, sent.hash)));
                }
            }
        }
        Ok(None)
    }
}

fn failure(command: &'static str, program: &Program, output: String) -> DeployError {
    DeployError::CargoStylus { command, program: program.name, output }
}

/// A constructor's arguments, as cargo-stylus reads them.
fn arguments(plan: &Plan, program: &Program) -> Vec<String> {
    let base = plan.base_of(program).map(|base| base.to_string());
    match (plan.settings(), plan.network()) {
        (_, Some(network)) if program.name == BEACON.name => vec![
            hex::encode_prefixed(network.uncompressed_key),
            network.schedule.genesis.to_string(),
            network.schedule.period.to_string(),
            network.known_round.0.to_string(),
            hex::encode_prefixed(network.known_round.1),
        ],
        (Some(settings), _) if program.name == GAME.name => vec![
            settings.treasury.to_string(),
            base.unwrap_or_default(),
            settings.price.wei().to_string(),
            settings.difficulty.to_string(),
            settings.curve.id().to_string(),
            settings.entropy.id().to_string(),
            plan.address(&BEACON).unwrap_or_default().to_string(),
            settings.lull.to_string(),
        ],
        _ => Vec::from_iter(base),
    }
}

async fn run_with_input(command: &mut Command, input: &str) -> io::Result<Output> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.kill_on_drop(true).spawn()?;
    if let Some(mut stdin) = child.stdin.take() {
        // A child that has already failed reads nothing, and its own output says why.
        let _ = stdin.write_all(input.as_bytes()).await;
    }
    child.wait_with_output().await
}
