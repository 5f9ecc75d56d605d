//! A served game's rounds, without the wait for them.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::{
    awaitedRoundCall, closeSeasonCall, lullCall, roundOfCall, sealedSupplyCall,
};
use serde_json::Value;

use super::{ServedGame, account, parsed};
use crate::compiled::seal_round;
use crate::endpoint::{Proxy, Reply};

/// More than any mint or draw waits for its round.
pub const ROUND_WAIT: u64 = 20;

/// The dev account that seals. No test counts its transactions.
const SEALER: usize = 9;

sol! {
    function aggregate3((address, bool, bytes)[] calls);
}

impl ServedGame {
    /// How many tokens have hashes.
    pub fn sealed(&self) -> u64 {
        self.view(sealedSupplyCall).to()
    }

    /// Moves the clock past the arriving tokens' rounds, and seals them.
    pub fn seal_all(&self) {
        let supply = self.supply();
        if self.sealed() < supply {
            self.pass(ROUND_WAIT);
        }
        while let sealed = self.sealed()
            && sealed < supply
        {
            let round = self.view(roundOfCall { tokenId: U256::from(sealed + 1) });
            self.send(account(SEALER), seal_round(round), 0);
        }
    }

    /// Moves the clock past the lull, and closes the season.
    pub fn close_season(&self) {
        self.pass(self.view(lullCall));
        self.send(account(SEALER), closeSeasonCall, 0);
    }

    /// Closes the season, and seals all up to its finale.
    pub fn end_season(&self) {
        self.close_season();
        self.pass(ROUND_WAIT);
        while let round @ 1.. = self.view(awaitedRoundCall) {
            self.send(account(SEALER), seal_round(round), 0);
        }
    }

    /// Mints `count` arriving Miners, each with a round of its own.
    pub fn mint_backlog(&self, sender: Address, count: u64) {
        for _ in 0..count {
            self.mint_arriving(sender);
            self.pass(6);
        }
    }

    /// The same game, behind an endpoint whose clock jumps each time that a client asks for the
    /// time. That endpoint is no relay.
    pub fn hurried(&self) -> Self {
        let proxy = Proxy::start(self, |request, game| {
            if asks_for_the_time(request) {
                game.pass(ROUND_WAIT / 4);
            }
            Reply::Forward
        });
        Self { url: proxy.url, ..self.clone() }
    }
}

/// Such a multicall has only the block's number and its time.
fn asks_for_the_time(request: &Value) -> bool {
    request["method"] == "eth_call"
        && parsed::<Option<Bytes>>(&request["params"][0]["data"])
            .and_then(|data| aggregate3Call::abi_decode(&data).ok())
            .is_some_and(|multicall| multicall.calls.len() == 2)
}
