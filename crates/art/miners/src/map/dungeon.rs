//! Six floors of eight rooms: the spawn, 46 chambers and the exit.

use alloc::vec::Vec;

use dungeon_miners_engine::{Encounter, LAST_CHAMBER};

use super::{SIDE, ids};
use crate::sheet::Ramp;
use crate::sprites::map::*;
use crate::sprites::ramps;
use crate::svg::{Point, Svg};
use crate::tiles::Tile;

pub const ENCOUNTERS: usize = LAST_CHAMBER as usize;
const EXIT: usize = ENCOUNTERS + 1;
const COLUMNS: usize = 8;
const ROOM_WIDTH: u8 = 21;
const ROOM_HEIGHT: u8 = 20;

/// The first column after a floor's rooms.
const LAST_PIER: u8 = COLUMNS as u8 * ROOM_WIDTH;

/// The first row below the dungeon and the slab that it stands on.
pub const BOTTOM: u8 = 6 * ROOM_HEIGHT + 3;

// The shades of a rock ramp that are drawn as plain rectangles.
const JOINT: usize = 0;
const DARK_WALL: usize = 1;
const LIT_WALL: usize = 3;
const SLAB: usize = 5;

/// Each floor's rock, and its shut chambers.
static FLOORS: [(Ramp, Tile); 6] = [
    (ramps::MAP_ROCK_MINE, ROOM_PLANKS),
    (ramps::MAP_ROCK_CRYPT, ROOM_GRATE),
    (ramps::MAP_ROCK_GROTTO, ROOM_PLANKS),
    (ramps::MAP_ROCK_LAKE, ROOM_GRATE),
    (ramps::MAP_ROCK_FORGE, ROOM_VAULT),
    (ramps::MAP_ROCK_VAULT, ROOM_VAULT),
];

/// In the order of [`Encounter`].
pub static ICONS: [Tile; Encounter::ALL.len()] = [
    ICON_SLIME,
    ICON_CRAWLER,
    ICON_POISON_BAT,
    ICON_SKELETON,
    ICON_TRAP,
    ICON_CURSE,
    ICON_BUFF,
    ICON_DEBUFF,
    ICON_GOLD,
    ICON_THIEF,
    ICON_EMPTY,
    ICON_REST,
    ICON_GEAR,
    ICON_MERCHANT,
    ICON_TREASURE,
    ICON_HEAL,
    ICON_REVIVE,
    ICON_ARMORY,
];

/// Each room's top left corner.
static ROOMS: [Point; EXIT + 1] = {
    let mut rooms = [(0, 0); EXIT + 1];
    let mut room = 0;
    while room <= EXIT {
        rooms[room] = ((room % COLUMNS) as u8 * ROOM_WIDTH, (room / COLUMNS) as u8 * ROOM_HEIGHT);
        room += 1;
    }
    rooms
};

/// The rock of the floor that a chamber is on.
pub fn rock_at(chamber: usize) -> Ramp {
    FLOORS[chamber / COLUMNS].0
}

pub fn draw(svg: &mut Svg, encounters: &[Encounter]) {
    let next = encounters.len() + 1;
    let opened = |floor: usize| next.saturating_sub(floor * COLUMNS).min(COLUMNS);
    svg.markup("<defs>");
    (0..FLOORS.len()).for_each(|floor| define_rooms(svg, floor, opened(floor)));
    svg.markup("</defs>");
    for floor in 0..FLOORS.len() {
        svg.moved(ROOMS[floor * COLUMNS], |svg| draw_floor(svg, floor, opened(floor)));
    }
    let deepest = rock_at(EXIT);
    svg.rect((0, BOTTOM - 3), SIDE, 3, deepest.shade(SLAB));
    svg.rect((0, BOTTOM - 3), SIDE, 1, deepest.shade(SLAB + 1));
    svg.tile(ROOM_SPAWN, rock_at(0), ROOMS[0]);
    svg.tile(ROOM_EXIT, deepest, ROOMS[EXIT]);
    draw_icons(svg, encounters);

    svg.markup(r#"<g><animate attributeName="opacity" values="1;1;0;1"#).end_animation(1);
    svg.tile(ROOM_BEACON, deepest, ROOMS[next]);
    svg.markup("</g>");
}

/// The id of a floor's open room, or of its shut one.
fn room_id(floor: usize, is_open: bool) -> u8 {
    ids::ROOMS + 2 * floor as u8 + u8::from(is_open)
}

/// Writes the kinds of room that a floor shows.
fn define_rooms(svg: &mut Svg, floor: usize, opened: usize) {
    let (rock, shut) = FLOORS[floor];
    if opened > 0 {
        svg.define(room_id(floor, true), ROOM_OPEN, rock);
    }
    if opened < COLUMNS {
        svg.define(room_id(floor, false), shut, rock);
    }
}

fn draw_floor(svg: &mut Svg, floor: usize, opened: usize) {
    let rock = FLOORS[floor].0;
    svg.rect((0, 0), SIDE, ROOM_HEIGHT, rock.shade(LIT_WALL));
    if opened < COLUMNS {
        let left = opened as u8 * ROOM_WIDTH;
        svg.rect((left, 0), LAST_PIER - left, ROOM_HEIGHT, rock.shade(DARK_WALL));
    }
    svg.rect((LAST_PIER, 0), 1, ROOM_HEIGHT, rock.shade(LIT_WALL + 1));
    for (height, shade) in [(3, JOINT), (2, SLAB), (1, SLAB + 1)] {
        svg.rect((0, 0), SIDE, height, rock.shade(shade));
    }
    for column in 0..COLUMNS {
        svg.reuse(room_id(floor, column < opened), column as u8 * ROOM_WIDTH);
    }
}

fn draw_icons(svg: &mut Svg, encounters: &[Encounter]) {
    let stamp = |(&encounter, &(x, y)): (&Encounter, &Point)| (encounter as usize, (x + 2, y + 2));
    let stamps: Vec<_> = encounters.iter().zip(&ROOMS[1..]).map(stamp).collect();
    svg.stamp(ids::ICONS, &ICONS, rock_at(0), &stamps);
}
