//! Reading what a job is planned from, and telling why it is refused.

use alloy_primitives::U256;
use dungeon_miners_abi::IExpansion::NotMinerOwner;
use dungeon_miners_abi::{IDungeonMiners as game, MAX_TOKENS_PAGE};
use dungeon_miners_decisions::job::{self, Call, Facts, GameKind, Goal, Job, Queued, Refusal};
use dungeon_miners_programs::EXPEDITIONS;

use crate::{Beacon, Contract, Error, Game, Player, Result, Round, Rules, Snapshot};

/// After this many rounds that no relay gives, it is the relays that are down.
const MAX_UNSERVED: usize = 3;

/// What a player asks for. It is read anew before each step.
pub(crate) trait Wish: Sync {
    /// It, as the game stands.
    fn goal(&self, player: &Player, at: &Snapshot) -> impl Future<Output = Result<Goal>> + Send;

    /// The contract and the calldata of a step that is not the same in every job.
    fn call(&self, _: &Game, _: &Call, _carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        None
    }

    /// The error for a refusal that only this kind of wish meets.
    fn explain(&self, _: Refusal, _: &Goal, _now: u64) -> Option<Error> {
        None
    }
}

impl Wish for Goal {
    async fn goal(&self, _: &Player, _: &Snapshot) -> Result<Goal> {
        Ok(self.clone())
    }
}

pub(crate) struct Plan {
    pub job: Job,
    /// The chain's time.
    pub now: u64,
    /// The newest round that is not to be waited for.
    pub settled: u64,
}

impl Rules {
    pub(crate) fn kind(self) -> GameKind {
        match (self.has_seasons, self.has_rounds) {
            (true, _) => GameKind::Seasons,
            (_, true) => GameKind::Ordered,
            _ => GameKind::Instant,
        }
    }
}

async fn facts(game: &Game, at: &Snapshot, beacon: Option<&Beacon>, goal: &Goal) -> Result<Facts> {
    let mut facts = Facts { kind: at.rules.kind(), sealed: at.sealed_supply(), ..Facts::default() };
    (facts.closes_at, facts.is_shut_down) = (at.closes_at(), at.is_shut_down());
    // Where claims race, a round trip counts.
    if let Some(beacon) = beacon {
        facts.now = beacon.now().await?;
        let schedule = beacon.schedule();
        (facts.genesis, facts.period) = (schedule.genesis, schedule.period.get());
        facts.published = schedule.latest_at(facts.now);
    } else if matches!(goal, Goal::Orders { .. } | Goal::Crew { .. }) {
        facts.now = game.node().time().await?;
    }
    facts.tried_at = game.node().tried_at();
    let (queue, seasons) = tokio::try_join!(game.queue(at), game.seasons(at))?;
    facts.is_queue_longer = queue.len() == usize::from(MAX_TOKENS_PAGE);
    facts.queue = queue.iter().map(|it| Queued { round: it.round, id: it.tokenId }).collect();
    facts.season_ends = seasons.iter().map(|season| season.lastId).collect();
    Ok(facts)
}

/// The rounds on which a plan rests, in the order in which it needs them.
fn needed_rounds(facts: &Facts, plan: &Result<Job, Refusal>) -> Vec<u64> {
    let mut rounds: Vec<u64> = match plan {
        Ok(job) => job.steps.iter().flat_map(|step| &step.rounds).copied().collect(),
        // An unsealed round could make either untrue.
        Err(Refusal::NoPrize { .. } | Refusal::RunNotOver { .. }) => {
            facts.queue.iter().map(|entry| entry.round).collect()
        }
        Err(_) => Vec::new(),
    };
    rounds.dedup();
    rounds
}

impl Player {
    /// Plans with only the rounds that can be had, so that a job which is begun can be finished.
    pub(crate) async fn plan(&self, wish: &impl Wish, at: &Snapshot) -> Result<Plan> {
        Box::pin(self.plan_goal(wish, wish.goal(self, at).await?, at)).await
    }

    /// As [`Player::plan`], for a caller that has read the wish's goal.
    pub(crate) async fn plan_goal(
        &self,
        wish: &impl Wish,
        goal: Goal,
        at: &Snapshot,
    ) -> Result<Plan> {
        let has_rounds = match goal {
            Goal::Orders { uses_block_hashes, .. } | Goal::Crew { uses_block_hashes, .. } => {
                !uses_block_hashes
            }
            _ => at.rules.has_rounds,
        };
        let beacon = if has_rounds { Some(self.game.known_beacon().await?) } else { None };
        let (mut facts, mut outages) = (facts(&self.game, at, beacon, &goal).await?, Vec::new());
        let settled =
            beacon.map_or(facts.published, |it| goal.last_due_round(it.schedule(), facts.now));
        loop {
            let plan = job::plan(&facts, &goal);
            if let Some(beacon) = beacon.filter(|_| facts.unserved.len() < MAX_UNSERVED) {
                let mut rounds = needed_rounds(&facts, &plan);
                rounds.retain(|round| {
                    (1..=settled).contains(round) && !facts.unserved.contains(round)
                });
                if let Some(outage) = beacon.rounds(&rounds).await?.outage {
                    facts.unserved.push(outage.round);
                    outages.push(Error::from(outage));
                    continue;
                }
            } else if let Some(outage) = outages.pop() {
                return Err(outage);
            }
            return match plan {
                Ok(job) => Ok(Plan { job, now: facts.now, settled }),
                Err(Refusal::NoRelay { round }) if facts.unserved.contains(&round) => {
                    let place = facts.unserved.iter().position(|&unserved| unserved == round);
                    Err(outages.swap_remove(place.unwrap_or(0)))
                }
                Err(Refusal::NotOwner { id }) => Err(self.not_owner(id, &goal).await?),
                Err(Refusal::OwnerMustClaim { id }) => {
                    let (owner, id) = (self.game.owner(id).await?, U256::from(id));
                    Err(Error::refused(game::OwnerMustClaim { tokenId: id, owner }, None))
                }
                Err(refusal) => Err(wish
                    .explain(refusal, &goal, facts.now)
                    .unwrap_or_else(|| game_error(refusal, at, facts.now))),
            };
        }
    }

    async fn not_owner(&self, id: u64, goal: &Goal) -> Result<Error> {
        let (owner, sender, id) = (self.game.owner(id).await?, self.address(), U256::from(id));
        Ok(match goal {
            Goal::Claim { .. } => {
                Error::refused(game::ERC721IncorrectOwner { sender, tokenId: id, owner }, None)
            }
            _ => {
                Error::refused_by(&EXPEDITIONS, NotMinerOwner { tokenId: id, sender, owner }, None)
            }
        })
    }

    /// A job as it would be begun now. It sends nothing.
    pub(crate) async fn job(&self, wish: &impl Wish) -> Result<Job> {
        Ok(self.plan(wish, &self.game.snapshot().await?).await?.job)
    }
}

/// What the game itself would answer.
fn game_error(refusal: Refusal, at: &Snapshot, now: u64) -> Error {
    match refusal {
        Refusal::ShutDown => Error::refused(game::GameShutDown {}, None),
        Refusal::NoSeasons => Error::NoSeasons,
        Refusal::EmptySeason => Error::refused(game::EmptySeason {}, None),
        Refusal::TooEarly { allowed_at } => {
            Error::refused(game::TooEarly { allowedAt: allowed_at }, Some(now))
        }
        Refusal::NoPrize { id, status } => {
            Error::refused(game::NotEscaped { tokenId: U256::from(id), status }, None)
        }
        Refusal::AlreadyPaid { id } if at.rules.reserves_prizes => Error::AlreadyPaid { id },
        Refusal::AlreadyPaid { id } => {
            let (id, last) = (U256::from(id), U256::from(at.last_claimed));
            Error::refused(game::PrizeTaken { tokenId: id, lastClaimed: last }, None)
        }
        Refusal::NoRelay { round } => Error::NoRelay { round, causes: "it is not out".to_owned() },
        other => unreachable!("the wish that meets {other:?} explains it"),
    }
}
