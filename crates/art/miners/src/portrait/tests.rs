use core::cmp::max_by_key;

use dungeon_miners_engine::{Choices, Class, Gear, Gender, Looks, Miner, Status};

use crate::canvas::PLACES;

fn places(miner: &Miner) -> usize {
    super::paint(miner).palette().len()
}

/// Makes each item and look in turn whichever takes the most places. Their inks add up, so this
/// misses only a few blended colours at most.
fn most_colourful(mut best: Miner) -> Miner {
    for gear in Gear::all() {
        let mut other = best;
        other.gear[gear.slot() as usize] = gear;
        best = max_by_key(best, other, places);
    }
    for (look, count) in Looks::COUNTS.into_iter().enumerate() {
        for value in 0..count {
            let mut looks = best.looks.to_array();
            looks[look] = value;
            let looks = Looks::from_array(looks).unwrap();
            best = max_by_key(best, Miner { looks, ..best }, places);
        }
    }
    best
}

#[test]
fn every_portrait_leaves_a_fifth_of_the_palette() {
    let deaths = [1, 8, 16, 24, 32, 40].map(|chamber| (Status::Dead, chamber));
    for (status, chamber) in deaths.into_iter().chain([(Status::Escaped, 46)]) {
        for (class, gender) in Class::ALL.into_iter().flat_map(|c| Gender::ALL.map(|g| (c, g))) {
            let blank = Miner::arriving(Choices { class, gender, ..Choices::default() });
            let miner = most_colourful(Miner { status, chamber, ..blank });
            assert!(places(&miner) <= PLACES * 4 / 5, "{miner:?}");
        }
    }
}
