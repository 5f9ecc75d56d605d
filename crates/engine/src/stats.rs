//! The four figures that classes, starting items and gear add to a Miner.

/// What one source adds to a Miner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Health points.
    pub hp: u8,
    /// Armor points.
    pub ap: u8,
    /// Attack.
    pub atk: u8,
    /// Speed.
    pub spd: u8,
}

/// Lets the rule tables read as rows of HP, AP, ATK and SPD.
pub(crate) const fn stats(hp: u8, ap: u8, atk: u8, spd: u8) -> Stats {
    Stats { hp, ap, atk, spd }
}
