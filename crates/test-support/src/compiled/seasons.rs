//! Gifts, closes and the shutdown.

use alloy_primitives::Address;
use dungeon_miners_abi::Books;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::Receipt;

use super::{CAROL, Game, returned, uint};

impl Game {
    /// Where the queue and the pot stand.
    pub fn books(&self) -> Books {
        self.view(&getBooksCall)
    }

    /// Adds to the pot.
    #[track_caller]
    pub fn sponsor(&mut self, from: Address, wei: u128) -> Receipt {
        let receipt = self.chain.send(self.tx(from, &sponsorCall).value(uint(wei)));
        returned::<sponsorCall>(&receipt);
        receipt
    }

    /// Waits until the open season can be closed.
    pub fn wait_for_lull(&mut self) {
        self.wait_until(self.books().lastMintAt + u64::from(self.settings.lull));
    }

    /// Closes the open season as soon as that is allowed, and returns its finale's round.
    #[track_caller]
    pub fn close(&mut self) -> u64 {
        self.wait_for_lull();
        super::events::<SeasonClosed>(&self.act(CAROL, &closeSeasonCall))[0].round
    }

    /// Leaves the queue unsealed until the game can be shut down, and does that.
    #[track_caller]
    pub fn shut_down(&mut self) -> Receipt {
        self.wait_until(self.books().shutDownAt);
        self.act(CAROL, &shutDownCall)
    }
}
