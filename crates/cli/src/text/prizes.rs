//! Where a prize went.

use alloy_primitives::{Address, U256};
use console::style;
use dungeon_miners_client::Payout;

use super::format::eth;

/// A sentence or two for each of its parts.
pub fn paid(payout: &Payout) -> Vec<String> {
    let Payout { id, winner, second_id, second_winner, second, .. } = *payout;
    let parts = [
        (payout.first, "its prize"),
        (payout.second_prizes, "second prizes"),
        (payout.refund, "a refund"),
    ];
    let parts = parts.iter().filter(|(wei, _)| !wei.is_zero());
    let detail = match Vec::from_iter(parts.map(|(wei, name)| format!("{} as {name}", eth(*wei)))) {
        _ if payout.total() == payout.first => String::new(),
        parts => format!(" Miner #{id} held {}.", parts.join(" and ")),
    };
    let own = match payout.is_first_owed {
        true => owed(winner, payout.total()),
        false => {
            format!("Paid {} to {winner}.{detail}", style(eth(payout.total())).yellow().bold())
        }
    };
    let drawn = format!("Miner #{second_id} drew the second prize");
    let drawn = match (second.is_zero(), payout.is_second_owed) {
        (true, _) => format!("{drawn}, which this claim did not deliver."),
        (_, true) => format!("{drawn}. {}", owed(second_winner, second)),
        _ => format!("Paid {} to {second_winner}, whose {drawn}.", eth(second)),
    };
    [own].into_iter().chain(payout.has_prize().then_some(drawn)).collect()
}

pub fn owed(account: Address, wei: U256) -> String {
    format!(
        "{account} refused its {}, so the game owes it that. Collect it with `dungeon-miners withdraw --to ADDRESS`.",
        eth(wei)
    )
}
