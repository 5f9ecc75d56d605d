//! The requests that the npm package and the site make, each with its answer.
//!
//! Ids index the lists of `Tables`, chances run from 0 to 1, and a number that may pass 2^53 is a
//! decimal string.

mod beacon;
mod decode;
mod deployment;
mod endpoints;
mod expeditions;
mod film;
mod input;
mod mining;
mod odds;
mod outlook;
mod pictures;
pub(crate) mod pixels;
mod prices;
mod puppet;
mod story;
mod tables;
mod training;

use std::error::Error;
use std::num::{NonZeroU32, NonZeroU64};

use dungeon_miners_decisions::endpoint::keys;
use dungeon_miners_decisions::endpoint::{answer, clock, height, pace, request_size, retry};
use dungeon_miners_decisions::fees::Fees;
use dungeon_miners_decisions::job;
use dungeon_miners_decisions::relays;
use dungeon_miners_decisions::{freshness, heroes, stakes};
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::{Class, Curve, Hash};
use dungeon_miners_expansions::hero::Dungeon;
use serde::{Deserialize, Serialize};
use sha3::{Digest, Keccak256};

use input::{Bytes32, Decimal, Id, ItemId, Pieces, Rarities, Run, Token, Wei};

/// Makes one list into the requests, their dispatch and the answers' types, so that they agree.
macro_rules! requests {
    ($request:ident, $answers:ident, $answer_any:ident;
     $($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* } -> $answer:ty = $body:expr;)*) => {
        /// One request: its name, and under that its arguments.
        #[derive(Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
        pub enum $request {
            $($name { $($field: $type),* },)*
        }

        /// The answer to each request, by the request's name.
        #[cfg(feature = "typescript")]
        #[derive(ts_rs::TS)]
        #[ts(rename_all = "camelCase")]
        #[expect(dead_code, non_snake_case, reason = "only TypeScript uses it")]
        pub struct $answers {
            $($(#[$doc])* $name: $answer,)*
        }

        /// Answers a JSON request, `{"<name>": {<arguments>}}`, with `{"Ok": …}` or `{"Err": "<why>"}`.
        pub fn $answer_any(request: &[u8]) -> String {
            let respond = || -> Result<String, Box<dyn Error>> {
                Ok(match serde_json::from_slice(request)? {
                    $($request::$name { $($field),* } => Reply::<$answer>::Ok($body).to_json(),)*
                })
            };
            respond().unwrap_or_else(|why| Reply::<()>::Err(why.to_string()).to_json())
        }
    };
}

requests! {
    Request, Answers, answer;

    /// The rules' tables.
    Tables {} -> tables::Tables = tables::tables();

    /// What an endpoint's answer means.
    JudgeAnswer { method: String, status: u16, body: endpoints::Json } -> answer::Verdict
        = answer::judge(&method, status, &body.0);

    /// A message without the keys of this URL.
    HideKeys { message: String, url: String } -> String = keys::hide(&message, &url);

    /// Whether a request that has failed is tried again.
    Retry { tries: retry::Tries } -> retry::Retry = tries.next();

    /// The parameters of an `eth_call` that shows why a call reverts.
    Retrial { call: endpoints::Json, block: endpoints::Json, code: String } -> Vec<endpoints::Json>
        = endpoints::retrial(call, block, &code)?;

    /// What the call reverted with, given that one's output.
    RetrialData { output: String } -> Option<String> = endpoints::retrial_data(&output)?;

    /// An endpoint's pace at the start of a visit.
    NewPace { learned: Option<pace::LearnedPace>, time: u64 } -> pace::Pace
        = pace::Pace::resuming(learned, time);

    /// How long a call must wait, or 0 if it goes now.
    PaceTurn { state: pace::Pace, now: u64 } -> (pace::Pace, u64)
        = changed(state, |pace| pace.take_turn(1, now));

    /// The pace after a sign of a rate limit.
    PaceLimited { state: pace::Pace, limit: retry::Limit, sent_at: u64, asked_wait_ms: u64, now: u64 }
        -> pace::Pace = changed(state, |pace| pace.slow_down(limit, sent_at, asked_wait_ms, now)).0;

    /// The pace after an answer, and any gap to keep for the next visit.
    PaceAnswered { state: pace::Pace, sent_at: u64 } -> (pace::Pace, Option<u64>)
        = changed(state, |pace| pace.note_answer(sent_at));

    /// Whether a node that has read in this block keeps up.
    WitnessBlock { state: height::Height, block: u64, is_pending: bool, now: u64 }
        -> (height::Height, bool) = changed(state, |height| height.witness(block, is_pending, now));

    /// Whether to ask every endpoint for its head.
    TakeHeadCheck { state: height::Height, now: u64 } -> (height::Height, bool)
        = changed(state, |height| height.take_check(now));

    /// Which of the other endpoints to turn to.
    EndpointAhead { others: Vec<Option<u64>>, in_use: Option<u64> } -> Option<usize>
        = height::endpoint_ahead(&others, in_use);

    /// The milliseconds to wait after this many answers from nodes that lag.
    LagPause { tries: u32 } -> u64 = height::lag_pause_ms(tries);

    /// Whether a time that was read at `pending` is a reason to ask for the newest block.
    DoubtsClock { state: clock::ChainClock, time: u64, now: u64 } -> bool = state.doubts(time, now);

    /// The present, given an endpoint's time.
    ReadClock { state: clock::ChainClock, time: u64, stands_still: bool, local_time: Option<u64>, now: u64 }
        -> (clock::ChainClock, u64) = changed(state, |it| it.read(time, stands_still, local_time, now));

    /// The present, given a time that is known to have come.
    WitnessTime { state: clock::ChainClock, time: u64, now: u64 } -> (clock::ChainClock, u64)
        = changed(state, |clock| clock.witness(time, now));

    /// The size of a request, after one of `count` things has failed or succeeded. It is the same
    /// after a failure if there is no smaller.
    Resize { state: request_size::RequestSize, count: u64, has_failed: bool }
        -> request_size::RequestSize = endpoints::resized(state, count, has_failed);

    /// The relays of a beacon with this key, for a game that names none.
    UsualRelays { key: String, origin: String } -> Vec<String> = endpoints::usual_relays(&key, &origin)?;

    /// The round and the signature in a relay's answer, or what is wrong with it.
    RelayAnswer { body: String, asked: Option<u64> } -> Result<(u64, String), String>
        = endpoints::relay_answer(&body, asked);

    /// A relay's signature in the form that is cheapest to send.
    SignatureToSend { signature: String, has_seasons: bool } -> String
        = relays::signature_to_send(signature.parse()?, has_seasons).to_string();

    /// The newest round that every relay should have by this time.
    NewestExpected { genesis: u64, period: NonZeroU32, time: u64 } -> u64
        = endpoints::newest_expected(genesis, period, time);

    /// A search for these rounds.
    NewBacklog { rounds: Vec<u64>, relays: usize } -> relays::Backlog = relays::Backlog::new(rounds, relays);

    /// Its next step, given the rounds for which the last one succeeded.
    AdvanceBacklog { state: relays::Backlog, succeeded: Vec<u64>, elapsed_ms: u64 }
        -> (relays::Backlog, relays::BacklogStep) = changed(state, |it| it.advance(&succeeded, elapsed_ms));

    /// The most that a transaction offers for each unit of gas, at this price.
    MaxFee { gas_price: Decimal<u128> } -> String = Fees::default().max_fee(gas_price.0).to_string();

    /// Whether a game may be paid, and what a player should know first.
    Fairness { chain_id: u64, entropy: u8, beacon_key: Option<String> } -> endpoints::Fairness
        = endpoints::fairness(chain_id, entropy, beacon_key)?;

    /// The values in the text of a deployment file.
    Deployment { text: String } -> deployment::Deployment = deployment::parse(&text)?;

    /// The standings of the tokens at these places in the run.
    Standings { run: Run, places: Vec<usize> } -> Vec<story::Standing>
        = story::standings(&run, &places)?;

    /// The whole run of the first token.
    Story { run: Run } -> story::Story = story::story(&run.log()?);

    /// The Miners of the tokens at these places in the run.
    Miners { run: Run, places: Vec<usize> } -> Vec<story::Miner> = story::miners(&run, &places)?;

    /// The chambers that the run's newest token opens, or else this season's finale, but for the
    /// Miners that are known to be `over`.
    Steps { run: Run, finale: Option<u32>, over: Vec<u64> } -> Vec<story::Step>
        = story::steps(&run, finale, &over);

    /// How many simulated futures end in an escape, unless the run is over.
    EscapeChance { run: Run } -> Option<odds::EscapeChance>
        = odds::chance(run.log()?.miner(), run.curve.0);

    /// A new Miner's chance of escape, by class and then by item.
    StartingOdds { curve: Id<Curve> } -> Vec<Vec<f64>> = odds::by_class_and_item(curve.0);

    /// The share of simulated Miners alive after each chamber, from the spawn on.
    Survival { curve: Id<Curve>, class_id: Id<Class>, runs: NonZeroU32 } -> Vec<f64>
        = odds::survival(curve.0, class_id.0, runs);

    /// An SVG.
    Picture { subject: pictures::Subject } -> String = subject.svg()?;

    /// What a mint costs, and what it adds to the pot.
    Prices { price: Wei } -> prices::Prices = prices::prices(price.0);

    /// What token `id` would pay if it escaped and claimed now.
    Prize { price: Wei, id: u64, last_claimed: u64 } -> prices::Prize
        = prices::prize(price.0, id, last_claimed);

    /// What stands for the previous token's hash before a game's first mint.
    GenesisHash { chain_id: u64, game: String } -> Bytes32 = beacon::genesis_hash(chain_id, &game)?;

    /// What the rounds at the head of the queue decide.
    Outlook { game: outlook::Standpoint, randomness: Vec<Bytes32> } -> outlook::Outlook
        = outlook::outlook(&game, &randomness)?;

    /// Whose the pot is, in a game without seasons.
    Stakes { price: Wei, game: stakes::Escapes } -> stakes::Stakes
        = stakes::Stakes::without_seasons(price.0, &game);

    /// What rounds have decided by the time `now`, and a view does not show.
    Gap { unknown: Vec<freshness::Unknown>, unread: u64, now: u64 } -> Option<freshness::Gap>
        = freshness::gap(&unknown, unread, now);

    /// Whether a mint that is begun now may land in the next season.
    MayMissSeason { closes_at: u64, lull: u32, now: u64 } -> bool
        = freshness::may_miss_season(closes_at, lull, now);

    /// The first token, whose run is over, as a hero that has never trained.
    UntrainedHero { run: Run } -> heroes::UntrainedHero = run.log()?.miner().into();

    /// Every step that is left of a job, or why none is to be sent.
    PlanJob { facts: job::Facts, goal: job::Goal } -> Result<job::Job, job::Refusal>
        = job::plan(&facts, &goal);

    /// What a job costs at this gas price, for a sender that offers up to `max_fee`.
    JobCost { job: job::Job, gas_price: Decimal<u128>, sample_gas: u64 } -> job::Cost = {
        let mut job = job;
        job.add_l1_gas(sample_gas);
        job.cost(gas_price.0.try_into()?, Fees::default().max_fee(gas_price.0).try_into()?)
    };

    /// The recipient and the data of the transfer whose estimate is a job's `sample_gas`.
    JobSample { job: job::Job } -> (String, String)
        = (job::SAMPLE_RECIPIENT.to_string(), format!("0x{}", hex::encode(job.sample_calldata())));

    /// The newest round that counts as unserved for this goal, if no relay gives it.
    LastDueRound { goal: job::Goal, genesis: u64, period: NonZeroU32, now: u64 } -> u64
        = goal.last_due_round(Schedule { genesis, period }, now);

    /// What a job's receipts tell of it.
    JobOutcome { receipts: job::Receipts } -> job::Outcome = receipts.outcome();

    /// The gas limit for a call with this estimate.
    GasLimit { estimate: u64, margin: u64 } -> u64 = dungeon_miners_abi::gas_limit(estimate, margin);

    /// The hashes of an earlier beacon game's tokens from `first_id` on, given each one's round's randomness.
    ArrivingHashes { prev: Bytes32, first_id: u32, randomness: Vec<Bytes32> } -> Vec<Bytes32>
        = beacon::arriving_hashes(prev.0, first_id, &randomness);

    /// Hashes `text`, and places it against the window that follows `prev`.
    HashText { text: String, prev: Bytes32, difficulty: Decimal<NonZeroU64> } -> mining::PlacedHash
        = mining::hash_text(&text, &prev.0, difficulty.0);

    /// What each of a token hash's 32 bytes decides, if anything.
    DecodeHash { token: Token } -> Vec<Option<decode::Trait>> = decode::traits(&token);

    /// What a Miner can expect with its tools and mine.
    ExpeditionOdds { rarities: Rarities } -> expeditions::ExpeditionOdds
        = expeditions::odds(rarities.0);

    /// An ERC-1155 token.
    Item { id: ItemId } -> expeditions::ItemInfo = expeditions::item(id.0);

    /// The attribute string, and the parts of a hero's power that come from what it wears.
    Hero { pieces: Pieces } -> training::HeroPower = training::hero(pieces.0);

    /// What a dungeon's hoard holds for a hero.
    Appraise { pieces: Pieces, dungeon: Id<Dungeon>, state: Decimal<u64> } -> training::Appraisal
        = training::appraisal(pieces.0, &dungeon.0.hoard(&keccak, state.0));
}

// These have a module of their own, which only a film loads.
requests! {
    FilmRequest, FilmAnswers, answer_film;

    /// The first token's run, with the Miner as it stands after each event.
    Film { run: Run } -> film::Film = film::film(&run.log()?);

    /// A Miner in this gear, in layers that can be posed.
    Puppet { token: Token, gear: [u8; 5] } -> puppet::Puppet = puppet::puppet(&token, gear)?;
}

/// An answer, or why there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Reply<T> {
    Ok(T),
    Err(String),
}

impl<T: Serialize> Reply<T> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an answer's keys are strings")
    }
}

/// The site keeps each state, and gets it back with what the change gave.
fn changed<S, T>(mut state: S, change: impl FnOnce(&mut S) -> T) -> (S, T) {
    let output = change(&mut state);
    (state, output)
}

fn keccak(bytes: &[u8]) -> Hash {
    Keccak256::digest(bytes).into()
}
