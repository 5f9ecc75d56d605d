//! The keys and types of JSON lines, without their values.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// For each report, lines such as `miners[].gear.weapon: string`.
pub type Keys = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub struct Shapes {
    keys: Keys,
    /// The paths that were null or empty, by report.
    blanks: BTreeSet<(String, String)>,
}

impl Shapes {
    /// Notes a line. One that has an `event` is a report of its own.
    pub fn note(&mut self, name: &str, line: &Value) {
        let report =
            line["event"].as_str().map_or(name.to_owned(), |event| format!("{name}-{event}"));
        self.walk(&report, "", line);
    }

    pub fn has(&self, report: &str, path: &str) -> bool {
        self.keys.get(report).is_some_and(|keys| keys.iter().any(|key| key.starts_with(path)))
    }

    /// Asserts that no key was seen only as null or empty, which would hide what is under it.
    pub fn finish(self) -> Keys {
        // A task has no outcome until it has ended, and a Miner wins nothing until its run has.
        let always_null = [
            ("expedition-start", "outcome"),
            ("mint", "miner.won"),
            ("stats", "leaders[].miner.won"),
            ("stats", "unclaimed[].up_to"),
        ];
        for (report, path) in
            self.blanks.iter().filter(|(report, path)| !always_null.contains(&(report, path)))
        {
            let is_seen =
                [":", ".", "[", "("].iter().any(|next| self.has(report, &format!("{path}{next}")));
            assert!(is_seen, "the script never gives {report} a value for {path}");
        }
        self.keys
    }

    fn walk(&mut self, report: &str, path: &str, value: &Value) {
        let kind = match value {
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(items) if !items.is_empty() => {
                return items.iter().for_each(|item| self.walk(report, &format!("{path}[]"), item));
            }
            Value::Object(fields) => {
                let kind = value["kind"].as_str().filter(|_| !path.is_empty());
                let variant = kind.map_or(String::new(), |kind| format!("({kind})"));
                for (key, field) in fields {
                    self.walk(
                        report,
                        format!("{path}{variant}.{key}").trim_start_matches('.'),
                        field,
                    );
                }
                return;
            }
            Value::Null | Value::Array(_) => {
                self.blanks.insert((report.to_owned(), path.to_owned()));
                return;
            }
        };
        self.keys.entry(report.to_owned()).or_default().insert(format!("{path}: {kind}"));
    }
}
