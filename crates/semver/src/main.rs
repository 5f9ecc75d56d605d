//! Prints the published items of the workspace in the current folder, as one crate's rustdoc JSON.
//!
//! cargo-semver-checks reads one crate at a time, so it takes an item that has moved behind a
//! re-export for lost, and never looks inside it again. Here each way to depend on a package is a
//! module, such as `dungeon-miners-devnet+rpc`, with whatever it re-exports copied in. A lost
//! package or feature is then a lost module.

mod merge;
mod rustdoc;
mod workspace;

use std::{
    env,
    io::{self, Write},
};

use anyhow::Result;

fn main() -> Result<()> {
    if let Some(folder) = env::var_os(rustdoc::RECORD_IN) {
        return rustdoc::record(folder.as_ref());
    }
    let metadata = workspace::metadata()?;
    let views = workspace::views(&metadata)?;
    let rustdoc = rustdoc::Rustdoc::prepare(&metadata.build_directory, &views)?;
    let merged = merge::merge(&views, rustdoc)?;
    Ok(io::stdout().write_all(&serde_json::to_vec(&merged)?)?)
}
