//! Changing any one trait changes the pixels, in the portrait and on the map's small Miner.

use std::fmt::Debug;

use dungeon_miners_engine::{Class, Gear, Gender, Looks, Miner, Slot, Status};
use dungeon_miners_miner_art::{LOOKS, figure_svg, token_svg};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Size {
    Portrait,
    Small,
}

impl Size {
    fn draw(self, miner: &Miner) -> Pixels {
        Pixels::of(&if self == Self::Portrait { token_svg(miner, &[]) } else { figure_svg(miner) })
    }
}

/// Both sizes, with a Warrior of each gender.
fn models() -> impl Iterator<Item = (Size, Miner)> {
    let warriors = Gender::ALL.map(|gender| plain(Status::Dead, Class::Warrior, gender));
    [Size::Portrait, Size::Small].into_iter().flat_map(move |size| warriors.map(|w| (size, w)))
}

/// The pairs of variants whose pictures differ in fewer than `least` pixels.
fn too_alike<T: Debug>(
    size: Size,
    least: usize,
    variants: impl Iterator<Item = (T, Miner)>,
) -> Vec<String> {
    let drawn: Vec<_> = variants.map(|(label, miner)| (label, size.draw(&miner))).collect();
    assert!(drawn.len() > 1);
    let mut pairs = Vec::new();
    for (index, (label, pixels)) in drawn.iter().enumerate() {
        for (other, other_pixels) in &drawn[..index] {
            if count_differences(&pixels.colours, &other_pixels.colours) < least {
                pairs.push(format!("{size:?}: {other:?} and {label:?}"));
            }
        }
    }
    pairs
}

fn with_each_value(miner: Miner, look: usize) -> impl Iterator<Item = (&'static str, Miner)> {
    (0..).zip(LOOKS[look].values()).map(move |(value, name)| {
        let mut values = miner.looks.to_array();
        values[look] = value;
        (name, Miner { looks: Looks::from_array(values).unwrap(), ..miner })
    })
}

#[test]
fn every_look_has_its_own_name() {
    for (look, count) in LOOKS.iter().zip(Looks::COUNTS) {
        let names: std::collections::BTreeSet<_> = look.values().collect();
        assert_eq!((names.len(), look.values().count()), (count.into(), count.into()));
    }
}

#[test]
fn every_item_differs_plainly_from_the_others_in_its_slot() {
    for (size, miner) in models() {
        for slot in Slot::ALL {
            let items = gear_of(slot).map(|gear| (gear.name(), wearing(miner, gear)));
            assert_eq!(too_alike(size, 12, items), [""; 0]);
        }
    }
}

#[test]
fn no_armor_hides_the_pants_and_no_pants_hide_the_footwear() {
    for (size, miner) in models() {
        for (outer, inner) in [(Slot::Armor, Slot::Pants), (Slot::Pants, Slot::Footwear)] {
            for worn in gear_of(outer) {
                let items = gear_of(inner).map(|gear| (gear, wearing(wearing(miner, worn), gear)));
                assert_eq!(too_alike(size, 4, items), [""; 0], "under {worn}");
            }
        }
    }
}

#[test]
fn every_armor_and_pants_clothe_the_body() {
    for (size, miner) in models() {
        // The belly and the hips, which must not change with the skin.
        let (x, y, width, height) =
            if size == Size::Small { (19, 27, 6, 7) } else { (29, 42, 7, 7) };
        for gear in gear_of(Slot::Armor).chain(gear_of(Slot::Pants)) {
            let [pale, dark] = [0, 9].map(|skin_tone| {
                let looks = Looks { skin_tone, ..miner.looks };
                size.draw(&Miner { looks, ..wearing(miner, gear) }).crop(x, y, width, height)
            });
            assert_eq!(pale, dark, "{size:?}: {gear}");
        }
    }
}

fn rightly_hides(size: Size, headgear: Gear, look: &str) -> bool {
    match headgear.name() {
        "Assassin's Mask" => look == "Mouth",
        "Ancient Mask" => look.starts_with("Hair"),
        "Iron Helm" | "Misty Hood" | "Phoenix Helm" | "Soul Shroud" | "Bronze Helm" => {
            size == Size::Small && look.starts_with("Hair")
        }
        _ => false,
    }
}

#[test]
fn every_look_shows_under_all_headgear_but_what_covers_it() {
    let mut hidden = Vec::new();
    for (size, miner) in models() {
        for headgear in gear_of(Slot::Headgear) {
            for (index, look) in LOOKS.iter().enumerate() {
                let alike = too_alike(size, 1, with_each_value(wearing(miner, headgear), index));
                if !alike.is_empty() && !rightly_hides(size, headgear, look.name) {
                    hidden.push(format!("{} {headgear}, {}", miner.gender, alike[0]));
                }
            }
        }
    }
    assert_eq!(hidden, [""; 0]);
}

#[test]
fn no_class_mark_hides_a_look() {
    for (size, miner) in models() {
        for class in Class::ALL {
            for look in 0..LOOKS.len() {
                let alike = too_alike(size, 1, with_each_value(Miner { class, ..miner }, look));
                assert_eq!(alike, [""; 0], "{class}");
            }
        }
    }
}

#[test]
fn each_class_and_gender_has_its_own_face() {
    for size in [Size::Portrait, Size::Small] {
        let of = |gender| Class::ALL.map(|c| ((c, gender), plain(Status::Dead, c, gender)));
        assert_eq!(too_alike(size, 3, Gender::ALL.into_iter().flat_map(of)), [""; 0]);
    }
}

#[test]
fn the_frame_tells_the_row_of_the_fatal_chamber_or_an_escape() {
    let frame = |status, chamber| {
        let miner = Miner { status, chamber, ..explorer() };
        Size::Portrait.draw(&miner).crop(32, 0, 1, 3)
    };
    let fallen: Vec<_> = (1..=46).map(|chamber| (chamber, frame(Status::Dead, chamber))).collect();
    for (chamber, pixels) in &fallen {
        for (other, other_pixels) in &fallen {
            assert_eq!(pixels == other_pixels, chamber / 8 == other / 8, "{chamber} and {other}");
        }
        assert_ne!(*pixels, frame(Status::Escaped, 46));
    }
}

#[test]
fn each_class_arrives_in_its_own_cloak() {
    let classes = Class::ALL.map(|class| (class, plain(Status::Arriving, class, Gender::Male)));
    assert_eq!(too_alike(Size::Portrait, 50, classes.into_iter()), [""; 0]);
}
