//! The Miner and its stats, under the dungeon.

use alloc::vec::Vec;

use dungeon_miners_engine::{LAST_CHAMBER, Miner};

use super::dungeon::BOTTOM;
use super::{SIDE, ids, pulse};
use crate::sheet::Ramp;
use crate::sprites::map::*;
use crate::sprites::ramps;
use crate::svg::{Point, Svg};
use crate::text::Text;
use crate::tiles::{Stamp, Tile};

const ALCOVE: Point = (2, BOTTOM + 2);
const FIGURE: Point = (ALCOVE.0 + 1, ALCOVE.1 + 1);
const BADGES: u8 = 46;

/// The top of each line of stats, and the edges of their two columns.
const LINES: [u8; 4] = [BOTTOM + 5, BOTTOM + 15, BOTTOM + 25, BOTTOM + 35];
const LEFT: u8 = 57;
const MIDDLE: u8 = 103;
const RIGHT: u8 = 166;
const BAR: u8 = LEFT + 19;

/// From one digit to the next.
const PITCH: u8 = 6;
const MOST_DIGITS: usize = 35;

static DIGITS: [Tile; 11] = [
    DIGIT_SLASH,
    DIGIT_0,
    DIGIT_1,
    DIGIT_2,
    DIGIT_3,
    DIGIT_4,
    DIGIT_5,
    DIGIT_6,
    DIGIT_7,
    DIGIT_8,
    DIGIT_9,
];

pub fn draw(svg: &mut Svg, miner: &Miner, rock: Ramp) {
    let frame = ramps::MAP_PANEL;
    for (inset, shade) in [(0, 0), (1, 3), (2, 1)] {
        let (width, height) = (SIDE - 2 * inset, SIDE - BOTTOM - 2 * inset);
        svg.rect((inset, BOTTOM + inset), width, height, frame.shade(shade));
    }
    svg.rect((BADGES - 2, BOTTOM + 2), 11, SIDE - BOTTOM - 4, frame.shade(3));
    svg.rect((BADGES - 1, BOTTOM + 2), 9, SIDE - BOTTOM - 4, frame.shade(0));
    svg.tile(PANEL_ALCOVE, rock, ALCOVE);
    pulse::draw_figure(svg, miner, FIGURE);

    let counts = [miner.curse, miner.buff, miner.debuff, miner.revives];
    let badges = [BADGE_CURSE, BADGE_BUFF, BADGE_DEBUFF, BADGE_REVIVE];
    let labels = [STAT_HP, STAT_AP, STAT_ATK, STAT_GOLD];
    for (line, y) in LINES.into_iter().enumerate() {
        svg.tile(if counts[line] > 0 { badges[line] } else { BADGE_NONE }, frame, (BADGES, y));
        svg.tile(labels[line], frame, (LEFT, y));
    }
    svg.tile(STAT_SPD, frame, (MIDDLE + 5, LINES[2]));
    svg.tile(STAT_ROOM, frame, (MIDDLE + 5, LINES[3]));

    let mut digits = Vec::with_capacity(MOST_DIGITS);
    let hp_left = number(&mut digits, (RIGHT, LINES[0]), miner.hp, Some(miner.base_hp));
    let ap_left = number(&mut digits, (RIGHT, LINES[1]), miner.ap, Some(miner.base_ap));
    let width = hp_left.min(ap_left) - 3 - BAR;
    bar(svg, LINES[0], width, (miner.hp, miner.base_hp), ramps::MAP_HEART);
    bar(svg, LINES[1], width, (miner.ap, miner.base_ap), ramps::AZURE);
    number(&mut digits, (MIDDLE, LINES[2]), miner.atk, None);
    number(&mut digits, (RIGHT, LINES[2]), miner.spd, None);
    number(&mut digits, (MIDDLE, LINES[3]), miner.gold, None);
    number(&mut digits, (RIGHT, LINES[3]), miner.chamber.into(), Some(LAST_CHAMBER.into()));
    svg.stamp(ids::DIGITS, &DIGITS, frame, &digits);
}

/// Places the digits of `value` or `value/limit`, ending at `right`, and returns where it starts.
fn number(digits: &mut Vec<Stamp>, (right, y): Point, value: u16, limit: Option<u16>) -> u8 {
    // No run reaches this, and four digits are what there is room for.
    const MOST: u16 = 9_999;
    let mut text = Text::with_capacity(9);
    text.number(value.min(MOST).into());
    if let Some(limit) = limit {
        text.push("/").number(limit.min(MOST).into());
    }
    let left = right + 1 - text.len() as u8 * PITCH;
    for (index, &character) in (0..).zip(text.bytes()) {
        digits.push((usize::from(character - b'/'), (left + index * PITCH, y)));
    }
    left
}

fn bar(svg: &mut Svg, y: u8, width: u8, (value, limit): (u16, u16), ramp: Ramp) {
    svg.rect((BAR, y), width, 7, ramps::MAP_PANEL.shade(3));
    svg.rect((BAR + 1, y + 1), width - 2, 5, ramps::MAP_PANEL.shade(0));
    // Rounded up, so that the last point still shows.
    let filled = (u32::from(value.min(limit)) * u32::from(width - 2)).div_ceil(limit.max(1).into());
    if filled > 0 {
        for (height, shade) in [(5, 1), (4, 2), (1, 3)] {
            svg.rect((BAR + 1, y + 1), filled as u8, height, ramp.shade(shade));
        }
    }
}
