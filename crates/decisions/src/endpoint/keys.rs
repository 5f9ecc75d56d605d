//! Which parts of a URL could let somebody use its owner's account.

use alloy_primitives::Address;

/// Longer than the words in a URL, and shorter than providers' keys.
const LONG_KEY: usize = 16;

/// A shorter word is taken for a key if it mixes letters and digits, as `v2` and `arb1` do too.
const MIXED_KEY: usize = 6;

/// More than a version or a region has, and fewer than a UUID.
const KEY_DIGITS: usize = 8;

/// Hiding less than this would only garble a message.
const SHORTEST_KEY: usize = 4;

const KEY_PARAMETERS: [&str; 5] = ["key", "token", "secret", "auth", "pass"];

/// Some providers give each account a subdomain.
pub fn in_host(host: &str) -> impl Iterator<Item = &str> {
    host.rsplit('.').skip(2).filter(|label| {
        let digits = label.chars().filter(char::is_ascii_digit).count();
        label.len() >= LONG_KEY
            && (digits >= KEY_DIGITS || label.split('-').any(|word| word.len() >= LONG_KEY))
    })
}

/// The keys in any text that is a URL, as it was typed.
pub fn api_keys(text: &str) -> Vec<&str> {
    let Some((_, url)) = text.split_once("://") else { return Vec::new() };
    let (authority, rest) = url.split_once(['/', '?']).unwrap_or((url, ""));
    let (login, host) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    let password = login.trim_end_matches('@').split_once(':').map(|(_, password)| password);
    let values = rest.split(['?', '&']).filter_map(|pair| {
        let (name, value) = pair.split_once('=')?;
        KEY_PARAMETERS.iter().any(|word| name.to_lowercase().contains(word)).then_some(value)
    });
    let named = password.into_iter().chain(values).filter(|key| key.len() >= SHORTEST_KEY);
    let words = rest.split(|it: char| !it.is_ascii_alphanumeric() && !"-_".contains(it));
    let login = Some(login).filter(|login| !login.is_empty());
    login
        .into_iter()
        .chain(named)
        .chain(words.filter(|word| is_key(word)))
        .chain(in_host(host))
        .collect()
}

/// A message without the keys of this URL, which a provider may quote when it refuses one.
pub fn hide(message: &str, url: &str) -> String {
    api_keys(url).iter().fold(message.to_owned(), |message, key| message.replace(key, "<hidden>"))
}

fn is_key(word: &str) -> bool {
    let is_mixed = |part: &str| {
        part.contains(|it: char| it.is_ascii_digit()) && part.contains(char::is_alphabetic)
    };
    let is_short_key = word.split('-').any(|part| part.len() >= MIXED_KEY && is_mixed(part));
    (word.len() >= LONG_KEY || is_short_key) && word.parse::<Address>().is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_wherever_providers_put_them_and_plain_words_are_not() {
        for (url, keys) in [
            ("https://arb1.arbitrum.io/rpc", &[][..]),
            (
                "https://arbitrum-sepolia-rpc.averylongdomainname.example:8443/v2/arb-1?chain=one",
                &[],
            ),
            ("https://games.example/412346.json", &[]),
            ("http://192.168.100.200:8547", &[]),
            ("https://node.example/v3/abcdefghijklmnop", &["abcdefghijklmnop"]),
            ("https://node.example/v3/k3y9xz", &["k3y9xz"]),
            ("wss://node.example/?net=arbitrum&apiKey=opensesame", &["opensesame"]),
            ("https://me:hush@node.example", &["me:hush@", "hush"]),
            ("https://0123456789abcdef.eth.node.example/", &["0123456789abcdef"]),
            ("https://3f2a9c1e-77b0-4d12.node.example", &["3f2a9c1e-77b0-4d12"]),
        ] {
            assert_eq!(api_keys(url), keys, "{url}");
        }
    }
}
