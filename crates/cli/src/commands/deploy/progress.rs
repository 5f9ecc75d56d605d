//! What an unfinished launch leaves beside its deployment file. The chain says which steps are done.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use alloy_primitives::{Address, B256};
use anyhow::{Context, Result};
use dungeon_miners_client::deploy::{Launch, Plan, Step};
use dungeon_miners_client::{Node, Sent};
use serde::{Deserialize, Serialize};

use crate::{files, output};

#[derive(Serialize, Deserialize)]
pub struct Progress {
    #[serde(skip)]
    path: PathBuf,
    chain_id: u64,
    salt: u64,
    game: Address,
    /// The newest before its first step.
    pub block: u64,
    pub transactions: BTreeMap<String, B256>,
}

impl Progress {
    pub fn find(deployment_file: &Path, chain_id: u64) -> Result<Option<Self>> {
        let path = path_beside(deployment_file);
        let found = files::recall::<Self>(&path).with_context(|| {
            format!(
                "cannot carry on from {}, which can be removed at the cost of one more game",
                path.display()
            )
        })?;
        Ok(found.filter(|found| found.chain_id == chain_id).map(|found| Self { path, ..found }))
    }

    /// If an earlier release began this launch and got as far as its game, `plan` keeps that game.
    pub async fn hand_over(&self, plan: &mut Plan, node: &Node) -> Result<()> {
        let Some(release) = plan.take_over(node, self.game, &self.transactions).await? else {
            return Ok(());
        };
        output::progress(format_args!(
            "The unfinished launch in {} has a game of release {release}, at {}. This finishes it, \
             given the same settings. For a new game, choose another --out.",
            self.path.display(),
            self.game,
        ));
        Ok(())
    }

    /// The earlier one, if it is this launch's.
    pub async fn of(
        launch: &Launch,
        earlier: Option<Self>,
        deployment_file: &Path,
        chain_id: u64,
        node: &Node,
    ) -> Result<Self> {
        match earlier {
            Some(earlier) if earlier.game == launch.game() => return Ok(earlier),
            Some(Self { game, .. }) => output::warn(format_args!(
                "the unfinished launch of a game at {game} had other settings or another release's \
                 programs, so this is a new game"
            )),
            None => {}
        }
        // A game that is reused may be of any age.
        let is_new = launch.steps().iter().any(|step| step.address == launch.game());
        Ok(Self {
            path: path_beside(deployment_file),
            chain_id,
            salt: launch.salt(),
            game: launch.game(),
            block: if is_new { node.block_number().await? } else { 0 },
            transactions: BTreeMap::new(),
        })
    }

    pub fn game(&self) -> (u64, Address) {
        (self.salt, self.game)
    }

    pub fn record(&mut self, step: &Step, sent: Option<&Sent>) -> Result<()> {
        self.transactions.extend(sent.map(|sent| (step.name.clone(), sent.transaction)));
        self.save()
    }

    pub fn save(&self) -> Result<()> {
        files::keep(&self.path, self)
    }

    pub fn forget(self) -> Result<()> {
        if self.path.exists() {
            std::fs::remove_file(&self.path)?;
        }
        Ok(())
    }
}

fn path_beside(deployment_file: &Path) -> PathBuf {
    deployment_file.with_added_extension("progress")
}
