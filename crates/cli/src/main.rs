//! The `dungeon-miners` command.
//!
//! Flags go in, and words or JSON come out. All that touches a chain is in `dungeon-miners-client`.
//!
//! | Module | Job |
//! |---|---|
//! | [`commands`] | One subcommand a file, with its `Args` and its `run` |
//! | [`flags`] | The flags that several share, and values as people type them |
//! | [`text`] | Words for people |
//! | [`reports`] | JSON for programs |
//! | [`output`] | Printing either, with errors and progress |

mod commands;
mod files;
mod flags;
mod keystore;
mod local_game;
mod output;
mod picture;
mod reports;
mod text;

use std::process::ExitCode;

use clap::Parser;
use dungeon_miners_client::Error;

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
    let out = Output::new(cli.json);
    let Err(error) = cli.command.run(out) else { return ExitCode::SUCCESS };
    if let Some(Error::Unsigned(unsigned)) = error.downcast_ref() {
        out.tell_unsigned(unsigned);
        return ExitCode::SUCCESS;
    }
    output::error(&error);
    ExitCode::FAILURE
}
