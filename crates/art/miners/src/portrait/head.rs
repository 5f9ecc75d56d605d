//! The face, its class's marks, and hair that fits under the headgear.

use core::ops::RangeInclusive;

use dungeon_miners_engine::{Class, Gender, Miner};

use super::Layers;
use crate::canvas::{Canvas, Colour, SIDE};
use crate::looks::pick;
use crate::sheet::Sprite;
use crate::sprites::{flags, portrait as art};

/// The columns of the face.
const FACE: RangeInclusive<usize> = 20..=44;
/// The columns that every hat covers.
const CROWN: RangeInclusive<usize> = 17..=46;
/// The rows where headgear shades the face.
const SHADED: RangeInclusive<usize> = 15..=33;
/// The first row below every hat's brim.
const BRIM: usize = 18;
/// The first row below a hood's sides.
const SHOULDERS: usize = 36;

const SHADOW: Colour = Colour::rgb([0x2c, 0x10, 0x30]);
/// How strongly shadows and tints cover the skin, in sixteenths.
const SHEER: u32 = 5;

/// By gender, then eye type.
static EYES: [[Sprite; 4]; 2] = [
    [art::EYES_MALE_STEADY, art::EYES_MALE_FIERCE, art::EYES_MALE_WEARY, art::EYES_MALE_BRIGHT],
    [
        art::EYES_FEMALE_STEADY,
        art::EYES_FEMALE_FIERCE,
        art::EYES_FEMALE_WEARY,
        art::EYES_FEMALE_BRIGHT,
    ],
];

static MOUTHS: [Sprite; 8] = [
    art::MOUTH_SMILE,
    art::MOUTH_STERN,
    art::MOUTH_GRIN,
    art::MOUTH_SMIRK,
    art::MOUTH_LAUGH,
    art::MOUTH_FROWN,
    art::MOUTH_SNARL,
    art::MOUTH_CHEEKY,
];

/// By gender, then hair type.
static HAIR: [[Layers; 8]; 2] = [
    [
        Layers::of(art::HAIR_MALE_TOUSLED),
        Layers::of(art::HAIR_MALE_SWEPT),
        Layers::of(art::HAIR_MALE_FLOWING).back(art::BACK_HAIR_MALE_FLOWING),
        Layers::of(art::HAIR_MALE_PONYTAIL).back(art::BACK_HAIR_MALE_PONYTAIL),
        Layers::of(art::HAIR_MALE_BRAIDED),
        Layers::of(art::HAIR_MALE_CURLY),
        Layers::of(art::HAIR_MALE_TOPKNOT),
        Layers::of(art::HAIR_MALE_WILD),
    ],
    [
        Layers::of(art::HAIR_FEMALE_TOUSLED),
        Layers::of(art::HAIR_FEMALE_SWEPT).back(art::BACK_HAIR_FEMALE_SWEPT),
        Layers::of(art::HAIR_FEMALE_FLOWING).back(art::BACK_HAIR_FEMALE_FLOWING),
        Layers::of(art::HAIR_FEMALE_PONYTAIL).back(art::BACK_HAIR_FEMALE_PONYTAIL),
        Layers::of(art::HAIR_FEMALE_BRAIDED),
        Layers::of(art::HAIR_FEMALE_CURLY).back(art::BACK_HAIR_FEMALE_CURLY),
        Layers::of(art::HAIR_FEMALE_TOPKNOT),
        Layers::of(art::HAIR_FEMALE_WILD).back(art::BACK_HAIR_FEMALE_WILD),
    ],
];

fn hair(miner: &Miner) -> Layers {
    pick(&HAIR[usize::from(miner.gender.id())], miner.looks.hair_type)
}

/// Draws what hangs behind the body.
pub fn draw_back(canvas: &mut Canvas, miner: &Miner, headgear: Layers) {
    canvas.draw(headgear.back);
    if !headgear.main.has(flags::COVERS_NAPE) {
        canvas.draw(hair(miner).back);
    }
}

/// Draws the head and what it wears.
pub fn draw(canvas: &mut Canvas, miner: &Miner, headgear: Sprite) {
    match miner.gender {
        Gender::Male => canvas.draw(art::FACE_MALE),
        Gender::Female => {
            canvas.draw(art::FACE_FEMALE);
            tint(canvas, art::FEATURE_BLUSH);
        }
    }
    match (miner.class, miner.gender) {
        (Class::Warrior, _) | (Class::Mage, Gender::Female) => {}
        (Class::Mage, Gender::Male) => canvas.draw(art::FEATURE_BEARD),
        (Class::Ranger, _) => canvas.draw(art::FEATURE_NOSE),
        (Class::Assassin, Gender::Male) => tint(canvas, art::FEATURE_STUBBLE),
        (Class::Assassin, Gender::Female) => canvas.draw(art::FEATURE_SCAR),
    }
    canvas.draw(pick(&EYES[usize::from(miner.gender.id())], miner.looks.eye_type));
    canvas.draw(pick(&MOUTHS, miner.looks.mouth));
    draw_hair(canvas, hair(miner).main, headgear);
    if miner.class == Class::Ranger {
        canvas.draw(art::FEATURE_EARS);
    }
    canvas.draw_with(headgear, 0, 1, |x, y, under, _| {
        under.mix(SHADOW, SHEER * u32::from(FACE.contains(&x) & SHADED.contains(&y)))
    });
    canvas.draw(headgear);
}

/// Blends a sprite with the skin under it, so that it suits every tone.
fn tint(canvas: &mut Canvas, sprite: Sprite) {
    canvas.draw_with(sprite, 0, 0, |_, _, under, ink| under.mix(ink, SHEER));
}

/// Draws the hair that `headgear` leaves showing.
fn draw_hair(canvas: &mut Canvas, hair: Sprite, headgear: Sprite) {
    let first_rows: [usize; SIDE] = core::array::from_fn(|x| first_row_of_hair(x, headgear));
    canvas.draw_with(
        hair,
        0,
        0,
        |x, y, under, ink| if y < first_rows[x % SIDE] { under } else { ink },
    );
}

fn first_row_of_hair(x: usize, headgear: Sprite) -> usize {
    if headgear.has(flags::COVERS_NAPE) && !FACE.contains(&x) {
        SHOULDERS
    } else if headgear.has(flags::COVERS_CROWN) {
        // Hair that is wider than the hat slopes out from under it.
        BRIM + CROWN.start().saturating_sub(x) + x.saturating_sub(*CROWN.end())
    } else {
        0
    }
}
