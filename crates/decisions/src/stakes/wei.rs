//! Wei as a decimal string, which JavaScript does not round.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(wei: &u128, output: S) -> Result<S::Ok, S::Error> {
    output.collect_str(wei)
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<u128, D::Error> {
    String::deserialize(input)?.parse().map_err(D::Error::custom)
}
