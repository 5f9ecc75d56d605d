//! Looks up names and checks every sprite, turning its characters into numbered inks.

use std::collections::BTreeMap;

use super::parse::{CANVAS, Error, InkSource, MAX_SHADES, Place, Sources, SpriteSource};

/// Ink 0 is clear, which leaves this many in five bits.
const MAX_INKS: usize = 31;
const MAX_FLAGS: usize = 16;
const MAX_SLOTS: usize = 32;

/// Where an ink's colour comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Ramp(usize),
    Slot(usize),
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub source: Source,
    pub shade: usize,
}

#[derive(Clone)]
pub struct Sprite {
    pub place: Place,
    pub name: String,
    pub at: (usize, usize),
    pub width: usize,
    /// Row by row: 0 for clear, else an ink's position plus one.
    pub pixels: Vec<u8>,
    pub inks: Vec<(char, Ink)>,
    pub flags: u16,
}

#[derive(Default)]
pub struct Library {
    pub ramps: Vec<(String, Vec<[u8; 3]>)>,
    pub slots: Vec<String>,
    pub flags: Vec<String>,
    pub sprites: Vec<Sprite>,
}

/// A name as a Rust constant.
pub fn constant(name: &str) -> String {
    name.to_uppercase().replace(['-', '/'], "_")
}

impl Library {
    pub fn resolve(sources: &Sources) -> Result<Self, Error> {
        check_unique(sources.ramps.iter().map(|ramp| (&ramp.name, &ramp.place)))?;
        check_unique(sources.sprites.iter().map(|sprite| (&sprite.name, &sprite.place)))?;
        let ramps = sources.ramps.iter().map(|ramp| (ramp.name.clone(), ramp.shades.clone()));
        let mut library = Self { ramps: ramps.collect(), ..Self::default() };
        for source in &sources.sprites {
            let sprite = library.sprite(sources, source, 0)?;
            library.sprites.push(sprite);
        }
        Ok(library)
    }

    fn sprite(&mut self, all: &Sources, own: &SpriteSource, depth: usize) -> Result<Sprite, Error> {
        let inks = self.inks(&own.inks)?;
        let mut sprite = match &own.like {
            None => drawn(own, inks)?,
            Some(_) if depth > all.sprites.len() => {
                return own.place.error("`like` goes round in a circle");
            }
            Some(name) => match all.sprites.iter().find(|other| other.name == *name) {
                Some(model) => recoloured(own, self.sprite(all, model, depth + 1)?, &inks)?,
                None => return own.place.error(format!("there is no sprite `{name}`")),
            },
        };
        for (place, flag) in &own.flags {
            sprite.flags |= 1 << number(&mut self.flags, flag, MAX_FLAGS, place, "flags")?;
        }
        let (right, bottom) =
            (sprite.at.0 + sprite.width, sprite.at.1 + sprite.pixels.len() / sprite.width);
        if right > CANVAS || bottom > CANVAS {
            let cause = format!("it reaches {right}×{bottom}, off the {CANVAS}×{CANVAS} canvas");
            return own.place.error(cause);
        }
        Ok(sprite)
    }

    fn inks(&mut self, lines: &[InkSource]) -> Result<Vec<(char, Ink)>, Error> {
        let mut inks: Vec<(char, Ink)> = Vec::new();
        for InkSource { place, characters, ramp } in lines {
            let (source, shades) = if let Some(slot) = ramp.strip_prefix('@') {
                let slot = number(&mut self.slots, slot, MAX_SLOTS, place, "run-time ramps")?;
                (Source::Slot(slot), MAX_SHADES)
            } else if let Some(index) = self.ramps.iter().position(|(name, _)| name == ramp) {
                (Source::Ramp(index), self.ramps[index].1.len())
            } else {
                return place.error(format!("there is no ramp `{ramp}`"));
            };
            for (shade, character) in characters.chars().enumerate().filter(|&(_, c)| c != '_') {
                if shade >= shades {
                    return place.error(format!("`{ramp}` has only {shades} shades"));
                } else if !character.is_ascii_graphic() || ".|".contains(character) {
                    return place.error(format!("{character:?} can't be an ink"));
                } else if inks.iter().any(|&(other, _)| other == character) {
                    return place.error(format!("{character:?} already has an ink"));
                }
                inks.push((character, Ink { source, shade }));
            }
        }
        Ok(inks)
    }
}

fn drawn(own: &SpriteSource, mut inks: Vec<(char, Ink)>) -> Result<Sprite, Error> {
    let Some(width) = own.rows.first().map(|(_, row)| row.chars().count()) else {
        return own.place.error(format!("`{}` has no rows", own.name));
    };
    inks.retain(|&(character, _)| own.rows.iter().any(|(_, row)| row.contains(character)));
    if inks.len() > MAX_INKS {
        return own.place.error(format!("it uses {} inks; the most is {MAX_INKS}", inks.len()));
    }
    let mut pixels = Vec::new();
    for (place, row) in &own.rows {
        let found = row.chars().count();
        if found != width {
            return place.error(format!("this row is {found} wide, but the first is {width}"));
        }
        for pixel in row.chars() {
            pixels.push(match inks.iter().position(|&(character, _)| character == pixel) {
                Some(position) => position as u8 + 1,
                None if pixel == '.' => 0,
                None => return place.error(format!("{pixel:?} has no ink")),
            });
        }
    }
    let (place, name, at) = (own.place.clone(), own.name.clone(), own.at.unwrap_or_default());
    Ok(Sprite { place, name, at, width, pixels, inks, flags: 0 })
}

/// The model's pixels and flags, and its inks where no new one is given.
fn recoloured(own: &SpriteSource, model: Sprite, new: &[(char, Ink)]) -> Result<Sprite, Error> {
    if let Some((place, _)) = own.rows.first() {
        return place.error("a sprite that is `like` another has no rows of its own");
    }
    let inks = model.inks.iter().map(|old| *new.iter().find(|ink| ink.0 == old.0).unwrap_or(old));
    let (place, name, at) = (own.place.clone(), own.name.clone(), own.at.unwrap_or(model.at));
    Ok(Sprite { place, name, at, inks: inks.collect(), ..model })
}

fn check_unique<'a>(names: impl Iterator<Item = (&'a String, &'a Place)>) -> Result<(), Error> {
    let mut seen = BTreeMap::new();
    for (name, place) in names {
        if let Some(first) = seen.insert(constant(name), place) {
            return place.error(format!("the name `{name}` is already taken at {first}"));
        }
    }
    Ok(())
}

/// The position of `name` in `names`, to which it is added if new.
fn number(
    names: &mut Vec<String>,
    name: &str,
    limit: usize,
    place: &Place,
    what: &str,
) -> Result<usize, Error> {
    match names.iter().position(|other| constant(other) == constant(name)) {
        Some(position) => Ok(position),
        None if names.len() == limit => place.error(format!("there are over {limit} {what}")),
        None => {
            names.push(name.to_owned());
            Ok(names.len() - 1)
        }
    }
}
