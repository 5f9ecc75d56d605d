//! Having cargo-stylus build and deploy a checkout.

use std::path::Path;

use anyhow::{Result, anyhow};
use dungeon_miners_chain::dev;
use dungeon_miners_client::Sender;
use dungeon_miners_client::deploy::{CargoStylus, DeployError, Quote};

use super::preview::Preview;
use super::{Job, summary};
use crate::{output, signals};

impl Job<'_> {
    pub async fn by_cargo_stylus(mut self, checkout: &Path) -> Result<()> {
        let (args, node) = (self.args, self.node.clone());
        args.destination.expect_room(args.choices.add_to.as_deref(), None)?;
        let key = (!args.dry_run).then(|| args.signing.wallet.signer(self.chain_id)).transpose()?;
        let quote = Quote::for_cargo_stylus(&node, &self.plan).await.inspect_err(advise)?;
        let mut preview = Preview::of_cargo_stylus(quote);
        preview.show(&self, 0).await?;
        let Some(key) = key else { return self.stop_short(&preview, Vec::new()).await };
        let folder = args.data.path();
        let sender = Sender::new(&node, self.chain_id, folder.as_deref(), key.address());
        let sender = sender.with_signer(key.clone());
        let tool = CargoStylus::new(checkout, key).reproducible(args.reproducible);
        preview.quote.expect_funds(&sender).await?;
        if !preview.doubts.is_empty() && self.chain_id != dev::CHAIN_ID {
            self.confirm(&preview)?;
        }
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
}

fn advise(error: &DeployError) {
    if matches!(error, DeployError::ActivationsPaused) {
        output::progress(
            "Nothing was spent. cargo-stylus makes new code each time, so none can be activated \
             beforehand. `dungeon-miners deploy` without --checkout can upload its own for that.",
        );
    }
}
