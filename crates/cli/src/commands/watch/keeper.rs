//! The transactions that `watch` sends on its own.

use std::time::{Duration, Instant};

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::U256;
use anyhow::{Context, Result};
use dungeon_miners_abi::IDungeonMiners::ownerOfCall;
use dungeon_miners_engine::LAST_CHAMBER;
use serde_json::json;

use crate::commands::{claim, seal};
use crate::game::{Game, Snapshot};
use crate::output::{self, Output};
use crate::sender::{Reverted, Sender};

/// The pause after a transaction that cost gas and failed, so that a fault cannot drain a wallet.
const PAUSE_AFTER_REVERT: Duration = Duration::from_secs(30);

pub struct Keeper<'a> {
    game: &'a Game,
    sender: Sender<'a>,
    out: Output,
    claims: bool,
    seal_after: Option<Duration>,
    /// Everybody's Miners with a prize, since any of them could be transferred to the player.
    escapees: Vec<u64>,
    /// Every token up to this one has been looked at since its run ended.
    judged: u64,
    /// The unsealed token, and when it was first seen.
    waiting: Option<(u64, Instant)>,
    resume_at: Instant,
    last_complaints: Vec<String>,
}

impl<'a> Keeper<'a> {
    pub fn new(
        game: &'a Game,
        sender: Sender<'a>,
        claims: bool,
        seal_after: Option<Duration>,
        out: Output,
    ) -> Self {
        Self {
            game,
            sender,
            out,
            claims,
            seal_after,
            escapees: Vec::new(),
            judged: 0,
            waiting: None,
            resume_at: Instant::now(),
            last_complaints: Vec::new(),
        }
    }

    /// Does what is due. What fails is told once, and tried again next time.
    pub fn tend(&mut self, at: &Snapshot) {
        if Instant::now() < self.resume_at {
            return;
        }
        let outcomes =
            [self.claim(at).context("cannot claim"), self.seal(at).context("cannot seal")];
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
            let owner = self.game.view(&ownerOfCall { tokenId: U256::from(id) }, Block::Latest)?;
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

    fn seal(&mut self, at: &Snapshot) -> Result<()> {
        let Some(patience) = self.seal_after.filter(|_| at.unsealed_block.is_some()) else {
            return Ok(());
        };
        let (id, since) =
            self.waiting.filter(|&(id, _)| id == at.supply).unwrap_or((at.supply, Instant::now()));
        self.waiting = Some((id, since));
        // A claim just now may have sealed it, so look again before paying.
        if since.elapsed() >= patience && self.game.snapshot()?.unsealed_block == at.unsealed_block
        {
            let sent = seal::send(self.game, &self.sender)?;
            self.out.say(format_args!("Sealed #{id}. {sent}"));
            self.out.report(&sent.with(json!({ "event": "seal_sent", "id": id })));
            self.waiting = None;
        }
        Ok(())
    }
}
