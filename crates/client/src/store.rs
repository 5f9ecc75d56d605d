//! What the client keeps on disk: a folder for each chain, of JSON files that each have a `format`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files;

/// Room for the winners of over a million mints.
const MAX_BYTES: u64 = 64 << 20;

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
        let write = |path: PathBuf| files::replace_locked(&path, &files::versioned(contents)?);
        self.path(name).map(write).transpose()
    }
}

pub(crate) fn read<T: DeserializeOwned>(file: &File) -> io::Result<T> {
    files::read_versioned(file.take(MAX_BYTES))
}
