//! Values as people write them, in a deployment file or on a command line.

use std::fmt::Display;

use alloy_primitives::{Address, hex};

/// Why a value was refused, in words for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    /// A refusal for this reason.
    pub fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }

    /// Says what was being read.
    pub fn within(self, subject: impl Display) -> Self {
        Self(format!("{subject}: {self}"))
    }
}

type Result<T> = std::result::Result<T, Invalid>;

/// Trims as JavaScript does, which takes U+FEFF for a space. Pasting and joining files leave one.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// Reads `N` bytes of hex, with or without `0x`. Its errors never quote the text.
pub fn hex_bytes<const N: usize>(text: &str) -> Result<[u8; N]> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let refusal = |fault: String| Invalid(format!("expected {} hex digits, {fault}", 2 * N));
    if let Some(place) = digits.chars().position(|letter| !letter.is_ascii_hexdigit()) {
        return Err(refusal(format!("but character {} is not one", place + 1)));
    }
    hex::decode_to_array(digits).map_err(|_| refusal(format!("found {}", digits.len())))
}

/// Reads an address. One in mixed case must match its checksum, which catches typing mistakes.
pub fn address(text: &str) -> Result<Address> {
    let address = Address::from(hex_bytes(text).map_err(|why| why.within("not an address"))?);
    let digits = &text.trim()[text.trim().len() - 40..];
    let is_one_case =
        digits == digits.to_ascii_lowercase() || digits == digits.to_ascii_uppercase();
    if is_one_case || address.to_checksum(None).ends_with(digits) {
        return Ok(address);
    }
    Err(Invalid::new("its capitals do not match its checksum, so it is probably mistyped"))
}

/// Reads `84000000`, `84,000,000`, `84_000_000` or `0x501bd00`.
pub fn whole(text: &str) -> Result<u64> {
    let text = text.trim();
    let in_threes = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.replace([',', '_'], "").parse().ok().filter(|_| in_threes),
    };
    number.ok_or_else(|| Invalid::new("expected a whole number below 2^64"))
}

/// Reads a name or a symbol that is to be shown as it is.
pub fn label(text: &str) -> Result<String> {
    let text = text.trim();
    let is_unseen = |letter: char| {
        letter.is_control()
            || ('\u{200b}'..='\u{206f}').contains(&letter)
                && !('\u{2010}'..='\u{2027}').contains(&letter)
    };
    match (1..=64).contains(&text.chars().count()) && !text.contains(is_unseen) {
        true => Ok(text.to_owned()),
        false => Err(Invalid::new("expected 1 to 64 letters that can be seen")),
    }
}

/// Reads the URL of a website, and leaves off a last slash.
pub fn website(text: &str) -> Result<String> {
    let text = text.trim().trim_end_matches('/');
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    let is_plain = text.len() <= 2_000 && text.chars().all(|letter| letter.is_ascii_graphic());
    match matches!(scheme.as_deref(), Some("http" | "https")) && is_plain {
        true => Ok(text.to_owned()),
        false => Err(Invalid::new("expected a URL such as https://arbiscan.io")),
    }
}
