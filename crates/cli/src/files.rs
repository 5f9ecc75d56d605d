//! Writing files, with errors that name them, and reading back those that have a format.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format of a devnet's state, and of a launch's progress.
const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    contents: T,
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
    // A link, or something like /dev/stdout, must stay what it is.
    let target = path.canonicalize().unwrap_or(path.to_owned());
    if target.exists() && !target.is_file() {
        return save(path, bytes);
    }
    let mut draft = target.clone().into_os_string();
    draft.push(".new");
    path.parent().map(make_folder).transpose()?;
    let write = || {
        let mut file = fs::File::create(&draft)?;
        file.write_all(bytes.as_ref())?;
        file.sync_all()?;
        fs::rename(&draft, &target)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file with a JSON object, and adds its `format`.
pub fn keep(path: &Path, contents: &impl Serialize) -> Result<()> {
    replace(path, serde_json::to_vec(&Versioned { format: FORMAT, contents })?)
}

/// What `keep` wrote, or `None` if there is no such file.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let Header { format } = serde_json::from_slice(json)?;
    ensure!(format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
    Ok(Some(serde_json::from_slice(json)?))
}
