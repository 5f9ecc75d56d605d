//! Sealing tokens and finales with their rounds.

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::sealCall;
use dungeon_miners_decisions::job::{Call, Goal, Job, Step};

use crate::{Player, Result, RoundSeal, Sent, Snapshot};

impl Player {
    /// The job of sealing every round that is out, and then giving a round to all that have none.
    /// [`Player::seal_rounds`] and [`Player::fix_rounds`] send its steps.
    ///
    /// # Errors
    ///
    /// `NoRelay` if the oldest round is not to be had, or the endpoint's failure.
    pub async fn plan_seals(&self) -> Result<Job> {
        self.job(&Goal::Seal { last_round: None, gives_round: true }).await
    }

    /// Seals, in one transaction, the oldest published rounds up to `last_round`, if there are any.
    ///
    /// # Errors
    ///
    /// As [`Player::plan_seals`] and [`Player::send`].
    pub async fn seal_rounds(&self, at: &Snapshot, last_round: u64) -> Result<Option<RoundSeal>> {
        if !at.has_queue() {
            return Ok(None);
        }
        let goal = Goal::Seal { last_round: Some(last_round), gives_round: false };
        let plan = self.plan(&goal, at).await?;
        let Some(step) = plan.job.steps.first() else { return Ok(None) };
        let sent = self.send_first(&goal, &plan, at.rules).await?;
        Ok(Some(RoundSeal::new(self.game.address(), step, sent)))
    }

    /// Whether any token or finale has no round, as one from the delayed inbox has not.
    pub async fn awaits_round_fix(&self, at: &Snapshot) -> Result<bool> {
        Ok(self.game.queue(at).await?.last().is_some_and(|newest| newest.round == 0))
    }

    /// Gives a round to all that have none. The game's function for that is called `seal`. It does
    /// nothing behind a round that is 60 days old, so seal the published rounds first.
    pub async fn fix_rounds(&self) -> Result<Sent> {
        self.send_step(&Step::new(Call::GiveRound), self.game.contract(), sealCall.abi_encode())
            .await
    }
}
