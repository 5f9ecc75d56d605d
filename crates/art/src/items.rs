//! The pictures and metadata of the expeditions' ERC-1155 items.
//!
//! These are drawn on the chain. Tiles need the least code, which suits a program that seldom draws.

use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_miner_art::drawing::{
    Document, Point, Ramp, Svg, Text, Tile, attribute, encode_base64, word,
};

use crate::sprites::items::*;
use crate::sprites::ramps::*;

const CARD_SIDE: u8 = 32;
const SUBJECT_SIDE: u8 = 24;
const MARGIN: u8 = (CARD_SIDE - SUBJECT_SIDE) / 2;

/// Every corner ornament is drawn within a square of this side.
const CORNER: u8 = 5;
const FAR: u8 = CARD_SIDE - CORNER;

struct Card {
    subject: Tile,
    backdrop: Tile,
    corner: Tile,
    light: Ramp,
    frame: Ramp,
    description: &'static str,
}

const fn card(tiles: [Tile; 3], light: Ramp, frame: Ramp, description: &'static str) -> Card {
    let [subject, backdrop, corner] = tiles;
    Card { subject, backdrop, corner, light, frame, description }
}

/// The resources, the ticket, then the relics.
#[rustfmt::skip]
static CARDS: [Card; 11] = [
    card([ITEM_IRON, CARD_HALO, CARD_NAIL], LIGHT_EARTH, FRAME_TIMBER, "Ore from a Miner's expedition."),
    card([ITEM_SILVER, CARD_HALO, CARD_NAIL], LIGHT_SEA, FRAME_TIMBER, "Ingots from a Miner's expedition."),
    card([ITEM_GOLD, CARD_HALO, CARD_NAIL], LIGHT_EMBER, FRAME_TIMBER, "Coins from a Miner's expedition."),
    card([ITEM_GEM, CARD_HALO, CARD_NAIL], LIGHT_DUSK, FRAME_TIMBER, "The rarest find of a Treasure Hunt."),
    card([ITEM_TICKET, CARD_RAYS, CARD_NAIL], LIGHT_MOSS, FRAME_TIMBER, "Buys one draw for a relic or an upgrade."),
    card([ITEM_LANTERN, CARD_HALO, CARD_STUD], LIGHT_EARTH, FRAME_STONE, "Still lit, and nobody knows by whom."),
    card([ITEM_CANARY, CARD_HALO, CARD_STUD], LIGHT_MOSS, FRAME_JADE, "Its clockwork stops when the air turns bad."),
    card([ITEM_FOSSIL, CARD_HALO, CARD_STUD], LIGHT_SEA, FRAME_SAPPHIRE, "The mountain was once a sea."),
    card([ITEM_GEODE, CARD_RAYS, CARD_JEWEL], LIGHT_SEA, FRAME_AMETHYST, "It hums one note, deep in the dark."),
    card([ITEM_IDOL, CARD_RAYS, CARD_JEWEL], LIGHT_EMBER, FRAME_RUBY, "Its eyes follow whoever holds the gold."),
    card([ITEM_CROWN, CARD_GLORY, CARD_RUBY], LIGHT_DUSK, FRAME_TRIUMPH, "He dug too far, and left only this."),
];

/// Each relic's rarity, commonest first.
static RARITIES: [&str; 6] = ["Common", "Uncommon", "Rare", "Epic", "Legendary", "Mythic"];

fn card_of(item: Item) -> &'static Card {
    const TICKET: usize = Item::Ticket.id() as usize;
    &CARDS[match item {
        Item::Resource(resource) => resource as usize,
        Item::Ticket => TICKET,
        Item::Relic { relic, .. } => TICKET + 1 + relic as usize,
    }]
}

#[inline(never)]
fn draw(svg: &mut Svg, tile: Tile, ramp: Ramp, places: &[Point]) {
    svg.tile_of(SHEET, tile, ramp, places);
}

pub fn item_svg(item: Item) -> Document {
    let card = card_of(item);
    let mut svg = Svg::new(CARD_SIDE, 6_000);
    draw(&mut svg, CARD_FRAME, card.frame, &[(0, 0)]);
    draw(&mut svg, card.backdrop, card.light, &[(0, 0)]);
    draw(&mut svg, card.corner, card.frame, &[(0, 0), (FAR, 0), (0, FAR), (FAR, FAR)]);
    draw(&mut svg, card.subject, card.light, &[(MARGIN, MARGIN)]);
    svg.finish()
}

pub fn icon_svg(item: Item) -> Document {
    let card = card_of(item);
    let mut svg = Svg::new(SUBJECT_SIDE, 0);
    draw(&mut svg, card.subject, card.light, &[(0, 0)]);
    svg.finish()
}

/// An item's metadata, as a data URI.
pub fn item_uri(item: Item) -> Document {
    let (kind, decimals) = match item {
        Item::Resource(_) => ("Resource", 2),
        Item::Ticket => ("Ticket", 0),
        Item::Relic { .. } => ("Relic", 0),
    };
    let mut json = Text::with_capacity(10_000);
    json.push(r#"{"name":""#).push(item.name());
    if let Item::Relic { draw, .. } = item {
        json.push(" #").number(draw.get().into());
    } else if decimals > 0 {
        // Some marketplaces ignore `decimals`.
        json.push(" (100 units make 1)");
    }
    json.push(r#"","description":""#).push(card_of(item).description);
    json.push(r#"","decimals":"#).number(decimals);
    json.push(r#","attributes":[{"trait_type":"Kind","value":""#).push(kind).push("\"}");
    if let Item::Relic { relic, draw } = item {
        word(&mut json, "Relic", relic.name());
        word(&mut json, "Rarity", RARITIES[relic as usize]);
        attribute(&mut json, "Draw").number(draw.get().into()).push(r#","display_type":"number"}"#);
    }
    json.push("]");
    with_image(json, item)
}

/// The metadata of the collection of all items, as a data URI.
pub fn items_collection_uri() -> Document {
    let mut json = Text::with_capacity(10_000);
    json.push(r#"{"name":"Dungeon Miners Expeditions","description":"What Miners bring back.""#);
    with_image(json, Item::Resource(Resource::Gold))
}

#[inline(never)]
fn with_image(mut json: Text, item: Item) -> Document {
    json.push(r#","image":"data:image/svg+xml;base64,"#);
    encode_base64(&mut json, item_svg(item).as_bytes());
    json.push("\"}");

    let mut uri = Text::document(14_000);
    encode_base64(uri.push("data:application/json;base64,"), json.bytes());
    uri.finish()
}
