//! Builds a profile while a transaction runs.

use std::cmp::Reverse;

use alloy_primitives::Address;
use revm::{handler::FrameResult, interpreter::FrameInput};

use super::report::{Charge, FrameProfile, Part, Profile};
use crate::{
    gas::{INK_PER_GAS, gas_used},
    tx::Receipt,
};

/// A program's charges. It keeps none unless the call is profiled.
pub(crate) struct Bill(Option<Vec<Charge>>);

impl Bill {
    pub fn new(is_kept: bool) -> Self {
        Self(is_kept.then(Vec::new))
    }

    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn add(&mut self, part: Part, name: &str, ink: u64) {
        let Some(charges) = &mut self.0 else { return };
        match charges.iter_mut().find(|charge| charge.name == name) {
            Some(charge) => (charge.count, charge.ink) = (charge.count + 1, charge.ink + ink),
            None => charges.push(Charge { part, name: name.to_owned(), count: 1, ink }),
        }
    }

    pub fn add_function(&mut self, index: u32, name: Option<&String>, count: u64, ink: u64) {
        if let Some(charges) = &mut self.0 {
            let name = name.cloned().unwrap_or_else(|| format!("#{index}"));
            charges.push(Charge { part: Part::Functions, name, count, ink });
        }
    }

    pub fn into_charges(self) -> Vec<Charge> {
        self.0.unwrap_or_default()
    }
}

struct Open {
    index: usize,
    callees_gas: u64,
    /// A program's bill, once it has ended.
    charges: Option<Vec<Charge>>,
}

pub(crate) struct Recorder {
    gas_limit: u64,
    intrinsic: u64,
    frames: Vec<FrameProfile>,
    open: Vec<Open>,
}

impl Recorder {
    pub fn new(gas_limit: u64) -> Self {
        Self { gas_limit, intrinsic: 0, frames: Vec::new(), open: Vec::new() }
    }

    pub fn enter(&mut self, input: &FrameInput) {
        let address = match input {
            FrameInput::Call(call) => call.bytecode_address,
            _ => Address::ZERO,
        };
        self.frames.push(FrameProfile { address, depth: self.open.len(), gas: 0, charges: vec![] });
        self.open.push(Open { index: self.frames.len() - 1, callees_gas: 0, charges: None });
    }

    pub fn itemise(&mut self, charges: Vec<Charge>) {
        if let Some(open) = self.open.last_mut() {
            open.charges = Some(charges);
        }
    }

    pub fn leave(&mut self, end: &FrameResult) {
        let Some(open) = self.open.pop() else { return };
        match self.open.last_mut() {
            Some(caller) => caller.callees_gas += gas_used(end),
            None => self.intrinsic = self.gas_limit - end.gas().limit(),
        }
        let frame = &mut self.frames[open.index];
        if let FrameResult::Create(create) = end {
            frame.address = create.address.unwrap_or_default();
        }
        // A callee can outspend its caller only by a stipend, for which the caller paid more.
        frame.gas = gas_used(end) - open.callees_gas;
        let ink = frame.gas * INK_PER_GAS;
        let line = |part, name: &str, ink| Charge { part, name: name.to_owned(), count: 1, ink };
        frame.charges = open.charges.unwrap_or_else(|| vec![line(Part::Evm, "code", ink)]);
        if end.instruction_result().is_halt() {
            settle_halt(&mut frame.charges, ink, line(Part::Unspent, "burned", 0));
        }
        frame.charges.retain(|charge| charge.ink > 0);
        frame.charges.sort_by_key(|charge| (charge.part, Reverse(charge.ink)));
    }

    pub fn finish(self, receipt: Receipt, refund: u64) -> Profile {
        Profile { receipt, intrinsic: self.intrinsic, refund, frames: self.frames }
    }
}

/// A frame that halts loses all its `ink`. What its charges don't explain was burned; where they
/// come to more, a callee spent a stipend that the frame could no longer pay for.
fn settle_halt(charges: &mut Vec<Charge>, mut ink: u64, burned: Charge) {
    for charge in charges.iter_mut() {
        charge.ink = charge.ink.min(ink);
        ink -= charge.ink;
    }
    charges.push(Charge { ink, ..burned });
}
