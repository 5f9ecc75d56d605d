//! What the client keeps on disk: a folder for each chain, of JSON files that each have a `format`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// The format of every file that this release writes.
const FORMAT: u64 = 1;

/// Room for the winners of over a million mints.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    contents: T,
}

/// A folder. With none, it holds nothing and forgets all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Store(Option<PathBuf>);

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder)
    }

    pub fn within(&self, name: impl AsRef<Path>) -> Self {
        Self(self.path(name))
    }

    pub fn path(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(name))
    }

    /// The files in it, in order.
    pub fn paths(&self) -> Vec<PathBuf> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    /// For what can be had again from the chain, so that a bad file is as good as none.
    pub fn recall<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        read(&File::open(self.path(name)?).ok()?).ok()
    }

    /// Replaces a file whole or not at all. It is locked from the start, until it is dropped.
    pub fn write(&self, name: &str, contents: &impl Serialize) -> io::Result<Option<File>> {
        let Some(folder) = &self.0 else { return Ok(None) };
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        io::Write::write_all(
            &mut file,
            &serde_json::to_vec(&Versioned { format: FORMAT, contents })?,
        )?;
        file.as_file().sync_all()?;
        file.as_file().lock()?;
        Ok(Some(file.persist(folder.join(name))?))
    }
}

pub(crate) fn read<T: DeserializeOwned>(file: &File) -> io::Result<T> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    match serde_json::from_slice::<Versioned<()>>(&bytes)?.format {
        FORMAT => Ok(serde_json::from_slice(&bytes)?),
        other => {
            let why = format!("it has format {other}, and this release reads format {FORMAT}");
            Err(io::Error::new(ErrorKind::InvalidData, why))
        }
    }
}
