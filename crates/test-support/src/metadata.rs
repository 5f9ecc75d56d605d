//! Reads the data URIs that the contracts return, with strict parsers.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// The JSON in a token's, an item's or the collection's URI.
pub fn json_of(uri: &str) -> Value {
    serde_json::from_slice(&decode(uri, "application/json")).unwrap()
}

/// The SVG in that JSON.
pub fn image_of(uri: &str) -> Vec<u8> {
    decode(json_of(uri)["image"].as_str().unwrap(), "image/svg+xml")
}

/// The value of one attribute in that JSON.
pub fn attribute(uri: &str, name: &str) -> Value {
    let json = json_of(uri);
    let attributes = json["attributes"].as_array().unwrap();
    attributes.iter().find(|entry| entry["trait_type"] == name).unwrap()["value"].clone()
}

fn decode(uri: &str, media_type: &str) -> Vec<u8> {
    let encoded = uri.strip_prefix(&format!("data:{media_type};base64,")).unwrap();
    BASE64_STANDARD.decode(encoded).unwrap()
}
