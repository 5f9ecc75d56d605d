//! The jobs of the game itself.

use alloy_primitives::U256;
use dungeon_miners_abi::Load;
use dungeon_miners_engine::{LAST_CHAMBER, Status};

use super::facts::is_finished;
use super::planner::Planner;
use super::{Call, Claimant, GameKind, Queued, Refusal, Step};

impl Planner<'_> {
    /// Each mint carries what it can of the published rounds, so that a game needs no keeper.
    pub fn mint(&mut self, price: U256, count: u64) -> Result<(), Refusal> {
        self.expect_running()?;
        let (published, has_rounds) = (self.facts.published, self.facts.kind != GameKind::Instant);
        self.job.needs_relay = has_rounds;
        self.clear_overdue(&Call::Mint)?;
        for done in 0..count {
            if done == 0 || !self.load(&Call::Mint, published).rounds.is_empty() {
                self.carry(Call::Mint, published).value = price;
                continue;
            }
            // Once the queue is cleared, each carries at most the round of a mint before it.
            let load = Load { rounds: vec![published], tokens: 1, finales: 0 };
            let load = if has_rounds { load } else { Load::default() };
            let step = Step::carrying(Call::Mint, load, self.facts.kind);
            self.push(Step { value: price, rounds: Vec::new(), ..step });
            self.job.repeats = count - done - 1;
            break;
        }
        Ok(())
    }

    pub fn claim(&mut self, token: &Claimant) -> Result<(), Refusal> {
        let (id, call) = (token.id, Call::Claim { id: token.id });
        match self.facts.kind {
            GameKind::Instant if !token.is_own => return Err(Refusal::NotOwner { id }),
            _ if !token.has_money => return Err(self.why_empty(token)),
            GameKind::Seasons if !token.is_own && !token.owner_expects_eth => {
                return Err(Refusal::OwnerMustClaim { id });
            }
            GameKind::Seasons => self.make_room(&call, token.last_round.unwrap_or(0))?,
            GameKind::Ordered => {
                self.seal_through(self.round_that_ends(id, LAST_CHAMBER).unwrap_or(0))?;
                for &id in &token.unpaid_before {
                    self.push(Step::new(Call::PayEarlier { id }));
                }
            }
            GameKind::Instant => {}
        }
        self.carry(call, token.last_round.unwrap_or(0));
        Ok(())
    }

    fn why_empty(&self, &Claimant { id, status, has_won, .. }: &Claimant) -> Refusal {
        if has_won || status == Status::Escaped.id() {
            return Refusal::AlreadyPaid { id };
        }
        // Even a dead Miner can win a finale.
        let end = self.facts.season_ends.iter().find(|&&end| end >= id);
        let end = end.filter(|&&end| end - id < LAST_CHAMBER.into());
        let is_finalist = end.is_some_and(|&end| self.round_of_finale(end).is_some());
        let unknown = self.oldest_unserved().filter(|_| is_finalist || !is_finished(status));
        unknown.unwrap_or(Refusal::NoPrize { id, status })
    }

    /// It seals what the relays serve, and refuses only if that is nothing.
    pub fn seal(&mut self, last_round: Option<u64>, gives_round: bool) -> Result<(), Refusal> {
        self.expect_running()?;
        let sealed = self.seal_through(last_round.unwrap_or(u64::MAX).min(self.facts.published));
        match sealed {
            Err(refusal) if self.job.steps.is_empty() => Err(refusal),
            Ok(()) if gives_round => self.give_round(),
            _ => Ok(()),
        }
    }

    pub fn give_round(&mut self) -> Result<(), Refusal> {
        self.expect_running()?;
        if self.has_late_entries() || self.facts.is_queue_longer {
            self.clear_overdue(&Call::GiveRound)?;
            self.push(Step::new(Call::GiveRound));
        }
        Ok(())
    }

    pub fn close(&mut self, plays_finale: bool) -> Result<(), Refusal> {
        self.expect_seasons()?;
        let (ends, now) = (&self.facts.season_ends, self.facts.now);
        let is_awaited = ends.last().is_some_and(|&end| self.round_of_finale(end).is_some());
        match self.facts.closes_at {
            Some(time) if time <= now => {}
            _ if plays_finale && is_awaited => return self.finale(ends.len() as u32),
            Some(allowed_at) => return Err(Refusal::TooEarly { allowed_at }),
            None => return Err(Refusal::EmptySeason),
        }
        // A close needs no relay, so that a game whose beacon has stopped can end.
        let cleared = self.clear_overdue(&Call::Close);
        self.reach(self.facts.closes_at.unwrap_or(0));
        self.push(Step::new(Call::Close));
        if plays_finale && cleared.is_ok() {
            let round = self.commit(Some(Queued { round: 0, id: 0 }));
            self.seal_through(round).ok();
        }
        Ok(())
    }

    pub fn finale(&mut self, season: u32) -> Result<(), Refusal> {
        self.expect_seasons()?;
        let place = (season as usize).checked_sub(1);
        let end = place.and_then(|place| self.facts.season_ends.get(place));
        let round = match self.round_of_finale(*end.ok_or(Refusal::EmptySeason)?) {
            Some(0) => self.give_round().map(|()| self.commit(None))?,
            round => round.unwrap_or(0),
        };
        self.seal_through(round)
    }

    /// A round of the queue that is out and that no relay gives. What it decides is not known.
    pub fn oldest_unserved(&self) -> Option<Refusal> {
        let mut rounds = self.facts.queue.iter().map(|entry| entry.round);
        let round = rounds.find(|round| self.facts.unserved.contains(round))?;
        Some(Refusal::NoRelay { round })
    }

    fn expect_running(&self) -> Result<(), Refusal> {
        if self.facts.is_shut_down { Err(Refusal::ShutDown) } else { Ok(()) }
    }

    fn expect_seasons(&self) -> Result<(), Refusal> {
        self.expect_running()?;
        if self.facts.kind == GameKind::Seasons { Ok(()) } else { Err(Refusal::NoSeasons) }
    }
}
