//! Files that are replaced whole or not at all, and JSON files that carry a `format`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path};

use dungeon_miners_chain::text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{Builder, NamedTempFile};

/// The format of every such file that this release writes.
const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    contents: T,
}

/// The JSON object of `contents`, with the `format` added.
pub fn versioned(contents: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Versioned { format: FORMAT, contents })?)
}

/// Reads back what [`versioned`] gave, unless it has another format.
pub fn read_versioned<T: DeserializeOwned>(source: impl Read) -> io::Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let json = io::read_to_string(text::decode(source))?;
    match serde_json::from_str::<Header>(&json)?.format {
        FORMAT => Ok(serde_json::from_str(&json)?),
        other => {
            let why = format!("it has format {other}, and this release reads format {FORMAT}");
            Err(io::Error::new(ErrorKind::InvalidData, why))
        }
    }
}

/// Writes a file and the folders that lead to it. Whatever stops it, the file is as it was or whole.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link, or something like /dev/stdout, must stay what it is.
    let target = path.canonicalize().unwrap_or(path.to_owned());
    if target.exists() && !target.is_file() {
        return fs::write(path, bytes);
    }
    // With the usual permissions, since a web server may have to read it.
    let draft = |folder: &Path| Builder::new().make_in(folder, |path| File::create_new(path));
    replace_by(draft, &target, bytes).map(drop)
}

/// Likewise, but only its owner can read it, and it is locked from the start until it is dropped.
pub(crate) fn replace_locked(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let draft = |folder: &Path| {
        let draft = NamedTempFile::new_in(folder)?;
        draft.as_file().lock().map(|()| draft)
    };
    replace_by(draft, path, bytes)
}

fn replace_by(
    draft_in: impl FnOnce(&Path) -> io::Result<NamedTempFile>,
    path: &Path,
    bytes: &[u8],
) -> io::Result<File> {
    let path = path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut draft = draft_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path)?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{MetadataExt, symlink};

    use super::*;

    #[test]
    fn a_replaced_file_keeps_its_links_and_has_the_usual_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, plain] =
            ["new/file", "link", "plain"].map(|name| folder.path().join(name));
        replace(&file, b"first").unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, b"second").unwrap();
        assert_eq!((fs::read(&file).unwrap(), link.is_symlink()), (b"second".into(), true));

        fs::write(&plain, "").unwrap();
        assert_eq!(file.metadata().unwrap().mode(), plain.metadata().unwrap().mode());
    }
}
