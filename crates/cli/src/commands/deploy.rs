//! `dungeon-miners deploy`.

mod checkout;
mod destination;
mod outlook;
mod preview;
mod progress;
mod settings;
mod summary;
mod unsigned;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use dungeon_miners_client::deploy::{Launch, Plan};
use dungeon_miners_client::{Deployment, Fate, Node, Sender};

use self::destination::Destination;
use self::preview::Preview;
use self::progress::Progress;
use self::settings::Choices;
use crate::flags::{Caching, DataFolder, Signing, connection};
use crate::output::{self, Output};
use crate::text::chain;
use crate::text::format::eth;

/// Deploy a game, and write its deployment file
///
/// It shows the settings, what they mean and the cost, and asks. Nothing is spent until the treasury
/// is known to take ETH, every program to activate and the account to hold enough. If it is interrupted, run it again: it carries on, and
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

    /// Have cargo-stylus build and deploy this checkout, as scripts/deploy.sh does. It asks only after
    /// a warning, off a dev chain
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
    args.destination.check_endpoint(chain_id)?;
    let mut plan = args.choices.plan(&node).await?;
    let mut earlier = None;
    if args.checkout.is_none() {
        earlier = Progress::find(args.destination.path(args.choices.add_to.as_deref()), chain_id)?;
    }
    if let Some(earlier) = &earlier {
        earlier.hand_over(&mut plan, &node).await?;
    }
    let mut job = Job { args, node, chain_id, plan, out };
    chain::describe(&job.draft());
    let checked = job.plan.check(&job.node).await;
    checked.inspect_err(|_| output::progress("No deployment file was written."))?;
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
        let remaining = launch.remaining(node).await?;
        let steps_done = launch.steps().len() - remaining.len();
        let mut preview = Preview::of_launch(&self, launch.game(), remaining).await?;
        preview.show(&self, steps_done).await?;
        let Preview { steps, quote, pause, .. } = &preview;
        // The game may follow the uploads by weeks, and searches of the logs start where its progress does.
        let mut progress_to_keep = pause.is_none().then_some(&mut progress);
        if args.dry_run {
            return self.stop_short(&preview, Vec::new()).await;
        } else if let Some(folder) = args.unsigned.as_ref().filter(|_| !steps.is_empty()) {
            progress_to_keep.as_deref().map(Progress::save).transpose()?;
            let files = unsigned::write(folder, self.chain_id, steps, quote)?;
            return self.stop_short(&preview, files).await;
        }
        if let Some(sender) = sender.as_ref().filter(|_| !steps.is_empty()) {
            quote.expect_funds(sender).await?;
            self.confirm(&preview)?;
            progress_to_keep.as_deref().map(Progress::save).transpose()?;
            for (step, number) in steps.iter().zip(1..) {
                output::progress(format_args!("Step {number} of {}: {}", steps.len(), step.name));
                let sent = launch.take(step, sender).await.inspect_err(summary::how_to_go_on)?;
                if let Some(progress) = &mut progress_to_keep {
                    progress.record(step, sent.as_ref())?;
                }
                sender.acknowledge();
            }
        }
        if pause.is_some() {
            self.out.report(&preview.estimate(Vec::new()));
            bail!(
                "the code is on the chain, but there is no game yet. Have the chain's owner activate \
                 each code hash above, or wait for the pause to end. Then run this command again"
            );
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

    /// The deployment file, as far as it is known beforehand.
    fn draft(&self) -> Deployment {
        let file = self.plan.deployment(&self.node, self.chain_id, 0, &Default::default());
        self.args.destination.completed(file)
    }

    fn sender(&self) -> Result<Sender> {
        let folder = self.args.data.path();
        let account = |address| Sender::new(&self.node, self.chain_id, folder.as_deref(), address);
        self.args.signing.sender(&self.node, self.chain_id, account)
    }

    fn confirm(&self, preview: &Preview) -> Result<()> {
        if self.args.yes || self.args.signing.is_keyless() {
            return Ok(());
        }
        let answer =
            preview.ask()?.context("there is no terminal to ask on. Give --yes to go ahead")?;
        ensure!(answer, "nothing was sent");
        Ok(())
    }

    async fn stop_short(&self, preview: &Preview, files: Vec<String>) -> Result<()> {
        self.out.report(&preview.estimate(files));
        if let Some(folder) = &self.args.unsigned {
            self.out.paragraph(unsigned::instructions(folder));
            return Ok(());
        }
        if let Some(address) = self.args.signing.wallet.address_if_given(self.chain_id)? {
            preview
                .quote
                .expect_funds(&Sender::new(&self.node, self.chain_id, None, address))
                .await?;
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
        destination::site_needs(&deployment).into_iter().for_each(output::progress);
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
