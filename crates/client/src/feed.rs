//! Following a game. Events are worked out from the difference between two snapshots, so that none
//! can be missed. While nothing happens, a poll is one call.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{
    hashOfCall, lastClaimedCall, totalSupplyCall, unsealedBlockCall,
};
use dungeon_miners_abi::IDungeonMiners::{roundOfCall, sealedSupplyCall};
use dungeon_miners_engine::{Entropy, LAST_CHAMBER, prize};

use crate::node::{Glance, Probe};
use crate::{Block, Error, Game, Payout, Result, Snapshot, Step, Token, Tokens};

/// Something that happened in a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A Miner entered the dungeon. The steps that it caused follow.
    Entered {
        /// Who.
        token: Token,
        /// The pot in wei just afterwards, unless a claim in the same poll hides that.
        pot: Option<u128>,
    },
    /// A Miner entered a chamber, and perhaps died there or escaped.
    Stepped(Step),
    /// A prize was claimed.
    Claimed(Payout),
    /// A prize was claimed, but the endpoint would not give its log, for this reason.
    ClaimUnlogged(Error),
    /// The chain has replaced the hash of this Miner, and so of all after it. They enter again.
    Reorganised {
        /// The first Miner of which what was told no longer holds.
        from: u64,
    },
    /// The chain has gone back further than the feed remembers, as a restarted devnet does. The feed
    /// goes on from here.
    Restarted(Snapshot),
}

/// A place in a game's history, which each poll moves up to the present.
#[derive(Debug)]
pub struct Feed {
    game: Game,
    at: Snapshot,
    /// The tokens that may still be in the dungeon, and a few before them.
    tokens: Tokens,
    /// The newest token whose entry has been told.
    told: u64,
    last_glance: Glance,
}

impl Feed {
    /// Starts at the latest block.
    pub async fn start(game: &Game) -> Result<Self> {
        let at = game.snapshot().await?;
        let tokens = game.tokens(&at, window_from(at.sealed_supply())..=at.supply).await?;
        Ok(Self {
            game: game.clone(),
            at,
            tokens,
            told: at.sealed_supply(),
            last_glance: Glance::default(),
        })
    }

    /// The game as of the last poll that brought news.
    pub fn snapshot(&self) -> &Snapshot {
        &self.at
    }

    /// All that has happened since the last success. A failure loses nothing, so just poll again.
    pub async fn poll(&mut self) -> Result<Vec<Event>> {
        let glance = self.game.node().glance(&self.probes(), Block::Pending).await?;
        Ok(self.advance(&glance).await?.unwrap_or_default())
    }

    pub(crate) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    pub(crate) fn last_glance(&self) -> &Glance {
        &self.last_glance
    }

    pub(crate) fn probes(&self) -> Vec<Probe> {
        let mut probes: Vec<_> = self.expected().into_iter().map(|(probe, _)| probe).collect();
        match self.at.mode {
            Entropy::Beacon => {
                probes.extend([self.round_of(self.told), self.round_of(self.told + 1)])
            }
            _ => probes.push(self.hash_of(self.told + 1)),
        }
        probes
    }

    /// Reads on if the glance shows news. There may be some that makes no event.
    pub(crate) async fn advance(&mut self, glance: &Glance) -> Result<Option<Vec<Event>>> {
        let events = if self.has_news(glance).await? { Some(self.read_on().await?) } else { None };
        self.last_glance = glance.clone();
        Ok(events)
    }

    /// What a glance shows while nothing happens. Each hash builds on the last, so one stands for all.
    fn expected(&self) -> Vec<(Probe, U256)> {
        let (game, at) = (self.game.contract(), &self.at);
        let mut counters = vec![
            (game.probe(&totalSupplyCall), at.supply),
            (game.probe(&lastClaimedCall), at.last_claimed),
        ];
        counters.push(match at.mode {
            Entropy::Beacon => (game.probe(&sealedSupplyCall), at.sealed_supply()),
            _ => (game.probe(&unsealedBlockCall), at.unsealed_block.unwrap_or(0)),
        });
        let newest = self
            .tokens
            .all()
            .iter()
            .rfind(|token| token.id <= at.sealed_supply() && token.hash.is_some());
        let newest = newest
            .and_then(|token| Some((self.hash_of(token.id), U256::from_be_bytes(token.hash?))));
        counters
            .into_iter()
            .map(|(probe, count)| (probe, U256::from(count)))
            .chain(newest)
            .collect()
    }

    async fn has_news(&self, glance: &Glance) -> Result<bool> {
        if self.expected().iter().any(|(probe, word)| glance.get(probe) != Some(*word)) {
            return Ok(true);
        }
        let Some(beacon) = self.game.beacon().await? else {
            return Ok(glance.get(&self.hash_of(self.told + 1)).is_some());
        };
        let newest = self.round_of(self.told);
        let has_moved =
            self.last_glance.get(&newest).is_some_and(|round| glance.get(&newest) != Some(round));
        let published = 1..=beacon.schedule().latest_at(glance.time);
        Ok(has_moved
            || glance
                .number(&self.round_of(self.told + 1))
                .is_some_and(|round| published.contains(&round)))
    }

    async fn read_on(&mut self) -> Result<Vec<Event>> {
        let (now, before) = (self.game.snapshot().await?, self.at);
        let mut tokens =
            self.game.tokens(&now, window_from(self.told.min(now.supply))..=now.supply).await?;
        let is_replaced = |old: &&Token| match tokens.get(old.id) {
            Some(new) => old.hash.zip(new.hash).is_some_and(|(old, new)| old != new),
            None => old.id > now.supply,
        };
        let (mut events, mut told) = (Vec::new(), self.told);
        if let Some(replaced) =
            self.tokens.all().iter().find(is_replaced).filter(|token| token.id <= told)
        {
            if self.tokens.all().first().is_some_and(|oldest| oldest.id == replaced.id) {
                (self.at, self.tokens, self.told) = (now, tokens, now.sealed_supply());
                return Ok(vec![Event::Restarted(now)]);
            }
            told = replaced.id - 1;
            tokens = self.game.tokens(&now, window_from(told)..=now.supply).await?;
            events.push(Event::Reorganised { from: replaced.id });
        }
        let has_claims = now.last_claimed > before.last_claimed;
        for &token in tokens.since(told + 1).iter().filter(|token| token.hash.is_some()) {
            // A snapshot does not show whether a claim came before or after a mint.
            let pot = (!has_claims).then(|| prize::pot(now.price, token.id, now.last_claimed));
            events.push(Event::Entered { token, pot });
            events.extend(tokens.steps(token.id).into_iter().map(Event::Stepped));
            told = token.id;
        }
        if has_claims {
            // An endpoint that will not give its logs is no reason to stop telling the rest.
            match self.game.payouts_since(&before, &now).await {
                Ok(payouts) => events.extend(payouts.into_iter().map(Event::Claimed)),
                Err(error) => events.push(Event::ClaimUnlogged(error)),
            }
        }
        let window = Tokens::new(now.curve, tokens.since(window_from(told)).to_vec());
        (self.at, self.tokens, self.told) = (now, window, told);
        Ok(events)
    }

    fn hash_of(&self, id: u64) -> Probe {
        self.game.contract().probe(&hashOfCall { tokenId: U256::from(id) })
    }

    fn round_of(&self, id: u64) -> Probe {
        self.game.contract().probe(&roundOfCall { tokenId: U256::from(id) })
    }
}

/// The oldest token that the mint after `id` can move.
fn window_from(id: u64) -> u64 {
    id.saturating_sub(LAST_CHAMBER.into())
}
