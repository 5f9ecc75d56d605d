//! The value of `--entropy`, for a game that is yet to be deployed.

use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use dungeon_miners_engine::Entropy;

use super::values::Named;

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
