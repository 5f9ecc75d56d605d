//! Who plays in the tests. All but the treasury hold ETH on the devnet.

use alloy_primitives::Address;
use dungeon_miners_chain::dev::DEV_ACCOUNTS;

/// Deploys the contracts.
pub const OPERATOR: Address = DEV_ACCOUNTS[0].address;
/// The first player.
pub const ALICE: Address = DEV_ACCOUNTS[1].address;
/// The second player.
pub const BOB: Address = DEV_ACCOUNTS[2].address;
/// The third player.
pub const CAROL: Address = DEV_ACCOUNTS[3].address;
/// The game's treasury.
pub const TREASURY: Address = Address::repeat_byte(0x7e);
