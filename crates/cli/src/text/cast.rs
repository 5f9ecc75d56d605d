//! Lines for `cast send`. They never hold a key.

use std::env;
use std::sync::OnceLock;

use dungeon_miners_client::{Endpoint, Node, Unsigned};

/// How each line of this run ends. A transaction is printed where its error surfaces, far from the flags.
static ENDING: OnceLock<String> = OnceLock::new();

/// Sets the flags that say where, by whom and for what fees each [`line`] is to be sent.
pub fn end_lines_with(flags: String) {
    ENDING.get_or_init(|| flags);
}

pub fn line(Unsigned { to, value, input, gas_limit, .. }: &Unsigned) -> String {
    let ending = ENDING.get().map_or("", String::as_str);
    format!("cast send {to} {input} --value {value} --gas-limit {gas_limit}{ending}")
}

/// The variable from which a line takes a URL that it must not show. It is not ETH_RPC_URL, which
/// may be set to another chain's.
const URL_VARIABLE: &str = "RPC_URL";

/// cast reads ETH_RPC_URL too. Any URL that is more than an origin may hold an API key, so the shell
/// is left to fill it in, and refuses the line if it can't.
pub fn endpoint_flag(node: &Node) -> String {
    let (endpoint, setting) = (node.endpoint(), env::var("ETH_RPC_URL").ok());
    if setting.and_then(|url| url.parse::<Endpoint>().ok()).as_ref() == Some(endpoint) {
        String::new()
    } else if endpoint.url() == endpoint.to_string() {
        format!(" --rpc-url {}", quoted(endpoint.url()))
    } else {
        format!(" --rpc-url \"${{{URL_VARIABLE}:?}}\"")
    }
}

/// What to do before `line` can be run, if anything.
pub fn precondition(line: &str) -> Option<String> {
    line.contains(&format!("${{{URL_VARIABLE}")).then(|| {
        format!("Your endpoint's URL may hold an API key, so it is left out. Set {URL_VARIABLE} to it first.")
    })
}

/// One word for a POSIX shell.
pub fn quoted(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
