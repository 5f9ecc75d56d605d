//! A Miner's state, and the ways in which it changes.
//!
//! No sum here can overflow. The best chamber, an Armory of five Legendaries, adds at most 55 to a
//! stat, and the richest gives 75 gold, so 46 of them stay below 4,000. The counters rise by at
//! most 4 a chamber and fall by 1, so they stay below 140.

use crate::named::named_enum;
use crate::roll::Roll;
use crate::{Choices, Class, Event, Gear, Gender, Hash, Item, Looks, Skill, Slot, Stats, Tier};

named_enum! {
    /// Where a Miner's run stands.
    Status {
        Exploring = "Exploring",
        Dead = "Dead",
        Escaped = "Escaped",
        /// Minted in this very block of a `sealed` game, so its hash is not yet known.
        Arriving = "Arriving",
    }
}

/// A Miner at one point of its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Miner {
    /// Where the run stands.
    pub status: Status,
    /// The player's choice of class.
    pub class: Class,
    /// The player's choice of gender.
    pub gender: Gender,
    /// The player's choice of starting item.
    pub item: Item,
    /// The last chamber entered: 0 at the spawn, and the fatal one for a dead Miner.
    pub chamber: u8,
    /// The most HP that it can have.
    pub base_hp: u16,
    /// The most AP that it can have.
    pub base_ap: u16,
    /// Health points. At 0 the Miner is dead.
    pub hp: u16,
    /// Armor points, which absorb most of a hit.
    pub ap: u16,
    /// Attack.
    pub atk: u16,
    /// Speed, which decides who strikes first.
    pub spd: u16,
    /// Gold, which the Merchant and the Thief take.
    pub gold: u16,
    /// The item worn in each [`Slot`].
    pub gear: [Gear; 5],
    /// How many more chambers a curse will hurt it in.
    pub curse: u8,
    /// How many more chambers it strikes harder in.
    pub buff: u8,
    /// How many more chambers it strikes softer in.
    pub debuff: u8,
    /// How many deaths it can undo.
    pub revives: u8,
    /// Its cosmetic traits.
    pub looks: Looks,
}

impl Miner {
    /// A Miner that has no hash yet: its choices, tier 0 gear and zeros.
    pub fn arriving(choices: Choices) -> Self {
        let Choices { class, gender, item } = choices;
        Self {
            status: Status::Arriving,
            class,
            gender,
            item,
            chamber: 0,
            base_hp: 0,
            base_ap: 0,
            hp: 0,
            ap: 0,
            atk: 0,
            spd: 0,
            gold: 0,
            gear: const { bare_gear() },
            curse: 0,
            buff: 0,
            debuff: 0,
            revives: 0,
            looks: Looks::default(),
        }
    }

    /// The Miner that a token hash and a player's choices give.
    pub fn spawn(hash: &Hash, choices: Choices) -> Self {
        let roll = Roll(hash);
        let mut miner = Self::arriving(choices);
        miner.status = Status::Exploring;
        miner.looks = Looks::from_hash(hash);
        miner.add(choices.class.stats());
        miner.add(roll.stats());
        miner.add(choices.item.stats());
        for &slot in &Slot::ALL {
            miner.gain(slot, roll.spawn_tier(slot));
        }
        miner
    }

    /// The player's choices.
    pub const fn choices(&self) -> Choices {
        Choices { class: self.class, gender: self.gender, item: self.item }
    }

    /// The item worn in `slot`.
    pub const fn wears(&self, slot: Slot) -> Gear {
        self.gear[slot as usize]
    }

    /// How many chambers it got through alive.
    pub fn chambers_cleared(&self) -> u8 {
        self.chamber.saturating_sub(u8::from(self.status == Status::Dead))
    }

    pub(crate) const fn is_alive(&self) -> bool {
        self.hp > 0
    }

    fn add(&mut self, stats: Stats) {
        self.base_hp += u16::from(stats.hp);
        self.hp += u16::from(stats.hp);
        self.base_ap += u16::from(stats.ap);
        self.ap += u16::from(stats.ap);
        self.atk += u16::from(stats.atk);
        self.spd += u16::from(stats.spd);
    }

    /// Every item adds its stats, but only the best in a slot is worn.
    pub(crate) fn gain(&mut self, slot: Slot, tier: Tier) -> Gear {
        let gear = Gear::new(slot, tier, self.class);
        self.add(gear.stats());
        self.gear[slot as usize] = self.wears(slot).max(gear);
        gear
    }

    /// Returns the HP and AP that were really restored.
    pub(crate) fn restore(&mut self, hp: u16, ap: u16) -> (u16, u16) {
        let hp = hp.min(self.base_hp - self.hp);
        let ap = ap.min(self.base_ap - self.ap);
        self.hp += hp;
        self.ap += ap;
        (hp, ap)
    }

    pub(crate) fn take_hit(&mut self, damage: u16) {
        let past_armor = if self.class.has(Skill::Hubris) { damage / 2 } else { damage / 3 };
        let absorbed = (damage - past_armor).min(self.ap);
        self.ap -= absorbed;
        self.hp = self.hp.saturating_sub(damage - absorbed);
    }

    /// Returns the damage.
    pub(crate) fn take_curse_damage(&mut self) -> u16 {
        let damage = (self.hp / 10).max(5);
        self.hp = self.hp.saturating_sub(damage);
        damage
    }

    /// Follows all damage: spends a revive if one is needed, and says whether the Miner lives.
    pub(crate) fn survives(&mut self, tell: &mut impl FnMut(Event)) -> bool {
        if !self.is_alive() && self.revives > 0 {
            self.revives -= 1;
            self.hp = self.base_hp / 4;
            self.ap = self.ap.max(self.base_ap / 4);
            tell(Event::Revived { hp: self.hp });
        }
        self.is_alive()
    }
}

/// Tier 0 in every slot, which is the same for all classes and adds nothing.
const fn bare_gear() -> [Gear; 5] {
    const fn bare(slot: Slot) -> Gear {
        Gear::new(slot, Tier(0), Class::Warrior)
    }
    let [head, armor, pants, feet, weapon] = Slot::ALL;
    [bare(head), bare(armor), bare(pants), bare(feet), bare(weapon)]
}
