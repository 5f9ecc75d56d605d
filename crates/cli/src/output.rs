//! Everything that the command prints. Results go to standard output, trouble to standard error.

pub mod card;
mod errors;
mod expansion_refusals;
mod freshness;
mod notices;
mod refusals;
mod secrets;
mod transactions;

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process;

use console::{Alignment, Term, measure_text_width, pad_str, style};
use dungeon_miners_client::Snapshot;

pub use self::errors::explain;
pub use self::freshness::{describe_out_of_date, expect_up_to_date};
pub use self::notices::{describe_slow_clock, describe_unrecorded};
pub use self::secrets::hide as hide_secrets;
pub use self::transactions::describe_earlier;
use crate::reports::Report;
use crate::text::{earlier, format, seasons};

/// The widest that prose is set, however wide the terminal is.
const MAX_COLUMNS: usize = 110;

/// Standard output, in either words or JSON. A command offers both, and one of them is dropped.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    /// Whether `--json` was given.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints a line for people.
    pub fn say(self, text: impl Display) {
        if !self.json {
            print_line(text);
        }
    }

    /// Prints a title for people, after an empty line.
    pub fn heading(self, title: impl Display) {
        self.say(format_args!("\n{}", style(title).bold()));
    }

    /// Prints prose for people, after an empty line, broken to fit the terminal.
    pub fn paragraph(self, text: impl Display) {
        self.say(format_args!("\n{}", format::wrap(&text.to_string(), columns()).join("\n")));
    }

    /// Prints a table for people, after an empty line.
    pub fn table<const N: usize>(
        self,
        titles: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let mut lines = vec![titles.map(|title| style(title).dim().to_string())];
        lines.extend(rows);
        let widest =
            |column: usize| lines.iter().map(|line| measure_text_width(&line[column])).max();
        let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0));
        self.say("");
        for line in &lines {
            let cells = line.iter().zip(widths);
            let cells = cells.map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
            self.say(cells.collect::<Vec<_>>().join("  ").trim_end());
        }
    }

    /// Tells people where the seasons stand at the time `now`, if the game has any.
    pub fn tell_seasons(self, at: &Snapshot, now: u64) {
        if at.rules.has_seasons {
            self.paragraph(seasons::standing(at, now).join(" "));
        }
    }

    /// Tells people if the chain has yet to store some token's hash.
    pub fn remind_of_seals(self, at: &Snapshot) {
        if at.arriving > 0 && !at.is_shut_down() {
            self.paragraph(format_args!(
                "The chain has no hashes from #{} on, so marketplaces are behind. The next mint stores \
                 those whose round is out, and so does `dungeon-miners seal`. Waiting changes nothing.",
                at.sealed_supply() + 1
            ));
        } else if at.unsealed_block.is_some() {
            self.paragraph(earlier::unsealed_token(at.supply));
        }
    }

    /// Prints a line for programs.
    pub fn report(self, value: &impl Report) {
        if self.json {
            print_line(serde_json::to_string(value).expect("reports have only string keys"));
        }
    }
}

/// How many columns prose may fill.
pub fn columns() -> usize {
    Term::stdout().size_checked().map_or(100, |(_, width)| usize::from(width).min(MAX_COLUMNS))
}

/// Puts a question to which only "y" or "yes" agrees. `None` if there is no terminal to ask on.
pub fn ask(question: impl Display) -> io::Result<Option<bool>> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(None);
    }
    write!(io::stderr(), "{question} [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(Some(["y", "yes"].contains(&answer.trim().to_lowercase().as_str())))
}

/// Tells people of something, whatever standard output is for.
pub fn progress(text: impl Display) {
    complain(&text.to_string());
}

/// Tells of a failure that the command gets past, and gives the value if there was none.
pub fn or_warn<T>(outcome: Result<T, impl Into<anyhow::Error>>, about: impl Display) -> Option<T> {
    outcome.map_err(|error| warn(format_args!("{about}: {}", explain(&error.into())))).ok()
}

/// Tells of trouble that the command gets past.
pub fn warn(text: impl Display) {
    complain(&format!("{} {text}", style("warning:").for_stderr().yellow().bold()));
}

/// Tells of a failure, with its causes.
pub fn error(error: &anyhow::Error) {
    complain(&format!("{} {}", style("error:").for_stderr().red().bold(), explain(error)));
}

/// Tells what is wrong with the command line.
pub fn usage_error(error: &clap::Error) {
    let text = error.render();
    let text =
        if console::colors_enabled_stderr() { text.ansi().to_string() } else { text.to_string() };
    complain(text.trim_end());
}

fn complain(text: &str) {
    notices::clear_bar();
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", secrets::hide(text));
}

/// Unlike `println!`, ends quietly when the reader has gone, as `| head` expects.
fn print_line(text: impl Display) {
    notices::clear_bar();
    match writeln!(io::stdout(), "{text}") {
        Ok(()) => {}
        Err(failure) if failure.kind() == ErrorKind::BrokenPipe => process::exit(141),
        Err(failure) => {
            error(&anyhow::Error::new(failure).context("cannot write to standard output"));
            process::exit(1);
        }
    }
}
