//! The Miner and its stats, under the dungeon.

use dungeon_miners_engine::{LAST_CHAMBER, Miner};

use super::dungeon::BOTTOM;
use super::{Painter, SIDE, figure, pulse};
use crate::sheet::{Ramp, Sprite};
use crate::sprites::map::*;
use crate::sprites::{ramps, slots};
use crate::svg::Point;
use crate::text::Text;

const ALCOVE: Point = (2, BOTTOM + 2);
const FIGURE: Point = (ALCOVE.0 + 1, ALCOVE.1 + 1);
const BADGES: u8 = 47;

/// The top of each line of stats, and the edges of their two columns.
const LINES: [u8; 4] = [BOTTOM + 5, BOTTOM + 15, BOTTOM + 25, BOTTOM + 35];
const LEFT: u8 = 59;
const MIDDLE: u8 = 105;
const RIGHT: u8 = 166;
const BAR: u8 = LEFT + 19;

/// From one digit to the next.
const PITCH: u8 = 6;

static DIGITS: [Sprite; 11] = [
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

pub fn draw(painter: &mut Painter, miner: &Miner, rock: Ramp) {
    let frame = ramps::MAP_PANEL;
    for (inset, shade) in [(0, 0), (1, 3), (2, 1)] {
        let (width, height) = (SIDE - 2 * inset, SIDE - BOTTOM - 2 * inset);
        painter.svg.rect((inset, BOTTOM + inset), width, height, frame.shade(shade));
    }
    painter.svg.rect((BADGES - 3, BOTTOM + 2), 13, SIDE - BOTTOM - 4, frame.shade(3));
    painter.svg.rect((BADGES - 2, BOTTOM + 2), 11, SIDE - BOTTOM - 4, frame.shade(0));
    painter.canvas.bind(slots::ROCK, rock);
    painter.svg.rect(ALCOVE, 42, 43, rock.shade(3));
    painter.stamp(&[PANEL_ALCOVE], &[ALCOVE]);
    figure::paint(&mut painter.canvas, miner);
    pulse::stamp_figure(painter, miner, FIGURE);

    let counts = [miner.curse, miner.buff, miner.debuff, miner.revives];
    let badges = [BADGE_CURSE, BADGE_BUFF, BADGE_DEBUFF, BADGE_REVIVE];
    let labels = [STAT_HP, STAT_AP, STAT_ATK, STAT_GOLD];
    for line in 0..LINES.len() {
        let y = i32::from(LINES[line] - LINES[0]);
        painter.canvas.draw_at(if counts[line] > 0 { badges[line] } else { BADGE_NONE }, 0, y);
        painter.canvas.draw_at(labels[line], (LEFT - BADGES).into(), y);
    }
    painter.flush(&[(BADGES, LINES[0])]);
    painter.canvas.draw(STAT_SPD);
    painter.canvas.draw_at(STAT_ROOM, 0, (LINES[3] - LINES[2]).into());
    painter.flush(&[(MIDDLE + 4, LINES[2])]);

    let hp_left = number(painter, (RIGHT, LINES[0]), miner.hp, Some(miner.base_hp));
    let ap_left = number(painter, (RIGHT, LINES[1]), miner.ap, Some(miner.base_ap));
    let width = hp_left.min(ap_left) - 3 - BAR;
    bar(painter, LINES[0], width, (miner.hp, miner.base_hp), ramps::MAP_HEART);
    bar(painter, LINES[1], width, (miner.ap, miner.base_ap), ramps::AZURE);
    number(painter, (MIDDLE, LINES[2]), miner.atk, None);
    number(painter, (RIGHT, LINES[2]), miner.spd, None);
    number(painter, (MIDDLE, LINES[3]), miner.gold, None);
    number(painter, (RIGHT, LINES[3]), miner.chamber.into(), Some(LAST_CHAMBER.into()));
}

/// Writes `value` or `value/limit`, ending at `right`, and returns where it starts.
fn number(painter: &mut Painter, (right, y): Point, value: u16, limit: Option<u16>) -> u8 {
    // No run reaches this, and four digits are what there is room for.
    const MOST: u16 = 9_999;
    let mut text = Text::with_capacity(9);
    text.number(value.min(MOST).into());
    if let Some(limit) = limit {
        text.push("/").number(limit.min(MOST).into());
    }
    for (index, &character) in text.bytes().iter().enumerate() {
        let digit = DIGITS[usize::from(character - b'/')];
        painter.canvas.draw_at(digit, index as i32 * i32::from(PITCH), 0);
    }
    let left = right + 1 - text.len() as u8 * PITCH;
    painter.flush(&[(left, y)]);
    left
}

fn bar(painter: &mut Painter, y: u8, width: u8, (value, limit): (u16, u16), ramp: Ramp) {
    painter.svg.rect((BAR, y), width, 7, ramps::MAP_PANEL.shade(3));
    painter.svg.rect((BAR + 1, y + 1), width - 2, 5, ramps::MAP_PANEL.shade(0));
    // Rounded up, so that the last point still shows.
    let filled = (u32::from(value.min(limit)) * u32::from(width - 2)).div_ceil(limit.max(1).into());
    if filled > 0 {
        for (height, shade) in [(5, 1), (4, 2), (1, 3)] {
            painter.svg.rect((BAR + 1, y + 1), filled as u8, height, ramp.shade(shade));
        }
    }
}
