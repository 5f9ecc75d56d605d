//! Metadata and pictures, which the renderer makes.
//!
//! Stylus charges for a program's size on every call, so the art is a program of its own and a
//! mint pays nothing for it. The game replays the run and hands over the result. The answer is
//! an ABI-encoded `string` already, and is passed on untouched: decoding and encoding tens of
//! kilobytes again would cost thousands of gas.
//!
//! The renderer draws no portrait itself, so for a finished run's metadata the game goes straight to
//! the program that does.

use alloc::vec::Vec;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi as abi;
use dungeon_miners_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::{WORD, Words, encode};
use dungeon_miners_engine::ledger::{self, Books, Entry};
use dungeon_miners_engine::{LAST_CHAMBER, Miner, Standing, Status, Wait, prize};

use crate::DungeonMiners;

impl DungeonMiners {
    pub(crate) fn render_uri(&self, token_id: U256) -> Result<Vec<u8>> {
        let (miner, encounters) = self.miner_and_encounters(token_id)?;
        self.uri_of(token_id, &miner, encounters, &self.standing(token_id, &miner)?)
    }

    fn standing(&self, token_id: U256, miner: &Miner) -> Result<Standing> {
        let ((id, record), state) = (self.find(token_id)?, self.state());
        let mut standing = Standing { season: record.season.into(), ..Standing::default() };
        match miner.status {
            status if state.is_instant => standing.claimable = self.instant_prize(id, status)? != 0,
            Status::Dead | Status::Escaped => {
                let win = self.purse(id).win;
                standing.won = if win == 0 { 0 } else { prize::split(self.win(win).prize).0 };
            }
            _ if state.counts.is_shut_down => standing.waits_for = Wait::Nothing,
            Status::Arriving => {
                (standing.waits_for, standing.round) =
                    (Wait::Round, self.round_for(record.commitment));
            }
            // A Miner that still runs is one of the newest that are sealed, so the oldest entry is its
            // next chamber.
            Status::Exploring => {
                if let Some(Entry::Finale(_)) = ledger::oldest(self, &state.counts) {
                    standing.waits_for = Wait::Finale;
                }
            }
        }
        Ok(standing)
    }

    pub(crate) fn uri_of(
        &self,
        token_id: U256,
        miner: &Miner,
        encounters: Vec<u8>,
        standing: &Standing,
    ) -> Result<Vec<u8>> {
        let offset = 2 * WORD + abi::Miner::SIZE + abi::Standing::SIZE;
        let head = (token_id, abi::Miner::from(miner), offset, abi::Standing::from(standing));
        let call = encode(renderURICall::SELECTOR, &(head, &encounters[..]));
        let is_over = matches!(miner.status, Status::Dead | Status::Escaped);
        self.render(if is_over { self.portraits.get() } else { self.renderer.get() }, &call)
    }

    pub(crate) fn render_svg(&self, token_id: U256) -> Result<Vec<u8>> {
        let (miner, encounters) = self.miner_and_encounters(token_id)?;
        let fields = (abi::Miner::from(&miner), abi::Miner::SIZE + WORD, &encounters[..]);
        self.render(self.renderer.get(), &encode(renderSVGCall::SELECTOR, &fields))
    }

    pub(crate) fn render_collection(&self) -> Result<Vec<u8>> {
        self.render(self.renderer.get(), &contractURICall::SELECTOR)
    }

    fn miner_and_encounters(&self, token_id: U256) -> Result<(Miner, Vec<u8>)> {
        let mut encounters = Vec::with_capacity(LAST_CHAMBER.into());
        let miner = self.replay(token_id, LAST_CHAMBER, &mut |encounter, _| {
            encounters.push(encounter.id());
        })?;
        Ok((miner, encounters))
    }

    fn render(&self, renderer: Address, calldata: &[u8]) -> Result<Vec<u8>> {
        Ok(self.ask(renderer, calldata).ok_or(RendererFailed { renderer })?)
    }
}
