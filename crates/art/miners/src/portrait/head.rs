//! The face, its class's marks, and hair that fits under the headgear.

use core::ops::Range;

use dungeon_miners_engine::{Class, Gender, Miner};

use super::Layers;
use crate::canvas::{Canvas, SIDE};
use crate::colour::Colour;
use crate::looks::pick;
use crate::sheet::Sprite;
use crate::sprites::{flags, portrait as art};

/// The columns of the face.
const FACE: Range<usize> = 20..45;
/// The columns that every hat covers.
const CROWN: Range<usize> = 17..47;
/// The rows where headgear shades the face.
const SHADED: Range<usize> = 15..34;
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
    canvas.draw_within(hair(miner).main, |y| columns_of_hair(y, headgear));
    if miner.class == Class::Ranger {
        canvas.draw(art::FEATURE_EARS);
    }
    canvas.draw_with_shadow(headgear, |x, y, under| {
        (FACE.contains(&x) & SHADED.contains(&y)).then(|| under.mix(SHADOW, SHEER))
    });
}

/// Blends a sprite with the skin under it, so that it suits every tone.
fn tint(canvas: &mut Canvas, sprite: Sprite) {
    canvas.blend(sprite, |under, ink| under.mix(ink, SHEER));
}

/// Where `headgear` leaves hair showing in a row.
fn columns_of_hair(y: usize, headgear: Sprite) -> Range<usize> {
    let (covers_crown, covers_nape) =
        (headgear.has(flags::COVERS_CROWN), headgear.has(flags::COVERS_NAPE));
    if covers_crown && y < BRIM {
        0..0
    } else if covers_nape && y < SHOULDERS {
        FACE
    } else if covers_crown && !covers_nape {
        // Hair that is wider than the hat slopes out from under it.
        CROWN.start.saturating_sub(y - BRIM)..CROWN.end + (y - BRIM)
    } else {
        0..SIDE
    }
}
