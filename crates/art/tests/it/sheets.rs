use dungeon_miners_art::gallery::Sheet;

#[test]
fn each_sheet_has_a_row_for_all_that_it_shows() {
    for &sheet in Sheet::ALL {
        // A row's height includes its caption and the gap below it.
        let (rows, row_height) = match sheet.name() {
            "items" => (4 * 2 + 4, 152),
            "looks" => (2 + 2 + 1 + 1 + 2 + 1 + 1, 152),
            "encounters" => (3, 176),
            "miners" => (4, 200),
            "maps" => (2, 518),
            "scenes" => (2, 216),
            // Items, tools and tasks, dungeons, and then equipment, as one row of unlike parts.
            "expansions" => (1, 152 + (8 + 104) + (8 + 216) + (8 + 8 * 56)),
            other => panic!("no layout is known for {other}"),
        };
        assert_eq!(sheet.render(0).height(), 8 + rows * row_height, "{sheet:?}");
    }
}

#[test]
fn the_seed_alone_picks_the_runs() {
    for sheet in [Sheet::Miners, Sheet::Maps] {
        let first = sheet.render(1);
        assert!(first == sheet.render(1) && first != sheet.render(2), "{sheet:?}");
    }
}
