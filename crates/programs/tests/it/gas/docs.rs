//! The docs' gas tables are the snapshots. In a page, each follows a line `<!-- gas: NAME -->` and an
//! empty one.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{in_repository, setting};

/// Each snapshot's table, by name.
type Tables = BTreeMap<String, String>;

fn snapshots() -> Tables {
    let files = fs::read_dir(in_repository("crates/programs/tests/it/gas/snapshots")).unwrap();
    let table = |file: fs::DirEntry| {
        let name = file.file_name().to_str()?.strip_suffix(".snap")?.to_string();
        let text = fs::read_to_string(file.path()).unwrap();
        Some((name, text[text.find("\n|").unwrap()..].trim().to_string()))
    };
    files.filter_map(|file| table(file.unwrap())).collect()
}

/// The page as it should be. Each table that it shows is taken out of `tables`.
fn corrected(page: &str, tables: &mut Tables) -> String {
    let mut paragraphs = Vec::from_iter(page.trim_end().split("\n\n").map(String::from));
    for index in 1..paragraphs.len() {
        if let Some(marker) = paragraphs[index - 1].strip_prefix("<!-- gas: ") {
            let name = marker.trim_end_matches(" -->");
            assert!(paragraphs[index].starts_with('|'), "no table follows the marker of {name}");
            let table = tables.remove(name);
            paragraphs[index] = table.unwrap_or_else(|| panic!("{name} is unknown or shown twice"));
        }
    }
    paragraphs.join("\n\n") + "\n"
}

#[test]
fn the_docs_show_every_snapshot_as_it_is() {
    let mut tables = snapshots();
    for name in ["README.md", "docs/performance.md"] {
        let page = fs::read_to_string(in_repository(name)).unwrap();
        let right = corrected(&page, &mut tables);
        if setting("REWRITE_DOCS", 0) == 1 {
            fs::write(in_repository(name), right).unwrap();
        } else if let Some(pair) = page.lines().zip(right.lines()).find(|(is, right)| is != right) {
            panic!(
                "{name} has the first line for the second, which REWRITE_DOCS=1 mends: {pair:#?}"
            );
        } else {
            assert_eq!(
                page.trim_end().len(),
                right.trim_end().len(),
                "{name} ends in a wrong table"
            );
        }
    }
    assert!(tables.is_empty(), "no page shows {:?}", tables.keys());
}

#[test]
fn a_figure_that_drifts_and_a_row_that_is_missing_are_both_corrected() {
    let table = "| Call | Gas |\n|---|---|\n| a | 1 |\n| b | 2 |";
    let page = format!("Before.\n\n<!-- gas: calls -->\n\n{table}\n\nAfter.\n");
    for wrong in [page.replace('2', "3"), page.replace("| a | 1 |\n", "")] {
        let mut tables = Tables::from([("calls".into(), table.into())]);
        assert!(wrong != page && corrected(&wrong, &mut tables) == page && tables.is_empty());
    }
}
