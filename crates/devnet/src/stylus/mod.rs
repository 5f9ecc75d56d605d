//! Runs a Stylus program on the chain.
//!
//! A call is a [`Run`] of the program on `wasmi`. Every hostio pauses it and is [`serve`]d outside
//! it, so a call to another contract is an ordinary `revm` frame, and no depth of calls can
//! overflow the native stack.

mod cache;
mod calls;
mod host;
mod run;
mod serve;
mod storage;

pub(crate) use run::Run;
