//! What a ticket wins. Every draw wins something.

use dungeon_miners_engine::{Hash, named_enum};

use super::{Asset, Outfit};
use crate::{pick, point};

/// The chance that a draw wins an upgrade, while the Miner has anything left to upgrade.
pub const UPGRADE_PERCENT: u32 = 30;

named_enum! {
    /// The kinds of collectible, commonest first.
    Relic {
        Lantern = "Lost Lantern",
        Canary = "Brass Canary",
        Fossil = "Spiral Fossil",
        Geode = "Singing Geode",
        Idol = "Jade Idol",
        Crown = "Deep King's Crown",
    }
}

const RELIC_PERCENTS: [u32; 6] = [35, 25, 18, 12, 7, 3];

impl Relic {
    /// Its share of the draws that win a relic.
    pub const fn percent(self) -> u32 {
        RELIC_PERCENTS[self as usize]
    }
}

/// What one draw wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    /// The Miner's humblest asset, or the first of them, rises one rarity for nothing.
    Upgrade(Asset),
    /// A numbered collectible.
    Relic(Relic),
}

impl Prize {
    /// The prize that a roll gives a Miner with `outfit`.
    pub fn draw(outfit: Outfit, roll: &Hash) -> Self {
        let upgradable = Asset::ALL.into_iter().filter(|&asset| outfit.upgraded(asset).is_some());
        match upgradable.min_by_key(|&asset| outfit.rarity(asset)) {
            Some(asset) if point(roll, 0, 100) < UPGRADE_PERCENT => Self::Upgrade(asset),
            _ => Self::Relic(Relic::ALL[pick(&RELIC_PERCENTS, point(roll, 1, 100))]),
        }
    }
}
