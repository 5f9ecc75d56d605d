//! However a game went, it can be brought to an end that leaves no wei behind (I4, I15).

use super::Twins;
use super::rules::{Message, Wallet};
use super::steps::{Route, Step};
use crate::support::{IDungeonMinersCalls as Call, *};

impl Twins {
    fn send_free(&mut self, from: Address, call: Call) {
        self.send(&Message { from, value: U256::ZERO, call }, Route::NewBlock);
    }

    fn seal_queue(&mut self) {
        while let Some(entry) = self.model.queue.front() {
            let call = match entry.round {
                0 => Call::seal(sealCall),
                round => Call::sealRound(seal_round(round)),
            };
            self.send_free(BOB, call);
        }
    }

    fn end_last_season(&mut self) {
        self.seal_queue();
        // A gift to an empty season waits for somebody to play for it.
        if self.model.last_mint.is_none() && !self.model.next_gift.is_zero() {
            let call = Call::mineAt(self.game.mint_call(BOB, Choices::default()));
            self.send(&Message { from: BOB, value: self.model.price(0), call }, Route::NewBlock);
        }
        if let Some(time) = self.model.closes_from() {
            self.game.wait_until(time);
            self.send_free(BOB, Call::closeSeason(closeSeasonCall));
            self.seal_queue();
        }
    }

    pub(super) fn wind_up(&mut self) {
        for address in self.model.wallets.clone().into_keys() {
            let wallet = Wallet { reaction: Reaction::Accept, call_back: None };
            self.take(&Step::Prepare { address, wallet });
        }
        if !self.model.is_shut_down {
            self.end_last_season();
        }
        for id in Vec::from_iter(self.model.holders()) {
            self.send_free(self.game.owner(id), Call::claim(claim(id)));
        }
        for from in self.players.clone() {
            self.send_free(from, Call::withdraw(withdrawCall { to: from }));
            self.send_free(from, Call::withdrawTreasury(withdrawTreasuryCall));
        }
        self.check();
        // An instant game has no finale, so the shares since its last escape stay.
        let left = if self.model.is_instant() { self.model.pot } else { U256::ZERO };
        assert_eq!(self.game.chain.balance(self.model.game), left);
        for &id in &self.model.winners {
            (0..5).for_each(|view| self.check_view(id, view));
        }
    }
}
