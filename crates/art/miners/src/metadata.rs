//! A token's JSON, the collection's, and their data URIs.
//!
//! Nothing here is escaped: every string is ours, and tests put each through a strict parser.

use dungeon_miners_engine::{Miner, Slot, Standing, Status, Wait, prize};

use crate::base64::{self, Twice, encoded_len};
use crate::looks::LOOKS;
use crate::text::{Document, Text};

/// Enough for the JSON without its image.
const JSON_CAPACITY: usize = 2_048;

/// Ends an attribute whose value is a number.
const AS_NUMBER: &str = r#","display_type":"number"}"#;

/// The metadata of a token whose picture is `svg`, as a data URI.
pub fn token_uri(token_id: u64, miner: &Miner, standing: &Standing, svg: &[u8]) -> Document {
    let mut json = Text::with_capacity(JSON_CAPACITY);
    json.push(r#"{"name":"Miner #"#).number(token_id).push(r#"","description":""#);
    describe(&mut json, miner, standing);
    json.push(r#"","attributes":[{"trait_type":"Status","value":""#);
    json.push(miner.status.name()).push("\"}");
    word(&mut json, "Class", miner.class.name());
    word(&mut json, "Gender", miner.gender.name());
    word(&mut json, "Starting Item", miner.item.name());
    if miner.status != Status::Arriving {
        rolled_attributes(&mut json, miner);
    }
    if standing.season != 0 {
        attribute(&mut json, "Season").number(standing.season).push(AS_NUMBER);
    } else if miner.status == Status::Escaped {
        word(&mut json, "Prize Claimable", if standing.claimable { "Yes" } else { "No" });
    }
    // Whether it has been collected is left out, as a marketplace's stale copy would mislead a buyer.
    if standing.won != 0 {
        ether(attribute(&mut json, "ETH Won"), standing.won).push(AS_NUMBER);
    }
    json.push("],");
    data_uri(json, svg)
}

/// The collection's metadata (ERC-7572), as a data URI.
pub fn contract_uri() -> Document {
    let mut json = Text::with_capacity(JSON_CAPACITY);
    json.push(concat!(
        r#"{"name":"Dungeon Miners","symbol":"MINER","description":"A dungeon crawler that lives "#,
        "on the chain. Mine a Miner; each later mint sends it one chamber deeper, and one that ",
        r#"escapes claims the pot.","#
    ));
    data_uri(json, crate::scene::collection().as_bytes())
}

fn describe(json: &mut Text, miner: &Miner, standing: &Standing) {
    json.push("This ").push(miner.class.name());
    let chamber = u64::from(miner.chamber);
    match (miner.status, standing.waits_for) {
        (Status::Dead, _) => json.push(" fell in chamber ").number(chamber).push(" of 46."),
        (Status::Escaped, _) => json.push(" braved all 46 chambers of the dungeon, and escaped."),
        (_, Wait::Nothing) => json.push(" never finished its run, as the game was shut down."),
        (Status::Arriving, _) => {
            json.push(" is arriving at the dungeon's door, and enters once ");
            match standing.round {
                0 => json.push("it is given a drand round, and that"),
                round => json.push("drand round ").number(round),
            };
            json.push(" is sealed.")
        }
        (Status::Exploring, wait) => {
            json.push(" is exploring the dungeon. ").push(match wait {
                Wait::Finale => "Its season's finale",
                _ => "The next mint to be sealed",
            });
            json.push(" opens chamber ").number(chamber + 1).push(" of 46.")
        }
    };
    if standing.won != 0 {
        ether(json.push(" It won "), standing.won).push(" ETH.");
    }
}

/// Appends an amount of wei in ETH, exactly and with no zeros at its end.
fn ether(json: &mut Text, wei: u128) -> &mut Text {
    let (whole, mut rest) = prize::ether(wei);
    json.number(whole);
    if rest != 0 {
        // A leading 1 keeps the fraction's first zeros, and then makes way for the point.
        rest += prize::ETHER;
        while rest % 10 == 0 {
            rest /= 10;
        }
        let point = json.len();
        json.number(rest).replace(point, b'.');
    }
    json
}

/// The attributes that need the token hash.
fn rolled_attributes(json: &mut Text, miner: &Miner) {
    for (name, value) in [
        ("Chambers Cleared", miner.chambers_cleared().into()),
        ("HP", miner.hp),
        ("Base HP", miner.base_hp),
        ("AP", miner.ap),
        ("Base AP", miner.base_ap),
        ("ATK", miner.atk),
        ("SPD", miner.spd),
        ("Gold", miner.gold),
        ("Revives", miner.revives.into()),
    ] {
        attribute(json, name).number(value.into()).push(AS_NUMBER);
    }
    for slot in Slot::ALL {
        word(json, slot.name(), miner.wears(slot).name());
    }
    for (look, value) in LOOKS.iter().zip(miner.looks.to_array()) {
        word(json, look.name, look.values().nth(value.into()).unwrap_or_default());
    }
}

/// Begins one more attribute, up to its value.
pub fn attribute<'a>(json: &'a mut Text, name: &str) -> &'a mut Text {
    json.push(r#",{"trait_type":""#).push(name).push(r#"","value":"#)
}

/// Appends one more attribute, whose value is text.
pub fn word(json: &mut Text, name: &str, value: &str) {
    attribute(json, name).push("\"").push(value).push("\"}");
}

/// Closes `json` with `svg` as its image, and encodes the whole.
///
/// Inlined, it would keep its tables on the stack while a portrait is drawn.
#[inline(never)]
fn data_uri(mut json: Text, svg: &[u8]) -> Document {
    const SCHEME: &str = "data:application/json;base64,";
    const IMAGE: &str = r#""image":"data:image/svg+xml;base64,"#;
    const END: &str = "\"}";

    // Pieces can be encoded apart only if each is whole groups of three bytes.
    json.push(&"  "[..(3 - (json.len() + IMAGE.len()) % 3) % 3]).push(IMAGE);
    let len = SCHEME.len() + encoded_len(json.len() + encoded_len(svg.len()) + END.len());
    // With room for the padding of return data.
    let mut uri = Text::document(len + 32);
    base64::encode(uri.push(SCHEME), json.bytes());
    let rest = Twice::new().encode(&mut uri, svg);
    json.truncate(0);
    base64::encode(&mut json, rest);
    base64::encode(&mut uri, json.push(END).bytes());
    uri.finish()
}
