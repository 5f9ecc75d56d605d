//! The command's own wallet and fee flags, as `cast send` takes them.

use alloy_primitives::Address;
use dungeon_miners_client::{Fees, Node};

use super::wallet::{Source, Wallet};
use crate::text::cast::{end_lines_with, endpoint_flag, quoted};

/// Says where, by whom and for what fees this run's unsigned transactions are to be sent.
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
    end_lines_with(format!("{fees} --chain {chain_id}{} {signer}", endpoint_flag(node)));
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
