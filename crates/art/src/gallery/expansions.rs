//! The contact sheet of expeditions and hero training.

use std::num::NonZeroU32;

use crate::{asset_svg, dungeon_svg, item_svg, piece_svg, task_svg};
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Relic, Task};
use dungeon_miners_expansions::hero::{Dungeon, Piece, Slot};

use crate::gallery::Image;
use crate::gallery::grid::{Tile, lay_out, stack};

pub fn sheet() -> Image {
    let dungeon = |dungeon: Dungeon| Tile::new(dungeon.name(), 6, &[dungeon_svg(dungeon)]);
    stack(&[
        row(items()),
        row(tools_and_tasks()),
        row(Dungeon::ALL.map(dungeon).into()),
        lay_out(&Slot::ALL.map(pieces), Piece::all().count()),
    ])
}

fn row(tiles: Vec<Tile>) -> Image {
    let columns = tiles.len();
    lay_out(&[tiles], columns)
}

fn items() -> Vec<Tile> {
    let relics = Relic::ALL.map(|relic| Item::Relic { relic, draw: NonZeroU32::MIN });
    let items = Resource::ALL.map(Item::Resource).into_iter().chain([Item::Ticket]).chain(relics);
    items.map(|item| Tile::new(item.name(), 4, &[item_svg(item)])).collect()
}

fn tools_and_tasks() -> Vec<Tile> {
    let assets = Asset::ALL.into_iter().flat_map(|a| Rarity::ALL.map(|r| asset_svg(a, r)));
    assets.chain(Task::ALL.map(task_svg)).map(|svg| Tile::new("", 4, &[svg])).collect()
}

/// Each dungeon's pieces together, commonest first.
fn pieces(slot: Slot) -> Vec<Tile> {
    let mut pieces: Vec<Piece> = Piece::all().collect();
    pieces.sort_by_key(|piece| piece.theme());
    pieces.into_iter().map(|piece| Tile::new("", 2, &[piece_svg(slot, piece)])).collect()
}
