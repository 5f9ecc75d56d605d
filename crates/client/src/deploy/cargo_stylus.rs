//! Running `cargo stylus`. Only its exit status is believed: what it did is read from the chain.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::{Output, Stdio};

use alloy_primitives::utils::format_units;
use alloy_primitives::{Address, B256, U256, hex};
use alloy_sol_types::SolEvent;
use dungeon_miners_chain::STYLUS_DEPLOYER;
use dungeon_miners_chain::StylusDeployer::ContractDeployed;
use dungeon_miners_chain::code::is_program;
use dungeon_miners_programs::{BEACON, GAME, Program};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{DeployError, Plan, Result};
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

    /// Builds each program that a checked plan lacks, and asks the chain whether it would activate.
    pub async fn check(&self, node: &Node, plan: &Plan) -> Result<()> {
        for program in plan.missing() {
            node.notify(Notice::Building { program: plan.source(program).name });
            self.run(node, plan.source(program), "check", &[], "").await?;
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
                self.deploy(node, plan.source(program), &arguments(plan, program)).await?;
            // A deployment can succeed and its activation fail, so the chain has the last word.
            super::checks::active(node, program, address).await?;
            plan.reuse(program, address);
            node.notify(Notice::Deployed { program: program.name, address, transaction });
            plan.read_back(node, program).await?;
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
        let mut args = vec!["--no-verify", "--private-key-path", "/dev/stdin"];
        args.extend(["--max-fee-per-gas-gwei", &cap]);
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

/// A constructor's arguments, as cargo-stylus reads them.
fn arguments(plan: &Plan, program: &Program) -> Vec<String> {
    let base = plan.base_of(program).map(|base| base.to_string());
    match (plan.settings(), plan.network) {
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
            U256::from(settings.price.wei()).to_string(),
            settings.difficulty.to_string(),
            settings.curve.id().to_string(),
            plan.beacon().map_or(settings.entropy.id().to_string(), |beacon| beacon.to_string()),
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
