//! What the constructor checks and fixes for good.

use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroU64};

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::{genesisTimeCall, periodCall};
use dungeon_miners_abi::IDungeonMiners::{
    InvalidBeacon, InvalidCurve, InvalidDifficulty, InvalidEntropy, InvalidLull, InvalidPrice,
    InvalidRenderer, InvalidTreasury, NotConstructed,
};
use dungeon_miners_abi::IRenderer::portraitsCall;
use dungeon_miners_base::Result;
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::season::LULLS;
use dungeon_miners_engine::{Choices, Curve, Entropy, Miner, Standing, Status};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::{Clock, State, Terms};

impl DungeonMiners {
    pub(crate) fn set_treasury(&mut self, treasury: Address) -> Result {
        if self.is_dead_end(treasury) {
            return Err(InvalidTreasury { treasury }.into());
        }
        self.treasury.set(treasury);
        Ok(())
    }

    /// It has a portrait drawn, since a renderer that can't would spoil every token for good.
    pub(crate) fn set_renderer(&mut self, renderer: Address) -> Result {
        let portraits = self.ask_word(renderer, portraitsCall::SELECTOR).unwrap_or_default();
        self.renderer.set(renderer);
        self.portraits.set(Address::from_word(portraits));
        let sample = Miner { status: Status::Dead, ..Miner::spawn(&[0; 32], Choices::default()) };
        self.uri_of(U256::ONE, &sample, Vec::new(), &Standing::default())
            .or(Err(InvalidRenderer { renderer }))?;
        Ok(())
    }

    pub(crate) fn set_terms(&mut self, price: U256, difficulty: u64, lull: u64) -> Result {
        let terms = Terms {
            price: u128::try_from(price)
                .ok()
                .and_then(Price::from_wei)
                .ok_or(InvalidPrice { price })?,
            difficulty: NonZeroU64::new(difficulty).ok_or(InvalidDifficulty { difficulty })?,
            lull: u32::try_from(lull)
                .ok()
                .filter(|lull| LULLS.contains(lull))
                .ok_or(InvalidLull { lull })?,
        };
        self.terms.set(terms.pack());
        Ok(())
    }

    pub(crate) fn set_rules(&mut self, curve: u8, entropy: u8) -> Result {
        let curve = Curve::from_id(curve).ok_or(InvalidCurve { curve })?;
        let is_instant = match Entropy::from_id(entropy) {
            Some(Entropy::Beacon) => false,
            Some(Entropy::Instant) => true,
            Some(Entropy::Sealed) | None => return Err(InvalidEntropy { entropy }.into()),
        };
        self.save(&State { curve, is_instant, ..State::default() });
        Ok(())
    }

    pub(crate) fn set_beacon(&mut self, beacon: Address) -> Result {
        let number = |selector| self.ask_number(beacon, selector);
        let period = number(periodCall::SELECTOR).and_then(|n| NonZeroU32::new(n.try_into().ok()?));
        let (genesis, period) =
            number(genesisTimeCall::SELECTOR).zip(period).ok_or(InvalidBeacon { beacon })?;
        let schedule = Schedule { genesis, period };
        self.clock.set(Clock { schedule, verified: 0, group: 0, group_since: 0 }.pack());
        self.beacon.set(beacon);
        // An earlier release's beacon has no `verifyAll`, so it could never seal a token.
        self.verify_all(&[]).or(Err(InvalidBeacon { beacon }))?;
        Ok(())
    }

    pub(crate) fn clock(&self) -> Result<Clock> {
        Ok(Clock::unpack(self.clock.get()).ok_or(NotConstructed {})?)
    }

    /// Every path that takes or sends ETH reads these, so none works before the constructor.
    pub(crate) fn terms(&self) -> Result<Terms> {
        Ok(Terms::unpack(self.terms.get()).ok_or(NotConstructed {})?)
    }

    pub(crate) fn state(&self) -> State {
        State::unpack(self.state.get())
    }

    pub(crate) fn save(&mut self, state: &State) {
        self.state.set(state.pack());
    }

    /// Whether whatever is sent to `address` is certain to be lost: the game can't act as a holder.
    pub(crate) fn is_dead_end(&self, address: Address) -> bool {
        address.is_zero() || address == self.vm().contract_address()
    }
}
