//! The film's sprites, as a module that the site loads when a film is played.

use std::collections::BTreeMap;

use crate::rules::pixels::Pixels;

/// A module that exports each sprite's `Pixels` by its name.
pub fn film_art() -> String {
    let sprites = dungeon_miners_film_art::all().map(|(name, art)| (name, Pixels::from(&art)));
    let json = serde_json::to_string(&BTreeMap::from_iter(sprites)).expect("its keys are strings");
    format!("export const FILM_ART = {json};\n")
}
