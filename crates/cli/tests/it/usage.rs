use dungeon_miners_test_support::process::run;

use crate::command::{Devnet, Host, command, command_at};

#[test]
fn completions_name_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        run(&mut command(&["completions", shell])).says(&["replay", "blows"]);
    }
    let report = run(&mut command(&["completions", "bash", "--json"])).json();
    assert!(report["script"].as_str().unwrap().contains("complete -F"));
}

#[test]
fn bad_values_are_refused_with_what_is_expected() {
    let mistyped = "0x70997970C51812dc3A010C7d01b50e0d17dc79c8";
    for (args, cause) in [
        (&["mint", "--class", "bard"][..], "Warrior, Mage, Ranger, Assassin"),
        (&["mint", "--count", "0"], "expected at least 1"),
        (&["mint", "--dev-account", "10"], "10 is not in"),
        (&["mine", "--threads", "0"], "expected 1 to 1024"),
        (&["show", "0"], "expected a Miner's number"),
        (&["show", "1,5"], "expected a Miner's number"),
        (&["show", "18446744073709551617"], "expected a Miner's number"),
        (&["transfer", "1", "0x1234"], "not an address: expected 40 hex digits, found 4"),
        (&["transfer", "1", mistyped], "probably mistyped"),
        (&["watch", "--interval", "NaN"], "expected seconds"),
        (&["devnet", "--difficulty", "0"], "expected at least 1"),
        (&["devnet", "--premint", "100,001"], "the limit is 100,000"),
        (&["devnet", "--no-deploy", "--bots", "1"], "cannot be used with"),
    ] {
        assert_eq!(run(&mut command_at("none://", args)).fails(&[cause]).code, Some(2));
    }
}

#[test]
fn flags_may_come_before_the_subcommand_and_times_may_have_units() {
    let devnet = Devnet::easy(&[]);
    let ran = run(&mut command(&["-r", &devnet.url, "--json", "--data-dir", "list", "stats"]));
    assert_eq!(ran.json()["supply"], 0);
    run(&mut command(&["--jsn", "stats"])).fails(&["'--jsn'"]);
    for time in ["1h", "1.5h", "90 min", "1H 30m", "2 days", "250ms", "2s", " 0.5 "] {
        devnet.run(&["stats", "--rpc-timeout", time, "--game", "0x"]).fails(&["--game"]);
    }
}

#[test]
fn gallery_writes_the_sheets_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut gallery = command(&["gallery", "Encounters", "--out", "new/sheets", "--json"]);
    let report = run(gallery.current_dir(&folder)).json();
    assert_eq!(report["sheets"][0]["path"], "new/sheets/encounters.png");
    let png = std::fs::read(folder.path().join("new/sheets/encounters.png")).unwrap();
    assert_eq!(report["sheets"][0]["width"], u32::from_be_bytes(png[16..20].try_into().unwrap()));
    assert_eq!(std::fs::read_dir(folder.path().join("new/sheets")).unwrap().count(), 1);
}
