//! Where a transaction's gas goes.

mod display;
mod names;
mod record;
mod report;

pub use self::report::{Charge, FrameProfile, Part, Profile};
pub(crate) use self::{
    names::function_names,
    record::{Bill, Recorder},
};
