//! Resources, which expeditions bring back and both games spend.

use core::fmt;

use dungeon_miners_engine::named_enum;

named_enum! {
    /// What a task yields. Its id is also its ERC-1155 id.
    Resource {
        Iron = "Iron",
        Silver = "Silver",
        Gold = "Gold",
        Gem = "Mysterious Gem",
    }
}

impl Resource {
    /// What one whole unit counts for in a forecast. Nothing buys or sells at this rate.
    pub const fn worth(self) -> u32 {
        [50, 100, 500, 1_000][self as usize]
    }
}

/// An amount of each [`Resource`], in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goods(pub [u32; 4]);

impl Goods {
    /// Each resource of which there is any, with its amount.
    pub fn iter(self) -> impl Iterator<Item = (Resource, u32)> {
        Resource::ALL.into_iter().zip(self.0).filter(|&(_, amount)| amount > 0)
    }
}

/// As "7.5 Iron, 2 Silver", or "nothing".
impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return f.write_str("nothing");
        }
        for (place, (resource, amount)) in self.iter().enumerate() {
            let separator = if place == 0 { "" } else { ", " };
            write!(f, "{separator}{} {resource}", Hundredths(amount.into()))?;
        }
        Ok(())
    }
}

/// An amount of a resource, shown in whole units: 750 is "7.5".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hundredths(pub u64);

impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (whole, 0) => write!(f, "{whole}"),
            (whole, part) if part % 10 == 0 => write!(f, "{whole}.{}", part / 10),
            (whole, part) => write!(f, "{whole}.{part:02}"),
        }
    }
}
