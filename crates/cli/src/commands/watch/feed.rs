//! The news, worked out from the difference between two snapshots, so that none can be missed.

use alloy_primitives::Address;
use anyhow::Result;
use console::style;
use dungeon_miners_abi::IDungeonMiners::Claimed;
use dungeon_miners_engine::{LAST_CHAMBER, Status, prize};
use serde_json::json;

use crate::commands::claim::Payout;
use crate::game::{Game, Snapshot};
use crate::news::{self, Step};
use crate::output::{self, Output};
use crate::roster::{Roster, Token};
use crate::rpc::RpcError;
use crate::story;
use crate::words::{self, eth, short};

/// For this many polls, an endpoint that has gone back in time is taken to be a lagging node.
const LAG_POLLS: u32 = 10;

pub struct Feed<'a> {
    game: &'a Game,
    me: Option<Address>,
    out: Output,
    at: Snapshot,
    /// The newest token whose mint has been told.
    told: u64,
    polls_behind: u32,
}

impl<'a> Feed<'a> {
    pub fn start(game: &'a Game, me: Option<Address>, out: Output) -> Result<Self> {
        let at = game.snapshot()?;
        let (miners, pot) = (words::count(at.supply, "Miner"), at.pot());
        let whom = me.map_or(String::new(), |me| format!(" as {}", short(me)));
        out.say(
            style(format_args!("Watching{whom}: {miners} so far, and {} in the pot.", eth(pot)))
                .bold(),
        );
        out.report(&json!({
            "event": "watching",
            "block": at.block,
            "supply": at.supply,
            "pot": pot.to_string(),
        }));
        Ok(Self { game, me, out, at, told: at.supply, polls_behind: 0 })
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.at
    }

    /// Tells all that has happened since the last success. A failure tells nothing.
    pub fn poll(&mut self) -> Result<()> {
        let now = self.game.snapshot()?;
        let before = &self.at;
        if now.block < before.block
            || now.supply < before.supply
            || now.last_claimed < before.last_claimed
        {
            self.polls_behind += 1;
            if self.polls_behind >= LAG_POLLS {
                self.out.say("The chain has started again.");
                *self = Self::start(self.game, self.me, self.out)?;
            }
            return Ok(());
        }
        let has_claims = now.last_claimed != before.last_claimed;
        let claims = if has_claims { self.claims_up_to(now.block)? } else { Vec::new() };
        if now.supply > self.told {
            let oldest_alive = (self.told + 1).saturating_sub(LAST_CHAMBER.into());
            let roster = self.game.roster(&now, oldest_alive..=now.supply)?;
            for token in roster.from(self.told + 1).iter().filter(|token| token.hash.is_some()) {
                // A snapshot does not show whether a claim came before or after a mint.
                let pot = (!has_claims).then(|| prize::pot(now.price, token.id, now.last_claimed));
                self.tell_mint(&roster, token, pot);
                self.told = token.id;
            }
        }
        claims.iter().for_each(|claim| self.tell_claim(claim));
        (self.at, self.polls_behind) = (now, 0);
        Ok(())
    }

    /// An endpoint that will not search its logs is no reason to stop telling the rest.
    fn claims_up_to(&self, block: u64) -> Result<Vec<Claimed>> {
        match self.game.events(self.at.block + 1..=block) {
            Err(error @ RpcError::Refused(_)) => {
                output::warn(format_args!(
                    "a prize was claimed, but its log is not to be had: {error}"
                ));
                Ok(Vec::new())
            }
            claims => Ok(claims?),
        }
    }

    fn tell_mint(&self, roster: &Roster, token: &Token, pot: Option<u128>) {
        let Token { id, owner, choices, .. } = *token;
        self.out.say(format_args!(
            "{} enters: {}, owned by {}.{}",
            self.name(token),
            story::a(&story::build(choices)),
            if self.is_mine(token) { "you".to_owned() } else { short(owner) },
            style(pot.map_or(String::new(), |pot| format!(" Pot: {}", eth(pot)))).dim(),
        ));
        self.out.report(&json!({
            "event": "mint",
            "id": id,
            "owner": owner,
            "class": choices.class.name(),
            "item": choices.item.name(),
        }));
        for step in news::steps(roster, id) {
            if step.status() != Status::Exploring || self.is_mine(&step.token) {
                self.tell_step(&step);
            }
        }
    }

    fn tell_step(&self, step: &Step) {
        let (token, after) = (&step.token, &step.chamber.after);
        let place = match step.status() {
            Status::Exploring => format!("Chamber {}, {} HP", after.chamber, after.hp),
            _ => String::new(),
        };
        let line = format!("    {} {} {}", self.name(token), step.headline().1, style(place).dim());
        self.out.say(line.trim_end());
        self.out.report(&json!({
            "event": match step.status() {
                Status::Dead => "death",
                Status::Escaped => "escape",
                Status::Exploring | Status::Arriving => "chamber",
            },
            "id": token.id,
            "owner": token.owner,
            "chamber": after.chamber,
            "encounter": step.chamber.encounter.name(),
            "hp": after.hp,
            "story": story::summary(&step.chamber),
        }));
    }

    fn tell_claim(&self, claim: &Claimed) {
        let who =
            |address| if self.me == Some(address) { "you".to_owned() } else { short(address) };
        let line = format!(
            "#{} claims {} for {}. #{} draws {} for {}.",
            claim.tokenId,
            eth(claim.first),
            who(claim.winner),
            claim.secondTokenId,
            eth(claim.second),
            who(claim.secondWinner),
        );
        self.out.say(style(line).yellow().bold());
        self.out.report(&json!({ "event": "claim", "claim": Payout::from(claim) }));
    }

    fn is_mine(&self, token: &Token) -> bool {
        self.me == Some(token.owner)
    }

    fn name(&self, token: &Token) -> String {
        if self.is_mine(token) {
            style(format!("Your #{}", token.id)).cyan().bold().to_string()
        } else {
            format!("#{}", token.id)
        }
    }
}
