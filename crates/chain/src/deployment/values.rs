//! How each kind of value in a deployment file is read.

use std::collections::BTreeMap;

use alloy_primitives::B256;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::FORMAT;
use super::input::{self, Invalid};
use super::json::{checked, scalar, string};

pub mod address {
    use alloy_primitives::Address;
    use serde::{Deserializer, Serialize, Serializer};

    use super::{input, string};

    pub fn deserialize<'de, D: Deserializer<'de>, T: From<Address>>(
        from: D,
    ) -> Result<T, D::Error> {
        string(from, |text| input::address(input::trim(text)).map(T::from))
    }

    /// With its checksum, an address that is later edited by mistake is refused.
    pub fn serialize<S: Serializer>(
        address: &(impl Into<Option<Address>> + Copy),
        to: S,
    ) -> Result<S::Ok, S::Error> {
        (*address).into().map(|address| address.to_checksum(None)).serialize(to)
    }
}

pub fn newest_format() -> u64 {
    FORMAT
}

pub fn format<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    checked(from, "a number", |value: &RawValue| {
        // The site of 0.1.0 took any number up to 1, whole or not.
        if serde_json::from_str(value.get()).is_ok_and(|format: Option<f64>| format <= Some(1.0)) {
            return Ok(FORMAT);
        }
        match input::whole(&scalar(value)).map_err(|why| why.within("bad `format`"))? {
            ..=FORMAT => Ok(FORMAT),
            newer => Err(Invalid::new(format_args!(
                "it has format {newer}, and this release reads format {FORMAT}. Update Dungeon Miners"
            ))),
        }
    })
}

pub fn number<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    checked(from, "a number", |value: &RawValue| {
        let expected = |why| Invalid::new(format_args!("{why}, with all its digits written out"));
        input::whole(&scalar(value)).map_err(expected)
    })
}

pub fn label<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    string(from, input::label).map(Some)
}

pub fn website<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    string(from, input::website).map(Some)
}

pub fn url<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    string(from, |url| Ok(Some(url.to_owned())))
}

/// A list, or just one.
pub fn urls<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of strings, in quotes")]
    enum Urls {
        One(String),
        List(Vec<String>),
    }
    Ok(match Urls::deserialize(from)? {
        Urls::One(url) => vec![url],
        Urls::List(urls) => urls,
    })
}

pub fn hashes<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, B256>, D::Error> {
    checked(from, "an object of hashes", |all: BTreeMap<String, String>| {
        all.into_iter().map(|(name, hash)| Ok((name, input::hex_bytes(&hash)?.into()))).collect()
    })
}
