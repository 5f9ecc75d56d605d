//! The pictures and metadata of the expeditions' ERC-1155 items.

use dungeon_miners_engine::Encounter;
use dungeon_miners_expansions::expedition::Item;

use crate::metadata::data_uri;
use crate::text::{Document, Text};

pub fn item_svg(_item: Item) -> Document {
    crate::map::icon_svg(Encounter::Treasure)
}

/// An item's metadata, as a data URI.
pub fn item_uri(item: Item) -> Document {
    let mut json = Text::with_capacity(1_024);
    json.push(r#"{"name":""#).push(item.name());
    if let Item::Relic { draw, .. } = item {
        json.push(" #").number(draw.get().into());
    }
    json.push(r#"","decimals":"#)
        .number(if let Item::Resource(_) = item { 2 } else { 0 })
        .push(",");
    data_uri(json, item_svg(item).as_bytes())
}
