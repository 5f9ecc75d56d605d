//! Whatever is drawn is valid, and uses only what every viewer supports.

use dungeon_miners_engine::Standing;
use dungeon_miners_miner_art::parts::{self, Document};
use dungeon_miners_miner_art::{collection_svg, contract_uri, token_svg, token_uri};
use dungeon_miners_test_support::metadata::{image_of, json_of};
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #[test]
    fn any_token_has_strict_json_that_holds_its_portable_picture(
        (miner, met) in any_token(), id: u64, standing in any_standing(),
    ) {
        let svg = token_svg(&miner, &met);
        assert_portable_and_opaque(&svg);
        prop_assert_eq!(image_of(&token_uri(id, &miner, &met, &standing)), svg.as_bytes());
    }
}

#[test]
fn the_collection_has_strict_json_that_holds_its_portable_picture() {
    assert_portable_and_opaque(&collection_svg());
    assert_eq!(image_of(&contract_uri()), collection_svg().as_bytes());
    let json = json_of(&contract_uri());
    assert_eq!([&json["name"], &json["symbol"]], ["Dungeon Miners", "MINER"]);
}

#[test]
fn an_image_of_any_length_and_bytes_survives_both_encodings() {
    let bytes: Vec<u8> = (0..2_500u32).map(|n| (n.wrapping_mul(0x9e37_79b1) >> 24) as u8).collect();
    for len in 0..bytes.len() {
        // The id's length moves the image to each place in a group of three.
        let uri = parts::token_uri(
            10u64.pow(len as u32 / 7 % 3),
            &explorer(),
            &Standing::default(),
            &bytes[..len],
        );
        assert_eq!(image_of(&String::from(uri)), bytes[..len]);
    }
}

#[test]
fn return_data_reads_back_and_anything_else_is_refused() {
    let document = parts::contract_uri();
    let data = document.clone().into_return_data();
    assert!(data.len().is_multiple_of(32));
    assert_eq!(Document::from_return_data(data.clone()).unwrap().as_bytes(), document.as_bytes());

    assert_eq!(Document::from_return_data(data[..data.len() - 32].to_vec()), None);
    assert_eq!(Document::from_return_data(data[..63].to_vec()), None);
    for byte in [0, 31, 32, 59, 60] {
        let mut data = data.clone();
        data[byte] ^= 0x80;
        assert_eq!(Document::from_return_data(data), None, "byte {byte}");
    }
}
