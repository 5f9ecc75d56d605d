//! A JSON object from a user's file, read one key at a time.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::deployment::input::{Invalid, Result};

/// A JSON object from a user's file, whose errors name the key at fault.
#[derive(Debug)]
pub struct Fields(BTreeMap<String, Box<RawValue>>);

impl Fields {
    /// Reads one object, after a byte-order mark if there is one.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.contains(&0) {
            return Err(Invalid::new("this is UTF-16 or binary: save it as UTF-8"));
        }
        let text = str::from_utf8(bytes)
            .map_err(|_| Invalid::new("this is not UTF-8 text: save it as UTF-8"))?;
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let object: &RawValue =
            serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
        let fields = serde_json::from_str(object.get());
        fields.map(Self).map_err(|_| Invalid::new("expected a JSON object, in braces"))
    }

    /// Takes the value of `key`, unless it is absent or null.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(raw) = self.0.remove(key).filter(|raw| raw.get() != "null") else {
            return Ok(None);
        };
        // As a float, a large `….0` would lose its last digits.
        let text = raw.get().strip_suffix(".0").unwrap_or(raw.get());
        let value = serde_json::from_str(text).map_err(Invalid::new);
        let value = value.and_then(|value| read(&value));
        value.map(Some).map_err(|why| why.within(format_args!("bad `{key}`")))
    }

    /// As `optional`, for a key that an earlier release left to its users. A value that cannot be
    /// read may be theirs, so it stays among the unread.
    pub(crate) fn if_readable<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let raw = self.0.get(key).cloned();
        self.optional(key, read)
            .inspect_err(|_| self.0.extend(raw.map(|raw| (key.to_owned(), raw))))
    }

    /// Takes the value of `key`.
    pub fn required<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| Invalid::new(format_args!("`{key}` is missing")))
    }

    pub(crate) fn unread(self) -> BTreeMap<String, Verbatim> {
        self.0.into_iter().map(|(key, raw)| (key, Verbatim(raw))).collect()
    }
}

/// It never quotes the text, which may hold an endpoint's key.
fn not_json(text: &str, error: &serde_json::Error) -> Invalid {
    let mut why = error.to_string();
    // Within one line of a longer file, "line 1" would mislead.
    if !text.contains('\n') {
        why = why.replace("line 1 column", "column");
    }
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    if ["//", "/*", "#", "```"].iter().any(|mark| line.trim_start().starts_with(mark)) {
        why += ": remove that line, since JSON has no comments or code fences";
    }
    Invalid::new(why).within("not valid JSON")
}

/// A value as it was written, so that writing it again rounds no number in it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Verbatim(Box<RawValue>);

impl PartialEq for Verbatim {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl Eq for Verbatim {}
