//! What the tests of every crate share.

#[cfg(feature = "basics")]
pub mod accounts;
#[cfg(feature = "compiled")]
pub mod compiled;
#[cfg(feature = "served")]
#[allow(missing_docs, reason = "their names say it all")]
pub mod endpoint;
#[cfg(feature = "fuzz")]
pub mod fuzz;
pub mod metadata;
#[cfg(feature = "native")]
pub mod native;
#[cfg(feature = "pixels")]
pub mod pixels;
#[cfg(feature = "served")]
#[allow(missing_docs, reason = "their names say it all")]
pub mod process;
#[cfg(feature = "saved")]
pub mod saved;
#[cfg(feature = "served")]
#[allow(missing_docs, reason = "their names say it all")]
pub mod served;
#[cfg(feature = "unreliable")]
pub mod unreliable;
#[cfg(feature = "basics")]
pub mod values;
