//! Values as people type them, on the command line and in files.

use std::fmt::Display;
use std::str::FromStr;

use alloy_primitives::hex;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value};

/// Reads `N` bytes of hex, with or without `0x`. Its errors never quote the text.
pub fn hex_bytes<const N: usize>(text: &str) -> Result<[u8; N]> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let wanted = 2 * N;
    if let Some(place) = digits.chars().position(|letter| !letter.is_ascii_hexdigit()) {
        bail!("expected {wanted} hex digits, but character {} is not one", place + 1);
    }
    ensure!(digits.len() == wanted, "expected {wanted} hex digits, found {}", digits.len());
    Ok(hex::decode_to_array(digits)?)
}

/// A JSON object from a user's file, whose errors name the key at fault.
pub struct Fields(Map<String, Value>);

impl Fields {
    /// Reads one object, after a byte-order mark if there is one.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(!bytes.contains(&0), "this is UTF-16 or binary: save it as UTF-8");
        let text = str::from_utf8(bytes).map_err(|_| anyhow!("this is not UTF-8 text"))?;
        match serde_json::from_str(text.trim_start_matches('\u{feff}').trim_end()) {
            Ok(Value::Object(fields)) => Ok(Self(fields)),
            Ok(_) => bail!("expected a JSON object, in braces"),
            // Within one line of a longer file, "line 1" would mislead.
            Err(error) => {
                bail!("not valid JSON: {}", error.to_string().replace("line 1 column", "column"))
            }
        }
    }

    /// The value of `key`, unless it is absent or null.
    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let value = self.0.get(key).filter(|value| !value.is_null());
        value.map(read).transpose().with_context(|| format!("bad `{key}`"))
    }

    /// The value of `key`.
    pub fn required<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.with_context(|| format!("`{key}` is missing"))
    }
}

/// Reads a JSON string.
pub fn string(value: &Value) -> Result<&str> {
    value.as_str().context("expected a string, in quotes")
}

/// Reads a class, an item or the like from its id or its name.
pub fn named<T: FromStr<Err: Display>>(value: &Value) -> Result<T> {
    let text = scalar(value);
    text.parse().map_err(|expected| {
        anyhow!("{expected}; found \"{:.40}\"", text.escape_debug().to_string())
    })
}

/// A JSON value as text, so that `7`, `7.0` and `"7"` read alike.
fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string().trim_end_matches(".0").to_owned(),
    }
}
