//! Reads `.sprite` files, line by line. Names are looked up later, in `resolve`.

use std::fmt;

/// The canvas is this many pixels a side.
pub const CANVAS: usize = 64;
/// The most shades in a ramp.
pub const MAX_SHADES: usize = 8;

/// A line of a source file.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Place {
    pub fn error<T>(&self, cause: impl Into<String>) -> Result<T, Error> {
        Err(Error { place: self.clone(), cause: cause.into() })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A mistake in a source. It shows as its file, line and cause.
#[derive(Debug)]
pub struct Error {
    place: Place,
    cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for Error {}

pub struct RampSource {
    pub place: Place,
    pub name: String,
    pub shades: Vec<[u8; 3]>,
}

pub struct InkSource {
    pub place: Place,
    pub characters: String,
    pub ramp: String,
}

pub struct SpriteSource {
    pub place: Place,
    pub name: String,
    pub at: Option<(usize, usize)>,
    pub like: Option<String>,
    pub inks: Vec<InkSource>,
    pub flags: Vec<(Place, String)>,
    pub rows: Vec<(Place, String)>,
}

#[derive(Default)]
pub struct Sources {
    pub ramps: Vec<RampSource>,
    pub sprites: Vec<SpriteSource>,
}

impl Sources {
    pub fn read(&mut self, file: &str, text: &str) -> Result<(), Error> {
        let first_sprite = self.sprites.len();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            let place = Place { file: file.to_owned(), line: index + 1 };
            let line = line.trim();
            let words: Vec<&str> = line.split_whitespace().collect();
            match words[..] {
                [] => {}
                [first, ..] if first.starts_with('#') => {}
                ["ramp", ref rest @ ..] => self.ramps.push(ramp(place, rest)?),
                ["sprite", ref rest @ ..] => self.sprites.push(sprite(place, rest)?),
                _ => detail(self.sprites[first_sprite..].last_mut(), place, line, &words)?,
            }
        }
        Ok(())
    }
}

fn ramp(place: Place, words: &[&str]) -> Result<RampSource, Error> {
    if !(2..=MAX_SHADES + 1).contains(&words.len()) {
        return place.error(format!("a ramp has a name and 1 to {MAX_SHADES} colours"));
    }
    let shades = words[1..].iter().map(|word| colour(&place, word)).collect::<Result<_, _>>()?;
    Ok(RampSource { name: name(&place, words[0])?, shades, place })
}

fn colour(place: &Place, word: &str) -> Result<[u8; 3], Error> {
    let digits = word.strip_prefix('#').unwrap_or(word);
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, rgb @ ..]) if digits.len() == 6 && !digits.starts_with('+') => Ok(rgb),
        _ => place.error(format!("{word:?} is not a colour of six hex digits")),
    }
}

fn sprite(place: Place, words: &[&str]) -> Result<SpriteSource, Error> {
    let (own, like, at) = match *words {
        [own] => (own, None, None),
        [own, "at", x, y] => (own, None, Some((x, y))),
        [own, "like", model] => (own, Some(model), None),
        [own, "like", model, "at", x, y] => (own, Some(model), Some((x, y))),
        _ => return place.error("expected `sprite NAME [like OTHER] [at X Y]`"),
    };
    let at = match at {
        Some((x, y)) => Some((coordinate(&place, x)?, coordinate(&place, y)?)),
        None => None,
    };
    let (name, like) = (name(&place, own)?, like.map(str::to_owned));
    Ok(SpriteSource { place, name, at, like, inks: vec![], flags: vec![], rows: vec![] })
}

fn coordinate(place: &Place, word: &str) -> Result<usize, Error> {
    match word.parse() {
        Ok(value) if value < CANVAS => Ok(value),
        _ => place.error(format!("{word:?} is not a coordinate from 0 to {}", CANVAS - 1)),
    }
}

/// Reads a line that belongs to the sprite above it.
fn detail(
    sprite: Option<&mut SpriteSource>,
    place: Place,
    line: &str,
    words: &[&str],
) -> Result<(), Error> {
    if !line.starts_with('|') && !["ink", "flag"].contains(&words[0]) {
        let found = words[0];
        return place.error(format!("expected `ramp`, `sprite`, `ink`, `flag` or `|`: {found:?}"));
    }
    let Some(sprite) = sprite else {
        return place.error("this line needs a `sprite` line above it");
    };
    match *words {
        ["ink", characters, ramp] => {
            name(&place, ramp.strip_prefix('@').unwrap_or(ramp))?;
            let (characters, ramp) = (characters.to_owned(), ramp.to_owned());
            sprite.inks.push(InkSource { place, characters, ramp });
        }
        ["ink", ..] => return place.error("expected `ink CHARACTERS RAMP`"),
        ["flag"] => return place.error("expected `flag WORD`"),
        ["flag", ref flags @ ..] => {
            for flag in flags {
                sprite.flags.push((place.clone(), name(&place, flag)?));
            }
        }
        _ => match line[1..].strip_suffix('|') {
            Some(row) if !row.is_empty() => sprite.rows.push((place, row.to_owned())),
            _ => return place.error("a row is one or more pixels between two bars"),
        },
    }
    Ok(())
}

/// Names become Rust identifiers.
fn name(place: &Place, word: &str) -> Result<String, Error> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-/".contains(c);
    if word.starts_with(|c: char| c.is_ascii_lowercase()) && word.chars().all(allowed) {
        Ok(word.to_owned())
    } else {
        place.error(format!("{word:?} is not a name: use a-z, then a-z, 0-9, `-` and `/`"))
    }
}
