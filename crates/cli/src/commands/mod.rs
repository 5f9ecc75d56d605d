//! The subcommands, one to a file. The first doc line of each `Args` is its summary in `--help`.

mod claim;
mod completions;
mod demo;
mod devnet;
mod doctor;
mod expedition;
mod gallery;
mod list;
mod mine;
mod mint;
mod replay;
pub mod seal;
mod show;
mod simulate;
mod stats;
mod train;
mod transfer;
mod watch;
mod withdraw;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Args),
    Devnet(devnet::Args),
    Mint(mint::Args),
    Mine(mine::Args),
    Show(show::Args),
    List(list::Args),
    Stats(stats::Args),
    Watch(watch::Args),
    Claim(claim::Args),
    Withdraw(withdraw::Args),
    Seal(seal::Args),
    Transfer(transfer::Args),
    Expedition(expedition::Args),
    Train(train::Args),
    Doctor(doctor::Args),
    Replay(replay::Args),
    Simulate(simulate::Args),
    Gallery(gallery::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: Output) -> anyhow::Result<()> {
        match self {
            Self::Demo(args) => demo::run(&args, out),
            Self::Devnet(args) => devnet::run(&args, out),
            Self::Mint(args) => mint::run(&args, out),
            Self::Mine(args) => mine::run(&args, out),
            Self::Show(args) => show::run(&args, out),
            Self::List(args) => list::run(&args, out),
            Self::Stats(args) => stats::run(&args, out),
            Self::Watch(args) => watch::run(&args, out),
            Self::Claim(args) => claim::run(&args, out),
            Self::Withdraw(args) => withdraw::run(&args, out),
            Self::Seal(args) => seal::run(&args, out),
            Self::Transfer(args) => transfer::run(&args, out),
            Self::Expedition(args) => expedition::run(&args, out),
            Self::Train(args) => train::run(&args, out),
            Self::Doctor(args) => doctor::run(&args, out),
            Self::Replay(args) => replay::run(&args, out),
            Self::Simulate(args) => simulate::run(&args, out),
            Self::Gallery(args) => gallery::run(&args, out),
            Self::Completions(args) => completions::run(&args, out),
        }
    }
}
