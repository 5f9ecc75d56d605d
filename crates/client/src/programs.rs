//! Stylus programs on a chain: their code, and how long they have to run.

use alloy_primitives::{Address, B256};
use alloy_sol_types::SolInterface;
use dungeon_miners_chain::ArbWasm::{self, ArbWasmErrors};
use dungeon_miners_chain::StylusDeployer::ContractDeployed;
use dungeon_miners_chain::code::{fragment_addresses, is_program, read_wasm};
use dungeon_miners_chain::{ARB_WASM, PAYABLE_ACTIVATION_GAS, STYLUS_DEPLOYER};
use dungeon_miners_programs::Program;

use crate::error::if_answered;
use crate::life::Life;
use crate::node::{LogSearch, View, decoded, events_of};
use crate::{Block, Error, Node, Result};

/// More than Stylus allows, so code that lists more is refused without fetching them all.
const MAX_FRAGMENTS: usize = 16;

/// The typed error in a failed call of ArbWasm.
pub(crate) fn arb_wasm_error(error: &Error) -> Option<ArbWasmErrors> {
    let Error::Reverted(data) = error else { return None };
    ArbWasmErrors::abi_decode(data).ok()
}

impl Node {
    pub(crate) async fn life_of(&self, program: Address) -> Result<Life> {
        let call = ArbWasm::programTimeLeftCall { program };
        // A node that lags can't spoil this read, but only a plain call tells why it failed.
        let views = [View::new(ARB_WASM, &call)];
        if let Some(seconds_left) = self.read_head(&views, Block::Pending).await?.number(&views[0])
        {
            return Ok(Life::Active { seconds_left });
        }
        self.life_by_plain_call(program).await
    }

    /// Whether the code at an address is a program that does not run.
    pub(crate) async fn has_stopped(&self, program: Address) -> Result<bool> {
        Ok(match if_answered(self.life_by_plain_call(program).await)? {
            Some(Life::Expired | Life::Outdated) => true,
            Some(Life::NeverActivated) => is_program(&self.code(program).await?),
            Some(Life::Active { .. }) | None => false,
        })
    }

    async fn life_by_plain_call(&self, program: Address) -> Result<Life> {
        let call = ArbWasm::programTimeLeftCall { program };
        let error = match self.view(ARB_WASM, call, Block::Pending).await {
            Ok(seconds_left) => return Ok(Life::Active { seconds_left }),
            Err(error) => error,
        };
        match arb_wasm_error(&error) {
            Some(ArbWasmErrors::ProgramExpired(_)) => Ok(Life::Expired),
            Some(ArbWasmErrors::ProgramNeedsUpgrade(_)) => Ok(Life::Outdated),
            Some(ArbWasmErrors::ProgramNotActivated(_)) => Ok(Life::NeverActivated),
            _ if error.is_unanswered() => Err(error),
            _ => Err(Error::NoStylus(Box::new(error))),
        }
    }

    /// The release whose `program` is at `address`, if any is.
    pub(crate) async fn release_at(
        &self,
        address: Address,
        program: &Program,
    ) -> Result<Option<&'static str>> {
        let (code, mut fragments) = (self.code(address).await?, Vec::new());
        for fragment in fragment_addresses(&code).into_iter().take(MAX_FRAGMENTS) {
            fragments.push(self.code(fragment).await?);
        }
        Ok(read_wasm(&code, &fragments).ok().and_then(|wasm| program.release_of(&wasm)))
    }

    /// The program that a transaction created, by itself or through StylusDeployer.
    pub(crate) async fn program_created_by(&self, transaction: B256) -> Result<Option<Address>> {
        let Some(receipt) = self.receipt(transaction).await? else { return Ok(None) };
        let logs = receipt.logs().iter().filter(|log| log.address() == STYLUS_DEPLOYER);
        let mut constructed = logs.filter_map(decoded::<ContractDeployed>);
        match constructed.next().map(|log| log.deployedContract).or(receipt.contract_address) {
            Some(address) if is_program(&self.code(address).await?) => Ok(Some(address)),
            _ => Ok(None),
        }
    }

    /// Before ArbOS 59 there is no such setting, and so no pause.
    pub(crate) async fn has_paused_activations(&self) -> Result<bool> {
        let gas =
            if_answered(self.view(ARB_WASM, ArbWasm::activationGasCall, Block::Latest).await)?;
        Ok(gas.is_some_and(|gas| gas > PAYABLE_ACTIVATION_GAS))
    }

    /// Every program that StylusDeployer has constructed, oldest first.
    pub(crate) async fn deployed_programs(&self) -> Result<Vec<Address>> {
        let mut search = LogSearch::new(self, events_of::<ContractDeployed>(STYLUS_DEPLOYER));
        let (mut programs, mut next, last) = (Vec::new(), 0, self.block_number().await?);
        while next <= last {
            let (logs, covered) = search.first_of(next..=last).await?;
            programs.extend(
                logs.iter().filter_map(decoded::<ContractDeployed>).map(|log| log.deployedContract),
            );
            next = covered + 1;
        }
        Ok(programs)
    }
}
