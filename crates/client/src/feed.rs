//! Following a game. Events are worked out from the difference between two snapshots, so that none
//! can be missed. While nothing happens, a poll is one call.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{
    hashOfCall, lastClaimedCall, roundOfCall, sealedSupplyCall, totalSupplyCall,
};
use dungeon_miners_engine::{LAST_CHAMBER, prize};

use crate::node::{ChainHead, View};
use crate::{Block, Error, Game, Payout, Result, Snapshot, Step, Token, Tokens, earlier, history};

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
    last_head: ChainHead,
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
            last_head: ChainHead::default(),
        })
    }

    /// The game as of the last poll that brought news.
    pub fn snapshot(&self) -> &Snapshot {
        &self.at
    }

    /// All that has happened since the last success. A failure loses nothing, so just poll again.
    pub async fn poll(&mut self) -> Result<Vec<Event>> {
        let head = self.game.node().read_head(&self.views(), Block::Pending).await?;
        Ok(self.advance(&head).await?.unwrap_or_default())
    }

    pub(crate) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    pub(crate) fn last_head(&self) -> &ChainHead {
        &self.last_head
    }

    /// What a poll asks. A game that lacks one of these views gives no answer to it.
    pub(crate) fn views(&self) -> Vec<View> {
        let known =
            self.expected().into_iter().chain(self.sealing_counters()).map(|(view, _)| view);
        let next = self.told + 1;
        known.chain([self.round_of(self.told), self.round_of(next), self.hash_of(next)]).collect()
    }

    /// Reads on if `head` shows news. There may be some that makes no event.
    pub(crate) async fn advance(&mut self, head: &ChainHead) -> Result<Option<Vec<Event>>> {
        let events = if self.has_news(head).await? { Some(self.read_on().await?) } else { None };
        self.last_head = head.clone();
        Ok(events)
    }

    /// What a poll shows while nothing happens. Each hash builds on the last, so one stands for all.
    fn expected(&self) -> Vec<(View, U256)> {
        let (game, at) = (self.game.contract(), &self.at);
        let mut words = vec![
            (game.view_of(&totalSupplyCall), U256::from(at.supply)),
            (game.view_of(&lastClaimedCall), U256::from(at.last_claimed)),
        ];
        let sealed = self.tokens.all().iter().filter(|token| token.id <= at.sealed_supply());
        let newest = sealed.rev().find_map(|token| Some((token.id, token.hash?)));
        words.extend(newest.map(|(id, hash)| (self.hash_of(id), U256::from_be_bytes(hash))));
        words
    }

    /// Likewise, but a game has only one of the two.
    fn sealing_counters(&self) -> [(View, U256); 2] {
        let (game, at) = (self.game.contract(), &self.at);
        [
            (game.view_of(&sealedSupplyCall), U256::from(at.sealed_supply())),
            (earlier::unsealed_view(game), U256::from(at.unsealed_block.unwrap_or(0))),
        ]
    }

    async fn has_news(&self, head: &ChainHead) -> Result<bool> {
        let differs = |(view, word): &(View, U256)| head.get(view) != Some(*word);
        let newest = self.round_of(self.told);
        let last_round = self.last_head.get(&newest).map(|round| (newest, round));
        let counters = self.sealing_counters().into_iter().filter(|it| head.get(&it.0).is_some());
        if self.expected().into_iter().chain(counters).chain(last_round).any(|it| differs(&it))
            || head.get(&self.hash_of(self.told + 1)).is_some()
        {
            return Ok(true);
        }
        let Some(round @ 1..) = head.number(&self.round_of(self.told + 1)) else {
            return Ok(false);
        };
        Ok(round <= self.game.known_beacon().await?.schedule().latest_at(head.time))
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
            match history::payouts_since(self.game.contract(), &before, &now).await {
                Ok(payouts) => events.extend(payouts.into_iter().map(Event::Claimed)),
                Err(error) => events.push(Event::ClaimUnlogged(error)),
            }
        }
        let window = Tokens::new(now.curve, tokens.since(window_from(told)).to_vec());
        (self.at, self.tokens, self.told) = (now, window, told);
        Ok(events)
    }

    fn hash_of(&self, id: u64) -> View {
        self.game.contract().view_of(&hashOfCall { tokenId: U256::from(id) })
    }

    fn round_of(&self, id: u64) -> View {
        self.game.contract().view_of(&roundOfCall { tokenId: U256::from(id) })
    }
}

/// The oldest token that the mint after `id` can move.
fn window_from(id: u64) -> u64 {
    id.saturating_sub(LAST_CHAMBER.into())
}
