//! Values as people write them, in a deployment file or on a command line.

use std::fmt::Display;

use alloy_primitives::{Address, hex};
use serde_json::{Map, Value};

/// Why a value was refused, in words for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    /// A refusal for this reason.
    pub fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }

    /// Says what was being read.
    pub fn within(self, subject: impl Display) -> Self {
        Self(format!("{subject}: {self}"))
    }
}

type Result<T> = std::result::Result<T, Invalid>;

/// Reads `N` bytes of hex, with or without `0x`. Its errors never quote the text.
pub fn hex_bytes<const N: usize>(text: &str) -> Result<[u8; N]> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let refusal = |fault: String| Invalid(format!("expected {} hex digits, {fault}", 2 * N));
    if let Some(place) = digits.chars().position(|letter| !letter.is_ascii_hexdigit()) {
        return Err(refusal(format!("but character {} is not one", place + 1)));
    }
    hex::decode_to_array(digits).map_err(|_| refusal(format!("found {}", digits.len())))
}

/// Reads an address. One in mixed case must match its checksum, which catches typing mistakes.
pub fn address(text: &str) -> Result<Address> {
    let address = Address::from(hex_bytes(text).map_err(|why| why.within("not an address"))?);
    let digits = &text.trim()[text.trim().len() - 40..];
    let is_one_case = digits == digits.to_lowercase() || digits == digits.to_uppercase();
    if is_one_case || address.to_checksum(None).ends_with(digits) {
        return Ok(address);
    }
    Err(Invalid::new("its capitals do not match its checksum, so it is probably mistyped"))
}

/// Reads `84000000`, `84,000,000`, `84_000_000` or `0x501bd00`.
pub fn whole(text: &str) -> Result<u64> {
    let text = text.trim();
    let in_threes = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.replace([',', '_'], "").parse().ok().filter(|_| in_threes),
    };
    number.ok_or_else(|| Invalid::new("expected a whole number below 2^64"))
}

/// Reads a JSON string.
pub fn string(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| Invalid::new("expected a string, in quotes"))
}

/// Reads a whole number, in quotes or not.
pub fn number(value: &Value) -> Result<u64> {
    whole(&scalar(value))
}

/// A JSON value as text, so that `7`, `7.0` and `"7"` read alike.
pub fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string().trim_end_matches(".0").to_owned(),
    }
}

/// A JSON object from a user's file, whose errors name the key at fault.
#[derive(Debug)]
pub struct Fields(Map<String, Value>);

impl Fields {
    /// Reads one object, after a byte-order mark if there is one.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes)
            .map_err(|_| Invalid::new("this is not text: save it as UTF-8"))?;
        match serde_json::from_str(text.trim_start_matches('\u{feff}').trim_end()) {
            Ok(Value::Object(fields)) => Ok(Self(fields)),
            Ok(_) => Err(Invalid::new("expected a JSON object, in braces")),
            // Within one line of a longer file, "line 1" would mislead.
            Err(error) => Err(Invalid(error.to_string().replace("line 1 column", "column"))
                .within("not valid JSON")),
        }
    }

    /// Takes the value of `key`, unless it is absent or null.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.0.remove(key).filter(|value| !value.is_null());
        value.as_ref().map(read).transpose().map_err(|why| why.within(format_args!("bad `{key}`")))
    }

    /// Takes the value of `key`.
    pub fn required<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| Invalid(format!("`{key}` is missing")))
    }

    pub(crate) fn unread(self) -> impl Iterator<Item = (String, Value)> {
        self.0.into_iter()
    }
}
