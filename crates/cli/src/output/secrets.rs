//! Keeps keys out of messages.
//!
//! No message quotes `--private-key`, or more of an endpoint than its origin. But either, typed in the
//! wrong place, would be quoted by the error about that, and a provider may quote an API key that it
//! refuses. So every complaint is filtered here.

use std::env;

use dungeon_miners_decisions::endpoint::keys::api_keys;

/// More hex digits than an address has: a key, or most of one.
const KEY_LIKE_DIGITS: usize = 48;

/// Replaces everything key-like that the user gave this process.
pub fn hide(message: &str) -> String {
    let settings = env::vars_os().filter_map(|(name, value)| {
        let name = name.to_str()?;
        (name.starts_with("ETH_") || name.starts_with("DUNGEON_MINERS_")).then_some(value)
    });
    env::args_os().skip(1).chain(settings).fold(message.to_owned(), |message, given| {
        let given = given.to_string_lossy();
        let keys = given.split(|letter: char| !letter.is_ascii_hexdigit());
        let keys = keys.filter(|digits| digits.len() >= KEY_LIKE_DIGITS);
        let keys = keys.chain(given.split(',').flat_map(api_keys));
        keys.fold(message, |message, key| message.replace(key, "<hidden>"))
    })
}
