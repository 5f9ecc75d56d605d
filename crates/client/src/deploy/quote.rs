//! What a launch will cost, before any of it is on the chain.

use alloy_primitives::{Address, U256};
use alloy_rpc_types_eth::state::{StateOverride, StateOverridesBuilder};
use dungeon_miners_chain::ArbWasm::activateProgramCall;
use dungeon_miners_chain::deployer::init_code;
use dungeon_miners_chain::{ARB_WASM, CREATE2_FACTORY};

use super::{DeployError, Launch, Plan, Result, Step};
use crate::node::{request_to, request_with};
use crate::{Error, Node, Sender};

/// More than StylusDeployer and any constructor use. One can't be tried before its base is there.
const CONSTRUCTOR_GAS: u64 = 500_000;

/// Sends the trial activations and payments, with all the ETH that they could need.
pub(super) const PATRON: Address = Address::repeat_byte(0xa1);

/// What one step costs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cost {
    /// With the part that pays for its data on the parent chain.
    pub gas: u64,
    /// The chain's fee for an activation, in wei.
    pub data_fee: U256,
}

/// What some steps cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quote {
    /// Each step's, in order.
    pub costs: Vec<Cost>,
    /// In wei.
    pub gas_price: u128,
}

impl Quote {
    /// Prices each step, which shows too that each program would activate.
    ///
    /// # Errors
    ///
    /// `WouldNotActivate`, `ActivationsPaused`, or the endpoint's failure.
    pub async fn of(node: &Node, steps: &[Step]) -> Result<Self> {
        let mut costs = Vec::new();
        for step in steps {
            let (data_fee, mut gas) = step.activation(node).await?.unwrap_or_default();
            if step.to != ARB_WASM {
                // With the usual salt, it would fail where the code has been uploaded.
                let input = [&PATRON.into_word()[..], &init_code(&step.code)].concat();
                let creation = request_with(CREATE2_FACTORY, input);
                gas += node.estimate_gas(&creation.from(PATRON)).await?;
                gas += if step.is_upload() { 0 } else { CONSTRUCTOR_GAS };
            }
            costs.push(Cost { gas, data_fee });
        }
        Ok(Self { costs, gas_price: node.gas_price().await? })
    }

    /// Prices a plan that cargo-stylus is to carry out. It shares nothing with earlier launches.
    pub async fn for_cargo_stylus(node: &Node, plan: &Plan) -> Result<Self> {
        Self::of(node, Launch::like_cargo_stylus(plan).steps()).await
    }

    /// About what all will cost, in wei.
    pub fn total(&self) -> U256 {
        self.costs.iter().map(|cost| self.gas_fee(cost) + cost.data_fee).sum()
    }

    /// The wei that an account should hold: a fifth more, and room for the dearest step's fee cap.
    pub fn needed(&self) -> U256 {
        let dearest = self.costs.iter().map(|cost| self.gas_fee(cost)).max().unwrap_or_default();
        (self.total() + dearest) * U256::from(6) / U256::from(5)
    }

    /// Checks that the sender holds what is needed.
    ///
    /// # Errors
    ///
    /// `TooLittleEth`, or the endpoint's failure.
    pub async fn expect_funds(&self, sender: &Sender) -> Result<()> {
        if !self.costs.is_empty() {
            sender.afford_with_fee(U256::ZERO, U256::ZERO, self.needed()).await?;
        }
        Ok(())
    }

    fn gas_fee(&self, cost: &Cost) -> U256 {
        U256::from(cost.gas) * U256::from(self.gas_price)
    }
}

impl Step {
    /// The data fee and the gas of its activation, unless it needs none.
    pub(super) async fn activation(&self, node: &Node) -> Result<Option<(U256, u64)>> {
        if self.is_upload() || self.has_active_code(node).await? {
            return Ok(None);
        } else if node.has_paused_activations().await? {
            return Err(DeployError::ActivationsPaused);
        }
        let (call, wealth) = (activateProgramCall { program: self.address }, U256::from(u128::MAX));
        let request = request_to(ARB_WASM, &call).from(PATRON).value(wealth / U256::from(2));
        match node.suppose(request, self.as_if_there(wealth)).await {
            Ok((output, gas)) => {
                Ok(Some((node.decode::<activateProgramCall>(&output)?.dataFee, gas)))
            }
            // Somebody has just activated it.
            Err(_) if self.has_active_code(node).await? => Ok(None),
            Err(cause @ (Error::Reverted(_) | Error::NodeRefused(_))) => {
                Err(DeployError::WouldNotActivate { program: self.program.name, cause })
            }
            Err(error) => Err(error.into()),
        }
    }

    fn as_if_there(&self, wealth: U256) -> StateOverride {
        let accounts = self.fragments.iter().cloned().chain([(self.address, self.code.clone())]);
        let state = StateOverridesBuilder::default().with_balance(PATRON, wealth);
        accounts.fold(state, |state, (address, code)| state.with_code(address, code)).build()
    }
}
