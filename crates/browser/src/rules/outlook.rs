//! What published rounds decide before anybody seals them, and whose the pot then is.

use dungeon_miners_abi as abi;
use dungeon_miners_decisions::stakes::{Awarded, Stakes, Win};
use dungeon_miners_engine::ledger::Entry;
use dungeon_miners_engine::outlook::{self, Recent};
use serde::{Deserialize, Serialize};

use super::input::{Bytes32, Decimal, Run, Wei};
use super::keccak;

/// A game as the chain has it.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standpoint {
    price: Wei,
    genesis: Bytes32,
    /// With every closed season. It needs tokens only for the entries that are to be sealed.
    recent: Run,
    supply: u32,
    sealed_supply: u32,
    finales: u32,
    cut_off: u32,
    arriving_extras: u32,
    gifts: Decimal<u128>,
    sealed_gifts: Decimal<u128>,
    /// The gift of each entry of the queue.
    queued_gifts: Vec<Decimal<u128>>,
    is_shut_down: bool,
    pot: Decimal<u128>,
    wins: Vec<Win>,
    /// What each token can collect, by its id.
    held: Vec<(u64, Decimal<u128>)>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outlook {
    /// By token id.
    hashes: Vec<(u64, Bytes32)>,
    /// By season's number.
    seeds: Vec<(u32, String)>,
    /// For each win that the chain lacks, where the entry that decides it stands in the queue, from 0.
    places: Vec<usize>,
    stakes: Stakes,
}

/// `randomness` is that of each entry from the head of the queue on, as far as it is known.
pub fn outlook(game: &Standpoint, randomness: &[Bytes32]) -> Result<Outlook, &'static str> {
    let run = &game.recent;
    let closes = run.closes();
    let books = abi::Books {
        supply: game.supply.into(),
        sealedSupply: game.sealed_supply.into(),
        closedSeasons: closes.len() as u64,
        finales: game.finales.into(),
        cutOff: game.cut_off.into(),
        arrivingExtras: game.arriving_extras.into(),
        gifts: game.gifts.0.try_into().or(Err("too many gifts"))?,
        sealedGifts: game.sealed_gifts.0.try_into().or(Err("too many gifts"))?,
        isShutDown: game.is_shut_down,
        ..abi::Books::default()
    };
    if books.cutOff > books.sealedSupply || books.sealedGifts > books.gifts {
        return Err("the game's books don't add up");
    }
    let recent = Recent {
        keccak,
        curve: run.curve.0,
        genesis: game.genesis.0,
        first_id: run.first_id.into(),
        tokens: run.tokens.iter().map(|token| (token.known_hash(), token.choices())).collect(),
        closes,
    };
    let gifts = game.queued_gifts.iter().map(|gift| gift.0);
    let mut ahead = outlook::Outlook::new(recent, game.price.0, books.ledger(), gifts);

    let mut found = Outlook::default();
    for (place, randomness) in randomness.iter().enumerate() {
        match ahead.seal(&randomness.0).ok_or("the queue holds more than the game")? {
            Entry::Token(id) => {
                found.hashes.extend(ahead.recent().hash(id).map(|hash| (id, Bytes32(hash))));
            }
            Entry::Finale(season) => {
                let seed = ahead.recent().closes[season as usize - 1].seed;
                found.seeds.extend(seed.map(|seed| (season, u64::from_be_bytes(seed).to_string())));
            }
        }
        found.places.resize(ahead.wins().count(), place);
    }
    let chain = Awarded {
        counts: books.ledger().0,
        pot: game.pot.0,
        wins: game.wins.clone(),
        held: game.held.iter().map(|(id, wei)| (*id, wei.0)).collect(),
    };
    Ok(Outlook { stakes: Stakes::with_seasons(chain, &ahead), ..found })
}
