//! Six floors of eight rooms: the spawn, 46 chambers and the exit.

use dungeon_miners_engine::{Encounter, LAST_CHAMBER};

use super::SIDE;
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

/// The first row below the dungeon and the slab that it stands on.
pub const BOTTOM: u8 = 6 * ROOM_HEIGHT + 3;

// The shades of a rock ramp that are drawn as plain rectangles.
const JOINT: usize = 0;
const DARK_WALL: usize = 1;
const LIT_WALL: usize = 3;
const SLAB: usize = 5;

/// Each floor's rock, and its shut chambers' door.
static FLOORS: [(Ramp, Tile); 6] = [
    (ramps::MAP_ROCK_MINE, DOOR_PLANKS),
    (ramps::MAP_ROCK_CRYPT, DOOR_GRATE),
    (ramps::MAP_ROCK_GROTTO, DOOR_PLANKS),
    (ramps::MAP_ROCK_LAKE, DOOR_GRATE),
    (ramps::MAP_ROCK_FORGE, DOOR_VAULT),
    (ramps::MAP_ROCK_VAULT, DOOR_VAULT),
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
    for floor in 0..FLOORS.len() {
        draw_floor(svg, floor, next.saturating_sub(floor * COLUMNS).min(COLUMNS));
    }
    let deepest = rock_at(EXIT);
    svg.rect((0, BOTTOM - 3), SIDE, 3, deepest.shade(SLAB));
    svg.rect((0, BOTTOM - 3), SIDE, 1, deepest.shade(SLAB + 1));
    svg.tile(ROOM_SPAWN, rock_at(0), &ROOMS[..1]);
    svg.tile(ROOM_EXIT, deepest, &ROOMS[EXIT..]);
    draw_icons(svg, encounters);

    svg.markup(r#"<g><animate attributeName="opacity" values="1;1;0;1"#).end_animation(1);
    svg.tile(ROOM_BEACON, deepest, &ROOMS[next..=next]);
    svg.markup("</g>");
}

fn draw_floor(svg: &mut Svg, floor: usize, opened: usize) {
    let (rock, door) = FLOORS[floor];
    let rooms = &ROOMS[floor * COLUMNS..][..COLUMNS];
    let top = rooms[0].1;
    svg.rect((0, top), SIDE, ROOM_HEIGHT, rock.shade(DARK_WALL));
    if opened > 0 {
        svg.rect((0, top), opened as u8 * ROOM_WIDTH, ROOM_HEIGHT, rock.shade(LIT_WALL));
    }
    for (height, shade) in [(3, JOINT), (2, SLAB), (1, SLAB + 1)] {
        svg.rect((0, top), SIDE, height, rock.shade(shade));
    }
    svg.tile(ROOM_OPEN, rock, &rooms[..opened]);
    svg.tile(ROOM_SHUT, rock, &rooms[opened..]);
    svg.tile(door, rock, &rooms[opened..]);
    svg.tile(ROOM_END, rock, &[(SIDE - 2, top)]);
}

/// Draws each kind of icon once, for all the chambers that show it.
fn draw_icons(svg: &mut Svg, encounters: &[Encounter]) {
    let mut chambers = [0u64; ICONS.len()];
    for (index, &encounter) in encounters.iter().enumerate() {
        chambers[encounter as usize] |= 2 << index;
    }
    let mut places = [(0, 0); ENCOUNTERS];
    for (&icon, &(mut chambers)) in ICONS.iter().zip(&chambers) {
        let mut count = 0;
        while chambers != 0 {
            let (x, y) = ROOMS[chambers.trailing_zeros() as usize];
            places[count] = (x + 2, y + 2);
            (chambers, count) = (chambers & (chambers - 1), count + 1);
        }
        svg.tile(icon, rock_at(0), &places[..count]);
    }
}
