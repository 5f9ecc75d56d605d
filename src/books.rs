//! The ledger's storage, and what it asks of the runs. All its sums are in the engine.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{
    EmptySeason, GameShutDown, NothingAwaited, PrizeWon, TooEarly,
};
use dungeon_miners_base::encoding::log;
use dungeon_miners_base::{Revert, keccak};
use dungeon_miners_engine::ledger::{Books, Counts, Funds, Purse, Refusal, Runs, Win};
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::season::{self, Close};
use dungeon_miners_engine::{Item, beacon};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::keys::Id;
use crate::packed::{self, Season, State};

/// The error of the interface that stands for one of the ledger's.
pub(crate) fn refused(refusal: Refusal) -> Revert {
    match refusal {
        Refusal::ShutDown => GameShutDown {}.into(),
        Refusal::EmptySeason => EmptySeason {}.into(),
        Refusal::NothingAwaited => NothingAwaited {}.into(),
        Refusal::TooEarly(time) => TooEarly { allowedAt: time }.into(),
    }
}

/// The ledger runs only in a constructed game, and asks only of tokens and hashes that exist. Were
/// that ever untrue, the call must fail, and not go on with a guess.
fn known<T>(value: Option<T>) -> T {
    value.unwrap_or_else(|| panic!())
}

impl Runs for DungeonMiners {
    #[inline(never)]
    fn item(&self, id: u64) -> Item {
        known(self.record(id)).choices.item
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        known(self.miner(U256::from(id)).ok()).chambers_cleared()
    }

    fn second_winner(&self, id: u64, newest: u64) -> u64 {
        let mut hashes = self.hashes_for(&known(self.record(id)), &self.state());
        let hash = known(hashes.chamber(season::draw_id(id, newest)));
        beacon::second_winner(&keccak, id, &hash, newest)
    }
}

impl Books for DungeonMiners {
    #[inline(never)]
    fn price(&self) -> Price {
        known(self.terms().ok()).price
    }

    #[inline(never)]
    fn counts(&self) -> Counts {
        self.state().counts
    }

    #[inline(never)]
    fn set_counts(&mut self, counts: &Counts) {
        self.save(&State { counts: *counts, ..self.state() });
    }

    #[inline(never)]
    fn funds(&self) -> Funds {
        packed::unpack_funds([self.prize_funds.get(), self.gift_funds.get()])
    }

    #[inline(never)]
    fn set_funds(&mut self, funds: &Funds) {
        let [prizes, gifts] = packed::pack_funds(funds);
        self.prize_funds.set(prizes);
        self.gift_funds.set(gifts);
        self.save(&State { has_waiting_gifts: funds.gifts != funds.sealed_gifts, ..self.state() });
    }

    #[inline(never)]
    fn gift(&self, place: u64) -> u128 {
        if self.state().has_waiting_gifts { self.gifts.get(Id(place)).saturating_to() } else { 0 }
    }

    fn set_gift(&mut self, place: u64, amount: u128) {
        self.gifts.insert(Id(place), U256::from(amount));
    }

    fn last_id(&self, season: u32) -> u64 {
        self.season(season).close.last_id
    }

    fn set_last_id(&mut self, season: u32, last_id: u64) {
        self.save_season(season, &Season { close: Close { last_id, seed: None }, commitment: 0 });
    }

    #[inline(never)]
    fn purse(&self, id: u64) -> Purse {
        packed::unpack_purse(self.purses.get(Id(id)))
    }

    #[inline(never)]
    fn set_purse(&mut self, id: u64, purse: &Purse) {
        self.purses.insert(Id(id), packed::pack_purse(purse));
    }

    #[inline(never)]
    fn win(&self, number: u64) -> Win {
        packed::unpack_win(self.wins.get(Id(number)))
    }

    fn set_win(&mut self, number: u64, win: &Win) {
        self.wins.insert(Id(number), packed::pack_win(win));
        let (first, second) = prize::split(win.prize);
        log::<PrizeWon>(self.vm(), (win.id, win.second_id), (first, second));
    }
}
