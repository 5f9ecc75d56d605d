//! Whatever is drawn is valid, and uses only what every viewer supports.

use base64::prelude::*;
use dungeon_miners_art::parts::{self, Document};
use dungeon_miners_art::{collection_svg, contract_uri, token_svg, token_uri};
use proptest::prelude::*;
use serde_json::Value;

use crate::support::*;

fn decode(uri: &str, media_type: &str) -> Vec<u8> {
    BASE64_STANDARD
        .decode(uri.strip_prefix(&format!("data:{media_type};base64,")).unwrap())
        .unwrap()
}

pub fn json_of(uri: &str) -> Value {
    serde_json::from_slice(&decode(uri, "application/json")).unwrap()
}

pub fn image_of(uri: &str) -> Vec<u8> {
    decode(json_of(uri)["image"].as_str().unwrap(), "image/svg+xml")
}

pub fn assert_portable_and_opaque(svg: &str) -> Pixels {
    let pixels = assert_portable(svg);
    assert!(!pixels.colours.contains(&0), "a hole");
    pixels
}

pub fn assert_portable(svg: &str) -> Pixels {
    let document = roxmltree::Document::parse(svg).unwrap();
    for node in document.root_element().descendants() {
        assert_eq!(node.tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
        let allowed: &[&str] = match node.tag_name().name() {
            "svg" => &["width", "height", "viewBox", "shape-rendering"],
            "g" => &[],
            "path" => &["fill", "d", "opacity"],
            "animate" => &["attributeName", "values", "dur", "repeatCount", "calcMode"],
            other => panic!("<{other}> is not drawn alike everywhere"),
        };
        assert!(node.attributes().all(|attribute| allowed.contains(&attribute.name())), "{node:?}");
    }
    let (root, pixels) = (document.root_element(), Pixels::of(svg));
    let [width, height]: [usize; 2] =
        ["width", "height"].map(|name| root.attribute(name).unwrap().parse().unwrap());
    assert!(width >= 1_000 && width.is_multiple_of(pixels.side));
    assert_eq!(height, width / pixels.side * (pixels.colours.len() / pixels.side));
    assert_eq!(root.attribute("shape-rendering"), Some("crispEdges"));
    assert!(!pixels.colours.contains(&0xffff_00ff), "a run-time ramp that was never bound");
    pixels
}

proptest! {
    #[test]
    fn any_token_has_strict_json_that_holds_its_portable_picture(
        (miner, met) in any_token(), id: u64, claimable: bool,
    ) {
        let svg = token_svg(&miner, &met);
        assert_portable_and_opaque(&svg);
        prop_assert_eq!(image_of(&token_uri(id, &miner, &met, claimable)), svg.as_bytes());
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
        let uri =
            parts::token_uri(10u64.pow(len as u32 / 7 % 3), &explorer(), false, &bytes[..len]);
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
