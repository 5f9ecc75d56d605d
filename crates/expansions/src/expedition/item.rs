//! The ERC-1155 tokens, and their ids.

use core::num::NonZeroU32;

use super::Relic;
use crate::Resource;

const TICKET_ID: u64 = 4;

/// A relic's id is its draw's number times this, plus its kind: 1,702 is a fossil from draw 17.
const IDS_PER_DRAW: u64 = 100;

/// A token of the expeditions contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Counted in hundredths.
    Resource(Resource),
    /// Buys one lottery draw.
    Ticket,
    /// One of a kind, since no two draws have the same number.
    Relic {
        /// What it is.
        relic: Relic,
        /// The number of the draw that won it.
        draw: NonZeroU32,
    },
}

impl Item {
    /// Its ERC-1155 id.
    pub const fn id(self) -> u64 {
        match self {
            Self::Resource(resource) => resource as u64,
            Self::Ticket => TICKET_ID,
            Self::Relic { relic, draw } => draw.get() as u64 * IDS_PER_DRAW + relic as u64,
        }
    }

    /// The item that has this id, or would if it were minted.
    pub fn from_id(id: u64) -> Option<Self> {
        let kind = (id % IDS_PER_DRAW) as u8;
        match NonZeroU32::new((id / IDS_PER_DRAW).try_into().ok()?) {
            Some(draw) => Some(Self::Relic { relic: Relic::from_id(kind)?, draw }),
            None if id == TICKET_ID => Some(Self::Ticket),
            None => Resource::from_id(kind).map(Self::Resource),
        }
    }

    /// The name that people see, without a relic's number.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resource(resource) => resource.name(),
            Self::Ticket => "Lottery Ticket",
            Self::Relic { relic, .. } => relic.name(),
        }
    }
}
