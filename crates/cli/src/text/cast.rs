//! Lines for `cast send`. They never hold a key.

use std::env;
use std::sync::OnceLock;

use dungeon_miners_client::{Node, Unsigned};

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

/// cast reads ETH_RPC_URL too, and a URL that is kept there may hold an API key.
pub fn endpoint_flag(node: &Node) -> String {
    let url = node.endpoint().url();
    match env::var("ETH_RPC_URL").is_ok_and(|setting| setting.trim_end_matches('/') == url) {
        true => String::new(),
        false => format!(" --rpc-url {}", quoted(url)),
    }
}

/// One word for a POSIX shell.
pub fn quoted(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
