//! JSON as people write it. No error quotes a value, which may hold an endpoint's key.

use std::collections::BTreeMap;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::input::Invalid;

/// Below this, a float is exactly the whole number that was written.
const FIRST_INEXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// An object whose values are as they were written, so that writing it again rounds no number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Object(pub(super) BTreeMap<String, Box<RawValue>>);

impl Object {
    /// Reads one object. Of a key that comes twice, the last value counts.
    pub fn parse(text: &str) -> Result<Self, Invalid> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        serde_json::from_str(text).map_err(|error| match error.is_data() {
            true => Invalid::new("expected a JSON object, in braces"),
            // Within one line of a longer file, "line 1" would mislead.
            false if !text.contains('\n') => {
                Invalid::new(error.to_string().replace("line 1 ", "")).within("not valid JSON")
            }
            false => Invalid::new(error).within("not valid JSON"),
        })
    }

    /// Reads its keys as the fields of a struct. A null is as good as no key.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, BadKey> {
        let entries = self.0.iter().filter(|(_, value)| value.get() != "null");
        let entries = MapDeserializer::new(entries.map(|(key, value)| (key.as_str(), &**value)));
        serde_path_to_error::deserialize(entries).map_err(|error| {
            let key = error.path().iter().next().map(ToString::to_string);
            let why = Invalid::new(error.inner());
            let why = key.iter().fold(why, |why, key| why.within(format_args!("bad `{key}`")));
            BadKey { key, why }
        })
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        serde_json::to_string(self).ok() == serde_json::to_string(other).ok()
    }
}

impl Eq for Object {}

/// Why an [`Object`] is not the struct that was wanted.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct BadKey {
    /// None if one is missing.
    pub(super) key: Option<String>,
    pub(super) why: Invalid,
}

/// For `deserialize_with`: takes a `Json`, which a message calls `expected`, and has `read` check it.
pub fn checked<'de, D: Deserializer<'de>, Json: Deserialize<'de>, T>(
    from: D,
    expected: &str,
    read: impl FnOnce(Json) -> Result<T, Invalid>,
) -> Result<T, D::Error> {
    let unexpected = |_| Invalid::new(format_args!("expected {expected}"));
    Json::deserialize(from).map_err(unexpected).and_then(read).map_err(Error::custom)
}

/// Likewise, for a string.
pub fn string<'de, D: Deserializer<'de>, T>(
    from: D,
    read: impl FnOnce(&str) -> Result<T, Invalid>,
) -> Result<T, D::Error> {
    checked(from, "a string, in quotes", |text: String| read(&text))
}

/// The text of a string or a number, so that `7`, `7.0`, `0.7e1` and `"7"` read alike. The site of
/// 0.1.0 took them all.
pub fn scalar(value: &RawValue) -> String {
    // As a float, a large `….0` would lose its last digits.
    let json = value.get().trim_end_matches(".0");
    match serde_json::from_str::<f64>(json) {
        Ok(float) if float.fract() == 0.0 && (0.0..FIRST_INEXACT_FLOAT).contains(&float) => {
            (float as u64).to_string()
        }
        _ => serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()),
    }
}
