//! Lines for `cast send`. They never hold a key.

use std::env;
use std::sync::OnceLock;

use alloy_primitives::Address;
use dungeon_miners_client::{Fees, Node, Unsigned};

use crate::flags::{Source, Wallet};

/// How each line of this run ends. A transaction is printed where its error surfaces, far from the flags.
static ENDING: OnceLock<String> = OnceLock::new();

/// Says where, by whom and for what fees the transactions of [`line`] are to be sent.
pub fn address_lines(
    node: &Node,
    chain_id: u64,
    wallet: &Wallet,
    sender: Address,
    device: Option<&str>,
    fees: Fees,
) {
    let signer = match device {
        Some(device) => format!("--from {sender} {device}{}", wallet.derivation_flags()),
        None => wallet_flags(wallet, chain_id, sender).0,
    };
    let cap = fees.max_fee.map(|wei| format!(" --gas-price {wei}"));
    let tip = (fees.tip > 0).then(|| format!(" --priority-gas-price {}", fees.tip));
    let fees: String =
        [cap, tip, fees.is_legacy.then(|| " --legacy".into())].into_iter().flatten().collect();
    ENDING.get_or_init(|| format!("{fees} --chain {chain_id}{} {signer}", endpoint_flag(node)));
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

/// The flags that make cast act as `sender`, and whether they are enough.
pub fn wallet_flags(wallet: &Wallet, chain_id: u64, sender: Address) -> (String, bool) {
    match wallet.source(chain_id) {
        Ok(Some(Source::Keystore(path))) => {
            (format!("--from {sender} --keystore {}", quoted(&path.to_string_lossy())), true)
        }
        Ok(Some(Source::DevAccount(account))) if account.address == sender => {
            (format!("--from {sender} --unlocked"), true)
        }
        _ => (format!("--from {sender}"), false),
    }
}

/// One word for a POSIX shell.
pub fn quoted(text: &str) -> String {
    if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
