//! Every gear item, in id order.

use crate::stats::{Stats, stats};

/// How many items there are.
pub(crate) const COUNT: usize = 97;

/// The stats alone, so that a program that never shows a name carries none.
pub(crate) static STATS: [Stats; COUNT] = {
    let mut table = [stats(0, 0, 0, 0); COUNT];
    let mut id = 0;
    while id < COUNT {
        table[id] = ITEMS[id].1;
        id += 1;
    }
    table
};

/// Where each name starts in [`NAMES`], and where the last one ends.
static STARTS: [u16; COUNT + 1] = {
    let mut starts = [0; COUNT + 1];
    let mut id = 0;
    while id < COUNT {
        starts[id + 1] = starts[id] + ITEMS[id].0.len() as u16;
        id += 1;
    }
    starts
};

/// The names end to end. Reading them from [`ITEMS`] would add 850 gas to each picture.
static NAMES: &str = {
    const BYTES: [u8; STARTS[COUNT] as usize] = {
        let mut bytes = [0; STARTS[COUNT] as usize];
        let mut id = 0;
        while id < COUNT {
            let (name, rest) = (ITEMS[id].0.as_bytes(), bytes.split_at_mut(STARTS[id] as usize).1);
            rest.split_at_mut(name.len()).0.copy_from_slice(name);
            id += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(names) => names,
        Err(_) => unreachable!(),
    }
};

/// The name of the item with this id.
pub(crate) const fn name(id: usize) -> &'static str {
    // The unchecked split would bring the code that words its panic.
    if let Some((so_far, _)) = NAMES.split_at_checked(STARTS[id + 1] as usize)
        && let Some((_, name)) = so_far.split_at_checked(STARTS[id] as usize)
    {
        return name;
    }
    ""
}

/// Each item's name, with its HP, AP, ATK and SPD.
const ITEMS: [(&str, Stats); COUNT] = [
    // Headgear
    ("None", stats(0, 0, 0, 0)),
    ("Bandana", stats(3, 0, 5, 0)),
    ("Leather Hat", stats(6, 0, 2, 0)),
    ("Rusty Helm", stats(2, 0, 6, 0)),
    ("Feathered Cap", stats(4, 0, 4, 0)),
    ("Enchanted Crown", stats(7, 5, 2, 0)),
    ("Bronze Helm", stats(5, 5, 4, 0)),
    ("Assassin's Mask", stats(2, 4, 8, 0)),
    ("Iron Helm", stats(6, 12, 6, 0)),
    ("Skull Helm", stats(9, 6, 9, 0)),
    ("Charmed Headband", stats(9, 6, 9, 0)),
    ("Ranger Cap", stats(9, 6, 9, 0)),
    ("Misty Hood", stats(9, 6, 9, 0)),
    ("Phoenix Helm", stats(13, 10, 13, 6)),
    ("Ancient Mask", stats(13, 10, 13, 6)),
    ("Genesis Helm", stats(13, 10, 13, 6)),
    ("Soul Shroud", stats(13, 10, 13, 6)),
    // Armor
    ("Cotton Shirt", stats(0, 0, 0, 0)),
    ("Thick Vest", stats(3, 5, 0, 0)),
    ("Leather Chestplate", stats(4, 4, 0, 0)),
    ("Rusty Chainmail", stats(2, 6, 0, 0)),
    ("Longcoat", stats(6, 2, 0, 0)),
    ("Chainmail", stats(6, 4, 4, 0)),
    ("Bronze Chestplate", stats(5, 6, 3, 0)),
    ("Blessed Armor", stats(6, 6, 2, 0)),
    ("Iron Chestplate", stats(6, 7, 11, 0)),
    ("Skull Armor", stats(9, 9, 6, 0)),
    ("Cape of Deception", stats(9, 9, 6, 0)),
    ("Mystic Cloak", stats(9, 9, 6, 0)),
    ("Shimmering Cloak", stats(9, 9, 6, 0)),
    ("Phoenix Chestplate", stats(13, 13, 10, 6)),
    ("Ancient Robe", stats(13, 13, 10, 6)),
    ("Genesis Cloak", stats(13, 13, 10, 6)),
    ("Soul Cloak", stats(13, 13, 10, 6)),
    // Pants
    ("Cotton Pants", stats(0, 0, 0, 0)),
    ("Thick Pants", stats(0, 6, 0, 2)),
    ("Leather Greaves", stats(0, 4, 0, 4)),
    ("Rusty Chainmail Pants", stats(0, 3, 0, 5)),
    ("Reliable Leggings", stats(0, 2, 0, 6)),
    ("Padded Leggings", stats(2, 4, 0, 8)),
    ("Bronze Greaves", stats(3, 5, 0, 6)),
    ("Enchanted Pants", stats(5, 5, 0, 4)),
    ("Iron Greaves", stats(8, 9, 0, 7)),
    ("Skull Greaves", stats(6, 9, 0, 9)),
    ("Swift Leggings", stats(6, 9, 0, 9)),
    ("Forest Greaves", stats(6, 9, 0, 9)),
    ("Silent Leggings", stats(6, 9, 0, 9)),
    ("Phoenix Greaves", stats(10, 13, 6, 13)),
    ("Ancient Greaves", stats(10, 13, 6, 13)),
    ("Genesis Greaves", stats(10, 13, 6, 13)),
    ("Soul Greaves", stats(10, 13, 6, 13)),
    // Footwear
    ("None", stats(0, 0, 0, 0)),
    ("Sturdy Cleats", stats(3, 0, 0, 5)),
    ("Leather Boots", stats(4, 0, 0, 4)),
    ("Rusty Boots", stats(6, 0, 0, 2)),
    ("Lightweight Shoes", stats(2, 0, 0, 6)),
    ("Bandit's Shoes", stats(2, 0, 3, 9)),
    ("Bronze Boots", stats(5, 0, 4, 5)),
    ("Heavy Boots", stats(6, 0, 5, 3)),
    ("Iron Boots", stats(9, 0, 10, 5)),
    ("Skull Boots", stats(9, 0, 6, 9)),
    ("Enchanted Boots", stats(9, 0, 6, 9)),
    ("Jaguarpaw Boots", stats(9, 0, 6, 9)),
    ("Lightfoot Boots", stats(9, 0, 6, 9)),
    ("Phoenix Boots", stats(13, 6, 10, 13)),
    ("Ancient Boots", stats(13, 6, 10, 13)),
    ("Genesis Boots", stats(13, 6, 10, 13)),
    ("Soul Boots", stats(13, 6, 10, 13)),
    // Weapon
    ("Fists", stats(0, 0, 0, 0)),
    ("Rusty Sword", stats(0, 0, 4, 4)),
    ("Wooden Club", stats(0, 0, 6, 2)),
    ("Pickaxe", stats(0, 0, 5, 3)),
    ("Brass Knuckles", stats(0, 0, 2, 6)),
    ("Weathered Greataxe", stats(0, 2, 6, 6)),
    ("Polished Scepter", stats(0, 2, 6, 6)),
    ("Poisoned Spear", stats(0, 2, 6, 6)),
    ("Kusarigama", stats(0, 2, 6, 6)),
    ("Bronze Sword", stats(0, 4, 4, 6)),
    ("Bronze Staff", stats(0, 4, 4, 6)),
    ("Bronze Shortsword", stats(0, 4, 4, 6)),
    ("Bronze Daggers", stats(0, 4, 4, 6)),
    ("Dusty Scimitar", stats(0, 2, 4, 8)),
    ("Silver Wand", stats(0, 2, 4, 8)),
    ("Dual Handaxes", stats(0, 2, 4, 8)),
    ("Dual Shortswords", stats(0, 2, 4, 8)),
    ("Holy Sword", stats(0, 7, 9, 8)),
    ("Holy Staff", stats(0, 7, 9, 8)),
    ("Holy Bow", stats(0, 7, 9, 8)),
    ("Holy Daggers", stats(0, 7, 9, 8)),
    ("Soulcutter", stats(0, 5, 9, 10)),
    ("Shadow Staff", stats(0, 5, 9, 10)),
    ("Shadow Bow", stats(0, 5, 9, 10)),
    ("Shadowblades", stats(0, 5, 9, 10)),
    ("Phoenix Blade", stats(6, 10, 13, 13)),
    ("Ancient Scepter", stats(6, 10, 13, 13)),
    ("Genesis Bow", stats(6, 10, 13, 13)),
    ("Soul Daggers", stats(6, 10, 13, 13)),
];
