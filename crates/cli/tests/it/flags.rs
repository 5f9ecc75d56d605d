//! The command line as programs rely on it, read from `--help`.

use std::collections::BTreeSet;

use dungeon_miners_test_support::process::run;

use crate::command::command;

/// A line for each subcommand, argument, flag, variable, default and listed value.
fn survey() -> BTreeSet<String> {
    let help = run(&mut command(&["--help"])).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").flat_map(of_subcommand).collect()
}

fn of_subcommand(name: &str) -> Vec<String> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    let help = run(&mut command(&[name, "--help"]));
    help.says(&[&format!("dungeon-miners {name}"), "--json"]);
    for line in help.stdout.lines().skip_while(|line| !line.starts_with("Usage:")) {
        let indent = line.len() - line.trim_start().len();
        if matches!(indent, 2 | 6) && line.trim_start().starts_with(['-', '<', '[']) {
            let (heading, text) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
            entries.push((heading, text.to_owned()));
        } else if let Some((_, text)) = entries.last_mut() {
            *text += &format!(" {}", line.trim());
        }
    }
    let mut lines = vec![name.to_owned()];
    for (heading, text) in entries {
        let words = || heading.split([' ', ',']).filter(|word| !word.is_empty());
        let long = words().find(|word| word.starts_with("--"));
        let entry = format!("{name} {}", long.unwrap_or(heading));
        for word in words().filter(|&word| long.is_some_and(|long| long != word)) {
            lines.push(match word.starts_with('-') {
                true => format!("{entry}, short {word}"),
                false => format!("{entry}, takes a value"),
            });
        }
        let note = |label: &str| text.split_once(&format!("[{label}: "))?.1.split(']').next();
        lines.extend(
            note("env").map(|variable| format!("{entry}, env {}", variable.trim_matches('='))),
        );
        // A default of several words is prose.
        let default = note("default").filter(|default| !default.contains(' '));
        lines.extend(default.map(|default| format!("{entry}, default {default}")));
        let values = note("possible values").into_iter().flat_map(|list| list.split(", "));
        lines.extend(values.map(|value| format!("{entry}, value {value}")));
        lines.push(entry);
    }
    lines
}

#[test]
fn the_command_line_is_as_its_snapshot_has_it() {
    let lines = Vec::from_iter(survey());
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("flags", lines.join("\n"));
    });
}
