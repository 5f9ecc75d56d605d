//! What the chain holds before its first transaction.

use alloy_primitives::{U256, hex, uint};
use dungeon_miners_chain::{CREATE2_FACTORY, HISTORY, STYLUS_DEPLOYER, dev::DEV_ACCOUNTS};

use crate::{
    arbos,
    settings::{CACHE_MANAGER, MULTICALL3},
    world::World,
};

const DEV_BALANCE: U256 = uint!(1_000_000_000000000_000000000_U256);

pub(crate) fn world() -> World {
    let mut world = World::default();
    for account in DEV_ACCOUNTS {
        world.set_balance(account.address, DEV_BALANCE);
    }
    // As on Arbitrum, precompiles hold an INVALID opcode, since Solidity won't call empty code.
    for precompile in arbos::PRECOMPILES {
        world.set_code(precompile, [0xFE].into());
    }
    for (address, code) in [
        (HISTORY, include_str!("../solidity/History.hex")),
        (STYLUS_DEPLOYER, include_str!("../solidity/Deployer.hex")),
        (CREATE2_FACTORY, include_str!("../solidity/Factory.hex")),
        (CACHE_MANAGER, include_str!("../solidity/CacheManager.hex")),
        (MULTICALL3, include_str!("../solidity/Multicall.hex")),
    ] {
        world.set_code(address, hex::decode(code.trim()).expect("solc writes hex").into());
    }
    world
}
