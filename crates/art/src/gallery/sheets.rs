//! The contact sheets.

use dungeon_miners_engine::{
    Choices, Class, Encounter, Gear, Gender, LAST_CHAMBER, Looks, Miner, Slot, Status,
};
use dungeon_miners_miner_art::{LOOKS, collection_svg, figure_svg, icon_svg, token_svg};

use crate::gallery::grid::{Tile, lay_out};
use crate::gallery::samples::{runs, under_way};
use crate::gallery::{Image, expansions};

/// A contact sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sheet {
    /// Every gear item, in the portrait and on the small Miner.
    Items,
    /// Every look, and each class in both genders.
    Looks,
    /// Every encounter's icon.
    Encounters,
    /// Portraits of random runs. One in five is an escape, which is far more than in play.
    Miners,
    /// Maps of random runs at several depths.
    Maps,
    /// Each depth's frame, an escape, each class arriving, and the collection's picture.
    Scenes,
    /// The items, tools and tasks of expeditions, and the dungeons and equipment of hero training.
    Expansions,
}

impl Sheet {
    /// Every sheet.
    pub const ALL: &[Self] = &[
        Self::Items,
        Self::Looks,
        Self::Encounters,
        Self::Miners,
        Self::Maps,
        Self::Scenes,
        Self::Expansions,
    ];

    /// Its name in lower case, as for a file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Items => "items",
            Self::Looks => "looks",
            Self::Encounters => "encounters",
            Self::Miners => "miners",
            Self::Maps => "maps",
            Self::Scenes => "scenes",
            Self::Expansions => "expansions",
        }
    }

    /// Draws the sheet. `seed` picks the runs of [`Self::Miners`] and [`Self::Maps`].
    pub fn render(self, seed: u64) -> Image {
        match self {
            Self::Items => lay_out(&Slot::ALL.map(items), 9),
            Self::Looks => lay_out(&looks(), 8),
            Self::Encounters => lay_out(&[Encounter::ALL.map(icon).into()], 6),
            Self::Miners => lay_out(&[miners(seed)], 8),
            Self::Maps => lay_out(&[maps(seed)], 3),
            Self::Scenes => lay_out(&scenes(), 7),
            Self::Expansions => expansions::sheet(),
        }
    }
}

/// A plain Miner, to hang one trait on.
fn model(class: Class, gender: Gender) -> Miner {
    let looks = Looks { skin_tone: 2, eye_colour: 5, hair_colour: 1, ..Looks::default() };
    let blank = Miner::arriving(Choices { class, gender, ..Choices::default() });
    Miner { status: Status::Dead, chamber: 1, looks, ..blank }
}

fn both_sizes(caption: impl Into<String>, miner: &Miner) -> Tile {
    Tile::new(caption, 2, &[token_svg(miner, &[]), figure_svg(miner)])
}

fn items(slot: Slot) -> Vec<Tile> {
    let tile = |gear: Gear| {
        let gender = Gender::ALL[usize::from(gear.id() % 2)];
        let mut miner = model(gear.class().unwrap_or_default(), gender);
        miner.gear[slot as usize] = gear;
        both_sizes(gear.name(), &miner)
    };
    Gear::all().filter(|gear| gear.slot() == slot).map(tile).collect()
}

fn looks() -> Vec<Vec<Tile>> {
    let mut sections = Vec::new();
    for (index, look) in LOOKS.iter().enumerate() {
        // Only these two are drawn differently for each gender.
        let genders = if ["Eye Type", "Hair Type"].contains(&look.name) { 2 } else { 1 };
        let mut tiles = Vec::new();
        for &gender in &Gender::ALL[..genders] {
            for (value, name) in (0..).zip(look.values()) {
                let mut miner = model(Class::Warrior, gender);
                let mut values = miner.looks.to_array();
                values[index] = value;
                miner.looks = Looks::from_array(values).expect("each name has a value");
                tiles.push(both_sizes(format!("{}: {name}", look.name), &miner));
            }
        }
        sections.push(tiles);
    }
    let class = |class, gender| both_sizes(format!("{gender} {class}"), &model(class, gender));
    sections.push(Gender::ALL.iter().flat_map(|&g| Class::ALL.map(|c| class(c, g))).collect());
    sections
}

fn icon(encounter: Encounter) -> Tile {
    Tile::new(encounter.name(), 8, &[icon_svg(encounter)])
}

fn miners(seed: u64) -> Vec<Tile> {
    let mut runs = runs(seed).map(|log| *log.miner());
    let wanted = (0..32).map(|index| if index % 5 == 2 { Status::Escaped } else { Status::Dead });
    let found = wanted.filter_map(|status| runs.find(|miner| miner.status == status));
    found.map(|miner| Tile::new("", 3, &[token_svg(&miner, &[])])).collect()
}

fn maps(seed: u64) -> Vec<Tile> {
    let mut runs = runs(seed);
    let found = [0, 9, 18, 27, 36, 45].map(|depth| runs.find_map(|log| under_way(&log, depth)));
    found.iter().flatten().map(|(miner, met)| Tile::new("", 3, &[token_svg(miner, met)])).collect()
}

fn scenes() -> [Vec<Tile>; 2] {
    let tile = |caption: String, miner: Miner| Tile::new(caption, 3, &[token_svg(&miner, &[])]);
    let plain = model(Class::Warrior, Gender::Female);
    let fallen = |chamber| tile(format!("Fell in chamber {chamber}"), Miner { chamber, ..plain });
    let mut ends = Vec::from([4, 12, 20, 28, 36, 44].map(fallen));
    let escaped = Miner { status: Status::Escaped, chamber: LAST_CHAMBER, ..plain };
    ends.push(tile("Escaped".to_owned(), escaped));

    let arriving = |class| Miner::arriving(Choices { class, ..Choices::default() });
    let mut starts = Vec::from(Class::ALL.map(|c| tile(format!("{c} arriving"), arriving(c))));
    starts.push(Tile::new("The collection", 3, &[collection_svg()]));
    [ends, starts]
}
