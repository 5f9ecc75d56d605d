//! A hero's equipment: the shape of its noun, in the colours of its style, adorned by its rarity.

use dungeon_miners_expansions::hero::{Piece, Rarity, Slot};
use dungeon_miners_miner_art::drawing::{Canvas, Document, Ramp, Sprite};

use super::{ICON, traced};
use crate::sprites::ramps::*;
use crate::sprites::site::*;
use crate::sprites::slots;

/// By dungeon and slot.
#[rustfmt::skip]
static SHAPES: [[Sprite; 8]; 4] = [
    [WARREN_CLUB, WARREN_BUCKLER, WARREN_JERKIN, WARREN_MOCCASINS, WARREN_CAP, WARREN_MITTS, WARREN_CORD, WARREN_MANTLE],
    [TEMPLE_TRIDENT, TEMPLE_TARGE, TEMPLE_SCALE_MAIL, TEMPLE_SANDALS, TEMPLE_CIRCLET, TEMPLE_BRACERS, TEMPLE_SASH, TEMPLE_VEIL],
    [FORGE_HAMMER, FORGE_BULWARK, FORGE_CUIRASS, FORGE_SABATONS, FORGE_HELM, FORGE_GAUNTLETS, FORGE_GIRDLE, FORGE_CAPE],
    [SPIRE_BLADE, SPIRE_AEGIS, SPIRE_PLATE, SPIRE_GREAVES, SPIRE_CROWN, SPIRE_GRIPS, SPIRE_CINCTURE, SPIRE_CLOAK],
];

/// By digit: the material, the trim, and the inlay, which is also the colour of any glow.
static STYLES: [[Ramp; 3]; 32] = [
    [STYLE_WORN, LEATHER, RUST],
    [STYLE_WICKER, WOOD, FOREST],
    [BONE, LEATHER, CRIMSON],
    [WOOD, IRON, FOREST],
    [STYLE_SOOT, WOOD, RUST],
    [STYLE_COPPER, STYLE_VERDIGRIS, STYLE_VERDIGRIS],
    [BRONZE, LEATHER, CRIMSON],
    [IRON, BRONZE, AZURE],
    [STYLE_BARNACLE, BONE, BONE],
    [STYLE_DRIFTWOOD, STYLE_WICKER, STYLE_VERDIGRIS],
    [STYLE_SHELL, BRONZE, ANCIENT],
    [STYLE_CORAL, STYLE_SHELL, RUNE],
    [MIST, IRON, SILVER],
    [STYLE_FROST, AZURE, WISP],
    [STYLE_CRYSTAL, SILVER, WISP],
    [STYLE_STORM, SILVER, GOLD],
    // Rare
    [FOREST, WOOD, CRIMSON],
    [STYLE_PEARL, GOLD, STYLE_CORAL],
    [STYLE_SOOT, PHOENIX, FLAME],
    [SILVER, STYLE_STORM, STYLE_MOON],
    [VIOLET, MIST, SPROUT],
    [AZURE, STYLE_FROST, RUNE],
    [STYLE_FROST, BRONZE, FLAME],
    [PHOENIX, STYLE_SOOT, FLAME],
    // Epic
    [STYLE_HEARTWOOD, GOLD, SPROUT],
    [STYLE_OBSIDIAN, VIOLET, STYLE_CRYSTAL],
    [STYLE_ABYSS, ANCIENT, RUNE],
    [SOUL, GOLD, WISP],
    // Legendary
    [GENESIS, GOLD, SPROUT],
    [ANCIENT, GOLD, RUNE],
    [CRIMSON, GOLD, FLAME],
    [GOLD, STYLE_PEARL, WISP],
];

/// The shade of the inlay that glows round the shape, and what sparkles over it.
const fn adornment(rarity: Rarity) -> (Option<usize>, Option<Sprite>) {
    match rarity {
        Rarity::Normal => (None, None),
        Rarity::Rare => (None, Some(SPARKLE_RARE)),
        Rarity::Epic => (Some(1), Some(SPARKLE_EPIC)),
        Rarity::Legendary => (Some(2), Some(SPARKLE_LEGENDARY)),
    }
}

pub fn piece_svg(slot: Slot, piece: Piece) -> Document {
    let shape = SHAPES[piece.theme() as usize][slot as usize];
    let [material, trim, inlay] = STYLES[usize::from(piece.digit())];
    let (glow, sparkle) = adornment(piece.rarity());

    let mut canvas = Canvas::new(&SHEET);
    canvas.bind(slots::MATERIAL, material);
    canvas.bind(slots::TRIM, trim);
    canvas.bind(slots::INLAY, inlay);
    if let Some(shade) = glow {
        canvas.draw_at(shape, &[(-1, 0), (1, 0), (0, -1), (0, 1)]);
        canvas.flatten(inlay.shade(shade));
    }
    canvas.draw(shape);
    if let Some(sparkle) = sparkle {
        canvas.draw(sparkle);
    }
    traced(&canvas, ICON)
}
