//! `dungeon-miners deploy`.

mod destination;
mod progress;
mod settings;
mod summary;
mod unsigned;

use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use anyhow::{Context, Result, anyhow, ensure};
use dungeon_miners_client::deploy::{CargoStylus, Launch, Plan, Quote, Step};
use dungeon_miners_client::{Deployment, Fate, Node, Sender};

use self::destination::Destination;
use self::progress::Progress;
use self::settings::Choices;
use crate::flags::{Caching, DataFolder, Signing, connection};
use crate::output::{self, Output};
use crate::reports::deploy::Estimate;
use crate::signals;
use crate::text::chain;
use crate::text::format::eth;

/// Deploy a game, and write its deployment file
///
/// It shows the settings and the cost, and asks. Nothing is spent until every program is known to
/// activate and the account to hold enough. If it is interrupted, run it again: it carries on, and
/// pays for nothing twice.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// Go ahead without asking. It bids for the cache only with --cache
    #[arg(short, long)]
    yes: bool,

    /// Show the settings and the cost, and send nothing
    #[arg(long)]
    dry_run: bool,

    /// Send nothing, and write the transactions to this folder, for a Safe or for cast. Once they
    /// are on the chain, run it again to check them and write the file
    #[arg(long, value_name = "DIR", conflicts_with_all = ["dry_run", "checkout", "cache"])]
    unsigned: Option<PathBuf>,

    /// Have cargo-stylus build and deploy this checkout, without asking, as scripts/deploy.sh does
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cast", "ledger", "trezor"])]
    checkout: Option<PathBuf>,

    /// Have it build and deploy in Docker, so that anyone can verify the programs
    #[arg(long, requires = "checkout")]
    reproducible: bool,

    /// The endpoint [default: http://127.0.0.1:8547]
    #[arg(short, long, value_name = "URL", env = "ETH_RPC_URL", hide_env_values = true)]
    rpc_url: Option<String>,

    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    caching: Caching,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    signing: Signing,
}

/// What is known before either way of deploying begins.
struct Job<'a> {
    args: &'a Args,
    node: Node,
    chain_id: u64,
    plan: Plan,
    out: Output,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    args.destination.check(args.choices.add_to.as_deref())?;
    let endpoint = connection::endpoint(args.rpc_url.as_deref())?.unwrap_or_default();
    let node = Node::new(endpoint, Node::DEFAULT_TIMEOUT)?.on_notice(out.listener());
    let chain_id = node.chain_id().await?;
    let mut plan = args.choices.plan(chain_id)?;
    let mut earlier = None;
    if args.checkout.is_none() {
        earlier = Progress::find(args.destination.path(args.choices.add_to.as_deref()), chain_id)?;
    }
    if let Some(earlier) = &earlier {
        earlier.hand_over(&mut plan, &node).await?;
    }
    let draft = plan.deployment(&node, chain_id, 0, &Default::default());
    chain::describe(&args.destination.completed(draft));
    let checked = plan.check(&node).await;
    checked.inspect_err(|_| output::progress("No deployment file was written."))?;

    let job = Job { args, node, chain_id, plan, out };
    match &args.checkout {
        Some(checkout) => job.by_cargo_stylus(checkout).await,
        None => job.directly(earlier).await,
    }
}

impl Job<'_> {
    async fn directly(self, earlier: Option<Progress>) -> Result<()> {
        let (args, node) = (self.args, &self.node);
        let path = args.destination.path(args.choices.add_to.as_deref());
        let launch = Launch::new(&self.plan, node, earlier.as_ref().map(Progress::game)).await?;
        args.destination
            .expect_room(args.choices.add_to.as_deref(), earlier.as_ref().map(|_| launch.game()))?;
        let mut progress = Progress::of(&launch, earlier, path, self.chain_id, node).await?;

        let sender = match args.unsigned.is_some() || args.dry_run {
            true => None,
            false => Some(self.resume(&launch, &mut progress).await?),
        };
        let steps = launch.remaining(node).await?;
        let quote = Quote::of(node, &steps).await?;
        summary::show(
            &self.plan,
            Some(launch.game()),
            self.chain_id,
            &quote,
            launch.steps().len() - steps.len(),
        );
        if args.dry_run {
            return self.stop_short(Some(launch.game()), &steps, &quote, Vec::new()).await;
        } else if let Some(folder) = args.unsigned.as_ref().filter(|_| !steps.is_empty()) {
            progress.save()?;
            let files = unsigned::write(folder, self.chain_id, &steps, &quote)?;
            return self.stop_short(Some(launch.game()), &steps, &quote, files).await;
        }
        if let Some(sender) = sender.as_ref().filter(|_| !steps.is_empty()) {
            quote.expect_funds(sender).await?;
            self.confirm()?;
            progress.save()?;
            for (step, number) in steps.iter().zip(1..) {
                output::progress(format_args!("Step {number} of {}: {}", steps.len(), step.name));
                let sent = launch.take(step, sender).await.inspect_err(summary::how_to_go_on)?;
                progress.record(step, sent.as_ref())?;
                sender.acknowledge();
            }
        }
        let mut plan = launch.plan().clone();
        plan.check(node).await?;
        let deployment =
            plan.deployment(node, self.chain_id, progress.block, &progress.transactions);
        self.finish(deployment, &plan, sender.as_ref()).await?;
        progress.forget()
    }

    /// Unlocks the key, and notes the steps that an earlier run sent without seeing them land.
    async fn resume(&self, launch: &Launch, progress: &mut Progress) -> Result<Sender> {
        let sender = self.sender()?;
        for earlier in sender.recover().await? {
            self.out.tell_earlier(&earlier);
            let step = launch.steps().iter().find(|step| step.input == earlier.input);
            if let (Some(step), Some(Fate::Succeeded(sent))) = (step, &earlier.fate) {
                progress.record(step, Some(sent))?;
            }
        }
        sender.acknowledge();
        Ok(sender)
    }

    async fn by_cargo_stylus(mut self, checkout: &Path) -> Result<()> {
        let (args, node) = (self.args, self.node.clone());
        args.destination.expect_room(args.choices.add_to.as_deref(), None)?;
        let key = (!args.dry_run).then(|| args.signing.wallet.signer(self.chain_id)).transpose()?;
        let quote = Quote::for_cargo_stylus(&node, &self.plan).await?;
        summary::show(&self.plan, None, self.chain_id, &quote, 0);
        let Some(key) = key else { return self.stop_short(None, &[], &quote, Vec::new()).await };
        let folder = args.data.path();
        let sender = Sender::new(&node, self.chain_id, folder.as_deref(), key.address());
        let sender = sender.with_signer(key.clone());
        let tool = CargoStylus::new(checkout, key).reproducible(args.reproducible);
        quote.expect_funds(&sender).await?;
        tool.check(&node, &self.plan).await?;

        // A game that is already there may be of any age.
        let is_new = self.plan.address(&dungeon_miners_programs::GAME).is_none();
        let block = if is_new { node.block_number().await? } else { 0 };
        // A signal must drop the deployment and not end the process, or the key's file would stay.
        let mut stop = std::pin::pin!(signals::stop_request()?);
        let transactions = tokio::select! {
            outcome = tool.carry_out(&node, &mut self.plan) => outcome.map_err(Into::into),
            () = &mut stop => Err(anyhow!("the deployment was interrupted")),
        };
        let transactions = transactions.inspect_err(|_| summary::flags_to_go_on(&self.plan))?;
        let deployment = self.plan.deployment(&node, self.chain_id, block, &transactions);
        tokio::select! {
            biased;
            outcome = self.finish(deployment, &self.plan, Some(&sender)) => outcome,
            () = stop => Err(anyhow!("the game is deployed, but its bids were interrupted")),
        }
    }

    fn sender(&self) -> Result<Sender> {
        let folder = self.args.data.path();
        let account = |address| Sender::new(&self.node, self.chain_id, folder.as_deref(), address);
        self.args.signing.sender(&self.node, self.chain_id, account)
    }

    fn confirm(&self) -> Result<()> {
        if self.args.yes || self.args.signing.is_keyless() {
            return Ok(());
        }
        let answer = output::ask("Deploy it?")?;
        let answer = answer.context("there is no terminal to ask on. Give --yes to go ahead")?;
        ensure!(answer, "nothing was sent");
        Ok(())
    }

    async fn stop_short(
        &self,
        game: Option<Address>,
        steps: &[Step],
        quote: &Quote,
        files: Vec<String>,
    ) -> Result<()> {
        let (cost, needed) = (quote.total().into(), quote.needed().into());
        let gas = quote.costs.iter().map(|cost| cost.gas).sum();
        let transactions = steps.iter().map(|step| step.name.clone()).collect();
        self.out.report(&Estimate { game, cost, needed, gas, transactions, files });
        if let Some(folder) = &self.args.unsigned {
            self.out.paragraph(unsigned::instructions(folder));
            return Ok(());
        }
        if let Some(address) = self.args.signing.wallet.address_if_given(self.chain_id)? {
            quote.expect_funds(&Sender::new(&self.node, self.chain_id, None, address)).await?;
        }
        self.out.say("Nothing was sent.");
        Ok(())
    }

    async fn finish(
        &self,
        deployment: Deployment,
        plan: &Plan,
        sender: Option<&Sender>,
    ) -> Result<()> {
        let Args { destination, choices, caching, yes, checkout, .. } = self.args;
        let (deployment, path) =
            (destination.completed(deployment), destination.path(choices.add_to.as_deref()));
        crate::files::replace(path, deployment.to_json())
            .inspect_err(|_| summary::flags_to_go_on(plan))?;
        let (game, chain) = (deployment.game, chain::name(self.chain_id));
        output::progress(format_args!(
            "The game is at {game} on {chain}. Wrote {}.",
            path.display()
        ));
        self.out.say(deployment.to_json().trim_end());
        self.out.report(&deployment);

        let programs = Vec::from_iter(plan.on_chain());
        let price = Caching::price(&self.node, &programs).await;
        // The game is deployed whether or not the chain has a cache.
        let Some(price) = (if caching.cache { price? } else { price.unwrap_or(None) }) else {
            return Ok(());
        };
        let offer = format!(
            "A place in the program cache saves about 20,000 gas on each call, and costs {} now.",
            eth(price)
        );
        let may_ask = !yes && checkout.is_none() && !self.args.signing.is_keyless();
        match sender {
            Some(sender)
                if caching.cache
                    || may_ask && output::ask(format!("{offer} Bid for it?"))? == Some(true) =>
            {
                caching.bid(&self.node, sender, &programs).await
            }
            _ => {
                output::progress(format_args!(
                    "{offer} `dungeon-miners doctor --cache` bids for it."
                ));
                Ok(())
            }
        }
    }
}
