//! A local Arbitrum-like chain that runs Stylus programs.
//!
//! `revm` runs the EVM, and `wasmi` runs the very WASM that would be deployed, activated under
//! Nitro's limits and charged Nitro's ink. Each kind of contract can call the other. There is no
//! L1 fee.
//!
//! ```
//! use alloy_primitives::U256;
//! use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Tx};
//!
//! let wasm = wat::parse_str(
//!     r#"(module
//!          (import "vm_hooks" "write_result" (func $write_result (param i32 i32)))
//!          (memory (export "memory") 1 1)
//!          (data (i32.const 0) "hello")
//!          (func (export "user_entrypoint") (param i32) (result i32)
//!            (call $write_result (i32.const 0) (i32.const 5))
//!            (i32.const 0)))"#,
//! )?;
//! let me = DEV_ACCOUNTS[0].address;
//! let mut chain = Chain::new();
//! let program = chain.deploy(me, &wasm, None)?;
//!
//! let receipt = chain.send(Tx::call(me, program, []).value(U256::from(7)));
//! assert_eq!(receipt.output.as_ref(), b"hello");
//! assert_eq!(chain.balance(program), U256::from(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A request goes down through `rpc`, `chain` (blocks), `vm` (one transaction), `stylus` (one call of
//! a program) and `wasm` (checks and prices), and no module uses one above it.

mod arbos;
mod chain;
mod context;
mod deploy;
mod estimate;
mod gas;
mod genesis;
mod ledger;
mod memo;
mod profile;
#[cfg(feature = "rpc")]
pub mod rpc;
#[cfg(feature = "rpc")]
mod saved;
mod settings;
mod stylus;
mod tx;
mod vm;
mod wasm;
mod world;

pub use chain::Chain;
pub use deploy::{DeployError, Figures};
pub use dungeon_miners_chain::{
    ProgramError,
    code::{fragment_addresses, read_wasm},
    dev::DEV_ACCOUNTS,
};
pub use gas::INK_PER_GAS;
pub use profile::{Charge, FrameProfile, Part, Profile};
#[cfg(feature = "rpc")]
pub use saved::{InvalidSavedChain, SavedChain};
pub use settings::{BASE_FEE, CACHE_MANAGER, HISTORY_WINDOW, MULTICALL3};
pub use tx::{Receipt, Status, Tx};
