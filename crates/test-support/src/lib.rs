//! What the tests of every crate share.
#![allow(missing_docs, reason = "it is not published, and most names say it all")]

#[cfg(feature = "served")]
pub mod endpoint;
#[cfg(feature = "served")]
pub mod process;
#[cfg(feature = "served")]
pub mod served;
