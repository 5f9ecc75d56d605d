//! Six floors of eight rooms: the spawn, 46 chambers and the exit.

use dungeon_miners_engine::{Encounter, LAST_CHAMBER};

use super::{Painter, SIDE};
use crate::sheet::{Ramp, Sprite};
use crate::sprites::map::*;
use crate::sprites::{ramps, slots};
use crate::svg::Point;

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
static FLOORS: [(Ramp, Sprite); 6] = [
    (ramps::MAP_ROCK_EARTH, DOOR_PLANKS),
    (ramps::MAP_ROCK_MOSS, DOOR_PLANKS),
    (ramps::MAP_ROCK_ICE, DOOR_GRATE),
    (ramps::MAP_ROCK_CRYSTAL, DOOR_GRATE),
    (ramps::MAP_ROCK_EMBER, DOOR_VAULT),
    (ramps::MAP_ROCK_ABYSS, DOOR_VAULT),
];

/// In the order of [`Encounter`].
pub static ICONS: [Sprite; Encounter::ALL.len()] = [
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

pub fn draw(painter: &mut Painter, encounters: &[Encounter]) {
    let next = encounters.len() + 1;
    for floor in 0..FLOORS.len() {
        draw_floor(painter, floor, next.saturating_sub(floor * COLUMNS).min(COLUMNS));
    }
    painter.svg.rect((0, BOTTOM - 3), SIDE, 3, rock_at(EXIT).shade(SLAB));
    painter.stamp(&[ROOM_SLAB], &ROOMS.as_chunks::<COLUMNS>().0[0].map(|(x, _)| (x, BOTTOM - 3)));
    painter.stamp(&[ROOM_SPAWN], &ROOMS[..1]);
    painter.stamp(&[ROOM_EXIT], &ROOMS[EXIT..]);
    draw_icons(painter, encounters);

    painter.svg.markup(r#"<g><animate attributeName="opacity" values="1;1;0;1"#);
    painter.svg.end_animation(1);
    painter.stamp(&[ROOM_BEACON], &ROOMS[next..=next]);
    painter.svg.markup("</g>");
}

fn draw_floor(painter: &mut Painter, floor: usize, opened: usize) {
    let (rock, door) = FLOORS[floor];
    let rooms = &ROOMS[floor * COLUMNS..][..COLUMNS];
    let top = rooms[0].1;
    painter.svg.rect((0, top), SIDE, ROOM_HEIGHT, rock.shade(DARK_WALL));
    if opened > 0 {
        painter.svg.rect((0, top), opened as u8 * ROOM_WIDTH, ROOM_HEIGHT, rock.shade(LIT_WALL));
    }
    painter.svg.rect((0, top), SIDE, 2, rock.shade(SLAB));
    painter.svg.rect((0, top + 2), SIDE, 1, rock.shade(JOINT));

    painter.canvas.bind(slots::ROCK, rock);
    painter.stamp(&[ROOM_SLAB, ROOM_OPEN], &rooms[..opened]);
    painter.stamp(&[ROOM_SLAB, ROOM_SHUT, door], &rooms[opened..]);
    painter.stamp(&[ROOM_END], &[(SIDE - 2, top)]);
}

/// Draws each kind of icon once, for all the chambers that show it.
fn draw_icons(painter: &mut Painter, encounters: &[Encounter]) {
    let mut chambers = [0u64; ICONS.len()];
    for (index, &encounter) in encounters.iter().enumerate() {
        chambers[encounter as usize] |= 2 << index;
    }
    let mut places = [(0, 0); ENCOUNTERS];
    for (&icon, &(mut chambers)) in ICONS.iter().zip(&chambers) {
        let mut count = 0;
        while chambers != 0 {
            places[count] = ROOMS[chambers.trailing_zeros() as usize];
            (chambers, count) = (chambers & (chambers - 1), count + 1);
        }
        painter.stamp(&[icon], &places[..count]);
    }
}
