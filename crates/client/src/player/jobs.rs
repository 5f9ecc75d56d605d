//! Carrying out a job: plan, send the first step, and plan again.

use std::sync::{Arc, Mutex};

use alloy_primitives::{Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{
    claimForCall, closeSeasonCall, sealCall, sealRoundCall, sealRoundsCall,
};
use dungeon_miners_decisions::job::{Call, Job, Step};
use dungeon_miners_decisions::relays::signature_to_send;

use super::plans::{Plan, Wish};
use crate::node::request_with;
use crate::{
    Claim, Contract, Error, Notice, Player, Result, Round, RoundSeal, Rules, Sent, Snapshot, locked,
};

/// How often a job goes on after a step has failed because the game had moved.
const MAX_FAILURES: u32 = 3;

/// How far a job has got.
#[derive(Debug)]
pub(super) struct Tally {
    landed: u64,
    total: u64,
}

/// The last step that was tried, and what came of it.
struct Attempt {
    step: Step,
    /// How many tokens and finales were sealed before it.
    sealed: (u64, u32),
    outcome: Result<Sent>,
}

impl Attempt {
    /// Why `next` is not to be sent, if nothing has changed that could let it do better.
    fn forbids(self, next: &Step, at: &Snapshot) -> Option<Error> {
        let is_same = self.step == *next && self.sealed == sealed(at);
        match self.outcome {
            Ok(sent) => is_same.then_some(Error::NoProgress { transaction: sent.transaction }),
            Err(error) if error.is_paid_revert() => (self.step.call == next.call).then_some(error),
            Err(error) => (self.step == *next).then_some(error),
        }
    }
}

fn sealed(at: &Snapshot) -> (u64, u32) {
    (at.sealed_supply(), at.books.counts.finales)
}

/// Whether a call failed for good, as it would if the game had moved since it was planned.
fn may_be_outdated(error: &Error) -> bool {
    use Error::{NodeRefused, Refused, Reverted, Unexplained, Unrecognised};
    matches!(
        error,
        Refused { .. } | Reverted(_) | Unexplained | Unrecognised { .. } | NodeRefused(_)
    ) || error.is_paid_revert()
}

pub(super) fn arguments(carried: &[Round]) -> (Vec<u64>, Vec<Bytes>) {
    carried.iter().map(|round| (round.number, round.signature.clone())).unzip()
}

impl Player {
    /// Takes on a job, and gives the player to do it with, which counts its transactions in
    /// [`Notice::Step`]. One of several is told in [`Notice::Job`] first. Each method that sends does
    /// this for itself, so it is only for a job that takes several calls.
    ///
    /// # Errors
    ///
    /// If it could not be finished: `TooLittleEth`, `OverBudget`, `NotRecorded`, `NoRelay`, or the
    /// endpoint's failure.
    pub async fn undertake(&self, job: &Job) -> Result<Self> {
        if self.tally.is_some() {
            return Ok(self.clone());
        }
        if job.steps.iter().any(|step| !step.value.is_zero()) {
            self.game.expect_fair().await?;
            self.sender.expect_record()?;
        }
        self.expect_relay_for(job).await?;
        // A single transaction is priced by its own estimate, before it is signed.
        if job.transactions() > 1 {
            let cost = self.sender.cost(job).await?;
            self.game.node().notify(Notice::Job { job, cost });
            self.sender.expect_funds(cost).await?;
        }
        let tally = Tally { landed: 0, total: job.transactions() };
        Ok(Self { tally: Some(Arc::new(Mutex::new(tally))), ..self.clone() })
    }

    async fn expect_relay_for(&self, job: &Job) -> Result<()> {
        if job.needs_relay {
            self.game.known_beacon().await?.expect_relay().await?;
        }
        Ok(())
    }

    /// Sends steps up to the first that does more than prepare, and gives that. If there is no such
    /// step it gives the last, unless nothing was left to do.
    pub(crate) async fn run(&self, wish: &impl Wish) -> Result<Option<(Step, Sent)>> {
        self.run_from(wish, self.game.snapshot().await?).await
    }

    /// As [`Player::run`], for a job that always has something to do.
    pub(crate) async fn finish(&self, wish: &impl Wish) -> Result<Sent> {
        Ok(self.run(wish).await?.expect("its plan has a step or is refused").1)
    }

    pub(super) async fn run_from(
        &self,
        wish: &impl Wish,
        mut at: Snapshot,
    ) -> Result<Option<(Step, Sent)>> {
        let mut plan = self.plan(wish, &at).await?;
        // The large steps are boxed, or each caller's future would hold them.
        let (player, mut failures) = (Box::pin(self.undertake(&plan.job)).await?, 0);
        let mut is_relay_checked = self.tally.is_none();
        player.expect_steps(0, plan.job.transactions());
        loop {
            let Some(step) = plan.job.steps.first().cloned() else { return Ok(None) };
            if !is_relay_checked && !step.call.is_preparation() {
                Box::pin(self.expect_relay_for(&plan.job)).await?;
            }
            is_relay_checked = false;
            let outcome = Box::pin(player.send_first(wish, &plan, at.rules)).await;
            let mut left = plan.job.transactions();
            let outcome = match outcome {
                Ok(sent) => {
                    self.tell_of(&step, &sent)?;
                    left -= 1;
                    if !step.call.is_preparation() || (left == 0 && !plan.job.has_more) {
                        return Ok(Some((step, sent)));
                    }
                    Ok(sent)
                }
                Err(error) if may_be_outdated(&error) && failures < MAX_FAILURES => {
                    failures += 1;
                    Err(error)
                }
                Err(error) => return Err(error),
            };
            let attempt = Attempt { step, sealed: sealed(&at), outcome };
            let replanned = async {
                let at = self.game.snapshot().await?;
                Ok((self.plan(wish, &at).await?, at))
            };
            (plan, at) = match (replanned.await, attempt.outcome) {
                (Ok((plan, at)), outcome) => {
                    let (attempt, next) = (Attempt { outcome, ..attempt }, plan.job.steps.first());
                    match next.and_then(|next| attempt.forbids(next, &at)) {
                        Some(error) => return Err(error),
                        None => (plan, at),
                    }
                }
                // The state says why it failed, however the endpoint worded that.
                (Err(why @ Error::AlreadyPaid { .. }), _) | (Err(why), Ok(_)) => return Err(why),
                (Err(why @ Error::Refused { .. }), Err(error)) if !error.is_paid_revert() => {
                    return Err(why);
                }
                (Err(_), Err(error)) => return Err(error),
            };
            player.expect_steps(left, plan.job.transactions());
        }
    }

    /// Corrects the count, when a plan has `planned` steps where `expected` were left.
    fn expect_steps(&self, expected: u64, planned: u64) {
        let Some(mut tally) = self.tally.as_deref().map(locked) else { return };
        let later = (tally.total - tally.landed).saturating_sub(expected);
        tally.total = match expected {
            0 => tally.total.max(tally.landed + planned),
            _ => tally.landed + planned + later,
        };
    }

    /// Sends the first step of a plan that has one, once its rounds are out.
    pub(super) async fn send_first(
        &self,
        wish: &impl Wish,
        plan: &Plan,
        rules: Rules,
    ) -> Result<Sent> {
        let (step, mut carried) = (&plan.job.steps[0], Vec::new());
        if step.call == Call::MakeBlock {
            return self.counted(step, self.sender.make_block()).await;
        }
        for &round in &step.rounds {
            let beacon = self.game.known_beacon().await?;
            let round = match round <= plan.settled {
                true => beacon.round(round).await?,
                false => beacon.await_round(round).await?,
            };
            let signature = signature_to_send(round.signature, rules.has_seasons);
            carried.push(Round { signature, ..round });
        }
        let (to, calldata) = (wish.call(&self.game, &step.call, &carried))
            .unwrap_or_else(|| (self.game.contract().clone(), calldata(step, &carried, rules)));
        self.send_step(step, &to, calldata).await
    }

    /// Sends one transaction of a job.
    pub(crate) async fn send_step(
        &self,
        step: &Step,
        to: &Contract,
        calldata: Vec<u8>,
    ) -> Result<Sent> {
        let request = request_with(to.address(), calldata).value(step.value);
        self.counted(step, self.sender.submit(Some(to), request, step.gas_margin)).await
    }

    /// Tells which of its job's transactions a step is, and counts it once it has landed.
    async fn counted(&self, step: &Step, send: impl Future<Output = Result<Sent>>) -> Result<Sent> {
        let count = |landed: u64| {
            let mut tally = self.tally.as_deref().map(locked)?;
            tally.landed += landed;
            tally.total = tally.total.max(tally.landed + 1 - landed);
            Some((tally.landed + 1, tally.total))
        };
        if let Some((number, of @ 2..)) = count(0) {
            self.game.node().notify(Notice::Step { step, number, of });
        }
        let sent = send.await?;
        count(1);
        Ok(sent)
    }

    /// Tells of a step that only prepares, since the caller's result will not.
    fn tell_of(&self, step: &Step, sent: &Sent) -> Result<()> {
        let (node, game) = (self.game.node(), self.game.address());
        match step.call {
            Call::Seal => {
                node.notify(Notice::RoundSealed(&RoundSeal::new(game, step, sent.clone())))
            }
            Call::PayEarlier { id } => {
                node.notify(Notice::PaidEarlier(&Claim::of(game, id, sent.clone())?));
            }
            Call::GiveRound | Call::FixRound { .. } => node.notify(Notice::Sent(sent)),
            _ => {}
        }
        Ok(())
    }
}

/// Of the game's calls that any job may have.
fn calldata(step: &Step, carried: &[Round], rules: Rules) -> Vec<u8> {
    let (rounds, mut signatures) = arguments(carried);
    match step.call {
        Call::Seal if rules.has_seasons => sealRoundsCall { rounds, signatures }.abi_encode(),
        Call::Seal => {
            sealRoundCall { round: rounds[0], signature: signatures.remove(0) }.abi_encode()
        }
        Call::GiveRound => sealCall.abi_encode(),
        Call::Close => closeSeasonCall.abi_encode(),
        Call::PayEarlier { id } => claimForCall { tokenId: U256::from(id) }.abi_encode(),
        ref other => unreachable!("the wish that plans {other:?} encodes it"),
    }
}
