//! Metadata and pictures, which the renderer makes.
//!
//! Stylus charges for a program's size on every call, so the art is a program of its own and a
//! mint pays nothing for it. The game replays the run and hands over the result. The answer is
//! an ABI-encoded `string` already, and is passed on untouched: decoding and encoding tens of
//! kilobytes again would cost thousands of gas.
//!
//! The renderer draws no portrait itself, so for those the game tries the program that does.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_base::Result;
use dungeon_miners_engine::{LAST_CHAMBER, Miner, Status};
use dungeon_miners_game_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_game_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use dungeon_miners_game_abi::IRendererShortcut::shortcutCall;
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
        }
        .abi_encode();
        if matches!(miner.status, Status::Dead | Status::Escaped)
            && let Some(answer) = self.ask(self.shortcut.get(), &call)
        {
            return Ok(answer);
        }
        self.ask_renderer(&call)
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

    /// What a renderer names as its shortcut, or zero.
    pub(crate) fn shortcut_of(&self, renderer: Address) -> Address {
        let answer = self.ask(renderer, &shortcutCall::SELECTOR).unwrap_or_default();
        B256::try_from(answer.as_slice()).map(Address::from_word).unwrap_or_default()
    }

    fn ask_renderer(&self, calldata: &[u8]) -> Result<Vec<u8>> {
        let renderer = self.renderer.get();
        Ok(self.ask(renderer, calldata).ok_or(RendererFailed { renderer })?)
    }

    /// `None` if it reverts or says nothing, as the zero address does.
    fn ask(&self, program: Address, calldata: &[u8]) -> Option<Vec<u8>> {
        static_call(self.vm(), Call::new(), program, calldata)
            .ok()
            .filter(|answer| !answer.is_empty())
    }
}
