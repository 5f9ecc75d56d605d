//! The `dungeon-miners` command.
//!
//! Flags go in, and words or JSON come out. All that touches a chain is in `dungeon-miners-client`.
//!
//! Each module uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | [`commands`] | One subcommand a file, with its `Args` and its `run` |
//! | [`flags`] | The flags that several share, and values as people type them |
//! | [`output`] | Printing words or JSON, with errors and progress |
//! | [`reports`] | JSON for programs |
//! | [`text`] | Words for people |

mod commands;
mod files;
mod flags;
mod hooks;
mod keystore;
mod local_game;
mod output;
mod picture;
mod reports;
mod signals;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dungeon_miners_client::Error;
use dungeon_miners_client::deploy::DeployError;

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

/// A subcommand's flags may also come before it.
fn parse(args: Vec<OsString>) -> Result<Cli, clap::Error> {
    let is_subcommand = |&place: &usize| args[place].to_str().is_some_and(Command::has_subcommand);
    let has_leading_flag =
        args.get(1).is_some_and(|first| first.as_encoded_bytes().starts_with(b"-"));
    let mut outcome = Cli::try_parse_from(&args);
    for place in (2..args.len()).filter(is_subcommand).rev() {
        if has_leading_flag && outcome.as_ref().is_err_and(clap::Error::use_stderr) {
            let mut moved = args.clone();
            moved[1..=place].rotate_right(1);
            outcome = Cli::try_parse_from(moved);
        }
    }
    outcome
}

fn main() -> ExitCode {
    let cli = match parse(std::env::args_os().collect()) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            output::usage_error(&mistake);
            return ExitCode::from(2);
        }
    };
    let out = Output::new(cli.json);
    let Err(error) = cli.command.run(out) else { return ExitCode::SUCCESS };
    let cause = match error.downcast_ref() {
        Some(DeployError::Client(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    if let Some(Error::Unsigned(unsigned)) = cause {
        out.tell_unsigned(unsigned);
        return ExitCode::SUCCESS;
    }
    output::error(&error);
    ExitCode::FAILURE
}
