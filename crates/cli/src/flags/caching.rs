//! Whether to buy places in the chain's program cache.

use alloy_primitives::{Address, U256};
use anyhow::{Result, ensure};
use dungeon_miners_client::health::Bid;
use dungeon_miners_client::{Node, Sender};

use super::values;
use crate::output;
use crate::text::format::{self, eth};

/// A game's programs, by name.
pub type Programs<'a> = &'a [(&'static str, Address)];

#[derive(clap::Args)]
pub struct Caching {
    /// Bid for a place in the chain's program cache, which saves about 20,000 gas on each call
    #[arg(long)]
    pub cache: bool,

    /// The most to bid for one program. A bid is never returned
    #[arg(long, value_name = "AMOUNT", default_value = "0.001ether", value_parser = values::amount)]
    max_bid: U256,
}

impl Caching {
    /// What the bids for all that is not cached come to now, if any is not.
    pub async fn price(node: &Node, programs: Programs<'_>) -> Result<Option<U256>> {
        let mut total = None;
        for &(_, address) in programs {
            if let Some(bid) = Bid::least(node, address).await? {
                *total.get_or_insert(U256::ZERO) += bid.wei;
            }
        }
        Ok(total)
    }

    pub async fn bid(&self, node: &Node, sender: &Sender, programs: Programs<'_>) -> Result<()> {
        for &(name, address) in programs {
            let Some(bid) = Bid::least(node, address).await? else { continue };
            let (wei, most) = (eth(bid.wei), eth(self.max_bid));
            ensure!(
                bid.wei <= self.max_bid,
                "caching the {name} program takes {wei}, and --max-bid is {most}"
            );
            let receipt = format::transaction(&bid.place(sender).await?);
            output::progress(format_args!("Cached the {name} program, for {wei}. {receipt}"));
        }
        Ok(())
    }
}
