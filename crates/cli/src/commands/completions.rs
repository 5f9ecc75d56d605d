//! `dungeon-miners completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::Output;
use crate::reports::offline::Completions;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dungeon-miners completions bash > ~/.local/share/bash-completion/completions/dungeon-miners
  dungeon-miners completions zsh > ~/.zfunc/_dungeon-miners
  dungeon-miners completions fish > ~/.config/fish/completions/dungeon-miners.fish")]
pub struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dungeon-miners", &mut script);
    let script = String::from_utf8(script)?;
    out.say(script.trim_end());
    out.report(&Completions { shell: args.shell.to_string(), script });
    Ok(())
}
