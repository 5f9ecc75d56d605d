//! Monsters, how they grow with depth, and battles.

use crate::named::named_enum;
use crate::roll::{Roll, TurnRoll};
use crate::{Encounter, Event, Fighter, Hash, Keccak, Miner, Strike};

/// What a buff adds to the Miner's blows, and a debuff takes from them.
const EFFECT_DAMAGE: i16 = 4;

named_enum! {
    /// How fast monsters grow stronger. A game's curve is fixed at deployment.
    #[derive(Default)]
    Curve {
        /// Monsters first grow in chamber 16.
        #[default]
        Standard = "standard",
        /// Monsters first grow in chamber 8, as in the 2022 contract.
        Classic = "classic",
    }
}

impl Curve {
    /// How many times the monsters of `chamber` have grown.
    pub const fn depth(self, chamber: u8) -> u8 {
        match self {
            Self::Standard => (chamber / 8).saturating_sub(1),
            Self::Classic => chamber / 8,
        }
    }
}

/// A monster's stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    /// Health points.
    pub hp: u16,
    /// Attack.
    pub atk: u16,
    /// Speed.
    pub spd: u16,
}

impl Monster {
    /// The monster of an encounter before rolls and depth, if the encounter is a battle.
    pub const fn base(encounter: Encounter) -> Option<Self> {
        match encounter {
            Encounter::Slime => Some(Self { hp: 70, atk: 15, spd: 35 }),
            Encounter::Crawler => Some(Self { hp: 65, atk: 25, spd: 50 }),
            Encounter::PoisonBat => Some(Self { hp: 60, atk: 15, spd: 55 }),
            Encounter::Skeleton => Some(Self { hp: 80, atk: 30, spd: 40 }),
            _ => None,
        }
    }

    pub(crate) fn rolled(self, roll: Roll, depth: u8) -> Self {
        let (bonus, depth) = (roll.stats(), u16::from(depth));
        Self {
            hp: self.hp + u16::from(bonus.hp) + 10 * depth,
            atk: self.atk + u16::from(bonus.atk) + 5 * depth,
            spd: self.spd + u16::from(bonus.spd),
        }
    }
}

/// Fights until one side has fallen.
///
/// A battle lasts at most 9 turns: the Miner strikes in every turn that it survives, for at least
/// 22, and no monster has more than 177 HP.
pub(crate) fn fight(
    miner: &mut Miner,
    mut monster: Monster,
    encounter_hash: &Hash,
    keccak: &impl Keccak,
    tell: &mut impl FnMut(Event),
) {
    tell(Event::BattleBegan(monster));
    let mut preimage = [0; 33];
    preimage[..32].copy_from_slice(encounter_hash);

    for turn in 0..u8::MAX {
        preimage[32] = turn;
        let roll = TurnRoll(keccak.hash(&preimage));
        let order = if miner.spd + roll.miner_speed() >= monster.spd + roll.monster_speed() {
            [Fighter::Miner, Fighter::Monster]
        } else {
            [Fighter::Monster, Fighter::Miner]
        };
        for by in order {
            let damage = strike(by, miner, &mut monster, &roll);
            let (hp, ap, monster_hp) = (miner.hp, miner.ap, monster.hp);
            tell(Event::Struck(Strike { turn, by, damage, hp, ap, monster_hp }));
            if monster.hp == 0 {
                return tell(Event::MonsterSlain { turns: turn + 1 });
            }
            if !miner.survives(tell) {
                return;
            }
        }
    }
}

/// Lands one blow, and returns its force.
fn strike(by: Fighter, miner: &mut Miner, monster: &mut Monster, roll: &TurnRoll) -> u16 {
    match by {
        Fighter::Miner => {
            let effects = i16::from(miner.buff > 0) - i16::from(miner.debuff > 0);
            let bonus = roll.miner_swing() + EFFECT_DAMAGE * effects;
            let damage = miner.atk.saturating_add_signed(bonus);
            monster.hp = monster.hp.saturating_sub(damage);
            damage
        }
        Fighter::Monster => {
            let damage = monster.atk.saturating_add_signed(roll.monster_swing());
            miner.take_hit(damage);
            damage
        }
    }
}
