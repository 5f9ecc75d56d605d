//! Draws the table of starting odds as an SVG:
//!
//!     cargo run -p dungeon-miners-odds --example plot > docs/images/odds.svg

use dungeon_miners_engine::{Class, Curve, Item};
use dungeon_miners_odds::starting_odds;

const WIDTH: f64 = 860.0;
const TOP: f64 = 124.0;
const ROW_HEIGHT: f64 = 54.0;
const BAR_PITCH: f64 = 11.0;
const BOTTOM: f64 = TOP + ROW_HEIGHT * Item::ALL.len() as f64;
const PIXELS_PER_PERCENT: f64 = 54.0;

/// Each curve's panel: its left edge, and the percentage at its right.
const PANELS: [(Curve, f64, u8); 2] = [(Curve::Standard, 140.0, 8), (Curve::Classic, 616.0, 4)];
/// The odds that the 2022 game advertised.
const ADVERTISED_ONE_IN: f64 = 41.0;

/// By class. These stay distinct with the common kinds of colour blindness.
const COLOURS: [&str; 4] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7"];
const INK: &str = "#22202b";
const GRID: &str = "#e2e0e6";

fn main() {
    let height = BOTTOM + 58.0;
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">"#
    );
    println!("<title>Chance of escape by starting item and class</title>");
    rect(0.0, 0.0, WIDTH, height, "#fff");
    text(
        20.0,
        34.0,
        r#"font-size="19" font-weight="bold""#,
        "Chance of escape by starting item and class",
    );
    for (class, colour) in Class::ALL.into_iter().zip(COLOURS) {
        let x = 20.0 + 96.0 * f64::from(class.id());
        rect(x, 52.0, 12.0, 12.0, colour);
        text(x + 18.0, 63.0, "", class.name());
    }
    for item in Item::ALL {
        text(130.0, row_top(item) + ROW_HEIGHT / 2.0 + 4.0, r#"text-anchor="end""#, item.name());
    }
    for (curve, left, most) in PANELS {
        panel(curve, left, most);
    }
    text(20.0, height - 14.0, r#"font-size="12""#, "A million simulated runs for each bar.");
    println!("</svg>");
}

fn panel(curve: Curve, left: f64, most: u8) {
    let x_of = |percent: f64| left + PIXELS_PER_PERCENT * percent;
    text(left, TOP - 28.0, r#"font-size="15" font-weight="bold""#, &format!("The {curve} curve"));
    for percent in 0..=most {
        let x = x_of(percent.into());
        rect(x - 0.5, TOP, 1.0, BOTTOM - TOP, GRID);
        text(x, BOTTOM + 18.0, r#"text-anchor="middle""#, &format!("{percent}%"));
    }
    for item in Item::ALL {
        for (class, colour) in Class::ALL.into_iter().zip(COLOURS) {
            let percent = 100.0 * starting_odds(class, item, curve).chance();
            let y = row_top(item) + 5.0 + BAR_PITCH * f64::from(class.id());
            rect(left, y, x_of(percent) - left, BAR_PITCH - 1.0, colour);
        }
    }
    let x = x_of(100.0 / ADVERTISED_ONE_IN);
    println!(
        r#"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="{INK}" stroke-width="1.5" stroke-dasharray="5 3"/>"#
    );
    let label = format!("advertised in 2022: 1 in {ADVERTISED_ONE_IN}");
    text(x, TOP - 6.0, r#"text-anchor="middle" font-size="12""#, &label);
}

fn row_top(item: Item) -> f64 {
    TOP + ROW_HEIGHT * f64::from(item.id())
}

fn rect(x: f64, y: f64, width: f64, height: f64, fill: &str) {
    println!(r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{height}" fill="{fill}"/>"#);
}

fn text(x: f64, y: f64, attributes: &str, words: &str) {
    println!(r#"<text x="{x:.1}" y="{y}" {attributes}>{words}</text>"#);
}
