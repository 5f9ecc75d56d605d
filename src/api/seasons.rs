use alloc::vec::Vec;

use alloy_primitives::U256;
use dungeon_miners_abi::{Books, Season, Win};
use dungeon_miners_base::Reply;
use stylus_sdk::prelude::*;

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
    fn get_books(&self) -> Reply<Books>;

    /// Up to `count` closed seasons after the first `skip`.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000, as for the next.
    fn get_seasons(&self, skip: U256, count: U256) -> Reply<Vec<Season>>;

    /// Up to `count` prizes after the first `skip`, in the order in which they were won.
    fn get_wins(&self, skip: U256, count: U256) -> Reply<Vec<Win>>;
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

    fn get_books(&self) -> Reply<Books> {
        Reply(self.books())
    }

    fn get_seasons(&self, skip: U256, count: U256) -> Reply<Vec<Season>> {
        Reply(self.seasons_page(skip, count))
    }

    fn get_wins(&self, skip: U256, count: U256) -> Reply<Vec<Win>> {
        Reply(self.wins_page(skip, count))
    }
}
