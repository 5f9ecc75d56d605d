//! What the client tells a caller while it works.

use std::io;
use std::path::Path;
use std::sync::Arc;

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_chain::deployment::Invalid;
use dungeon_miners_decisions::job::{Cost, Job, Step};
use dungeon_miners_pow::Progress;

use crate::{Claim, EarlierTransaction, Fairness, RoundSeal, Sent};

/// A step on the way to a result. It is for showing: no outcome is told only here.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Notice<'a> {
    /// This was left out of the deployment file as unreadable. The game plays without it.
    FileFlaw(&'a Invalid),
    /// Ten times a second during a search, from another thread. `difficulty` hashes are expected.
    Searching { progress: Progress, difficulty: u64 },
    /// A search ended with a nonce, after this much work in all.
    NonceFound(Progress),
    /// Somebody else minted first, so the search starts over.
    Overtaken,
    /// A `job` of several transactions is about to be begun, if the account can meet its `cost`.
    Job { job: &'a Job, cost: Cost },
    /// This `step` of it is next. It is transaction `number` of `of`, as the job now stands.
    Step { step: &'a Step, number: u64, of: u64 },
    /// A transaction is signed and recorded, and about to be sent.
    Sending { transaction: B256, nonce: u64 },
    /// One that carries no ETH could not be recorded in this folder, and is sent all the same.
    NotRecorded { folder: &'a Path, cause: &'a io::Error },
    /// A mint or a gift that was left open has paid nothing.
    EarlierMint(&'a EarlierTransaction),
    /// The chain has taken back the block of this transaction, which is followed anew.
    Reorganised { transaction: B256 },
    /// The logs are being searched a range at a time.
    SearchingLogs { blocks_left: u64 },
    /// The answer to a transaction was lost, and its receipt is being looked for.
    AnswerLost { transaction: B256 },
    /// This transaction was dropped, or offers too little by now. Another with its nonce follows.
    SignedAgain { earlier: B256 },
    /// The endpoint tries calls at the time of the newest block, so a new one is about to be made.
    MakingBlock,
    /// The game takes payment, but its outcomes can be foreseen or steered.
    Unfair(Fairness),
    /// Twice a second, while a beacon's round is still to come.
    AwaitingRound { round: u64, seconds_left: u64 },
    /// A mint, a claim or an action needed these rounds on the chain first.
    RoundSealed(&'a RoundSeal),
    /// An earlier release's beacon game pays in order, so this earlier escapee was paid first.
    PaidEarlier(&'a Claim),
    /// No block followed a mint in a `sealed` game, so a seal is about to make one.
    SealingMint,
    /// A transaction that the notice before it announced has succeeded.
    Sent(&'a Sent),
    /// A program is about to be kept alive, for about `fee` wei.
    KeepingAlive { program: &'static str, fee: U256 },
    /// A program is about to be activated, for about `fee` wei.
    Activating { program: &'static str, fee: U256 },
    /// A program was renewed too recently to be kept alive.
    TooSoonToRenew { program: &'static str },
    /// A program is being built, and checked for activation.
    Building { program: &'static str },
    /// A program is about to be deployed.
    Deploying { program: &'static str },
    /// A program is on the chain, and active.
    Deployed { program: &'static str, address: Address, transaction: B256 },
}

pub(crate) type Listener = Arc<dyn Fn(Notice<'_>) + Send + Sync>;
