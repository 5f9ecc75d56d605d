//! Closes, gifts and the shutdown.

use dungeon_miners_abi::IDungeonMiners::{
    BeaconGameOnly, FinalePlayed, InvalidGift, SeasonClosed, ShutDown, Sponsored,
};
use dungeon_miners_base::encoding::log;
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{Hash, ledger};
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::books::refused;
use crate::keys::Id;
use crate::packed::{Season, Terms};

/// Gifts stop short of this many bits of wei, so that the ledger's sums stay far within 128.
const BALANCE_BITS: usize = 120;

impl DungeonMiners {
    pub(crate) fn season(&self, season: u32) -> Season {
        Season::unpack(self.seasons.get(Id(season.into())))
    }

    pub(crate) fn save_season(&mut self, number: u32, season: &Season) {
        self.seasons.insert(Id(number.into()), season.pack());
    }

    /// Opens each call that an instant game refuses.
    pub(crate) fn beacon_terms(&self) -> Result<Terms> {
        if self.state().is_instant {
            return Err(BeaconGameOnly {}.into());
        }
        self.terms()
    }

    pub(crate) fn close(&mut self) -> Result {
        let (lull, now) = (self.beacon_terms()?.lull, self.vm().block_timestamp());
        let number = ledger::close(self, lull, now).map_err(refused)?;
        let season = Season { commitment: self.commit()?, ..self.season(number) };
        self.save_season(number, &season);

        let (last_id, round) = (season.close.last_id, self.round_for(season.commitment));
        log::<SeasonClosed>(self.vm(), number, (last_id, round));
        self.announce_hashes(last_id, last_id);
        Ok(())
    }

    /// Stores a finale's seed for good. `last_hash` is that of its season's newest token.
    pub(crate) fn store_finale(&mut self, number: u32, last_hash: &Hash, randomness: &Hash) {
        let (mut season, seed) =
            (self.season(number), Close::seed_from(&keccak, randomness, last_hash));
        season.close.seed = Some(seed);
        self.save_season(number, &season);
        log::<FinalePlayed>(self.vm(), number, u64::from_be_bytes(seed));
    }

    pub(crate) fn take_gift(&mut self) -> Result {
        self.beacon_terms()?;
        let (sponsor, amount) = (self.vm().msg_sender(), self.vm().msg_value());
        let balance = self.vm().balance(self.vm().contract_address());
        if amount.is_zero() || balance.max(amount).bit_len() > BALANCE_BITS {
            return Err(InvalidGift { amount }.into());
        }
        ledger::sponsor(self, amount.saturating_to()).map_err(refused)?;
        log::<Sponsored>(self.vm(), sponsor, amount);
        Ok(())
    }

    pub(crate) fn end_game(&mut self) -> Result {
        self.beacon_terms()?;
        let (since, now) = (self.awaited_since()?, self.vm().block_timestamp());
        ledger::shut_down(self, since, now).map_err(refused)?;
        log::<ShutDown>(self.vm(), (), ());
        let counts = self.state().counts;
        self.announce_hashes(counts.sealed, counts.supply);
        Ok(())
    }
}
