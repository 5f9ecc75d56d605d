//! The chain over JSON-RPC, as `cargo stylus`, `cast`, libraries and wallets expect a Nitro node.
//!
//! [`Api`] answers request bodies, and [`Server`] puts one on a loopback port.

mod api;
mod control;
mod error;
mod execute;
mod filters;
mod http;
mod methods;
mod node;
mod params;
mod relay;
mod server;
mod state;
mod views;

pub use api::Api;
pub use http::serve;
pub use server::{Config, Server};
