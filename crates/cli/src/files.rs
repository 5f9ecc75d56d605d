//! Writing files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Makes a folder, unless it is there.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Writes a file, and the folders that lead to it.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(make_folder).transpose()?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
