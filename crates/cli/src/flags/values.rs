//! Values as people type them.

use std::ffi::OsStr;
use std::fmt::Display;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use alloy_primitives::U256;
use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
pub use dungeon_miners_chain::deployment::input::{address, hex_bytes, whole};
use dungeon_miners_engine::UnknownName;
use dungeon_miners_engine::prize::Price;

/// Reads a whole number from 1 on.
pub fn positive(text: &str) -> Result<NonZeroU64> {
    NonZeroU64::new(whole(text)?).context("expected at least 1")
}

/// Reads `7` or `#7`.
pub fn token_id(text: &str) -> Result<u64> {
    let id = positive(text.trim().trim_start_matches('#'));
    Ok(id.context("expected a Miner's number, from 1 on")?.get())
}

/// Reads `2` or `0.25` as seconds, or a time with units, such as `250ms`, `1.5h` or `1h 30min`.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = any_seconds(text).filter(|seconds| (0.001..=1e6).contains(seconds));
    let expected = "expected seconds, or a time such as 90s or 1h, from 1ms to 11 days";
    Ok(Duration::from_secs_f64(seconds.context(expected)?))
}

/// Reads the same, of any length.
pub fn any_seconds(text: &str) -> Option<f64> {
    let with_units = || Some(humantime::parse_duration(&text.to_lowercase()).ok()?.as_secs_f64());
    text.trim().parse().ok().or_else(with_units)
}

/// Reads `0.08ether`, `0.08 ETH`, `500gwei` or `1000000000wei`.
pub fn price(text: &str) -> Result<Price> {
    wei(text)?
        .and_then(Price::from_wei)
        .context("it is not a whole number of gwei from 1 to below 2^64")
}

/// Reads the same, down to a wei.
pub fn amount(text: &str) -> Result<U256> {
    wei(text)?.map(U256::from).context("it is not a whole number of wei")
}

/// Reads the same, or a bare number of wei, as `cast` does.
pub fn gas_price(text: &str) -> Result<u128> {
    whole(text).map(u128::from).or_else(|_| wei(text)?.context("it is not a whole number of wei"))
}

fn wei(text: &str) -> Result<Option<u128>> {
    let text = text.trim().to_lowercase();
    let units = [("ether", 18), ("eth", 18), ("gwei", 9), ("wei", 0)];
    let amount = units.iter().find_map(|&(unit, places)| Some((text.strip_suffix(unit)?, places)));
    let (number, places) = amount.context("it needs a number and a unit, such as 0.08ether")?;
    // alloy's `parse_units` would drop the digits that don't fit, and a game's price is for good.
    let (whole, fraction) = number.trim().split_once('.').unwrap_or((number.trim(), ""));
    let fraction = fraction.trim_end_matches('0');
    Ok(format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| fraction.len() <= places))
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

/// What [`Named`] reads.
pub fn by_name_or_word<T>(values: &[T], text: &str) -> Result<T>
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
