//! The pictures and metadata of the expeditions' ERC-1155 items.
//!
//! These are drawn on the chain. Tiles need the least code, which suits a program that seldom draws.

use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_miner_art::drawing::{
    Document, Point, Ramp, Svg, Text, Tile, attribute, encode_small, word,
};

use crate::in_code::{in_code, line};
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
}

const fn card(tiles: [Tile; 3], light: Ramp, frame: Ramp) -> Card {
    let [subject, backdrop, corner] = tiles;
    Card { subject, backdrop, corner, light, frame }
}

/// The resources, the ticket, then the relics.
#[rustfmt::skip]
static CARDS: [Card; 11] = [
    card([ITEM_IRON, CARD_HALO, CARD_NAIL], LIGHT_EARTH, FRAME_TIMBER),
    card([ITEM_SILVER, CARD_HALO, CARD_NAIL], LIGHT_SEA, FRAME_TIMBER),
    card([ITEM_GOLD, CARD_HALO, CARD_NAIL], LIGHT_EMBER, FRAME_TIMBER),
    card([ITEM_GEM, CARD_HALO, CARD_NAIL], LIGHT_DUSK, FRAME_TIMBER),
    card([ITEM_TICKET, CARD_RAYS, CARD_NAIL], LIGHT_MOSS, FRAME_TIMBER),
    card([ITEM_LANTERN, CARD_HALO, CARD_STUD], LIGHT_EARTH, FRAME_STONE),
    card([ITEM_CANARY, CARD_HALO, CARD_STUD], LIGHT_MOSS, FRAME_JADE),
    card([ITEM_FOSSIL, CARD_HALO, CARD_STUD], LIGHT_SEA, FRAME_SAPPHIRE),
    card([ITEM_GEODE, CARD_RAYS, CARD_JEWEL], LIGHT_SEA, FRAME_AMETHYST),
    card([ITEM_IDOL, CARD_RAYS, CARD_JEWEL], LIGHT_EMBER, FRAME_RUBY),
    card([ITEM_CROWN, CARD_GLORY, CARD_RUBY], LIGHT_DUSK, FRAME_TRIUMPH),
];

/// A line for each card.
const DESCRIPTIONS: &[u8] = b"\
Ore from a Miner's expedition.
Ingots from a Miner's expedition.
Coins from a Miner's expedition.
The rarest find of a Treasure Hunt.
Buys one draw for a relic or an upgrade.
Still lit, and nobody knows by whom.
Its clockwork stops when the air turns bad.
The mountain was once a sea.
It hums one note, deep in the dark.
Its eyes follow whoever holds the gold.
He dug too far, and left only this.";

/// A line for each relic, commonest first.
const RARITIES: &[u8] = b"Common\nUncommon\nRare\nEpic\nLegendary\nMythic";

fn place_of(item: Item) -> usize {
    const TICKET: usize = Item::Ticket.id() as usize;
    match item {
        Item::Resource(resource) => resource as usize,
        Item::Ticket => TICKET,
        Item::Relic { relic, .. } => TICKET + 1 + relic as usize,
    }
}

/// The packed tiles.
type Sheet = &'static [u8];

/// A copy that is never freed, which is no loss in a program, whose memory lasts for one call.
#[inline(never)]
fn sheet_for_one_call() -> Sheet {
    in_code!(SHEET).leak()
}

#[inline(never)]
fn draw(svg: &mut Svg, sheet: Sheet, tile: Tile, ramp: Ramp, places: &[Point]) {
    svg.tile_of(sheet, tile, ramp, places);
}

fn card_svg(sheet: Sheet, item: Item) -> Document {
    let card = &CARDS[place_of(item)];
    let mut svg = Svg::new(CARD_SIDE, 6_000);
    draw(&mut svg, sheet, CARD_FRAME, card.frame, &[(0, 0)]);
    draw(&mut svg, sheet, card.backdrop, card.light, &[(0, 0)]);
    draw(&mut svg, sheet, card.corner, card.frame, &[(0, 0), (FAR, 0), (0, FAR), (FAR, FAR)]);
    draw(&mut svg, sheet, card.subject, card.light, &[(MARGIN, MARGIN)]);
    svg.finish()
}

pub fn item_svg(item: Item) -> Document {
    card_svg(SHEET, item)
}

pub fn icon_svg(item: Item) -> Document {
    let card = &CARDS[place_of(item)];
    let mut svg = Svg::new(SUBJECT_SIDE, 0);
    draw(&mut svg, SHEET, card.subject, card.light, &[(0, 0)]);
    svg.finish()
}

/// An item's metadata, as a data URI. It is for programs: each call leaks a few kilobytes.
pub fn item_uri(item: Item) -> Document {
    with_image(describe(item), sheet_for_one_call(), item)
}

/// The same, for any other caller.
pub fn item_uri_off_chain(item: Item) -> Document {
    with_image(describe(item), SHEET, item)
}

/// The metadata of the collection of all items, as a data URI. It leaks as [`item_uri`] does.
pub fn items_collection_uri() -> Document {
    const START: &[u8] =
        br#"{"name":"Dungeon Miners Expeditions","description":"What Miners bring back.""#;
    let mut json = Text::with_capacity(10_000);
    json.push(&line(&in_code!(START), 0));
    with_image(json, sheet_for_one_call(), Item::Resource(Resource::Gold))
}

/// The start of an item's JSON.
fn describe(item: Item) -> Text {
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
    json.push(r#"","description":""#).push(&line(&in_code!(DESCRIPTIONS), place_of(item)));
    json.push(r#"","decimals":"#).number(decimals);
    json.push(r#","attributes":[{"trait_type":"Kind","value":""#).push(kind).push("\"}");
    if let Item::Relic { relic, draw } = item {
        word(&mut json, "Relic", relic.name());
        word(&mut json, "Rarity", &line(&in_code!(RARITIES), relic as usize));
        attribute(&mut json, "Draw").number(draw.get().into()).push(r#","display_type":"number"}"#);
    }
    json.push("]");
    json
}

#[inline(never)]
fn with_image(mut json: Text, sheet: Sheet, item: Item) -> Document {
    json.push(r#","image":"data:image/svg+xml;base64,"#);
    encode_small(&mut json, card_svg(sheet, item).as_bytes());
    json.push("\"}");

    let mut uri = Text::document(14_000);
    encode_small(uri.push("data:application/json;base64,"), json.bytes());
    uri.finish()
}
