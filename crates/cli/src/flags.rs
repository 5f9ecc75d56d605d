//! The flags that several commands share.

pub mod connection;
mod mining;
mod signing;
pub mod values;
mod wallet;

pub use self::connection::{Connection, ExpansionAddresses};
pub use self::mining::{Mining, NewMiner};
pub use self::signing::Signing;
pub use self::wallet::{Source, Wallet};
