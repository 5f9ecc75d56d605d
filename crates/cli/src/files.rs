//! Reading and writing files. An error in writing one names it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};
use dungeon_miners_chain::text;
use dungeon_miners_client::files;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads a small file that a user gives. Its errors leave out the path, which may be a secret.
pub fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    text::read_text(File::open(path)?)
}

/// Makes a folder, unless it is there.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Writes a file, and the folders that lead to it.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(make_folder).transpose()?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// As `save`, but whatever stops it, the file is either as it was or whole.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    files::replace(path, bytes.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file with a JSON object, and adds its `format`.
pub fn keep(path: &Path, contents: &impl Serialize) -> Result<()> {
    replace(path, files::versioned(contents)?)
}

/// What `keep` wrote, or `None` if there is no such file.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => Ok(Some(files::read_versioned(file?)?)),
    }
}
