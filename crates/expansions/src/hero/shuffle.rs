//! A training: the hero's attributes, shuffled with a dungeon's hoard.
//!
//! It has one round for each point of difficulty. A round picks a slot and throws a die to loosen
//! the piece worn there. A loose piece is swapped for the hoard's, or reforged, and the result is
//! kept if the hero's power is then higher. A Super Hero's set counts as one piece.

use dungeon_miners_engine::Hash;

use super::{Appraisal, Attributes, Dungeon, Piece, Rarity, Slot};

/// The faces of the die that loosens a piece.
pub const DIE_FACES: u8 = 128;

const SLOTS: u8 = Slot::ALL.len() as u8;

impl Rarity {
    /// How many of the [`DIE_FACES`] loosen a piece. An eighth as many loosen a Super Hero's set.
    pub const fn loose_faces(self) -> u8 {
        [80, 48, 24, 16][self as usize]
    }
}

/// What a dungeon holds in one of its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hoard {
    /// Where it lies.
    pub dungeon: Dungeon,
    /// A Normal or Rare piece of that dungeon's theme for each [`Slot`].
    pub pieces: [Piece; 8],
}

impl Hoard {
    /// The hero after a training with this roll.
    pub fn train(&self, mut hero: Attributes, roll: &Hash) -> Attributes {
        let rounds = roll.as_chunks().0.iter().take(self.dungeon.difficulty().into());
        for &[pick, die] in rounds {
            let slot = Slot::ALL[usize::from(pick % SLOTS)];
            if die % DIE_FACES < loose_faces(hero, slot) {
                hero = self.gain(hero, slot).unwrap_or(hero);
            }
        }
        hero
    }

    /// The exact chance that a training raises this hero's power.
    pub fn appraise(&self, hero: Attributes) -> Appraisal {
        let gaining = Slot::ALL.into_iter().filter(|&slot| self.gain(hero, slot).is_some());
        let wins: u64 = gaining.map(|slot| u64::from(loose_faces(hero, slot))).sum();
        // A failed round changes nothing, so a training fails when the same round fails each time.
        let (throws, rounds) = (u64::from(SLOTS) * u64::from(DIE_FACES), self.dungeon.difficulty());
        let out_of = throws.pow(rounds.into());
        Appraisal { chance: out_of - (throws - wins).pow(rounds.into()), out_of }
    }

    /// What the hero becomes if its piece in `slot` comes loose, unless it would keep what it has.
    pub fn gain(&self, hero: Attributes, slot: Slot) -> Option<Attributes> {
        let piece = self.replacement(hero.wears(slot), self.pieces[slot as usize]);
        let mut shuffled = hero;
        if hero.is_super() {
            shuffled = Some(Attributes([piece; 8])).filter(|set| set.is_super())?;
        } else {
            shuffled.0[slot as usize] = piece;
        }
        (shuffled.power() > hero.power()).then_some(shuffled)
    }

    /// A Rare piece in the hoard reforges another dungeon's Rare into this one's Epic, and its Epic
    /// or Legendary into this one's Legendary. The hero takes the hoard's piece if that is stronger.
    fn replacement(&self, worn: Piece, found: Piece) -> Piece {
        if found.rarity() != Rarity::Rare || worn.theme() == self.dungeon {
            return found;
        }
        let [.., epic, legendary] = self.dungeon.theme();
        let reforged = match worn.rarity() {
            Rarity::Normal => return found,
            Rarity::Rare => epic,
            Rarity::Epic | Rarity::Legendary => legendary,
        };
        if found.power() > reforged.power() { found } else { reforged }
    }
}

fn loose_faces(hero: Attributes, slot: Slot) -> u8 {
    let faces = hero.wears(slot).rarity().loose_faces();
    if hero.is_super() { faces / SLOTS } else { faces }
}
