//! `SECURITY.md` numbers the invariants, and the tests cite them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::in_repository;

/// The numbers in words such as "I7".
fn labels(text: &str) -> impl Iterator<Item = u32> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter_map(|word| word.strip_prefix('I')?.parse().ok())
}

fn cited_under(path: &Path) -> Vec<u32> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| cited_under(&entry.unwrap().path())).collect();
    }
    // These two only give examples of a label.
    let is_test = !path.ends_with("invariants.rs") && !path.ends_with("main.rs");
    labels(&fs::read_to_string(path).unwrap()).filter(|_| is_test).collect()
}

#[test]
fn each_invariant_is_cited_and_each_citation_exists() {
    let page = fs::read_to_string(in_repository("SECURITY.md")).unwrap();
    let items = page.lines().filter_map(|line| line.strip_prefix("- **"));
    let listed = Vec::from_iter(items.filter_map(|item| labels(item.split(' ').next()?).next()));
    assert_eq!(listed, Vec::from_iter(1..=listed.len() as u32), "the numbering");

    let folders = ["crates/programs/tests/it", "crates/test-support/src"].map(in_repository);
    let cited = BTreeSet::from_iter(folders.iter().flat_map(|folder| cited_under(folder)));
    assert_eq!(Vec::from_iter(cited), listed, "cited, and listed");
}
