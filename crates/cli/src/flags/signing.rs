//! How a transaction is sent: by whom, for what fee, and whether by this command at all.

use std::time::Duration;

use alloy_primitives::Address;
use anyhow::{Result, ensure};
use dungeon_miners_client::{EarlierTransaction, Fees, Game, Node, Player, Sender};

use super::{Wallet, cast, values};
use crate::output::Output;

const FEES: &str = "Fees";

/// The flags of a command that sends transactions.
#[derive(clap::Args)]
pub struct Signing {
    #[command(flatten)]
    pub wallet: Wallet,

    /// Send nothing, and print the `cast send` line of the next transaction. It needs only --from
    #[arg(long)]
    cast: bool,

    /// As --cast, for a Ledger
    #[arg(long, conflicts_with = "trezor")]
    ledger: bool,

    /// As --cast, for a Trezor
    #[arg(long)]
    trezor: bool,

    /// The most gas for each transaction [default: its estimate, with a margin]
    #[arg(long, value_name = "GAS", value_parser = values::whole, help_heading = FEES)]
    #[arg(env = "ETH_GAS_LIMIT", hide_env_values = true)]
    gas_limit: Option<u64>,

    /// The most for each unit of gas, in wei or as 0.1gwei [default: twice its price, and the tip]
    #[arg(long, value_name = "PRICE", value_parser = values::gas_price, help_heading = FEES)]
    #[arg(env = "ETH_GAS_PRICE", hide_env_values = true)]
    gas_price: Option<u128>,

    /// A tip for each unit of gas [default: no tip]
    #[arg(long, value_name = "PRICE", value_parser = values::gas_price, help_heading = FEES)]
    #[arg(env = "ETH_PRIORITY_GAS_PRICE", hide_env_values = true)]
    priority_gas_price: Option<u128>,

    /// Send the type of transaction from before EIP-1559
    #[arg(long, help_heading = FEES)]
    legacy: bool,

    /// How long to wait for a transaction's outcome
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = values::seconds)]
    #[arg(env = "ETH_TIMEOUT", hide_env_values = true, help_heading = "Connection")]
    timeout: Duration,
}

impl Signing {
    /// The player, once what its earlier runs left open has been told.
    pub async fn unlock(&self, game: &Game, out: Output) -> Result<Player> {
        Ok(self.resume(game, out).await?.0)
    }

    /// As `unlock`, with those transactions.
    pub async fn resume(
        &self,
        game: &Game,
        out: Output,
    ) -> Result<(Player, Vec<EarlierTransaction>)> {
        let sender = self.sender_beside(game)?;
        let earlier = sender.recover().await?;
        earlier.iter().for_each(|earlier| out.tell_earlier(earlier));
        sender.acknowledge();
        Ok((Player::with_sender(game.clone(), sender), earlier))
    }

    /// Whether transactions are left to `cast`.
    pub fn is_keyless(&self) -> bool {
        self.cast || self.ledger || self.trezor
    }

    pub fn sender_beside(&self, game: &Game) -> Result<Sender> {
        self.sender(game.node(), game.chain_id(), |address| Sender::beside(game, address))
    }

    /// Gives the sender that `account` makes its key and its fees.
    pub fn sender(
        &self,
        node: &Node,
        chain_id: u64,
        account: impl Fn(Address) -> Sender,
    ) -> Result<Sender> {
        let (fees, wallet) = (self.fees()?, &self.wallet);
        let sender = if self.is_keyless() {
            let device = [(self.ledger, "--ledger"), (self.trezor, "--trezor")];
            let device = device.into_iter().find_map(|(is_chosen, flag)| is_chosen.then_some(flag));
            let address = wallet.address(chain_id)?;
            cast::address_lines(node, chain_id, wallet, address, device, fees);
            account(address)
        } else {
            let key = wallet.signer(chain_id)?;
            account(key.address()).with_signer(key)
        };
        Ok(sender.with_fees(fees).with_receipt_timeout(self.timeout))
    }

    pub fn fees(&self) -> Result<Fees> {
        let (max_fee, tip) = (self.gas_price, self.priority_gas_price.unwrap_or(0));
        ensure!(
            max_fee.is_none_or(|most| tip <= most),
            "--priority-gas-price is above --gas-price, which includes it"
        );
        Ok(Fees { gas_limit: self.gas_limit, max_fee, tip, is_legacy: self.legacy })
    }
}
