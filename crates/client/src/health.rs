//! Whether a game's programs are ours, were honestly created, and still run.
//!
//! A Stylus program stops a year after it was activated or kept alive, and when the chain upgrades
//! Stylus. No token or prize is lost, and anybody can pay the small fee that renews it.

mod address;
mod cache;
mod caveats;
mod origin;
mod progress;
mod renewal;
mod roster;
mod silence;
mod upkeep;

use alloy_primitives::{Address, U256};
use dungeon_miners_chain::dev;
use dungeon_miners_drand::QUICKNET;
use dungeon_miners_programs::{GAME, PORTRAITS, Program, RENDERER};

pub use self::cache::Bid;
pub use self::caveats::{Caveat, RelayHealth};
pub use self::origin::Origin;
pub(crate) use self::origin::creation_block;
pub use self::progress::Progress;
pub use self::renewal::Renewal;
use self::roster::Roster;
pub use self::upkeep::{Tended, Upkeep};
use crate::earlier::programs::{blocks_until_lost, knows_no_beacon};
use crate::expansions::Expansions;
pub use crate::life::Life;
use crate::{Error, Game, Result, Sent, Snapshot, side_by_side};

/// With fewer seconds than this to run, a program is at fault.
const URGENT_SECONDS: u64 = 7 * 86_400;

/// What is known of one program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProgramHealth {
    /// Which program it is meant to be.
    pub name: &'static str,
    /// Where it is.
    pub address: Address,
    /// The release whose code it has, if any.
    pub release: Option<&'static str>,
    /// `None` if its storage is of no account, or its code is unknown anyway.
    pub origin: Option<Origin>,
    /// After any renewal.
    pub life: Life,
    /// Whether it is in the chain's cache, if the chain says.
    pub is_cached: Option<bool>,
    /// The transaction that just renewed it.
    pub renewal: Option<Sent>,
}

/// Why a game should not be played as it is, worst first.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault {
    /// This program's code is that of no known release.
    UnknownCode(&'static str),
    /// This program's creation could have written to its storage.
    OtherOrigin(&'static str),
    /// This program does not run.
    Stopped(&'static str, Life),
    /// A program does not say where the next one is.
    Incomplete,
    /// Off a dev chain, the beacon's key, genesis or period is not quicknet's.
    OtherBeacon,
    /// This expansion is from before beacon games, and stands beside one.
    IgnoresBeacon(&'static str),
    /// An expansion is not this game's, or could not be asked.
    Expansion(Error),
    /// This program expires within this many seconds.
    Expiring(&'static str, u64),
    /// This program, of an earlier release, needs a block hash that the chain forgets within this many blocks.
    FadingHash(&'static str, u64),
    /// The game holds this many wei less than its books reserve.
    Shortfall(U256),
    /// A round has waited over 60 days for its seal, and from this time the game can be shut down.
    Overdue(u64),
    /// The game has ended for good.
    ShutDown,
    /// No relay serves a recent round, so nothing can be minted or sealed.
    NoRelay,
    /// The endpoint would not show how this program was created, so it could be [`Self::OtherOrigin`].
    UnknownOrigin(&'static str),
}

/// The health of a whole game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checkup {
    /// The game, its renderers, and any beacon and expansions.
    pub programs: Vec<ProgramHealth>,
    /// Whether a program that stops could not be restarted for now.
    pub activations_paused: bool,
    /// `None` if a program's fault leaves the game's answers missing or in doubt.
    pub progress: Option<Progress>,
    /// Each relay of the game's beacon. None is asked without `progress`.
    pub relays: Vec<RelayHealth>,
    /// Likewise.
    pub caveats: Vec<Caveat>,
    /// The worst thing found.
    pub fault: Option<Fault>,
}

impl Checkup {
    /// Examines each program, which may be of any release, and renews those that `renewal` covers.
    ///
    /// # Errors
    ///
    /// `NoStylus`, the endpoint's failure, or a renewal's. What is wrong with the game is a [`Fault`].
    pub async fn run(
        game: &Game,
        expansions: &Expansions,
        renewal: Option<&Renewal>,
    ) -> Result<Self> {
        let activations_paused = game.node().has_paused_activations().await?;
        let (mut roster, mut programs) = (Roster::new(game, expansions), Vec::new());
        loop {
            let mut new = roster.programs().await?;
            new.retain(|(it, _)| programs.iter().all(|seen: &ProgramHealth| seen.name != it.name));
            // Renewals are sent one at a time.
            new.truncate(if renewal.is_some() { 1 } else { usize::MAX });
            if new.is_empty() {
                break;
            }
            let exams = new.into_iter().map(|(program, at)| examine(game, program, at, renewal));
            programs.extend(side_by_side(exams.collect()).await?);
        }
        let mut fault = worst_fault(&programs);
        if fault.is_none() {
            fault = beacon_fault(game, &programs).await?;
        }
        for expansion in expansions.each() {
            if fault.is_none() {
                fault = expansions.check(&expansion).await.err().map(Fault::Expansion);
            }
        }
        let progress = if fault.is_none() { Some(Progress::read(game).await?) } else { None };
        let (mut relays, mut caveats) = (Vec::new(), Vec::new());
        if let Some(progress) = &progress {
            fault = urgent_fault(&progress.at, expansions, &programs).await?.or(progress.fault());
            caveats = caveats::of(game, &progress.at).await?;
            if let Some(beacon) = game.beacon().await? {
                relays = beacon.ask_each_relay().await?;
                let is_served = relays.iter().any(|(_, state)| state.is_ok());
                fault = fault.or((!is_served).then_some(Fault::NoRelay));
            }
        }
        let mut checkup = Self { programs, activations_paused, progress, relays, caveats, fault };
        let unknown = checkup.unchecked().next().map(|(name, _)| Fault::UnknownOrigin(name));
        checkup.fault = checkup.fault.or(unknown);
        Ok(checkup)
    }

    /// Asks again which programs are cached, for after a bid.
    pub async fn look_at_cache(&mut self, game: &Game) -> Result<()> {
        for program in &mut self.programs {
            program.is_cached = cache::is_cached(game.node(), program.address).await?;
        }
        Ok(())
    }

    /// Each program whose creation could not be found, and why.
    pub fn unchecked(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.programs.iter().filter_map(|program| match &program.origin {
            Some(Origin::Unknown(why)) => Some((program.name, why.as_str())),
            _ => None,
        })
    }
}

async fn examine(
    game: &Game,
    program: &Program,
    address: Address,
    renewal: Option<&Renewal>,
) -> Result<ProgramHealth> {
    let (node, name) = (game.node(), program.name);
    let (mut life, mut sent) = (node.life_of(address).await?, None);
    if let Some(renewal) = renewal {
        sent = renewal.apply(name, address, life).await?;
        life = node.life_of(address).await?;
    }
    let release = node.release_at(address, program).await?;
    // All that the art programs store is one address, which the checkup follows.
    let holds_assets = ![RENDERER.name, PORTRAITS.name].contains(&name);
    let origin = match release.is_some() && holds_assets {
        true if address::is_of_a_launch(node, program, address).await? => Some(Origin::Standard),
        true => Some(match origin::of(node, address, game.deployment().block).await? {
            Origin::Other if life.seconds_left().is_none() => {
                Origin::Unknown("it has stopped, so its address cannot be checked".to_owned())
            }
            origin => origin,
        }),
        false => None,
    };
    let is_cached = cache::is_cached(node, address).await?;
    Ok(ProgramHealth { name, address, release, origin, life, is_cached, renewal: sent })
}

async fn urgent_fault(
    at: &Snapshot,
    expansions: &Expansions,
    programs: &[ProgramHealth],
) -> Result<Option<Fault>> {
    let mut unsealed = vec![(GAME.name, at.unsealed_block)];
    for expansion in expansions.each() {
        unsealed.push((expansion.name(), expansion.unsealed_block().await?));
    }
    let fading = unsealed.into_iter().find_map(|(name, block)| {
        Some(Fault::FadingHash(name, blocks_until_lost(block?, at.block)?))
    });
    let lives = programs.iter().filter_map(|it| Some((it.life.seconds_left()?, it.name)));
    let expiring = lives.min().filter(|&(left, _)| left < URGENT_SECONDS);
    Ok(fading.or(expiring.map(|(left, name)| Fault::Expiring(name, left))))
}

async fn beacon_fault(game: &Game, programs: &[ProgramHealth]) -> Result<Option<Fault>> {
    let Some(beacon) = game.beacon().await? else { return Ok(None) };
    if game.chain_id() != dev::CHAIN_ID && !beacon.is_on(&QUICKNET) {
        return Ok(Some(Fault::OtherBeacon));
    }
    let steerable = programs.iter().find(|program| knows_no_beacon(program.name, program.release));
    Ok(steerable.map(|program| Fault::IgnoresBeacon(program.name)))
}

fn worst_fault(programs: &[ProgramHealth]) -> Option<Fault> {
    let first = |is_faulty: fn(&&ProgramHealth) -> bool| programs.iter().find(is_faulty);
    if let Some(program) = first(|program| program.release.is_none()) {
        return Some(Fault::UnknownCode(program.name));
    }
    if let Some(program) = first(|program| program.origin == Some(Origin::Other)) {
        return Some(Fault::OtherOrigin(program.name));
    }
    if let Some(program) = first(|program| program.life.seconds_left().is_none()) {
        return Some(Fault::Stopped(program.name, program.life));
    }
    first(|program| program.name == PORTRAITS.name).is_none().then_some(Fault::Incomplete)
}
