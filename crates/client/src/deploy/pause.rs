//! Launching while a chain's owner has activations paused.
//!
//! An activation belongs to a code hash, and not to an address. So a launch can put a bare copy of
//! each program's code on the chain for the owner to activate, and needs no activation afterwards.

use alloy_primitives::{Address, B256, keccak256};
use dungeon_miners_chain::ArbWasm::{codehashVersionCall, stylusVersionCall};
use dungeon_miners_chain::deployer::through_factory;
use dungeon_miners_chain::{ARB_WASM, CREATE2_FACTORY};

use super::{Result, Step};
use crate::node::View;
use crate::{Block, Node};

/// Code that a launch needs, and that only the chain's owner can activate for now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InactiveCode {
    /// Whose code it is.
    pub program: &'static str,
    /// Where a copy is once it is uploaded, which is what `activateProgram` takes.
    pub address: Address,
    /// The same for any game of this release.
    pub code_hash: B256,
}

/// What holds a launch up, and what can be done meanwhile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pause {
    /// In the order of the steps.
    pub inactive: Vec<InactiveCode>,
    /// The steps that put that code on the chain, as far as it is not there. None makes a game.
    pub uploads: Vec<Step>,
}

impl Pause {
    /// `None` if all the steps can be taken now.
    pub async fn before(node: &Node, steps: &[Step]) -> Result<Option<Self>> {
        if !node.has_paused_activations().await? {
            return Ok(None);
        }
        let (mut inactive, mut uploads) = (Vec::new(), Vec::new());
        for step in steps {
            if step.is_upload() {
                uploads.push(step.clone());
            } else if !step.has_active_code(node).await? {
                // A program that has only stopped is on the chain already.
                let copy = if step.to == ARB_WASM { step.clone() } else { step.bare_copy() };
                let (program, address) = (step.program.name, copy.address);
                inactive.push(InactiveCode { program, address, code_hash: keccak256(&step.code) });
                uploads.extend(node.code(address).await?.is_empty().then_some(copy));
            }
        }
        Ok((!inactive.is_empty()).then_some(Self { inactive, uploads }))
    }
}

impl Step {
    /// As StylusDeployer asks it. A trial activation can't tell, because ArbWasm burns the gas for
    /// one before it looks at the program.
    pub(super) async fn has_active_code(&self, node: &Node) -> Result<bool> {
        let views = [
            View::new(ARB_WASM, &codehashVersionCall { codehash: keccak256(&self.code) }),
            View::new(ARB_WASM, &stylusVersionCall),
        ];
        let head = node.read_head(&views, Block::Pending).await?;
        let [of_code, of_chain] = views.map(|view| head.number(&view));
        Ok(of_code.is_some() && of_code == of_chain)
    }

    fn bare_copy(&self) -> Self {
        let ((input, address), name) = (through_factory(&self.code), format!("{} code", self.name));
        Self { name, to: CREATE2_FACTORY, input: input.into(), address, ..self.clone() }
    }
}
