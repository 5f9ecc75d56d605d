//! Values as people type them, on the command line and in files.

use std::ffi::OsStr;
use std::fmt::Display;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use alloy_primitives::{Address, hex};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use dungeon_miners_engine::UnknownName;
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

/// Reads an address. One in mixed case must match its checksum, which catches typing mistakes.
pub fn address(text: &str) -> Result<Address> {
    let address = Address::from(hex_bytes(text).context("not an address").map_err(flatten)?);
    let digits = &text.trim()[text.trim().len() - 40..];
    let is_one_case = digits == digits.to_lowercase() || digits == digits.to_uppercase();
    ensure!(
        is_one_case || address.to_checksum(None).ends_with(digits),
        "its capitals do not match its checksum, so it is probably mistyped"
    );
    Ok(address)
}

/// clap prints an error without its causes.
fn flatten(error: anyhow::Error) -> anyhow::Error {
    anyhow!("{error:#}")
}

/// Reads `84000000`, `84,000,000`, `84_000_000` or `0x501bd00`.
pub fn whole(text: &str) -> Result<u64> {
    let text = text.trim();
    let in_threes = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.replace([',', '_'], "").parse().ok().filter(|_| in_threes),
    };
    number.context("expected a whole number below 2^64")
}

/// Reads a whole number from 1 on.
pub fn positive(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(whole(text)?).context("expected at least 1")
}

/// Reads `7` or `#7`.
pub fn token_id(text: &str) -> Result<u64> {
    let id = positive(text.trim().trim_start_matches('#'));
    Ok(id.context("expected a Miner's number, from 1 on")?.get())
}

/// Reads `2`, `0.25`, `2s` or `250ms`.
pub fn seconds(text: &str) -> Result<Duration> {
    let text = text.trim();
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 0.001),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let seconds = number.trim().parse::<f64>().ok().map(|number| number * unit);
    let seconds = seconds.filter(|seconds| (0.001..=1e6).contains(seconds));
    Ok(Duration::from_secs_f64(seconds.context("expected seconds, from 0.001 to 1000000")?))
}

/// Reads a class, an item or the like by id, by name or by a word of the name that no other has,
/// and lists the names for help and shells.
#[derive(Clone)]
pub struct Named<T: 'static>(pub &'static [T]);

impl<T> TypedValueParser for Named<T>
where
    T: FromStr<Err = UnknownName> + Display + Clone + Send + Sync,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        let values = self.0;
        (move |text: &str| by_name_or_word(values, text)).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = self.0.iter().map(|value| value.to_string().to_lowercase().replace(' ', "-"));
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

fn by_name_or_word<T>(values: &[T], text: &str) -> Result<T>
where
    T: FromStr<Err = UnknownName> + Display + Clone,
{
    let has_word =
        |name: String| name.split(' ').any(|word| word.eq_ignore_ascii_case(text.trim()));
    let matches: Vec<&T> = values.iter().filter(|value| has_word(value.to_string())).collect();
    match (text.parse(), &matches[..]) {
        (Ok(value), _) => Ok(value),
        (Err(_), [value]) => Ok((*value).clone()),
        (Err(expected), []) => Err(expected.into()),
        (Err(_), several) => {
            let names: Vec<String> = several.iter().map(ToString::to_string).collect();
            bail!("that could be any of: {}", names.join(", "))
        }
    }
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

/// Reads a whole number, in quotes or not.
pub fn number(value: &Value) -> Result<u64> {
    whole(&scalar(value))
}

/// Reads a class, an item or the like from its id or its name.
pub fn named<T>(values: &[T], value: &Value) -> Result<T>
where
    T: FromStr<Err = UnknownName> + Display + Clone,
{
    let text = scalar(value);
    by_name_or_word(values, &text).map_err(|expected| {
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
