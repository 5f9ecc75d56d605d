//! The `dungeon-miners` command.
//!
//! Each subcommand is one file in [`commands`], with its `Args` and its `run`. All that they print
//! goes through [`output::Output`], which holds the choice between words and JSON.

mod card;
mod commands;
mod deployment;
mod expansions;
mod files;
mod game;
mod input;
mod local;
mod mining;
mod news;
mod origin;
mod output;
mod picture;
mod programs;
mod roster;
mod rpc;
mod secrets;
mod sender;
mod story;
mod wallet;
mod words;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::output::Output;

/// Mine, mint and follow Miners in Dungeon Miners, the fully on-chain dungeon crawler.
#[derive(Parser)]
#[command(bin_name = "dungeon-miners", version, max_term_width = 100, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print JSON for programs, one object a line, instead of words
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

const FIRST_STEPS: &str = "\
First steps:
  dungeon-miners demo                 watch a whole game
  dungeon-miners devnet --bots 2      start a local game with other players in it, then
  dungeon-miners mint --class mage    join it from another terminal";

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            output::usage_error(&mistake);
            return ExitCode::from(2);
        }
    };
    match cli.command.run(Output::new(cli.json)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}
