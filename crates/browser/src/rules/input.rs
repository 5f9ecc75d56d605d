//! The parts of a request. They come from an endpoint, so each is checked as it is read.

use std::{fmt, str::FromStr};

use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Choices, Class, Curve, Gender, Hash, Item, Log, Miner};
use dungeon_miners_expansions::expedition::{self, Outfit};
use dungeon_miners_expansions::hero::Attributes;
use serde::{Deserialize, Deserializer, de::Error};

use super::keccak;

/// One of the engine's enums, given by its id.
pub struct Id<T>(pub T);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u8::deserialize(input)?.to_string().parse().map(Self).map_err(D::Error::custom)
    }
}

/// 32 bytes, as `0x` and hex digits.
#[derive(Deserialize)]
#[serde(try_from = "&str")]
pub struct Word(pub Hash);

impl TryFrom<&str> for Word {
    type Error = hex::FromHexError;

    fn try_from(text: &str) -> Result<Self, Self::Error> {
        hex::FromHex::from_hex(text.trim_start_matches("0x")).map(Self)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{}", hex::encode(self.0))
    }
}

/// A game's price, as a decimal string of wei.
#[derive(Deserialize)]
#[serde(try_from = "&str")]
pub struct Wei(pub Price);

impl TryFrom<&str> for Wei {
    type Error = &'static str;

    fn try_from(text: &str) -> Result<Self, Self::Error> {
        let price = text.parse().ok().and_then(Price::from_wei);
        price.map(Self).ok_or("a price is a whole number of gwei, from 1 to below 2^64")
    }
}

/// A resource, the ticket or a relic, given by its ERC-1155 id.
#[derive(Deserialize)]
#[serde(try_from = "u64")]
pub struct ItemId(pub expedition::Item);

impl TryFrom<u64> for ItemId {
    type Error = &'static str;

    fn try_from(id: u64) -> Result<Self, Self::Error> {
        expedition::Item::from_id(id).map(Self).ok_or("no such item")
    }
}

/// A Miner's tools and mine, given by the ids of their rarities.
#[derive(Deserialize)]
#[serde(try_from = "[u8; 4]")]
pub struct Rarities(pub Outfit);

impl TryFrom<[u8; 4]> for Rarities {
    type Error = &'static str;

    fn try_from(ids: [u8; 4]) -> Result<Self, Self::Error> {
        Outfit::from_ids(ids).map(Self).ok_or("no such rarity")
    }
}

/// What a hero wears, given by its digits.
#[derive(Deserialize)]
#[serde(try_from = "[u8; 8]")]
pub struct Pieces(pub Attributes);

impl TryFrom<[u8; 8]> for Pieces {
    type Error = &'static str;

    fn try_from(digits: [u8; 8]) -> Result<Self, Self::Error> {
        Attributes::from_digits(digits).map(Self).ok_or("no such piece")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub hash: Word,
    class_id: Id<Class>,
    gender: Id<Gender>,
    item: Id<Item>,
}

impl Token {
    pub fn choices(&self) -> Choices {
        Choices { class: self.class_id.0, gender: self.gender.0, item: self.item.0 }
    }

    /// The game reports a hash of zero for a token that is arriving.
    fn known_hash(&self) -> Option<Hash> {
        (self.hash.0 != Hash::default()).then_some(self.hash.0)
    }

    /// This token's run, as far as the `later` tokens take it.
    fn log(&self, curve: Curve, later: &[Self]) -> Log {
        let later = later.iter().map_while(Self::known_hash);
        match self.known_hash() {
            Some(hash) => Log::replay(keccak, hash, self.choices(), curve, later),
            None => Log { spawn: Miner::arriving(self.choices()), chambers: Vec::new() },
        }
    }
}

/// A token, then the tokens minted after it.
#[derive(Deserialize)]
pub struct Run {
    pub curve: Id<Curve>,
    pub tokens: Vec<Token>,
}

impl Run {
    /// The first token's run.
    pub fn log(&self) -> Result<Log, &'static str> {
        self.log_at(0)
    }

    /// The run of the token at `place`.
    pub fn log_at(&self, place: usize) -> Result<Log, &'static str> {
        let from_there = self.tokens.get(place..).and_then(<[_]>::split_first);
        let (token, later) = from_there.ok_or("a run needs a token")?;
        Ok(token.log(self.curve.0, later))
    }
}
