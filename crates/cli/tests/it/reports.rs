//! Every line that `--json` can print, as the keys and types that a real run shows.

mod script;
mod shapes;

use std::fs;

use self::script::play_everything;
use crate::command::root;

#[test]
fn each_report_is_as_its_snapshot_has_it_and_is_documented() {
    let manual = fs::read_to_string(root().join("docs/json.md")).unwrap();
    let (shared, _) = manual.split_once("\n## The game").unwrap();
    for (report, keys) in play_everything() {
        let text = Vec::from_iter(keys.iter().map(String::as_str)).join("\n");
        insta::with_settings!({
            snapshot_path => "reports/snapshots",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(report.as_str(), text) });

        let subcommand = report.split('-').next().unwrap().replace('_', "-");
        let section =
            manual.split("\n### ").find(|text| text.starts_with(&format!("{subcommand}\n")));
        let section = section.unwrap_or_else(|| panic!("docs/json.md has no {subcommand}"));
        for path in keys.iter().map(|key| key.split(':').next().unwrap()) {
            for name in path.split(['.', '[', ']', '(', ')']).filter(|name| !name.is_empty()) {
                let is_in = |text: &str| text.contains(&format!("`{name}`"));
                assert!(is_in(section) || is_in(shared), "docs/json.md lacks {report}'s `{name}`");
            }
        }
    }
}
