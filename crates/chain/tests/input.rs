//! The readers of single values, which the command also uses for its flags and its other files.

use dungeon_miners_chain::deployment::input;
use dungeon_miners_chain::deployment::json::Object;

#[test]
fn a_whole_number_may_be_grouped_in_threes_or_hex() {
    for text in ["84000000", " 84,000,000 ", "84_000_000", "0x501bd00"] {
        assert_eq!(input::whole(text), Ok(84_000_000), "{text}");
    }
    assert_eq!(input::whole("18446744073709551615"), Ok(u64::MAX));
    for text in ["", "0x", "-1", "1,5", "1.000", "18446744073709551616"] {
        assert!(input::whole(text).is_err(), "{text}");
    }
}

#[test]
fn bad_hex_is_not_quoted_since_it_may_be_a_key() {
    let why = |text| input::hex_bytes::<2>(text).unwrap_err().to_string();
    assert_eq!(why("0xabc"), "expected 4 hex digits, found 3");
    assert_eq!(why("0xabéd"), "expected 4 hex digits, but character 3 is not one");
    assert_eq!(input::hex_bytes(" 0XAbcd\n"), Ok([0xab, 0xcd]));
}

#[test]
fn an_error_in_a_single_line_names_only_the_column() {
    let why = Object::parse("{\"a\" 1}").unwrap_err().to_string();
    assert_eq!(why, "not valid JSON: expected `:` at column 6");
}
