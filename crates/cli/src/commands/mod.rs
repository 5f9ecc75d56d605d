//! The subcommands, one to a file. The first doc line of each `Args` is its summary in `--help`.

mod completions;
mod replay;
mod simulate;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Replay(replay::Args),
    Simulate(simulate::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: Output) -> anyhow::Result<()> {
        match self {
            Self::Replay(args) => replay::run(&args, out),
            Self::Simulate(args) => simulate::run(&args, out),
            Self::Completions(args) => completions::run(&args, out),
        }
    }
}
