//! Running a user's command when something happens.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Runs a line with `sh`. What happened reaches it only in variables, so none of it is run. Its
/// output goes to standard error.
pub async fn run(line: &str, variables: &[(&str, String)]) -> Result<()> {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).envs(variables.iter().cloned()).kill_on_drop(true);
    let status = shell.stdin(Stdio::null()).stdout(io::stderr()).status();
    let status = tokio::time::timeout(TIME_LIMIT, status).await;
    let status = status.ok().context("it was stopped after a minute")??;
    ensure!(status.success(), "it ended with {status}");
    Ok(())
}
