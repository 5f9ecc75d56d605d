//! Miners to draw.

use dungeon_miners_engine::{
    Choices, Class, Encounter, Gear, Gender, Item, LAST_CHAMBER, Looks, Miner, Slot, Standing,
    Status, Wait,
};
pub use dungeon_miners_test_support::pixels::*;
use proptest::prelude::*;

pub fn plain(status: Status, class: Class, gender: Gender) -> Miner {
    let blank = Miner::arriving(Choices { class, gender, item: Item::None });
    Miner { status, base_hp: 200, hp: 150, base_ap: 90, ap: 45, atk: 50, spd: 60, ..blank }
}

pub fn explorer() -> Miner {
    plain(Status::Exploring, Class::Warrior, Gender::Male)
}

pub fn gear_of(slot: Slot) -> impl Iterator<Item = Gear> {
    Gear::all().filter(move |gear| gear.slot() == slot)
}

pub fn wearing(mut miner: Miner, gear: Gear) -> Miner {
    miner.gear[gear.slot() as usize] = gear;
    miner
}

/// Anything that the renderer accepts, whether or not a run could give it.
pub fn any_token() -> impl Strategy<Value = (Miner, Vec<Encounter>)> {
    use prop::sample::select;
    let who = (select(&Status::ALL), select(&Class::ALL), select(&Gender::ALL), select(&Item::ALL));
    let stat = || prop_oneof![0..400u16, any::<u16>(), Just(0)];
    let gear = Slot::ALL.map(|slot| select(gear_of(slot).collect::<Vec<_>>()));
    let met = prop::collection::vec(select(&Encounter::ALL), 0..=usize::from(LAST_CHAMBER));
    let looks = Looks::COUNTS.map(|count| 0..count);
    (who, [(); 7].map(|()| stat()), gear, [0..3u8, 0..3, 0..3, 0..3], looks, met).prop_map(
        |((status, class, gender, item), stats, gear, counters, looks, met)| {
            let [base_hp, base_ap, hp, ap, atk, spd, gold] = stats;
            let [curse, buff, debuff, revives] = counters;
            let (chamber, looks) = (met.len() as u8, Looks::from_array(looks).unwrap());
            #[rustfmt::skip]
            let miner = Miner {
                status, class, gender, item, chamber, base_hp, base_ap, hp, ap, atk, spd, gold,
                gear, curse, buff, debuff, revives, looks,
            };
            (miner, met)
        },
    )
}

/// Any standing that the renderer accepts.
pub fn any_standing() -> impl Strategy<Value = Standing> {
    let number = || prop_oneof![Just(0), any::<u64>()];
    let won = prop_oneof![Just(0), any::<u64>().prop_map(u128::from), any::<u128>()];
    (number(), prop::sample::select(&Wait::ALL), number(), won, any::<bool>()).prop_map(
        |(season, waits_for, round, won, claimable)| Standing {
            season,
            waits_for,
            round,
            won,
            claimable,
        },
    )
}
