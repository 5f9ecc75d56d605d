//! The values of `--entropy` and `--lull`, for a game that is yet to be deployed.

use std::ffi::OsStr;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use dungeon_miners_engine::Entropy;
use dungeon_miners_engine::season::{DEFAULT_LULL, LULLS};

use super::values::{self, Named};

/// Reads the kinds of game that this release deploys.
#[derive(Clone)]
pub struct NewEntropy;

impl TypedValueParser for NewEntropy {
    type Value = Entropy;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Entropy, clap::Error> {
        read.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Named(&[Entropy::Beacon, Entropy::Instant]).possible_values()
    }
}

fn read(text: &str) -> Result<Entropy> {
    match text.parse() {
        Ok(Entropy::Sealed) => bail!(
            "sealed games are no longer deployed, since their minters can steer them. Use \
             --entropy beacon, the default, or --entropy instant for play money"
        ),
        Ok(entropy) => Ok(entropy),
        Err(_) => bail!("expected one of: beacon, instant"),
    }
}

/// Reads a lull, such as `90`, `10min` or `3 days`, as seconds.
pub fn lull(text: &str) -> Result<u32> {
    let seconds = values::any_seconds(text).filter(|seconds| seconds.fract() == 0.0);
    let lull = seconds.map(|seconds| seconds as u32).filter(|lull| LULLS.contains(lull));
    lull.context("expected whole seconds, or a time such as 10min or 3d, from a minute to 30 days")
}

/// The lull to construct a game with.
pub fn lull_for(entropy: Entropy, given: Option<u32>) -> Result<u32> {
    ensure!(
        given.is_none() || entropy == Entropy::Beacon,
        "an instant game has no seasons, so --lull cannot be used with --entropy instant"
    );
    Ok(given.unwrap_or(DEFAULT_LULL))
}
