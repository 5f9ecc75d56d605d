//! The small Miner, in its looks and gear.

use dungeon_miners_engine::{Class, Gender, Miner};

use super::gear;
use crate::canvas::{Canvas, SIDE, Strip, WHOLE};
use crate::colour::Colour;
use crate::looks::{self, pick};
use crate::sheet::Sprite;
use crate::sprites::figure::*;
use crate::sprites::flags;

/// A woman's build: the body less a column on each side.
const SLIM: &[Strip] = &[(0..17, 1), (18..22, 0), (23..40, -1)];

/// The first row that a hat leaves showing.
const BROW: usize = 12;

static EYES: [Sprite; 4] = [MINI_EYES_STEADY, MINI_EYES_FIERCE, MINI_EYES_WEARY, MINI_EYES_BRIGHT];

static MOUTHS: [Sprite; 8] = [
    MINI_MOUTH_SMILE,
    MINI_MOUTH_STERN,
    MINI_MOUTH_GRIN,
    MINI_MOUTH_SMIRK,
    MINI_MOUTH_LAUGH,
    MINI_MOUTH_FROWN,
    MINI_MOUTH_SNARL,
    MINI_MOUTH_CHEEKY,
];

static MALE_HAIR: [Sprite; 8] = [
    MINI_HAIR_MALE_TOUSLED,
    MINI_HAIR_MALE_SWEPT,
    MINI_HAIR_MALE_FLOWING,
    MINI_HAIR_MALE_PONYTAIL,
    MINI_HAIR_MALE_BRAIDED,
    MINI_HAIR_MALE_CURLY,
    MINI_HAIR_MALE_TOPKNOT,
    MINI_HAIR_MALE_WILD,
];

static FEMALE_HAIR: [Sprite; 8] = [
    MINI_HAIR_FEMALE_TOUSLED,
    MINI_HAIR_FEMALE_SWEPT,
    MINI_HAIR_FEMALE_FLOWING,
    MINI_HAIR_FEMALE_PONYTAIL,
    MINI_HAIR_FEMALE_BRAIDED,
    MINI_HAIR_FEMALE_CURLY,
    MINI_HAIR_FEMALE_TOPKNOT,
    MINI_HAIR_FEMALE_WILD,
];

pub fn paint(miner: &Miner) -> Canvas {
    let [headgear, armor, pants, footwear, weapon] = miner.gear.map(gear::sprite);
    let build = if miner.gender == Gender::Female { SLIM } else { WHOLE };
    let mut canvas = Canvas::new(&SHEET);
    looks::bind(&mut canvas, miner);

    canvas.cut(build);
    draw_all(&mut canvas, &[armor.and_then(gear::cape), Some(MINI_BODY), pants, footwear, armor]);
    canvas.cut(WHOLE);
    paint_head(&mut canvas, miner, headgear);
    canvas.cut(build);
    draw_all(&mut canvas, &[weapon, Some(MINI_HANDS)]);
    canvas
}

fn paint_head(canvas: &mut Canvas, miner: &Miner, headgear: Option<Sprite>) {
    let (face, hair) = match miner.gender {
        Gender::Male => (MINI_FACE_MALE, &MALE_HAIR),
        Gender::Female => (MINI_FACE_FEMALE, &FEMALE_HAIR),
    };
    let (mark, ears) = match (miner.class, miner.gender) {
        (Class::Mage, Gender::Male) => (Some(MINI_CLASS_BEARD), None),
        (Class::Ranger, _) => (None, Some(MINI_CLASS_EARS)),
        (Class::Assassin, Gender::Male) => (Some(MINI_CLASS_STUBBLE), None),
        (Class::Assassin, Gender::Female) => (Some(MINI_CLASS_SCAR), None),
        (Class::Warrior | Class::Mage, _) => (None, None),
    };
    let hat_has = |flag| headgear.is_some_and(|hat| hat.has(flag));
    let hair = (!hat_has(flags::COVERS_HEAD)).then_some(pick(hair, miner.looks.hair_type));
    let (eyes, mouth) = (pick(&EYES, miner.looks.eye_type), pick(&MOUTHS, miner.looks.mouth));

    draw_all(canvas, &[Some(face), mark, Some(mouth), Some(eyes), hair, ears]);
    if hat_has(flags::COVERS_CROWN) {
        canvas.fill(0, 0, SIDE, BROW, Colour::CLEAR);
    }
    draw_all(canvas, &[headgear]);
}

fn draw_all(canvas: &mut Canvas, sprites: &[Option<Sprite>]) {
    sprites.iter().flatten().for_each(|&sprite| canvas.draw(sprite));
}
