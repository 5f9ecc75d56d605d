//! Keeps keys out of messages.
//!
//! No message quotes `--private-key`. But a key typed in the wrong place, as an address or a file
//! name, would be quoted by the error about that. So every complaint is filtered here.

use std::env;

/// More hex digits than an address has: a key, or most of one.
const KEY_LIKE_DIGITS: usize = 48;

/// Replaces everything key-like that the user gave this process.
pub fn hide(message: &str) -> String {
    let settings = env::vars_os().filter_map(|(name, value)| {
        let name = name.to_str()?;
        (name.starts_with("ETH_") || name.starts_with("DUNGEON_MINERS_")).then_some(value)
    });
    env::args_os().skip(1).chain(settings).fold(message.to_owned(), |message, given| {
        given
            .to_string_lossy()
            .split(|letter: char| !letter.is_ascii_hexdigit())
            .filter(|digits| digits.len() >= KEY_LIKE_DIGITS)
            .fold(message, |message, digits| message.replace(digits, "<hidden>"))
    })
}
