//! The chain's fixed settings, and what it holds before its first transaction.

use alloy_primitives::{Address, B256, U256, address, b256, hex, uint};

use crate::{arbos, world::World};

/// The chain id, which is a Nitro dev node's.
pub const CHAIN_ID: u64 = 412_346;

/// The price of a gas in wei: 0.1 gwei, whatever the load.
pub const BASE_FEE: u64 = 100_000_000;

/// The EIP-2935 contract. Given an L2 block number as 32 bytes, it returns that block's hash.
pub const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

/// How many blocks before the current one [`HISTORY`] serves.
pub const HISTORY_WINDOW: u64 = 393_168;

/// The contract through which `cargo stylus` deploys, activates and constructs in one transaction.
pub const STYLUS_DEPLOYER: Address = address!("0xcEcba2F1DC234f70Dd89F2041029807F8D03A990");

/// An account that starts with 1,000,000 ETH. Its key is public: never send it real money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DevAccount {
    /// Its address.
    pub address: Address,
    /// Its private key.
    pub key: B256,
}

/// Nitro's dev account, then the first nine of anvil's and Hardhat's.
pub const DEV_ACCOUNTS: [DevAccount; 10] = [
    DevAccount {
        address: address!("0x3f1Eae7D46d88F08fc2F8ed27FCb2AB183EB2d0E"),
        key: b256!("0xb6b15c8cb491557369f3c7d2c287b053eb229daa9c22138887752191c9520659"),
    },
    DevAccount {
        address: address!("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"),
        key: b256!("0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"),
    },
    DevAccount {
        address: address!("0x70997970C51812dc3A010C7d01b50e0d17dc79C8"),
        key: b256!("0x59c6995e998f97a5a0044966f0945389dc9e86dae88c7a8412f4603b6b78690d"),
    },
    DevAccount {
        address: address!("0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC"),
        key: b256!("0x5de4111afa1a4b94908f83103eb1f1706367c2e68ca870fc3fb9a804cdab365a"),
    },
    DevAccount {
        address: address!("0x90F79bf6EB2c4f870365E785982E1f101E93b906"),
        key: b256!("0x7c852118294e51e653712a81e05800f419141751be58f605c371e15141b007a6"),
    },
    DevAccount {
        address: address!("0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65"),
        key: b256!("0x47e179ec197488593b187f80a00eb0da91f1b9d0b13f8733639f19c30a34926a"),
    },
    DevAccount {
        address: address!("0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc"),
        key: b256!("0x8b3a350cf5c34c9194ca85829a2df0ec3153be0318b5e2d3348e872092edffba"),
    },
    DevAccount {
        address: address!("0x976EA74026E726554dB657fA54763abd0C3a0aa9"),
        key: b256!("0x92db14e403b83dfe3df233f83dfa3a0d7096f21ca9b0d6d6b8d88b2b4ec1564e"),
    },
    DevAccount {
        address: address!("0x14dC79964da2C08b23698B3D3cc7Ca32193d9955"),
        key: b256!("0x4bbbf85ce3377467afe5d46f804f221813b2bb87f24d81f60f1fcdbf7cbf4356"),
    },
    DevAccount {
        address: address!("0x23618e81E3f5cdF7f54C3d65f7FBc0aBf5B21E8f"),
        key: b256!("0xdbda1821b80551c9d65939329250298aa3472ba22feea921c0cf5d620ea67b97"),
    },
];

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
    ] {
        world.set_code(address, hex::decode(code.trim()).expect("solc writes hex").into());
    }
    world
}
