//! The subcommands, one to a file. The first doc line of each `Args` is its summary in `--help`.

mod claim;
mod close;
mod completions;
mod demo;
mod deploy;
mod devnet;
mod doctor;
mod expedition;
mod gallery;
mod keeper;
mod list;
mod mine;
mod mint;
mod replay;
mod seal;
mod show;
mod shut_down;
mod simulate;
mod sponsor;
mod statement;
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
    Statement(statement::Args),
    Watch(watch::Args),
    Claim(claim::Args),
    Withdraw(withdraw::Args),
    Seal(seal::Args),
    Close(close::Args),
    Sponsor(sponsor::Args),
    ShutDown(shut_down::Args),
    Transfer(transfer::Args),
    Expedition(expedition::Args),
    Train(train::Args),
    Deploy(deploy::Args),
    Keeper(keeper::Args),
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
            Self::Mint(args) => on_tokio(mint::run(&args, out)),
            Self::Mine(args) => on_tokio(mine::run(&args, out)),
            Self::Show(args) => on_tokio(show::run(&args, out)),
            Self::List(args) => on_tokio(list::run(&args, out)),
            Self::Stats(args) => on_tokio(stats::run(&args, out)),
            Self::Statement(args) => on_tokio(statement::run(&args, out)),
            Self::Watch(args) => on_tokio(watch::run(&args, out)),
            Self::Claim(args) => on_tokio(claim::run(&args, out)),
            Self::Withdraw(args) => on_tokio(withdraw::run(&args, out)),
            Self::Seal(args) => on_tokio(seal::run(&args, out)),
            Self::Close(args) => on_tokio(close::run(&args, out)),
            Self::Sponsor(args) => on_tokio(sponsor::run(&args, out)),
            Self::ShutDown(args) => on_tokio(shut_down::run(&args, out)),
            Self::Transfer(args) => on_tokio(transfer::run(&args, out)),
            Self::Expedition(args) => on_tokio(expedition::run(&args, out)),
            Self::Train(args) => on_tokio(train::run(&args, out)),
            Self::Deploy(args) => on_tokio(deploy::run(&args, out)),
            Self::Keeper(args) => on_tokio(keeper::run(&args)),
            Self::Doctor(args) => on_tokio(doctor::run(&args, out)),
            Self::Replay(args) => replay::run(&args, out),
            Self::Simulate(args) => simulate::run(&args, out),
            Self::Gallery(args) => gallery::run(&args, out),
            Self::Completions(args) => completions::run(&args, out),
        }
    }
}

/// The other commands stay outside a runtime, since the devnet's server has its own.
fn on_tokio(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command)
}
