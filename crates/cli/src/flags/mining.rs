//! What to mint, and how to mine.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use dungeon_miners_client::Rig;
use dungeon_miners_engine::{Choices, Class, Gender, Item};
use dungeon_miners_pow::Kernel;

use super::values;

const MAX_THREADS: usize = 1_024;

/// The flags that describe a new Miner.
#[derive(clap::Args)]
#[command(next_help_heading = "The Miner")]
pub struct NewMiner {
    /// Sets its stats and skills
    #[arg(long, default_value = "warrior", value_parser = values::Named(&Class::ALL))]
    class: Class,

    /// Changes only its picture
    #[arg(long, default_value = "male", value_parser = values::Named(&Gender::ALL))]
    gender: Gender,

    /// A head start, for up to an eighth more ETH
    #[arg(long, default_value = "none", value_parser = values::Named(&Item::ALL))]
    item: Item,
}

impl NewMiner {
    pub fn choices(&self) -> Choices {
        Choices { class: self.class, gender: self.gender, item: self.item }
    }
}

/// The flags that say how to mine.
#[derive(clap::Args)]
#[command(next_help_heading = "Mining")]
pub struct Mining {
    /// How many threads to mine on [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,

    /// The Keccak code to use: avx512, avx2, neon-sha3, neon or portable [default: the fastest]
    #[arg(long)]
    kernel: Option<Kernel>,
}

fn threads(text: &str) -> Result<NonZeroUsize> {
    let count = usize::try_from(values::whole(text)?).ok().filter(|&count| count <= MAX_THREADS);
    count.and_then(NonZeroUsize::new).with_context(|| format!("expected 1 to {MAX_THREADS}"))
}

impl Mining {
    pub fn rig(&self) -> Rig {
        let Rig { threads, kernel } = Rig::default();
        Rig { threads: self.threads.unwrap_or(threads), kernel: self.kernel.unwrap_or(kernel) }
    }
}
