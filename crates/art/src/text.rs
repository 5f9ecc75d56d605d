//! A text buffer that is cheap to append to: no `core::fmt`, and one bounds check for many bytes.

use alloc::vec;
use alloc::vec::Vec;

pub struct Text {
    /// Zeroed ahead, which the programs' allocator does for nothing.
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: vec![0; capacity], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// At least `count` writable bytes past the end. [`Self::advance`] keeps what was written.
    pub fn spare(&mut self, count: usize) -> &mut [u8] {
        if self.bytes.len() - self.len < count {
            self.bytes.resize(self.len + self.len / 2 + count, 0);
        }
        &mut self.bytes[self.len..]
    }

    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }

    #[inline(never)]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.spare(text.len())[..text.len()].copy_from_slice(text.as_bytes());
        self.len += text.len();
        self
    }

    /// Appends a copy of the `count` bytes at `start`.
    pub fn repeat(&mut self, start: usize, count: usize) {
        self.spare(count);
        self.bytes.copy_within(start..start + count, self.len);
        self.len += count;
    }

    #[inline(never)]
    pub fn number(&mut self, mut value: u64) -> &mut Self {
        let (mut digits, mut rest) = (1, value / 10);
        while rest > 0 {
            (digits, rest) = (digits + 1, rest / 10);
        }
        for digit in self.spare(digits)[..digits].iter_mut().rev() {
            *digit = b'0' + (value % 10) as u8;
            value /= 10;
        }
        self.len += digits;
        self
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }
}
