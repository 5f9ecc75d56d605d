//! All that an operator is shown before anything is sent, by whichever route.

use std::io;

use alloy_primitives::Address;
use anyhow::Result;
use dungeon_miners_chain::dev;
use dungeon_miners_client::deploy::{Pause, Quote, Step, TreasuryFlaw};

use super::{Job, destination, outlook, summary};
use crate::output;
use crate::reports::deploy::Estimate;
use crate::text::chain;

pub struct Preview {
    /// cargo-stylus's is not known beforehand, nor are its steps.
    game: Option<Address>,
    pub steps: Vec<Step>,
    pub quote: Quote,
    /// While there is one, the steps only upload code.
    pub pause: Option<Pause>,
    pub doubts: Vec<String>,
}

impl Preview {
    pub fn of_cargo_stylus(quote: Quote) -> Self {
        Self { game: None, steps: Vec::new(), quote, pause: None, doubts: Vec::new() }
    }

    /// Prices the `remaining` steps of a launch, or as much as a pause allows.
    pub async fn of_launch(job: &Job<'_>, game: Address, remaining: Vec<Step>) -> Result<Self> {
        let pause = Pause::before(&job.node, &remaining).await?;
        let steps = pause.as_ref().map_or(remaining, |pause| pause.uploads.clone());
        let quote = Quote::of(&job.node, &steps).await?;
        Ok(Self { game: Some(game), steps, quote, pause, doubts: Vec::new() })
    }

    /// Shows the settings, what they mean, the cost, and last what looks like a mistake.
    pub async fn show(&mut self, job: &Job<'_>, steps_done: usize) -> Result<()> {
        summary::settings(&job.plan, self.game, job.chain_id)?;
        self.pause.iter().for_each(summary::pause);
        summary::cost(&self.quote, steps_done);
        destination::site_needs(&job.draft()).into_iter().for_each(output::progress);
        let Some(settings) = job.plan.settings() else { return Ok(()) };

        let (treasury, is_dev) = (settings.treasury, job.chain_id == dev::CHAIN_ID);
        let flaw = TreasuryFlaw::of(&job.node, treasury).await?;
        // A dev chain's own default is no mistake.
        let flaw = flaw.filter(|_| !is_dev || job.args.choices.treasury.is_some());
        self.doubts.extend(flaw.map(|flaw| format!("the treasury {treasury} {flaw}")));
        self.doubts.extend(outlook::doubts(settings, self.quote.gas_price, chain::currency()));
        self.doubts.iter().for_each(output::warn);
        Ok(())
    }

    /// `None` if there is no terminal to ask on.
    pub fn ask(&self) -> io::Result<Option<bool>> {
        output::ask(match (&self.pause, self.doubts.is_empty()) {
            (Some(_), _) => "Upload the code?",
            (None, true) => "Deploy it?",
            (None, false) => "Deploy it in spite of the warnings?",
        })
    }

    /// `files` were written for the steps.
    pub fn estimate(&self, files: Vec<String>) -> Estimate {
        let inactive = self.pause.iter().flat_map(|pause| &pause.inactive);
        Estimate {
            game: self.game,
            cost: self.quote.total().into(),
            needed: self.quote.needed().into(),
            gas: self.quote.costs.iter().map(|cost| cost.gas).sum(),
            transactions: self.steps.iter().map(|step| step.name.clone()).collect(),
            files,
            warnings: self.doubts.clone(),
            to_activate: inactive.map(Into::into).collect(),
        }
    }
}
