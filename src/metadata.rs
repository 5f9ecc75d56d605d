//! Metadata and pictures, which the renderer makes.
//!
//! Stylus charges for a program's size on every call, so the art is a program of its own and a
//! mint pays nothing for it. The game replays the run and hands over the result. The answer is
//! an ABI-encoded `string` already, and is passed on untouched: decoding and encoding tens of
//! kilobytes again would cost thousands of gas.

use alloc::vec::Vec;

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_base::Result;
use dungeon_miners_engine::{LAST_CHAMBER, Miner};
use dungeon_miners_game_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_game_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;

impl DungeonMiners {
    pub(crate) fn render_uri(&self, token_id: U256) -> Result<Vec<u8>> {
        let (miner, encounters) = self.miner_and_encounters(token_id)?;
        let call = renderURICall {
            tokenId: token_id,
            miner: (&miner).into(),
            encounters: encounters.into(),
            claimable: self.may_claim(token_id, &miner).is_ok(),
        };
        self.ask_renderer(&call.abi_encode())
    }

    pub(crate) fn render_svg(&self, token_id: U256) -> Result<Vec<u8>> {
        let (miner, encounters) = self.miner_and_encounters(token_id)?;
        let call = renderSVGCall { miner: (&miner).into(), encounters: encounters.into() };
        self.ask_renderer(&call.abi_encode())
    }

    pub(crate) fn render_collection(&self) -> Result<Vec<u8>> {
        self.ask_renderer(&contractURICall::SELECTOR)
    }

    fn miner_and_encounters(&self, token_id: U256) -> Result<(Miner, Vec<u8>)> {
        let mut encounters = Vec::with_capacity(LAST_CHAMBER.into());
        let miner = self.replay(token_id, LAST_CHAMBER, &mut |encounter, _| {
            encounters.push(encounter.id());
        })?;
        Ok((miner, encounters))
    }

    fn ask_renderer(&self, calldata: &[u8]) -> Result<Vec<u8>> {
        let renderer = self.renderer.get();
        match static_call(self.vm(), Call::new(), renderer, calldata) {
            Ok(answer) if !answer.is_empty() => Ok(answer),
            _ => Err(RendererFailed { renderer }.into()),
        }
    }
}
