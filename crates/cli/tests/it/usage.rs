use crate::command::{command, run};

#[test]
fn completions_name_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        run(&mut command(&["completions", shell])).says(&["replay", "blows"]);
    }
    let report = run(&mut command(&["completions", "bash", "--json"])).json();
    assert!(report["script"].as_str().unwrap().contains("complete -F"));
}
