//! Pieces, names and power.

use std::collections::HashSet;

use dungeon_miners_expansions::hero::Rarity::{Epic, Legendary, Normal, Rare};
use dungeon_miners_expansions::hero::*;

use crate::{assert_sampled, keccak, piece};

#[test]
fn each_digit_has_its_rarity_and_power() {
    let powers = |rarity| -> Vec<_> {
        Piece::all().filter(|piece| piece.rarity() == rarity).map(Piece::power).collect()
    };
    assert_eq!(powers(Normal), [1, 2, 4, 5, 16, 17, 32, 33, 8, 16, 16, 32, 32, 48, 64, 96]);
    assert_eq!(powers(Rare), [4, 16, 32, 64, 32, 48, 80, 128]);
    assert_eq!(powers(Epic), [32, 96, 80, 192]);
    assert_eq!(powers(Legendary), [192, 288, 384, 512]);
    assert!(Piece::all().map(Piece::rarity).is_sorted());
    assert_eq!(Piece::from_digit(32), None);
}

#[test]
fn all_256_pieces_have_names_of_their_own() {
    let names = Piece::all().flat_map(|piece| Slot::ALL.map(|slot| piece.name(slot)));
    assert_eq!(names.collect::<HashSet<_>>().len(), 256);
    assert_eq!(piece(21).name(Slot::Weapon), ["Tidal", "Trident"]);
}

#[test]
fn the_attribute_string_is_eight_base_32_digits() {
    assert_eq!(Attributes::NEW.to_string(), "00000000");
    let digits = [0, 9, 10, 15, 16, 24, 30, 31];
    let hero = Attributes::from_digits(digits).unwrap();
    assert_eq!((hero.to_string().as_str(), hero.digits()), ("09afgouv", digits));
    assert_eq!(Attributes::from_digits([0, 0, 0, 0, 0, 0, 0, 32]), None);
}

#[test]
fn only_a_whole_set_of_rare_or_better_earns_the_bonus() {
    let hero = |digits| Attributes::from_digits(digits).unwrap();
    let figures = |digits| (hero(digits).is_super(), hero(digits).power());
    assert_eq!(figures([15; 8]), (false, 768));
    assert_eq!(figures([16; 8]), (true, 40));
    assert_eq!(figures([31; 8]), (true, 5_120));
    assert_eq!(figures([18, 18, 18, 18, 18, 18, 18, 20]), (false, 256));
    assert_eq!(miner_power(160, 80, 48, 47), 20);
}

#[test]
fn a_hoard_draws_its_themes_normal_and_rare_pieces_at_their_weights() {
    for dungeon in Dungeon::ALL {
        let theme = dungeon.theme();
        assert_eq!(
            theme.map(Piece::rarity),
            [Normal, Normal, Normal, Normal, Rare, Rare, Epic, Legendary]
        );
        let laid: Vec<_> =
            (0..2_000).flat_map(|state| dungeon.hoard(&keccak, state).pieces).collect();
        for (piece, weight) in theme.into_iter().zip([3, 3, 3, 2, 3, 2, 0, 0]) {
            let count = laid.iter().filter(|&&other| other == piece).count();
            assert_sampled(count, laid.len(), f64::from(weight) / 16.0);
        }
    }
}

#[test]
fn a_hoard_comes_from_the_low_four_bits_of_each_byte_of_its_states_hash() {
    let hasher = |preimage: &[u8]| {
        assert_eq!(preimage, [2, 0, 0, 0, 0, 0, 0, 1, 7]);
        let mut hash = [0; 32];
        hash[..8].copy_from_slice(&[0xf0, 0xf2, 0x03, 0x08, 0x09, 0x0b, 0x0d, 0x0e]);
        hash
    };
    let hoard = Dungeon::EmberForge.hoard(&hasher, 263);
    assert_eq!(hoard.pieces.map(Piece::digit), [4, 4, 5, 6, 7, 18, 18, 23]);
}
