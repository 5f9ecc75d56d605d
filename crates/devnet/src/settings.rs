//! The chain's fixed settings.

use alloy_primitives::{Address, address};
pub(crate) use dungeon_miners_chain::SEQUENCER;
use revm::primitives::hardfork::SpecId;

/// The price of a gas in wei until it is set: 0.1 gwei, whatever the load.
pub const BASE_FEE: u64 = 100_000_000;

/// The one cache manager.
pub const CACHE_MANAGER: Address = address!("0x000000000000000000000000000000000000cac4");

/// Where Multicall3 is on every chain.
pub const MULTICALL3: Address = address!("0xcA11bde05977b3631167028862bE2a173976CA11");

/// How many blocks before the current one [`HISTORY`](dungeon_miners_chain::HISTORY) serves.
pub const HISTORY_WINDOW: u64 = 393_168;

pub(crate) const TX_GAS_CAP: u64 = 32_000_000;
pub(crate) const CALL_GAS_CAP: u64 = 50_000_000;
pub(crate) const BLOCK_GAS_LIMIT: u64 = 1 << 50;
/// The coinbase of a delayed message's block: the alias of an L1 sender.
pub(crate) const DELAYED_SENDER: Address = address!("0x1111000000000000000000000000000000001111");
pub(crate) const SPEC: SpecId = SpecId::OSAKA;

/// On Arbitrum `block.number` is Ethereum's. This stands in for it, with a block every 12 seconds.
pub(crate) fn l1_number(timestamp: u64) -> u64 {
    timestamp / 12
}
