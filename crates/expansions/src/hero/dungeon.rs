//! The training dungeons: what each costs, and what its state lays out.

use dungeon_miners_engine::{Keccak, named_enum};

use super::{Hoard, Piece};
use crate::{Goods, pick};

named_enum! {
    /// Where a hero trains, easiest first.
    Dungeon {
        MossyWarren = "Mossy Warren",
        SunkenTemple = "Sunken Temple",
        EmberForge = "Ember Forge",
        StarfallSpire = "Starfall Spire",
    }
}

/// In hundredths of Iron, Silver, Gold and Gem.
const COSTS: [[u32; 4]; 4] =
    [[100, 0, 0, 0], [150, 100, 0, 0], [200, 150, 25, 0], [300, 200, 35, 10]];

/// How often, in 16, a hoard holds each of its theme's four Normal and two Rare pieces.
const HOARD_WEIGHTS: [u32; 6] = [3, 3, 3, 2, 3, 2];

impl Dungeon {
    /// From 1 to 4: the number of rounds in a training.
    pub const fn difficulty(self) -> u8 {
        self.id() + 1
    }

    /// What one training burns.
    pub const fn cost(self) -> Goods {
        Goods(COSTS[self as usize])
    }

    /// All that it can yield, in digit order: four Normal pieces, two Rare, an Epic, a Legendary.
    pub fn theme(self) -> [Piece; 8] {
        let mut theme = [Piece(0); 8];
        let own = Piece::all().filter(|piece| piece.theme() == self);
        theme.iter_mut().zip(own).for_each(|(place, piece)| *place = piece);
        theme
    }

    /// What it holds in `state`, which is the number of trainings begun in it.
    ///
    /// Nothing else goes into the hash, so no player can steer what the next one finds.
    pub fn hoard(self, keccak: &impl Keccak, state: u64) -> Hoard {
        let mut preimage = [self.id(); 9];
        preimage[1..].copy_from_slice(&state.to_be_bytes());
        let (hash, theme) = (keccak.hash(&preimage), self.theme());
        let piece = |slot: usize| theme[pick(&HOARD_WEIGHTS, u32::from(hash[slot] % 16))];
        Hoard { dungeon: self, pieces: core::array::from_fn(piece) }
    }
}
