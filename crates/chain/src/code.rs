//! How a program is stored as account code.
//!
//! | Kind | Bytes |
//! |---|---|
//! | Whole | `EF F0 00`, a dictionary id, the WASM in brotli |
//! | Fragment | `EF F0 01`, a slice of the brotli stream |
//! | Root | `EF F0 02`, a dictionary id, the WASM's length in 4 bytes, the fragments' addresses |

use std::{borrow::Cow, io::Read};

use alloy_primitives::{Address, B256, Bytes, keccak256};
use wasmparser::{BinaryReaderError, Parser, Payload};

const WHOLE: [u8; 3] = [0xEF, 0xF0, 0x00];
const FRAGMENT: [u8; 3] = [0xEF, 0xF0, 0x01];
const ROOT: [u8; 3] = [0xEF, 0xF0, 0x02];
const NO_DICTIONARY: u8 = 0;

const MAX_CODE_BYTES: usize = 24_576;
const MAX_WASM_BYTES: usize = 256 * 1024;

/// The most fragments that a program may have, unless the chain's owner has changed that.
pub const MAX_FRAGMENTS: u8 = 4;

/// Why code or WASM is not a program that the chain accepts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// The code has no Stylus prefix.
    #[error("the code is not a Stylus program")]
    NotStylus,
    /// The compressed form is broken in this way.
    #[error("the program's code can't be unpacked: {0}")]
    Packing(String),
    /// The WASM is malformed, or uses what Stylus forbids.
    #[error("invalid WASM: {0}")]
    Invalid(String),
    /// The program has too much of something.
    #[error("the program has {count} {what}, and the limit is {limit}")]
    OverLimit {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        count: u64,
        /// How many are allowed.
        limit: u64,
    },
}

impl ProgramError {
    /// Fails with [`Self::OverLimit`] if there are more than `limit` of `what`.
    pub fn limit(what: &'static str, count: u64, limit: u64) -> Result<(), Self> {
        if count > limit { Err(Self::OverLimit { what, count, limit }) } else { Ok(()) }
    }
}

impl From<BinaryReaderError> for ProgramError {
    fn from(error: BinaryReaderError) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// The accounts that hold the rest of a program, in order. Code that is whole has none.
pub fn fragment_addresses(code: &[u8]) -> Vec<Address> {
    let list = code.strip_prefix(&ROOT).and_then(|rest| rest.get(5..)).unwrap_or_default();
    list.as_chunks::<20>().0.iter().map(Address::from).collect()
}

/// A program's WASM, from its account's code and the code at each of its [`fragment_addresses`].
///
/// # Errors
///
/// If the code is not a Stylus program, can't be unpacked, or is larger than Stylus allows.
pub fn read_wasm(code: &[u8], fragments: &[Bytes]) -> Result<Vec<u8>, ProgramError> {
    let packed = Packed::read(code, fragments)?;
    let wasm = decompress(&packed.stream)?;
    packed.check_length(wasm.len())?;
    Ok(wasm)
}

/// A hash of a module that is the same wherever it was built, or `None` if it is not WASM. It leaves
/// out the `project_hash` section, into which `cargo stylus` hashes the builder's folder.
pub fn fingerprint(wasm: &[u8]) -> Option<B256> {
    let mut sections = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload.ok()?;
        if matches!(&payload, Payload::CustomSection(custom) if custom.name() == "project_hash") {
            continue;
        }
        if let Some((id, range)) = payload.as_section() {
            sections.push(id);
            sections.extend((range.len() as u64).to_be_bytes());
            sections.extend_from_slice(wasm.get(range)?);
        }
    }
    Some(keccak256(sections))
}

/// Whether a call to this code runs WASM.
pub fn is_program(code: &[u8]) -> bool {
    code.len() > 3 && (code.starts_with(&WHOLE) || code.starts_with(&ROOT))
}

/// EIP-3541, with Arbitrum's exemptions.
pub fn has_forbidden_prefix(code: &[u8]) -> bool {
    let is_fragment = code.len() > 3 && code.starts_with(&FRAGMENT);
    code.first() == Some(&0xEF) && !is_program(code) && !is_fragment
}

/// A program's brotli stream, with its fragments joined.
pub struct Packed<'a> {
    /// The compressed WASM.
    pub stream: Cow<'a, [u8]>,
    declared_length: Option<u32>,
}

impl<'a> Packed<'a> {
    /// Takes an account's code, and the code at each of its [`fragment_addresses`].
    pub fn read(code: &'a [u8], fragments: &[Bytes]) -> Result<Self, ProgramError> {
        if !is_program(code) {
            return Err(ProgramError::NotStylus);
        }
        let (dictionary, body) = (code[3], &code[4..]);
        if dictionary != NO_DICTIONARY {
            return Err(packing(format!("brotli dictionary {dictionary} is not supported")));
        }
        if code.starts_with(&WHOLE) {
            return Ok(Self { stream: body.into(), declared_length: None });
        }
        let (length, list) = body
            .split_first_chunk()
            .filter(|(_, list)| !list.is_empty() && list.len() % 20 == 0)
            .ok_or_else(|| packing("the root has no whole list of fragments"))?;
        let count = list.len() / 20;
        ProgramError::limit("fragments", count as u64, MAX_FRAGMENTS.into())?;
        if fragments.len() != count {
            return Err(packing(format!("it has {count} fragments, not {}", fragments.len())));
        }
        let mut stream = Vec::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let missing = || packing(format!("fragment {index} is not there"));
            stream.extend(fragment.strip_prefix(&FRAGMENT).ok_or_else(missing)?);
        }
        Ok(Self { stream: stream.into(), declared_length: Some(u32::from_be_bytes(*length)) })
    }

    /// Fails if a root declares another length than the WASM's `actual` one.
    pub fn check_length(&self, actual: usize) -> Result<(), ProgramError> {
        match self.declared_length {
            Some(declared) if declared as usize != actual => {
                Err(packing(format!("the root declares {declared} bytes, but there are {actual}")))
            }
            _ => Ok(()),
        }
    }
}

/// The WASM in a brotli stream, up to the size that Stylus allows.
pub fn decompress(stream: &[u8]) -> Result<Vec<u8>, ProgramError> {
    // Brotli's large-window extension is not part of the format, and would claim up to 1 GiB.
    if stream.first().is_some_and(|header| header & 0x7F == 0x11) {
        return Err(packing("it is not standard brotli"));
    }
    let mut wasm = Vec::new();
    brotli::Decompressor::new(stream, 4096)
        .take(MAX_WASM_BYTES as u64 + 1)
        .read_to_end(&mut wasm)
        .map_err(|_| packing("it is not a whole brotli stream"))?;
    if wasm.len() > MAX_WASM_BYTES {
        return Err(packing(format!("it holds more than {MAX_WASM_BYTES} bytes of WASM")));
    }
    Ok(wasm)
}

/// Compresses at the quality that `cargo stylus` uses.
pub fn compress(wasm: &[u8]) -> Result<Vec<u8>, ProgramError> {
    compress_at(wasm, 11)
}

/// Compresses in a small part of the time, for a chain on which size costs nothing. It takes the
/// best quality only for a program that would not fit otherwise.
pub fn compress_quickly(wasm: &[u8]) -> Result<Vec<u8>, ProgramError> {
    let stream = compress_at(wasm, 5)?;
    if fragments(&stream).is_ok() { Ok(stream) } else { compress(wasm) }
}

fn compress_at(wasm: &[u8], quality: u32) -> Result<Vec<u8>, ProgramError> {
    ProgramError::limit("bytes of WASM", wasm.len() as u64, MAX_WASM_BYTES as u64)?;
    let mut stream = Vec::new();
    brotli::CompressorReader::new(wasm, 4096, quality, 22)
        .read_to_end(&mut stream)
        .map_err(|error| packing(error.to_string()))?;
    Ok(stream)
}

/// The code of each fragment that a stream needs: none, if it fits one account.
pub fn fragments(stream: &[u8]) -> Result<Vec<Vec<u8>>, ProgramError> {
    if whole(stream).len() <= MAX_CODE_BYTES {
        return Ok(Vec::new());
    }
    let slices = stream.chunks(MAX_CODE_BYTES - FRAGMENT.len());
    ProgramError::limit("fragments", slices.len() as u64, MAX_FRAGMENTS.into())?;
    Ok(slices.map(|slice| [&FRAGMENT, slice].concat()).collect())
}

/// The code of a program that fits one account.
pub fn whole(stream: &[u8]) -> Vec<u8> {
    [&WHOLE[..], &[NO_DICTIONARY], stream].concat()
}

/// The code of a program whose stream is in `fragments`.
pub fn root(wasm_bytes: usize, fragments: &[Address]) -> Vec<u8> {
    let mut code = [&ROOT[..], &[NO_DICTIONARY], &(wasm_bytes as u32).to_be_bytes()].concat();
    code.extend(fragments.iter().flat_map(|address| address.into_array()));
    code
}

fn packing(reason: impl Into<String>) -> ProgramError {
    ProgramError::Packing(reason.into())
}
