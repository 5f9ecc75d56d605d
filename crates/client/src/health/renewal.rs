//! Keeping a program alive, or activating it again.

use alloy_primitives::{Address, U256, keccak256};
use dungeon_miners_chain::ARB_WASM;
use dungeon_miners_chain::ArbWasm::{ArbWasmErrors, activateProgramCall, codehashKeepaliveCall};

use super::Life;
use crate::node::request_to;
use crate::programs::arb_wasm_error;
use crate::{Block, Error, Notice, Player, Result, Sent};

/// Which programs a [`Checkup`](super::Checkup) renews, and who pays the chain's data fee.
#[derive(Clone, Debug)]
pub struct Renewal {
    /// Who pays.
    pub player: Player,
    /// Restart the year of each running program that is old enough for that.
    pub keepalive: bool,
    /// Activate each program that has stopped, unless activations are paused.
    pub reactivate: bool,
}

impl Renewal {
    pub(super) async fn apply(
        &self,
        program: &'static str,
        address: Address,
        life: Life,
    ) -> Result<Option<Sent>> {
        let (node, is_running) = (self.player.game().node(), life.seconds_left().is_some());
        let request = if is_running && self.keepalive {
            let codehash = keccak256(node.code(address).await?);
            request_to(ARB_WASM, &codehashKeepaliveCall { codehash })
        } else if !is_running && self.reactivate && !node.has_paused_activations().await? {
            request_to(ARB_WASM, &activateProgramCall { program: address })
        } else {
            return Ok(None);
        };

        // Offered nothing, ArbWasm names its fee.
        let fee = match node.call(request.clone().from(self.player.address()), Block::Pending).await
        {
            Ok(_) => U256::ZERO,
            Err(error) => match arb_wasm_error(&error) {
                Some(ArbWasmErrors::ProgramInsufficientValue(value)) => value.want,
                Some(ArbWasmErrors::ProgramKeepaliveTooSoon(_)) => {
                    node.notify(Notice::TooSoonToRenew { program });
                    return Ok(None);
                }
                Some(ArbWasmErrors::ProgramNotWasm(_)) => {
                    return Err(Error::NotAProgram { program, address });
                }
                _ => return Err(error),
            },
        };
        node.notify(match is_running {
            true => Notice::KeepingAlive { program, fee },
            false => Notice::Activating { program, fee },
        });
        // The fee moves with demand, and ArbWasm returns what it does not need.
        let request = request.value(fee + fee / U256::from(5));
        let sent = self.player.sender().submit(None, request, 0).await?;
        node.notify(Notice::Sent(&sent));
        Ok(Some(sent))
    }
}
