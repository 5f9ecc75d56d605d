//! What the constructor checks and fixes for good.

use core::num::NonZeroU64;

use alloy_primitives::{Address, U256};
use dungeon_miners_base::{Result, blocks};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Curve, Entropy};
use dungeon_miners_game_abi::IDungeonMiners::{
    InvalidCurve, InvalidDifficulty, InvalidEntropy, InvalidPrice, InvalidRenderer,
    InvalidTreasury, NotConstructed,
};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::{State, Terms};

impl DungeonMiners {
    pub(crate) fn set_addresses(&mut self, treasury: Address, renderer: Address) -> Result {
        if self.is_dead_end(treasury) {
            return Err(InvalidTreasury { treasury }.into());
        }
        if self.vm().code_size(renderer) == 0 {
            return Err(InvalidRenderer { renderer }.into());
        }
        self.shortcut.set(self.shortcut_of(renderer));
        self.treasury.set(treasury);
        self.renderer.set(renderer);
        Ok(())
    }

    pub(crate) fn set_terms(&mut self, price: U256, difficulty: u64) -> Result {
        let terms = Terms {
            price: u128::try_from(price)
                .ok()
                .and_then(Price::from_wei)
                .ok_or(InvalidPrice { price })?,
            difficulty: NonZeroU64::new(difficulty).ok_or(InvalidDifficulty { difficulty })?,
        };
        self.terms.set(terms.pack());
        Ok(())
    }

    pub(crate) fn set_rules(&mut self, curve: u8, entropy: u8) -> Result {
        let curve = Curve::from_id(curve).ok_or(InvalidCurve { curve })?;
        let entropy = Entropy::from_id(entropy).ok_or(InvalidEntropy { entropy })?;
        let sealed_mode = entropy == Entropy::Sealed;
        if sealed_mode {
            blocks::require_history(self.vm())?;
        }
        self.save(&State { curve, sealed_mode, ..State::default() });
        Ok(())
    }

    /// Every path that takes or sends ETH reads these, so none works before the constructor.
    pub(crate) fn terms(&self) -> Result<Terms> {
        Ok(Terms::unpack(&self.terms.get()).ok_or(NotConstructed {})?)
    }

    pub(crate) fn state(&self) -> State {
        State::unpack(&self.state.get())
    }

    pub(crate) fn save(&mut self, state: &State) {
        self.state.set(state.pack());
    }

    /// Whether whatever is sent to `address` is certain to be lost: the game can't act as a holder.
    pub(crate) fn is_dead_end(&self, address: Address) -> bool {
        address.is_zero() || address == self.vm().contract_address()
    }
}
