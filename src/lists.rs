//! The views of the queue, the seasons and the prizes, from which a client needs no search of the logs.

use alloc::vec::Vec;

use alloy_primitives::U256;
use dungeon_miners_abi::{Awaited, Books, MAX_TOKENS_PAGE, Season, Win};
use dungeon_miners_base::Result;
use dungeon_miners_engine::ledger::{self, Books as _, Entry};
use dungeon_miners_engine::prize;

use crate::DungeonMiners;
use crate::runs::page_after;

impl DungeonMiners {
    pub(crate) fn queue_page(&self, count: U256) -> Result<Vec<Awaited>> {
        let (mut counts, mut queue) = (self.counts(), Vec::new());
        for _ in page_after(U256::ZERO, count, MAX_TOKENS_PAGE, u32::MAX.into())? {
            let Some(entry) = ledger::oldest(self, &counts) else { break };
            queue.push(Awaited {
                round: self.entry_round(entry),
                tokenId: if let Entry::Token(id) = entry { id } else { 0 },
                gift: U256::from(self.gift(counts.oldest_place())),
            });
            counts = counts.after(entry);
        }
        Ok(queue)
    }

    pub(crate) fn rounds_page(&self, first_id: U256, count: U256) -> Result<Vec<u64>> {
        let mut rounds = Vec::new();
        for id in self.page(first_id, count, MAX_TOKENS_PAGE)? {
            rounds.push(self.entry_round(Entry::Token(id)));
        }
        Ok(rounds)
    }

    pub(crate) fn books(&self) -> Result<Books> {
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

    pub(crate) fn seasons_page(&self, skip: U256, count: U256) -> Result<Vec<Season>> {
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

    pub(crate) fn wins_page(&self, skip: U256, count: U256) -> Result<Vec<Win>> {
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
