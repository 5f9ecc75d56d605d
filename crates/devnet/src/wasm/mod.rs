//! A Stylus program, apart from any chain.
//!
//! Activation [`survey`]s a module against Nitro's limits and [`instrument`]s it to count its own
//! ink and stack. The result is a [`Program`], which pauses at every [`hostio`].

mod hostio;
mod instrument;
mod opcodes;
mod pages;
mod prices;
mod program;
mod survey;

pub(crate) use self::{
    hostio::{Hostio, Request},
    instrument::{ENTRYPOINT, INK_LEFT, MEMORY, STACK_LEFT, counter_names},
    pages::Pages,
    prices::{MIN_CACHED_GAS, MIN_INIT_GAS, RecentPrograms, STACK_WORDS, output_floor_gas},
    program::Program,
};
