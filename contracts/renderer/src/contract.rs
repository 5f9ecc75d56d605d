//! The entry points of `IRenderer`.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, SolError};
use dungeon_miners_abi::IPortraits::portraitSVGCall;
use dungeon_miners_abi::IRenderer::{InvalidPortraits, MalformedMiner, PortraitsFailed};
use dungeon_miners_abi::{EncodedString, Miner, Standing};
use dungeon_miners_engine as engine;
use dungeon_miners_miner_art::parts::{self, Document};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::StorageAddress;

#[storage]
#[entrypoint]
pub struct Renderer {
    portraits: StorageAddress,
}

#[public]
impl Renderer {
    /// Fixes the portraits program for good.
    ///
    /// # Errors
    /// `InvalidPortraits` if it holds no code.
    #[constructor]
    pub fn constructor(&mut self, portraits: Address) -> Result<(), Vec<u8>> {
        if self.vm().code_size(portraits) == 0 {
            return Err(InvalidPortraits { portraits }.abi_encode());
        }
        self.portraits.set(portraits);
        Ok(())
    }

    /// Draws the Miners whose runs are over. A game asks it for their metadata directly.
    pub fn portraits(&self) -> Address {
        self.portraits.get()
    }

    /// A token's metadata, as a data URI. `encounters` has one id for each chamber entered.
    ///
    /// # Errors
    /// Those of [`Self::render_svg`], and `MalformedMiner` for an id of over 64 bits, or a
    /// standing that is out of range.
    #[selector(name = "renderURI")]
    pub fn render_uri(
        &self,
        token_id: U256,
        miner: Miner,
        encounters: Bytes,
        standing: Standing,
    ) -> EncodedString {
        let (Ok(id), Some(standing)) = (u64::try_from(token_id), standing.checked()) else {
            return EncodedString(Err(malformed()));
        };
        EncodedString(self.draw(miner, &encounters).map(|(miner, svg)| {
            parts::token_uri(id, &miner, &standing, svg.as_bytes()).into_return_data()
        }))
    }

    /// A token's picture.
    ///
    /// # Errors
    /// `MalformedMiner` if a field or an encounter is out of range, or the encounters are not as
    /// many as the chambers entered. `PortraitsFailed` if that program gives no picture.
    #[selector(name = "renderSVG")]
    pub fn render_svg(&self, miner: Miner, encounters: Bytes) -> EncodedString {
        EncodedString(self.draw(miner, &encounters).map(|(_, svg)| svg.into_return_data()))
    }

    /// The collection's metadata, as a data URI.
    #[selector(name = "contractURI")]
    pub fn contract_uri(&self) -> EncodedString {
        EncodedString(Ok(parts::contract_uri().into_return_data()))
    }
}

impl Renderer {
    fn draw(&self, miner: Miner, ids: &[u8]) -> Result<(engine::Miner, Document), Vec<u8>> {
        let (checked, encounters) = miner.with_encounters(ids).map_err(|_| malformed())?;
        let svg = match parts::live_svg(&checked, &encounters) {
            Some(svg) => svg,
            None => self.portrait(miner)?,
        };
        Ok((checked, svg))
    }

    fn portrait(&self, miner: Miner) -> Result<Document, Vec<u8>> {
        let portraits = self.portraits.get();
        static_call(self.vm(), Call::new(), portraits, &portraitSVGCall { miner }.abi_encode())
            .ok()
            .and_then(Document::from_return_data)
            .ok_or_else(|| PortraitsFailed { portraits }.abi_encode())
    }
}

fn malformed() -> Vec<u8> {
    MalformedMiner::SELECTOR.to_vec()
}
