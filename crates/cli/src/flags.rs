//! The flags that several commands share.

mod caching;
pub mod cast;
pub mod connection;
pub mod entropy;
mod mining;
mod signing;
pub mod values;
mod wallet;

pub use self::caching::Caching;
pub use self::connection::{Connection, DataFolder, ExpansionAddresses};
pub use self::mining::{Mining, NewMiner};
pub use self::signing::Signing;
pub use self::wallet::Wallet;
