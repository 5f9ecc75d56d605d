//! The model's queue, gifts, finales and shutdown.

use dungeon_miners_abi::{Awaited, Books, Season};

use super::rules::{Model, Outcome, extra, require};
use crate::support::*;

/// A token or a finale in the queue.
#[derive(Clone, Copy)]
pub struct Waiting {
    /// 0 for a finale.
    pub token_id: u64,
    /// How many seasons had been closed once it had joined.
    closed: usize,
    /// 0 until it has one.
    pub round: u64,
    pub gift: U256,
    joined_at: u64,
}

/// A season that has been closed.
#[derive(Clone, Copy)]
pub struct Closed {
    pub last_id: u64,
    round: u64,
    pub seed: Option<[u8; 8]>,
}

impl Model {
    pub fn require_seasons(&self) -> Outcome<()> {
        require(!self.is_instant(), BeaconGameOnly {})?;
        require(!self.is_shut_down, GameShutDown {})
    }

    pub fn closes_from(&self) -> Option<u64> {
        self.last_mint.map(|time| time + u64::from(self.settings.lull))
    }

    /// The first time at which the oldest round is over 60 days old.
    pub fn holds_from(&self) -> Option<u64> {
        let oldest = self.queue.front().filter(|entry| entry.round != 0)?;
        Some(time_of(oldest.round) + 60 * DAY + 1)
    }

    pub fn shuts_down_from(&self) -> Option<u64> {
        let oldest = self.queue.front()?;
        let since = if oldest.round == 0 { oldest.joined_at } else { time_of(oldest.round) };
        Some(since + 90 * DAY + 1)
    }

    /// The first token of the oldest season whose finale has not been played.
    pub fn first_running(&self) -> u64 {
        let played = self.seasons.iter().rfind(|season| season.seed.is_some());
        played.map_or(1, |season| season.last_id + 1)
    }

    pub fn stake(&mut self, wei: U256) {
        self.pot += wei;
        self.staked += wei;
    }

    /// Queues a token, or for id 0 the newest closed season's finale.
    pub fn enqueue(&mut self, token_id: u64) {
        let (round, gift) = (self.fix_rounds(), std::mem::take(&mut self.next_gift));
        let (closed, joined_at) = (self.seasons.len(), self.block.time);
        self.queue.push_back(Waiting { token_id, closed, round, gift, joined_at });
        self.set_round(self.queue.len() - 1, round);
    }

    pub fn set_round(&mut self, place: usize, round: u64) {
        let entry = &mut self.queue[place];
        entry.round = round;
        match entry.token_id {
            0 => self.seasons[entry.closed - 1].round = round,
            id => self.tokens[id as usize - 1].round = round,
        }
    }

    pub fn sponsor(&mut self, amount: U256) -> Outcome<()> {
        require(self.is_instant() || !amount.is_zero(), InvalidGift { amount })?;
        self.require_seasons()?;
        self.next_gift += amount;
        self.stake(amount);
        self.count("gifts");
        Ok(())
    }

    pub fn close(&mut self) -> Outcome<()> {
        self.require_seasons()?;
        let from = self.closes_from().ok_or_else(|| EmptySeason {}.abi_encode())?;
        require(self.block.time >= from, TooEarly { allowedAt: from })?;
        self.seasons.push(Closed { last_id: self.supply(), round: 0, seed: None });
        self.last_mint = None;
        self.enqueue(0);
        self.count(if self.is_group_waiting() { "late closes" } else { "closes" });
        Ok(())
    }

    pub fn play_finale(&mut self, round: u64) {
        let (first, last) = (self.first_running(), self.seeds.len() as u64);
        let seed = finale_seed(round, &self.hashes[last as usize].0);
        self.seasons.iter_mut().find(|season| season.seed.is_none()).unwrap().seed = Some(seed);
        let finalists = (first..=last).filter(|id| id + 46 > last);
        let winners = furthest(finalists.map(|id| (id, self.miner(id))));
        self.count(if winners.len() > 1 { "tied finales" } else { "finales with one winner" });
        self.award(&winners, &hash_of_seed(&seed, 46));
    }

    pub fn shut_down(&mut self) -> Outcome<()> {
        self.require_seasons()?;
        let from = self.shuts_down_from().ok_or_else(|| NothingAwaited {}.abi_encode())?;
        require(self.block.time >= from, TooEarly { allowedAt: from })?;
        for index in self.cut_off as usize..self.tokens.len() {
            let paid = self.price(self.tokens[index].choices.item.id());
            let refund = if index < self.seeds.len() { self.share() } else { paid };
            self.tokens[index].refund = refund;
            self.stake(refund - self.share());
        }
        let gifts = self.gifts();
        (self.pot, self.staked) = (self.pot - gifts, self.staked - gifts);
        (self.next_gift, self.sealed_gifts, self.is_shut_down) = (U256::ZERO, U256::ZERO, true);
        self.queue.clear();
        self.count("shutdowns");
        Ok(())
    }

    fn gifts(&self) -> U256 {
        self.sealed_gifts + self.queue.iter().map(|entry| entry.gift).sum::<U256>() + self.next_gift
    }

    pub fn books(&self) -> Books {
        let unwon = if self.is_shut_down { 0 } else { self.supply() - self.cut_off };
        let held = || self.pot - self.gifts() - self.share() * uint(unwon);
        let extras = self.arriving().iter().map(|token| extra(token.choices.item.id()));
        Books {
            supply: self.supply(),
            sealedSupply: self.seeds.len() as u64,
            closedSeasons: self.seasons.len() as u64,
            finales: self.seasons.iter().filter_map(|season| season.seed).count() as u64,
            lastMintAt: self.last_mint.unwrap_or(0),
            shutDownAt: self.shuts_down_from().unwrap_or(0),
            isShutDown: self.is_shut_down,
            cutOff: self.cut_off,
            wins: self.wins.len() as u64,
            arrivingExtras: extras.sum(),
            held: if self.is_instant() { U256::ZERO } else { held() },
            gifts: self.gifts(),
            sealedGifts: self.sealed_gifts,
        }
    }

    /// What `getQueue` and `getSeasons` must give.
    pub fn lists(&self) -> (Vec<Awaited>, Vec<Season>) {
        let awaited = |entry: &Waiting| Awaited {
            round: entry.round,
            tokenId: entry.token_id,
            gift: entry.gift,
        };
        let season = |&Closed { last_id, round, seed }| Season {
            lastId: last_id,
            round,
            isPlayed: seed.is_some(),
            seed: u64::from_be_bytes(seed.unwrap_or_default()),
        };
        (self.queue.iter().map(awaited).collect(), self.seasons.iter().map(season).collect())
    }
}
