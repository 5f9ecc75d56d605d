//! Prints a mint's return by its place in a season, in about half a minute of one core:
//!
//!     cargo run -p dungeon-miners-odds --example seasons

use std::num::NonZeroU32;

use dungeon_miners_engine::prize::{ETHER, Price};
use dungeon_miners_engine::{Class, Curve, Item};
use dungeon_miners_odds::{MintReturn, Report, Seasons, Simulation};

const RUNS: NonZeroU32 = NonZeroU32::new(300_000).unwrap();
const SEASONS: NonZeroU32 = NonZeroU32::new(200_000).unwrap();
const LENGTHS: [usize; 4] = [10, 46, 100, 300];
const PLACES: [usize; 9] = [1, 5, 10, 18, 25, 46, 100, 200, 300];

fn main() {
    let [plain, blessed] =
        [(None, Item::None), (Some(Class::Ranger), Item::AncientBlessing)].map(|(class, item)| {
            Simulation { runs: RUNS, class, item, curve: Curve::Standard, seed: 0 }.play(|_| {})
        });
    everyone_plays("no item", &plain, Item::None);
    everyone_plays("a blessed Ranger", &blessed, Item::AncientBlessing);

    println!("One blessed Ranger among 99 with no item, in ETH:\n\n| Place | Return |\n|--:|--:|");
    for place in [1, 18, 46, 100] {
        let mut miners = [&plain; 100];
        miners[place - 1] = &blessed;
        println!("| {place} | {} |", ether(play(&miners)[place - 1].total()));
    }
}

fn everyone_plays(name: &str, report: &Report, item: Item) {
    let cost = Price::STANDARD.with_item(item);
    println!("Everyone plays {name}, for {} ETH. Returns in ETH, by place:\n", ether(cost));
    let places = PLACES.map(|place| place.to_string()).join(" | ");
    println!("| Mints | {places} | First mints above cost | Without second prizes |");
    println!("|{}", "--:|".repeat(PLACES.len() + 3));
    for length in LENGTHS {
        let returns = play(&vec![report; length]);
        let cell =
            |place: usize| returns.get(place - 1).map_or(String::new(), |r| ether(r.total()));
        let [above, above_alone] = [MintReturn::total, |mint: MintReturn| mint.own]
            .map(|part| returns.iter().take_while(|&&mint| part(mint) > cost).count());
        println!("| {length} | {} | {above} | {above_alone} |", PLACES.map(cell).join(" | "));
    }
    println!();
}

fn play(miners: &[&Report]) -> Vec<MintReturn> {
    Seasons { miners, count: SEASONS, price: Price::STANDARD, seed: 0 }.play()
}

fn ether(wei: u128) -> String {
    format!("{:.3}", wei as f64 / ETHER as f64)
}
