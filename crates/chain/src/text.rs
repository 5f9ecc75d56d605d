//! Turns the bytes of a user's file into text.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The size of the largest file that [`read_text`] reads.
pub const MAX_BYTES: usize = 1 << 20;

/// Gives `source` as UTF-8, which it is taken to be unless a byte-order mark says UTF-16. Bytes
/// that stand for no letter become U+FFFD.
pub fn decode(source: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source)
}

/// [Decodes](decode) the whole of a small file.
///
/// # Errors
///
/// If it can't be read, or has more than [`MAX_BYTES`].
pub fn read_text(source: impl Read) -> io::Result<String> {
    let (mut source, mut text) = (source.take(MAX_BYTES as u64 + 1), String::new());
    decode(&mut source).read_to_string(&mut text)?;
    match source.limit() {
        0 => Err(io::Error::other("it is over the limit of 1 MiB")),
        _ => Ok(text),
    }
}
