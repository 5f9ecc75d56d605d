//! The transactions that `watch` sends on its own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use anyhow::{Context, Result};
use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_suite::GAME;
use serde_json::json;

use crate::commands::{claim, seal};
use crate::expansions::{Expansion, Expansions};
use crate::game::{Game, Snapshot};
use crate::output::{self, Output};
use crate::sender::{Reverted, Sender};

/// The pause after a transaction that cost gas and failed, so that a fault cannot drain a wallet.
const PAUSE_AFTER_REVERT: Duration = Duration::from_secs(30);

/// What `--seal` looks after besides the game, and how long it first leaves a seal to others.
#[derive(Clone, Copy)]
pub struct Sealing<'a> {
    pub patience: Duration,
    pub expansions: Expansions<'a>,
}

pub struct Keeper<'a> {
    game: &'a Game,
    sender: Sender<'a>,
    out: Output,
    claims: bool,
    sealing: Option<Sealing<'a>>,
    /// Everybody's Miners with a prize, since any of them could be transferred to the player.
    escapees: Vec<u64>,
    /// Every token up to this one has been looked at since its run ended.
    judged: u64,
    /// For each program, its unsealed block and when that was first seen.
    waiting: HashMap<&'static str, (u64, Instant)>,
    /// The expansions that are known to be this game's.
    checked: Vec<Address>,
    resume_at: Instant,
    last_complaints: Vec<String>,
}

impl<'a> Keeper<'a> {
    pub fn new(
        game: &'a Game,
        sender: Sender<'a>,
        claims: bool,
        sealing: Option<Sealing<'a>>,
        out: Output,
    ) -> Self {
        Self {
            game,
            sender,
            out,
            claims,
            sealing,
            escapees: Vec::new(),
            judged: 0,
            waiting: HashMap::new(),
            checked: Vec::new(),
            resume_at: Instant::now(),
            last_complaints: Vec::new(),
        }
    }

    /// Does what is due. What fails is told once, and tried again next time.
    pub fn tend(&mut self, at: &Snapshot) {
        if Instant::now() < self.resume_at {
            return;
        }
        let mut outcomes = vec![self.claim(at).context("cannot claim")];
        if let Some(sealing) = self.sealing {
            outcomes.push(self.seal(at, sealing.patience).context("cannot seal"));
            for expansion in sealing.expansions.each() {
                let sealed = self.seal_expansion(&expansion, &sealing);
                outcomes.push(sealed.with_context(|| format!("cannot seal {}", expansion.name())));
            }
        }
        let errors: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
        if errors.iter().any(anyhow::Error::is::<Reverted>) {
            self.resume_at = Instant::now() + PAUSE_AFTER_REVERT;
        }
        let complaints: Vec<_> = errors.iter().map(|error| format!("{error:#}")).collect();
        complaints.iter().filter(|new| !self.last_complaints.contains(new)).for_each(output::warn);
        self.last_complaints = complaints;
    }

    fn claim(&mut self, at: &Snapshot) -> Result<()> {
        if !self.claims {
            return Ok(());
        }
        if self.judged > at.supply.saturating_sub(LAST_CHAMBER.into()) {
            // The chain has started again.
            (self.judged, self.escapees) = (0, Vec::new());
        }
        let (escapees, judged) = self.game.escapees(at, self.judged.max(at.last_claimed))?;
        self.escapees.extend(escapees.iter().map(|token| token.id));
        self.escapees.retain(|&id| id > at.last_claimed);
        self.judged = judged;

        // The newest escapee's prize includes those of all before it.
        for &id in self.escapees.iter().rev() {
            let owner = self.game.owner(id)?;
            if owner == self.sender.address() {
                self.out.say(format_args!("Claiming the prize of your #{id}."));
                let sent = claim::send(self.game, &self.sender, id)?;
                self.out.say(&sent);
                self.out.report(&sent.with(json!({ "event": "claim_sent", "id": id })));
                self.escapees.retain(|&later| later > id);
                break;
            }
        }
        Ok(())
    }

    fn seal(&mut self, at: &Snapshot, patience: Duration) -> Result<()> {
        let (id, Some(block)) = (at.supply, at.unsealed_block) else { return Ok(()) };
        // A claim just now may have sealed it, so look again before paying.
        if self.waited(GAME.name, block) >= patience
            && self.game.snapshot()?.unsealed_block == Some(block)
        {
            let sent = seal::send(self.game, &self.sender)?;
            self.out.say(format_args!("Sealed #{id}. {sent}"));
            self.out.report(&sent.with(json!({ "event": "seal_sent", "id": id })));
            self.waiting.remove(GAME.name);
        }
        Ok(())
    }

    fn seal_expansion(&mut self, expansion: &Expansion, sealing: &Sealing) -> Result<()> {
        if !self.checked.contains(&expansion.address) {
            sealing.expansions.check(expansion)?;
            self.checked.push(expansion.address);
        }
        let (name, Some(block)) = (expansion.name(), expansion.unsealed_block()?) else {
            return Ok(());
        };
        if self.waited(name, block) >= sealing.patience {
            let sent = expansion.seal(&self.sender)?;
            self.out.say(format_args!("Sealed block {block} in {name}. {sent}"));
            let report = json!({ "event": "seal_sent", "expansion": name, "sealed_block": block });
            self.out.report(&sent.with(report));
            self.waiting.remove(name);
        }
        Ok(())
    }

    /// For how long `block` has been seen waiting in a program.
    fn waited(&mut self, program: &'static str, block: u64) -> Duration {
        let seen = self.waiting.entry(program).or_insert((block, Instant::now()));
        if seen.0 != block {
            *seen = (block, Instant::now());
        }
        seen.1.elapsed()
    }
}
