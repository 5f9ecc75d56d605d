//! A text buffer that is cheap to append to: no `core::fmt`, and one bounds check for many bytes.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

/// Text being written.
pub struct Text {
    /// Zeroed ahead, which the programs' allocator does for nothing.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    /// Starts a text that is expected to take `capacity` bytes.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: vec![0; capacity], len: 0 }
    }

    /// Starts a [`Document`] that is expected to take `capacity` bytes.
    pub fn document(capacity: usize) -> Self {
        Self { bytes: vec![0; ABI_HEAD + capacity], len: ABI_HEAD }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// What has been written.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub(crate) fn replace(&mut self, place: usize, byte: u8) {
        self.bytes[place] = byte;
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// `count` writable bytes past the end. [`Self::advance`] keeps what was written.
    #[inline(always)]
    pub(crate) fn spare(&mut self, count: usize) -> &mut [u8] {
        // A loop, so that the compiler sees that its test makes the bounds checks needless.
        while self.bytes.get(self.len..).is_none_or(|spare| spare.len() < count) {
            self.grow(count);
        }
        &mut self.bytes[self.len..][..count]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, count: usize) {
        let mut bytes = vec![0; self.bytes.len() * 3 / 2 + count];
        bytes[..self.bytes.len()].copy_from_slice(&self.bytes);
        self.bytes = bytes;
    }

    pub(crate) fn advance(&mut self, count: usize) {
        self.len += count;
    }

    /// Appends `text`.
    #[inline(always)]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.push_bytes(text.as_bytes())
    }

    #[inline(never)]
    pub(crate) fn push_bytes(&mut self, text: &[u8]) -> &mut Self {
        self.spare(text.len()).copy_from_slice(text);
        self.len += text.len();
        self
    }

    /// Appends `value` in decimal.
    #[inline(never)]
    pub fn number(&mut self, mut value: u64) -> &mut Self {
        let (mut digits, mut rest) = (1, value / 10);
        while rest > 0 {
            (digits, rest) = (digits + 1, rest / 10);
        }
        for digit in self.spare(digits).iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
        self.len += digits;
        self
    }

    /// Ends a text that began as [`Self::document`].
    pub fn finish(mut self) -> Document {
        self.bytes.truncate(self.len);
        Document(self.bytes)
    }
}

/// The two words that come before a `string` in a contract's return data.
const ABI_HEAD: usize = 64;

/// A finished picture or data URI.
///
/// It is ASCII, but stays bytes: checking that would add a tenth to its gas. It also starts some
/// way into its buffer, so that a program can return it without a copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document(Vec<u8>);

impl Document {
    /// The text.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[ABI_HEAD..]
    }

    /// The return data of a Solidity function that returns this text as a `string`.
    pub fn into_return_data(self) -> Vec<u8> {
        let mut data = self.0;
        let head = abi_head(data.len() - ABI_HEAD);
        data[..ABI_HEAD].copy_from_slice(&head);
        data.extend_from_slice(&[0; 32][..data.len().wrapping_neg() % 32]);
        data
    }

    /// The inverse of [`Self::into_return_data`], or `None` if `data` is not one `string`.
    pub fn from_return_data(mut data: Vec<u8>) -> Option<Self> {
        let (head, text) = data.split_first_chunk::<ABI_HEAD>()?;
        let len = u32::from_be_bytes(*head.last_chunk()?) as usize;
        if len > text.len() || *head != abi_head(len) {
            return None;
        }
        data.truncate(ABI_HEAD + len);
        Some(Self(data))
    }
}

/// A `string`'s offset, and its length.
fn abi_head(len: usize) -> [u8; ABI_HEAD] {
    let mut head = [0; ABI_HEAD];
    head[31] = 32;
    head[ABI_HEAD - 8..].copy_from_slice(&(len as u64).to_be_bytes());
    head
}

impl From<Document> for String {
    fn from(document: Document) -> Self {
        Self::from_utf8_lossy(document.as_bytes()).into_owned()
    }
}
