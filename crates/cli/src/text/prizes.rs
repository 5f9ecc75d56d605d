//! Where a prize went.

use alloy_primitives::{Address, U256};
use console::style;
use dungeon_miners_client::Payout;

use super::format::eth;

/// A sentence or two for each of its parts.
pub fn paid(payout: &Payout) -> [String; 2] {
    let second = format!("whose Miner #{} drew the second prize", payout.second_id);
    [
        match payout.is_first_owed {
            true => owed(payout.winner, payout.first),
            false => {
                format!("Paid {} to {}.", style(eth(payout.first)).yellow().bold(), payout.winner)
            }
        },
        match payout.is_second_owed {
            true => format!(
                "Miner #{} drew the second prize. {}",
                payout.second_id,
                owed(payout.second_winner, payout.second)
            ),
            false => format!("Paid {} to {}, {second}.", eth(payout.second), payout.second_winner),
        },
    ]
}

pub fn owed(account: Address, wei: U256) -> String {
    format!(
        "{account} refused its {}, so the game owes it that. Collect it with `dungeon-miners withdraw --to ADDRESS`.",
        eth(wei)
    )
}
