//! A Miner's three tools and its mine.

use dungeon_miners_engine::named_enum;

use crate::Goods;

named_enum! {
    /// What a Miner can upgrade.
    Asset {
        /// Its boost is ticket luck.
        Drill = "Drill",
        /// Its boost is time.
        Pickaxe = "Pickaxe",
        /// Their boost is resource luck.
        Gloves = "Gloves",
        /// Adds resource luck, and no power.
        Mine = "Mine",
    }
}

named_enum! {
    /// How good an [`Asset`] is.
    Rarity {
        Common = "Common",
        Rare = "Rare",
        Legendary = "Legendary",
    }
}

impl Rarity {
    /// The rarity that an upgrade from this one gives.
    pub fn next(self) -> Option<Self> {
        Self::from_id(self.id() + 1)
    }
}

/// What each asset costs at Rare and at Legendary, in hundredths of Iron, Silver, Gold and Gem.
/// The first two that a Miner can afford need one resource each, so that any luck buys one.
const COSTS: [[[u32; 4]; 2]; 4] = [
    [[1_200, 900, 150, 0], [18_000, 14_000, 2_200, 600]],
    [[750, 0, 0, 0], [12_000, 6_000, 1_000, 200]],
    [[0, 600, 0, 0], [9_000, 11_000, 1_400, 300]],
    [[2_500, 2_000, 300, 0], [25_000, 17_000, 3_000, 800]],
];

impl Asset {
    /// The power that it adds.
    pub const fn power(self, rarity: Rarity) -> u32 {
        match self {
            Self::Mine => 0,
            _ => [1, 3, 6][rarity as usize],
        }
    }

    /// Its boost, in percent.
    pub const fn boost(self, rarity: Rarity) -> u32 {
        match self {
            Self::Mine => [0, 5, 10][rarity as usize],
            _ => [5, 18, 32][rarity as usize],
        }
    }

    /// What the upgrade to `rarity` burns. Every asset starts Common, so that has no cost.
    pub fn cost(self, rarity: Rarity) -> Option<Goods> {
        Some(Goods(COSTS[self as usize][(rarity as usize).checked_sub(1)?]))
    }
}

/// The rarity of each [`Asset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outfit(pub [Rarity; 4]);

impl Outfit {
    /// What every Miner starts with.
    pub const NEW: Self = Self([Rarity::Common; 4]);

    /// The outfit with these rarity ids, if all exist.
    pub fn from_ids(ids: [u8; 4]) -> Option<Self> {
        let [drill, pickaxe, gloves, mine] = ids.map(Rarity::from_id);
        Some(Self([drill?, pickaxe?, gloves?, mine?]))
    }

    /// The id of each rarity.
    pub fn ids(self) -> [u8; 4] {
        self.0.map(Rarity::id)
    }

    /// The rarity of one asset.
    pub const fn rarity(self, asset: Asset) -> Rarity {
        self.0[asset as usize]
    }

    /// The outfit with `asset` one rarity better, unless it is Legendary.
    pub fn upgraded(mut self, asset: Asset) -> Option<Self> {
        self.0[asset as usize] = self.rarity(asset).next()?;
        Some(self)
    }

    /// Multiplies the amount that a task yields.
    pub fn power(self) -> u32 {
        Asset::ALL.iter().map(|&asset| asset.power(self.rarity(asset))).sum()
    }

    /// In percent, at most 42. It moves weight to a task's better resources.
    pub const fn resource_luck(self) -> u32 {
        self.boost(Asset::Gloves) + self.boost(Asset::Mine)
    }

    /// In percent.
    pub const fn ticket_luck(self) -> u32 {
        self.boost(Asset::Drill)
    }

    /// In percent.
    pub const fn time_boost(self) -> u32 {
        self.boost(Asset::Pickaxe)
    }

    const fn boost(self, asset: Asset) -> u32 {
        asset.boost(self.rarity(asset))
    }
}
