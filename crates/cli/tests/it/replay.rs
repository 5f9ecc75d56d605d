use serde_json::{Value, json};

use crate::command::run_with_input;

const RUNS: &str = include_str!("../../../engine/tests/data/runs.jsonl");

fn runs() -> Vec<Value> {
    RUNS.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn result(run: &Value) -> Value {
    json!({ "status": run["status"], "looks": run["looks"], "states": run["states"] })
}

fn with(key: &str, value: Value) -> String {
    let mut run = runs().remove(0);
    run[key] = value;
    run.to_string()
}

#[test]
fn reproduces_every_reference_run() {
    let ran = run_with_input(&["replay", "--json"], RUNS);
    assert_eq!(ran.says(&[]).json_lines(), runs().iter().map(result).collect::<Vec<_>>());
}

#[test]
fn accepts_names_bare_hashes_blank_lines_crlf_and_a_bom() {
    let run = runs().remove(0);
    assert_eq!((&run["class"], &run["item"]), (&json!(3), &json!(3)));
    let typed = json!({
        "hash": run["hash"].as_str().unwrap()[2..].to_uppercase(),
        "class": "aSSassin",
        "item": "strength",
        "curve": "Classic",
        "later": run["later"],
    });
    let input = format!("\u{feff}\r\n{typed}\r\n  \r\n\u{feff}{}", with("class", json!("3")));
    let ran = run_with_input(&["replay", "--json"], input);
    assert_eq!(ran.says(&[]).json_lines(), [result(&run), result(&run)]);
}

#[test]
fn tells_runs_in_words() {
    run_with_input(&["replay"], RUNS).says(&[
        "Line 1: Assassin with Strength Potion",
        "Sets out with HP 234/234  AP 114/114  ATK 65  SPD 67",
        "Dead: killed by a ",
        "Daylight: the Miner escapes!",
    ]);
    run_with_input(&["replay", "--blows"], RUNS).says(&["Turn 1: the Miner strikes for"]);
}

#[test]
fn a_bad_line_is_named_with_its_cause_and_the_rest_are_replayed() {
    let good = runs().remove(0);
    for (bad, cause) in [
        ("{\"hash\": ".to_owned(), "not valid JSON"),
        ("[1]".to_owned(), "expected a JSON object"),
        (
            with("class", json!("Bard")),
            "bad `class`: expected an id from 0 to 3 or one of: Warrior",
        ),
        (with("item", json!(8)), "bad `item`: expected an id from 0 to 7"),
        (with("item", json!(256)), "bad `item`"),
        (with("curve", Value::Null), "missing field `curve`"),
        (with("hash", json!("0x12")), "bad `hash`: expected 64 hex digits, found 2"),
        (with("later", json!([good["hash"], "0x1g"])), "bad `later`: hash 2: expected 64 hex"),
    ] {
        let ran = run_with_input(&["replay", "--json"], format!("{good}\n\n{bad}\n{good}\n"));
        ran.fails(&[&format!("line 3: {cause}")]);
        assert_eq!(ran.json_lines(), [result(&good), result(&good)]);
    }
}

#[test]
fn input_that_is_no_file_of_runs_is_refused_quickly() {
    run_with_input(&["replay"], vec![b'['; 9 << 20]).fails(&["line 1: longer than the limit"]);
    run_with_input(&["replay"], "x\n".repeat(9_999)).fails(&["stopped after 20 bad lines"]);
}

#[test]
fn reads_utf16_as_powershell_writes_it() {
    let run = runs().remove(0);
    let utf16 =
        Vec::from_iter(format!("\u{feff}{run}\r\n").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(run_with_input(&["replay", "--json"], utf16).says(&[]).json_lines(), [result(&run)]);
}
