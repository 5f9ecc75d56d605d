//! The devnet, tested through its public API with small programs written in WAT.

mod activation;
mod blocks;
mod calls;
mod hostios;
mod lifetime;
mod meter;
mod profile;
mod rpc;
mod support;
mod system_contracts;
mod transactions;
