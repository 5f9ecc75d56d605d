//! Stylus: WASM contracts, metered in ink.
//!
//! Activation [`survey`]s a module against Nitro's limits and [`instrument`]s it to count its own
//! ink and stack. A call is a [`Run`] of that module on `wasmi`. Every [`hostio`] pauses the module
//! and is served outside it, so a call to another contract is an ordinary `revm` frame, and no
//! depth of calls can overflow the native stack.

mod calls;
mod host;
mod hostio;
mod instrument;
mod opcodes;
mod prices;
mod program;
mod run;
mod storage;
mod survey;

pub(crate) use calls::gas_used;
pub use prices::INK_PER_GAS;
pub(crate) use prices::{
    MIN_CACHED_GAS, MIN_INIT_GAS, Pages, RecentPrograms, STACK_WORDS, log_gas, touch_gas,
};
pub(crate) use program::Program;
pub(crate) use run::Run;
