use alloc::vec::Vec;

use alloy_primitives::U256;
use dungeon_miners_abi::{Books, MAX_TOKENS_PAGE, Season, Win};
use dungeon_miners_engine::ledger::{self, Books as _};
use dungeon_miners_engine::prize;
use stylus_sdk::prelude::*;

use crate::runs::page_after;
use crate::{DungeonMiners, Revert};

/// Seasons, gifts and the shutdown. Anyone may call these.
///
/// Those that write revert with `BeaconGameOnly` in an instant game, and with `GameShutDown` after
/// a shutdown.
#[public]
pub trait SeasonsApi {
    /// Commits the open season to a finale, on a round that is still to come.
    ///
    /// # Errors
    /// `EmptySeason`, and `TooEarly` until `lull` has passed since its newest mint.
    fn close_season(&mut self) -> Result<(), Revert>;

    /// Adds to the pot, with the next token's share, or to the finale if the season closes first.
    ///
    /// # Errors
    /// `InvalidGift`.
    #[payable]
    fn sponsor(&mut self) -> Result<(), Revert>;

    /// Ends a game whose beacon has stopped. Tokens can then claim back what nobody has won.
    ///
    /// # Errors
    /// `NothingAwaited`, and `TooEarly` until the oldest round in the queue is over 90 days old.
    fn shut_down(&mut self) -> Result<(), Revert>;

    /// Where the queue and the pot stand.
    fn get_books(&self) -> Result<Books, Revert>;

    /// Up to `count` closed seasons after the first `skip`.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000, as for the next.
    fn get_seasons(&self, skip: U256, count: U256) -> Result<Vec<Season>, Revert>;

    /// Up to `count` prizes after the first `skip`, in the order in which they were won.
    fn get_wins(&self, skip: U256, count: U256) -> Result<Vec<Win>, Revert>;
}

#[public]
impl SeasonsApi for DungeonMiners {
    fn close_season(&mut self) -> Result<(), Revert> {
        self.close()
    }

    #[payable]
    fn sponsor(&mut self) -> Result<(), Revert> {
        self.take_gift()
    }

    fn shut_down(&mut self) -> Result<(), Revert> {
        self.end_game()
    }

    fn get_books(&self) -> Result<Books, Revert> {
        let (counts, funds) = (self.counts(), self.funds());
        Ok(Books {
            supply: counts.supply,
            sealedSupply: counts.sealed,
            closedSeasons: counts.closed.into(),
            finales: counts.finales.into(),
            lastMintAt: counts.last_mint,
            shutDownAt: self.awaited_since()?.map_or(0, ledger::shuts_down_from),
            isShutDown: counts.is_shut_down,
            cutOff: funds.cut_off,
            wins: funds.wins,
            arrivingExtras: counts.arriving_extras,
            held: U256::from(funds.held),
            gifts: U256::from(funds.gifts),
            sealedGifts: U256::from(funds.sealed_gifts),
        })
    }

    fn get_seasons(&self, skip: U256, count: U256) -> Result<Vec<Season>, Revert> {
        let mut seasons = Vec::new();
        for number in page_after(skip, count, MAX_TOKENS_PAGE, self.counts().closed.into())? {
            let season = self.season(number as u32);
            seasons.push(Season {
                lastId: season.close.last_id,
                round: self.round_for(season.commitment),
                isPlayed: season.close.seed.is_some(),
                seed: u64::from_be_bytes(season.close.seed.unwrap_or_default()),
            });
        }
        Ok(seasons)
    }

    fn get_wins(&self, skip: U256, count: U256) -> Result<Vec<Win>, Revert> {
        let mut wins = Vec::new();
        for number in page_after(skip, count, MAX_TOKENS_PAGE, self.funds().wins)? {
            let win = self.win(number);
            let (first, second) = prize::split(win.prize);
            wins.push(Win {
                tokenId: win.id,
                secondTokenId: win.second_id,
                first: U256::from(first),
                second: U256::from(second),
                isClaimed: self.purse(win.id).is_claimed,
                claimable: U256::from(ledger::holding(self, win.id).total()),
                secondClaimable: U256::from(ledger::holding(self, win.second_id).total()),
            });
        }
        Ok(wins)
    }
}
