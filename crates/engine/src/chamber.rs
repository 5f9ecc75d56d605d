//! One chamber, step by step.

use crate::battle::fight;
use crate::roll::Roll;
use crate::{
    Curve, Encounter, Event, Hash, Keccak, LAST_CHAMBER, Miner, Monster, Skill, Slot, Status,
};

/// What a Curse sets its counter to, and what a Buff or Debuff adds to its own.
const EFFECT_CHAMBERS: u8 = 4;

impl Miner {
    /// Takes an exploring Miner through its next chamber, telling `tell` all that happens there.
    ///
    /// Returns the chamber's kind, or `None`, with no change, if the Miner is not exploring. Most
    /// callers want a [`Run`](crate::Run), which derives the encounter hash from token hashes.
    pub fn enter(
        &mut self,
        encounter_hash: &Hash,
        curve: Curve,
        keccak: &impl Keccak,
        tell: &mut impl FnMut(Event),
    ) -> Option<Encounter> {
        if self.status != Status::Exploring {
            return None;
        }
        let roll = Roll(encounter_hash);
        let encounter = roll.encounter();
        self.chamber += 1;

        self.use_class_skill(tell);
        if self.curse > 0 && encounter != Encounter::Curse {
            self.curse -= 1;
            tell(Event::CurseLingered { damage: self.take_curse_damage() });
        }
        if self.survives(tell) {
            tell(Event::Met(encounter));
            if let Some(monster) = Monster::base(encounter) {
                let monster = monster.rolled(roll, curve.depth(self.chamber));
                fight(self, monster, encounter_hash, keccak, tell);
            } else {
                self.meet(encounter, roll, tell);
            }
        }
        self.buff = self.buff.saturating_sub(1);
        self.debuff = self.debuff.saturating_sub(1);

        if !self.survives(tell) {
            self.status = Status::Dead;
            tell(Event::Died);
        } else if self.chamber == LAST_CHAMBER {
            self.status = Status::Escaped;
            tell(Event::Escaped);
        }
        Some(encounter)
    }

    fn use_class_skill(&mut self, tell: &mut impl FnMut(Event)) {
        if self.class.has(Skill::Fortify) {
            let (_, ap) = self.restore(0, 2);
            tell(Event::Fortified { ap });
        }
        if self.class.has(Skill::Survivalist) {
            let (hp, _) = self.restore(3, 0);
            self.base_hp += 2;
            tell(Event::Toughened { hp });
        }
    }

    /// Every encounter that is not a battle.
    fn meet(&mut self, encounter: Encounter, roll: Roll, tell: &mut impl FnMut(Event)) {
        match encounter {
            Encounter::Trap => {
                let full = roll.trap_damage();
                let damage = if self.class.has(Skill::LightSteps) { full / 2 } else { full };
                self.take_hit(damage);
                tell(Event::Trapped { damage });
            }
            Encounter::Curse if self.class.has(Skill::Ward) => tell(Event::Warded),
            Encounter::Curse => {
                self.curse = EFFECT_CHAMBERS;
                tell(Event::Cursed { damage: self.take_curse_damage() });
            }
            Encounter::Buff => self.buff += EFFECT_CHAMBERS,
            Encounter::Debuff => self.debuff += EFFECT_CHAMBERS,
            Encounter::Gold => tell(self.find_gold(roll.gold_found())),
            Encounter::Thief if self.class.has(Skill::FiendishFriends) => {
                tell(Event::Gained(self.gain(roll.slot(), roll.thief_tier())));
            }
            Encounter::Thief => {
                let stolen = roll.gold_stolen().min(self.gold);
                self.gold -= stolen;
                tell(Event::Robbed(stolen));
            }
            Encounter::Rest => tell(self.recover(roll.rest_hp(), 0)),
            Encounter::Gear => tell(Event::Gained(self.gain(roll.slot(), roll.found_tier()))),
            Encounter::Merchant => match roll.purchase(self.gold) {
                Some((price, tier)) => {
                    self.gold -= price;
                    tell(Event::Paid(price));
                    tell(Event::Gained(self.gain(roll.slot(), tier)));
                }
                None => tell(Event::Paid(0)),
            },
            Encounter::Treasure => {
                tell(self.find_gold(roll.treasure_gold()));
                tell(Event::Gained(self.gain(roll.slot(), roll.treasure_tier())));
            }
            Encounter::Heal => tell(self.recover(self.base_hp / 2, self.base_ap / 2)),
            Encounter::Revive => self.revives += 1,
            Encounter::Armory => {
                for &slot in &Slot::ALL {
                    tell(Event::Gained(self.gain(slot, roll.armory_tier(slot))));
                }
                tell(self.recover(self.base_hp, self.base_ap));
            }
            Encounter::Empty
            | Encounter::Slime
            | Encounter::Crawler
            | Encounter::PoisonBat
            | Encounter::Skeleton => {}
        }
    }

    fn find_gold(&mut self, gold: u16) -> Event {
        self.gold += gold;
        Event::FoundGold(gold)
    }

    fn recover(&mut self, hp: u16, ap: u16) -> Event {
        let (hp, ap) = self.restore(hp, ap);
        Event::Restored { hp, ap }
    }
}
