//! A profile and its parts.

use alloy_primitives::Address;

use super::names::function_names;
use crate::tx::Receipt;

/// A kind of cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The fee for entering a program, which grows with its size.
    Entry,
    /// Pages of WASM memory.
    Memory,
    /// A program's storage hostios, with their gas.
    Storage,
    /// Its other hostios, without the gas of the frames that they open.
    Hostios,
    /// WASM instructions, by the function that they are in.
    Functions,
    /// EVM code and precompiles.
    Evm,
    /// Ink that a program lost: rounded up to gas, raised to the least that its output may cost,
    /// or burned when it failed.
    Unspent,
}

/// One line of a frame's bill.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Charge {
    /// Its kind.
    pub part: Part,
    /// The hostio or function. A function without a name is called by its index, as in `#12`.
    pub name: String,
    /// How often it was called.
    pub count: u64,
    /// What all those calls cost, not counting the functions that they called in turn.
    pub ink: u64,
}

/// One call or creation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameProfile {
    /// The account whose code ran.
    pub address: Address,
    /// How many frames it is inside.
    pub depth: usize,
    /// Its own gas, without that of the frames that it opened.
    pub gas: u64,
    /// What that paid for, by part and then dearest first.
    pub charges: Vec<Charge>,
}

/// A transaction's gas, itemised: `intrinsic`, plus each frame's `gas`, less `refund`, is the
/// receipt's `gas_used`.
///
/// `Display` shows the dearest lines of each part: 12, or as many as a precision says (`{:.40}`).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// What sending the transaction would give.
    pub receipt: Receipt,
    /// The 21,000, and the calldata.
    pub intrinsic: u64,
    /// Gas given back for storage that was cleared or restored.
    pub refund: u64,
    /// The frames, in the order that they were opened.
    pub frames: Vec<FrameProfile>,
}

impl Profile {
    /// The ink of one part, over all frames.
    pub fn ink(&self, part: Part) -> u64 {
        let charges = self.frames.iter().flat_map(|frame| &frame.charges);
        charges.filter(|charge| charge.part == part).map(|charge| charge.ink).sum()
    }

    /// Names the functions of a stripped `program` from `wasm`, the same build with its name
    /// section kept. Deploying that one would change the entry fee.
    pub fn name_functions(&mut self, program: Address, wasm: &[u8]) {
        let names = function_names(wasm);
        let frames = self.frames.iter_mut().filter(|frame| frame.address == program);
        for charge in frames.flat_map(|frame| &mut frame.charges) {
            let index = charge.name.strip_prefix('#').and_then(|index| index.parse().ok());
            if let Some(name) = index.and_then(|index| names.get(&index)) {
                charge.name.clone_from(name);
            }
        }
    }
}
