//! What the map shows, and where.

use std::collections::HashSet;

use dungeon_miners_engine::{Encounter, Miner};
use dungeon_miners_miner_art::{icon_svg, token_svg};

use crate::support::*;

fn map(encounters: &[Encounter]) -> String {
    token_svg(&Miner { chamber: encounters.len() as u8, ..explorer() }, encounters)
}

/// The inside of a room, numbered from the spawn.
fn room(map: &Pixels, number: usize) -> Vec<u32> {
    map.crop(number % 8 * 21 + 2, number / 8 * 20 + 2, 19, 18)
}

fn shows(room: &[u32], encounter: Encounter) -> bool {
    let icon = Pixels::of(&icon_svg(encounter)).colours;
    room.iter().zip(icon).all(|(&pixel, icon)| icon == 0 || icon == pixel)
}

#[test]
fn each_opened_chamber_shows_its_own_icon_and_the_rest_show_none() {
    for opened in [0, 7, 8, 30, 45] {
        let met: Vec<_> = Encounter::ALL.into_iter().rev().cycle().take(opened).collect();
        let pixels = Pixels::of(&map(&met));
        for chamber in 1..=46 {
            let room = room(&pixels, chamber);
            let shown: Vec<_> = Encounter::ALL.into_iter().filter(|&e| shows(&room, e)).collect();
            assert_eq!(shown, Vec::from_iter(met.get(chamber - 1).copied()), "chamber {chamber}");
        }
    }
}

#[test]
fn icons_differ_even_when_shrunk_to_a_third() {
    let thumbnail = |encounter| {
        let pixels = Pixels::of(&icon_svg(encounter));
        let blocks = (0..36).map(|block| pixels.crop(block % 6 * 3, block / 6 * 3, 3, 3));
        let mean =
            |block: &[u32], shift: u32| block.iter().map(|c| c >> shift & 255).sum::<u32>() / 9;
        blocks.flat_map(|block| [0, 8, 16].map(|shift| mean(&block, shift))).collect::<Vec<_>>()
    };
    let thumbnails = Encounter::ALL.map(|encounter| (encounter, thumbnail(encounter)));
    for (index, (one, a)) in thumbnails.iter().enumerate() {
        for (other, b) in &thumbnails[..index] {
            let distance = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).sum::<u32>() / 108;
            assert!(distance >= 20, "{one} and {other} differ by only {distance} in 255");
        }
    }
}

#[test]
fn only_the_next_chamber_flashes() {
    for opened in 0..=45 {
        let svg = map(&vec![Encounter::Empty; opened]);
        let flash = r#"><animate attributeName="opacity""#;
        let dark = Pixels::of(&svg.replacen(flash, &format!(r#" opacity="0"{flash}"#), 1));
        let lit = Pixels::of(&svg);
        let changed: Vec<_> = (0..48).filter(|&n| room(&lit, n) != room(&dark, n)).collect();
        assert_eq!(changed, [opened + 1]);
    }
}

#[test]
fn the_miner_pulses_in_each_effects_colour_in_turn() {
    let [purple, green, red] = ["#b848f8", "#48e858", "#f83030"];
    for effects in 0..8u8 {
        let [curse, buff, debuff] = [0, 1, 2].map(|bit| (effects >> bit & 1) * 3);
        let expected = [(curse, purple), (buff, green), (debuff, red)];
        let expected: Vec<_> = expected.iter().filter(|e| e.0 > 0).map(|e| e.1).collect();

        let svg = token_svg(&Miner { curse, buff, debuff, ..explorer() }, &[]);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let fills = document.descendants().filter(|n| n.attribute("attributeName") == Some("fill"));
        let found: Vec<_> = fills
            .map(|n| [n.attribute("values"), n.attribute("dur")].map(Option::unwrap))
            .collect();
        // The aura and the tint, at two seconds a colour.
        let (values, duration) = (expected.join(";"), format!("{}s", 2 * expected.len()));
        assert_eq!(found, vec![[values.as_str(), &duration]; if effects == 0 { 0 } else { 2 }]);
    }
}

#[test]
fn every_stat_and_effect_shows_in_the_first_frame() {
    let changes: [fn(&mut Miner); 13] = [
        |_| (),
        |miner| miner.hp += 1,
        |miner| miner.base_hp += 1,
        |miner| miner.ap += 1,
        |miner| miner.base_ap += 1,
        |miner| miner.atk += 1,
        |miner| miner.spd += 1,
        |miner| miner.gold += 1,
        |miner| miner.chamber += 1,
        |miner| miner.curse += 1,
        |miner| miner.buff += 1,
        |miner| miner.debuff += 1,
        |miner| miner.revives += 1,
    ];
    let pictures = changes.map(|change| {
        let mut miner = explorer();
        change(&mut miner);
        Pixels::of(&token_svg(&miner, &[]))
    });
    assert_eq!(HashSet::from(pictures).len(), changes.len());
}

#[test]
fn numbers_are_written_digit_by_digit() {
    let digits = |gold| {
        let pixels = Pixels::of(&token_svg(&Miner { gold, ..explorer() }, &[]));
        [81, 87, 93, 99].map(|x| pixels.crop(x, 158, 5, 7))
    };
    let glyphs: Vec<_> = (0..10).map(|digit| digits(digit)[3].clone()).collect();
    assert_eq!(glyphs.iter().collect::<HashSet<_>>().len(), 10);
    assert_eq!(digits(3_907), [3, 9, 0, 7].map(|digit| glyphs[digit].clone()));
}
