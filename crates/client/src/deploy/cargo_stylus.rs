//! Running `cargo stylus`. Only its exit status is believed: what it did is read from the chain.

use std::io;
use std::path::PathBuf;
use std::process::{Output, Stdio};

use alloy_primitives::{Address, B256};
use alloy_sol_types::SolEvent;
use dungeon_miners_arbitrum::STYLUS_DEPLOYER;
use dungeon_miners_arbitrum::StylusDeployer::ContractDeployed;
use dungeon_miners_arbitrum::code::is_program;
use dungeon_miners_programs::Program;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{DeployError, Result};
use crate::{Node, Notice, PrivateKeySigner};

/// A checkout of this project, and the key that deploys its programs. `cargo stylus` and `wasm-opt`
/// must be on `PATH`.
#[derive(Debug)]
pub struct CargoStylus {
    checkout: PathBuf,
    key: PrivateKeySigner,
}

impl CargoStylus {
    /// The key reaches cargo-stylus through a pipe, so neither a file nor a process list shows it.
    pub fn new(checkout: impl Into<PathBuf>, key: PrivateKeySigner) -> Self {
        Self { checkout: checkout.into(), key }
    }

    /// Builds a program, and asks the chain whether it would activate.
    pub(super) async fn check(&self, node: &Node, program: &Program) -> Result<()> {
        node.notify(Notice::Building { program: program.name });
        self.run(node, program, "check", &[], "").await
    }

    /// Gives the new program's address, and the transaction that created it.
    pub(super) async fn deploy(
        &self,
        node: &Node,
        program: &Program,
        constructor_args: &[String],
    ) -> Result<(Address, B256)> {
        let mut args = vec!["--no-verify", "--private-key-path", "/dev/stdin"];
        args.extend((!constructor_args.is_empty()).then_some("--constructor-args"));
        args.extend(constructor_args.iter().map(String::as_str));
        let before = node.block_number().await?;
        self.run(node, program, "deploy", &args, &self.key.to_bytes().to_string()).await?;
        let created = self.newest_program(node, before).await?;
        created.ok_or(DeployError::NotFound { program: program.name })
    }

    async fn run(
        &self,
        node: &Node,
        program: &Program,
        command: &'static str,
        args: &[&str],
        input: &str,
    ) -> Result<()> {
        if node.endpoint().is_websocket() {
            return Err(DeployError::NeedsHttp);
        }
        let folder = self.checkout.join("contracts").join(program.name);
        let mut cargo = Command::new("cargo");
        cargo.args(["stylus", command, "--endpoint", node.endpoint().url()]).args(args);
        let output = match run_with_input(cargo.current_dir(&folder), input).await {
            Ok(output) if output.status.success() => return Ok(()),
            Ok(output) => String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
            Err(error) => format!("cannot run cargo in {}: {error}", folder.display()),
        };
        let output = output.trim().replace(node.endpoint().url(), &node.endpoint().to_string());
        Err(DeployError::CargoStylus { command, program: program.name, output })
    }

    /// The last program that the key created after block `before`. That was its last act but for an
    /// activation, so the search back from the head is short.
    async fn newest_program(&self, node: &Node, before: u64) -> Result<Option<(Address, B256)>> {
        for block in (before + 1..=node.block_number().await?).rev() {
            for sent in node.transactions_in(block).await?.into_iter().rev() {
                if sent.from != self.key.address() {
                    continue;
                }
                let Some(receipt) = node.receipt(sent.hash).await? else { continue };
                let constructed = (receipt.logs().iter())
                    .filter(|log| log.address() == STYLUS_DEPLOYER)
                    .find_map(|log| ContractDeployed::decode_log_data(log.data()).ok());
                let created = constructed.map(|event| event.deployedContract);
                if let Some(address) = created.or(receipt.contract_address)
                    && is_program(&node.code(address).await?)
                {
                    return Ok(Some((address, sent.hash)));
                }
            }
        }
        Ok(None)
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
