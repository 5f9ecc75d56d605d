//! The parts of a request. They come from an endpoint, so each is checked as it is read.

use std::{fmt, str::FromStr};

use dungeon_miners_engine::outlook::season_index;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{
    Choices, Class, Curve, Gender, Hash, Item, LAST_CHAMBER, Log, Miner, season,
};
use dungeon_miners_expansions::expedition::{self, Outfit};
use dungeon_miners_expansions::hero::Attributes;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::keccak;

/// One of the engine's enums, given by its id.
pub struct Id<T>(pub T);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u8::deserialize(input)?.to_string().parse().map(Self).map_err(D::Error::custom)
    }
}

/// A number that may pass 2^53, given as a decimal string.
pub struct Decimal<T>(pub T);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Decimal<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        <&str>::deserialize(input)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// The derive would name `T` in TypeScript, where these wrappers are plain values.
#[cfg(feature = "typescript")]
macro_rules! typescript_as {
    ($wrapper:ident, $name:literal) => {
        impl<T> ts_rs::TS for $wrapper<T> {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                $name.into()
            }

            fn inline(_: &ts_rs::Config) -> String {
                $name.into()
            }
        }
    };
}

#[cfg(feature = "typescript")]
typescript_as!(Id, "number");
#[cfg(feature = "typescript")]
typescript_as!(Decimal, "string");

/// 32 bytes, as `0x` and hex digits.
#[derive(Deserialize)]
#[serde(try_from = "&str")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "`0x${string}`"))]
pub struct Bytes32(pub Hash);

impl TryFrom<&str> for Bytes32 {
    type Error = hex::FromHexError;

    fn try_from(text: &str) -> Result<Self, Self::Error> {
        hex::FromHex::from_hex(text.trim_start_matches("0x")).map(Self)
    }
}

impl Serialize for Bytes32 {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(&format_args!("0x{}", hex::encode(self.0)))
    }
}

/// A game's price, as a decimal string of wei.
#[derive(Deserialize)]
#[serde(try_from = "&str")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "readonly number[]"))]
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "readonly number[]"))]
pub struct Pieces(pub Attributes);

impl TryFrom<[u8; 8]> for Pieces {
    type Error = &'static str;

    fn try_from(digits: [u8; 8]) -> Result<Self, Self::Error> {
        Attributes::from_digits(digits).map(Self).ok_or("no such piece")
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Token {
    /// Zero while the token is arriving.
    pub hash: Bytes32,
    class_id: Id<Class>,
    gender: Id<Gender>,
    item: Id<Item>,
}

impl Token {
    pub fn choices(&self) -> Choices {
        Choices { class: self.class_id.0, gender: self.gender.0, item: self.item.0 }
    }

    /// The game reports a hash of zero for a token that is arriving.
    pub fn known_hash(&self) -> Option<Hash> {
        (self.hash.0 != Hash::default()).then_some(self.hash.0)
    }
}

/// A season that has been closed.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Close {
    last_id: u32,
    /// Its finale's, once that is known.
    seed: Option<Decimal<u64>>,
}

/// A token, then the tokens minted after it.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub curve: Id<Curve>,
    pub tokens: Vec<Token>,
    /// The first token's id, which places the tokens in the seasons.
    #[serde(default)]
    pub first_id: u32,
    /// Oldest first. Those that ended before the first token may be left out.
    #[serde(default)]
    closes: Vec<Close>,
    /// The last chamber to replay, for a Miner as it once stood.
    #[cfg_attr(feature = "typescript", ts(optional))]
    until: Option<u8>,
}

impl Run {
    pub fn closes(&self) -> Vec<season::Close> {
        let close = |Close { last_id, seed }: &Close| season::Close {
            last_id: (*last_id).into(),
            seed: seed.as_ref().map(|seed| seed.0.to_be_bytes()),
        };
        self.closes.iter().map(close).collect()
    }

    /// The first token's run.
    pub fn log(&self) -> Result<Log, &'static str> {
        self.log_at(0)
    }

    /// The run of the token at `place`, as far as the later tokens and its finale take it.
    pub fn log_at(&self, place: usize) -> Result<Log, &'static str> {
        let token = self.tokens.get(place).ok_or("a run needs a token")?;
        let Some(hash) = token.known_hash() else {
            return Ok(Log { spawn: Miner::arriving(token.choices()), chambers: Vec::new() });
        };
        let (first_id, closes) = (u64::from(self.first_id), self.closes());
        let id = first_id + place as u64;
        let close = closes.get(season_index(&closes, id));
        let token_hash = |at: u64| self.tokens.get((at - first_id) as usize)?.known_hash();
        let later = (id + 1..=id + u64::from(self.until.unwrap_or(LAST_CHAMBER)))
            .map_while(|at| season::chamber_hash(&keccak, close, at, token_hash));
        Ok(Log::replay(keccak, hash, token.choices(), self.curve.0, later))
    }
}
