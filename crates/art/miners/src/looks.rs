//! The names and colours of a Miner's looks.

use dungeon_miners_engine::{Class, Gender, Miner};

use crate::canvas::Canvas;
use crate::sheet::Ramp;
use crate::sprites::{ramps, slots};

/// One of the six cosmetic traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Its name in a token's attributes.
    pub name: &'static str,
    /// One string, since a table of strings would cost eight more bytes for each.
    values: &'static str,
}

/// The six looks, in the order of [`Looks::to_array`](dungeon_miners_engine::Looks::to_array).
pub const LOOKS: [Look; 6] = [
    Look {
        name: "Skin Tone",
        values: "Porcelain Rose Peach Sand Honey Olive Copper Chestnut Umber Ebony \
                 Moss Frost Amethyst Ember Ash Gilded",
    },
    Look {
        name: "Eye Colour",
        values: "Brown Hazel Amber Green Teal Blue Sky Grey Onyx Ruby Violet Sunfire Ghostlight",
    },
    Look { name: "Eye Type", values: "Steady Fierce Weary Bright" },
    Look { name: "Mouth", values: "Smile Stern Grin Smirk Laugh Frown Snarl Cheeky" },
    Look { name: "Hair Type", values: "Tousled Swept Flowing Ponytail Braided Curly Topknot Wild" },
    Look { name: "Hair Colour", values: "Raven Chestnut Ginger Blond Silver Midnight Moss Orchid" },
];

impl Look {
    /// The names of its values, in id order.
    pub fn values(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.values.split_ascii_whitespace()
    }
}

static SKINS: [Ramp; 16] = [
    ramps::SKIN_PORCELAIN,
    ramps::SKIN_ROSE,
    ramps::SKIN_PEACH,
    ramps::SKIN_SAND,
    ramps::SKIN_HONEY,
    ramps::SKIN_OLIVE,
    ramps::SKIN_COPPER,
    ramps::SKIN_CHESTNUT,
    ramps::SKIN_UMBER,
    ramps::SKIN_EBONY,
    ramps::SKIN_MOSS,
    ramps::SKIN_FROST,
    ramps::SKIN_AMETHYST,
    ramps::SKIN_EMBER,
    ramps::SKIN_ASH,
    ramps::SKIN_GILDED,
];

static EYES: [Ramp; 13] = [
    ramps::EYE_BROWN,
    ramps::EYE_HAZEL,
    ramps::EYE_AMBER,
    ramps::EYE_GREEN,
    ramps::EYE_TEAL,
    ramps::EYE_BLUE,
    ramps::EYE_SKY,
    ramps::EYE_GREY,
    ramps::EYE_ONYX,
    ramps::EYE_RUBY,
    ramps::EYE_VIOLET,
    ramps::EYE_SUNFIRE,
    ramps::EYE_GHOSTLIGHT,
];

static HAIRS: [Ramp; 8] = [
    ramps::HAIR_RAVEN,
    ramps::HAIR_CHESTNUT,
    ramps::HAIR_GINGER,
    ramps::HAIR_BLOND,
    ramps::HAIR_SILVER,
    ramps::HAIR_MIDNIGHT,
    ramps::HAIR_MOSS,
    ramps::HAIR_ORCHID,
];

/// The entry for a look's value. A value past the end, which no hash rolls, wraps round.
pub(crate) fn pick<T: Copy, const N: usize>(table: &[T; N], value: u8) -> T {
    table[usize::from(value) % N]
}

/// Binds `@skin`, `@eye`, `@hair` and `@white` to a Miner's colours.
pub(crate) fn bind(canvas: &mut Canvas, miner: &Miner) {
    let arcane = miner.class == Class::Mage && miner.gender == Gender::Female;
    canvas.bind(slots::SKIN, pick(&SKINS, miner.looks.skin_tone));
    canvas.bind(slots::EYE, pick(&EYES, miner.looks.eye_colour));
    canvas.bind(slots::HAIR, pick(&HAIRS, miner.looks.hair_colour));
    canvas.bind(slots::WHITE, if arcane { ramps::WHITE_ARCANE } else { ramps::WHITE_PLAIN });
}
