//! Following a game. Events are worked out from the difference between two snapshots, so that none
//! can be missed.

use dungeon_miners_engine::{LAST_CHAMBER, prize};

use crate::{Error, Game, Payout, Result, Snapshot, Step, Token};

/// For this many polls, an endpoint that has gone back in time is taken to be a lagging node.
const LAG_POLLS: u32 = 10;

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
    /// The chain has gone back for good, as a restarted devnet does. The feed goes on from here.
    Restarted(Snapshot),
}

/// A place in a game's history, which each poll moves up to the present.
#[derive(Debug)]
pub struct Feed {
    game: Game,
    at: Snapshot,
    /// The newest token whose entry has been told.
    told: u64,
    polls_behind: u32,
}

impl Feed {
    /// Starts at the latest block.
    pub async fn start(game: &Game) -> Result<Self> {
        let at = game.snapshot().await?;
        Ok(Self { game: game.clone(), at, told: at.sealed_supply(), polls_behind: 0 })
    }

    /// The game as of the last poll that succeeded.
    pub fn snapshot(&self) -> &Snapshot {
        &self.at
    }

    /// All that has happened since the last success. A failure loses nothing, so just poll again.
    pub async fn poll(&mut self) -> Result<Vec<Event>> {
        let (now, before) = (self.game.snapshot().await?, self.at);
        if now.block < before.block
            || now.supply < before.supply
            || now.last_claimed < before.last_claimed
        {
            self.polls_behind += 1;
            if self.polls_behind < LAG_POLLS {
                return Ok(Vec::new());
            }
            (self.at, self.told, self.polls_behind) = (now, now.sealed_supply(), 0);
            return Ok(vec![Event::Restarted(now)]);
        }
        let has_claims = now.last_claimed != before.last_claimed;
        let claims = if has_claims { self.claims_up_to(now.block).await? } else { Vec::new() };
        let mut events = Vec::new();
        if now.supply > self.told {
            let oldest_alive = (self.told + 1).saturating_sub(LAST_CHAMBER.into());
            let tokens = self.game.tokens(&now, oldest_alive..=now.supply).await?;
            for &token in tokens.since(self.told + 1).iter().filter(|token| token.hash.is_some()) {
                // A snapshot does not show whether a claim came before or after a mint.
                let pot = (!has_claims).then(|| prize::pot(now.price, token.id, now.last_claimed));
                events.push(Event::Entered { token, pot });
                events.extend(tokens.steps(token.id).into_iter().map(Event::Stepped));
                self.told = token.id;
            }
        }
        events.extend(claims);
        (self.at, self.polls_behind) = (now, 0);
        Ok(events)
    }

    /// An endpoint that will not search its logs is no reason to stop telling the rest.
    async fn claims_up_to(&self, block: u64) -> Result<Vec<Event>> {
        match self.game.payouts_in(self.at.block + 1..=block).await {
            Err(error @ Error::NodeRefused(_)) => Ok(vec![Event::ClaimUnlogged(error)]),
            payouts => Ok(payouts?.into_iter().map(Event::Claimed).collect()),
        }
    }
}
