//! Whether a game's programs are ours, were honestly created, and still run.
//!
//! A Stylus program stops a year after it was activated or kept alive, and when the chain upgrades
//! Stylus. No token or prize is lost, and anybody can pay the small fee that renews it.

mod origin;
mod renewal;

use alloy_primitives::Address;
use dungeon_miners_abi::{IBeaconGame, IDungeonMiners, IRenderer};
use dungeon_miners_arbitrum::dev;
use dungeon_miners_drand::QUICKNET;
use dungeon_miners_programs::{BEACON, BEACON_GAME, GAME, PORTRAITS, Program, RENDERER};

pub use self::origin::Origin;
pub use self::renewal::Renewal;
use crate::error::if_answered;
use crate::expansions::{Expansion, Expansions};
pub use crate::programs::Life;
use crate::{Block, Error, Game, Result, Sent};

/// Its expansions would take their outcomes from block hashes, even beside a beacon game.
const RELEASE_WITHOUT_BEACONS: &str = "0.1.0";

/// What is known of one program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProgramHealth {
    /// Which of the suite it is meant to be.
    pub name: &'static str,
    /// Where it is.
    pub address: Address,
    /// The release whose code it has, if any.
    pub release: Option<&'static str>,
    /// `None` if its storage is of no account, or its code is unknown anyway.
    pub origin: Option<Origin>,
    /// After any renewal.
    pub life: Life,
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
}

/// The health of a whole game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checkup {
    /// The game, its renderers, and any beacon and expansions.
    pub programs: Vec<ProgramHealth>,
    /// Whether a program that stops could not be restarted for now.
    pub activations_paused: bool,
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
        let (node, listed) = (game.node(), game.deployment());
        let activations_paused = node.has_paused_activations().await?;
        let examine =
            |program, address| examine(game, program, address, renewal, activations_paused);

        // Each program names the next, but only while it runs. The deployment file stands in for it.
        let kind = node.game_release_at(game.address()).await?.map_or(&GAME, |(kind, _)| kind);
        let mut programs = vec![examine(kind, game.address()).await?];
        let renderer = node.view(game.address(), IDungeonMiners::rendererCall, Block::Latest).await;
        if let Some(renderer) = if_answered(renderer)?.or(listed.renderer) {
            programs.push(examine(&RENDERER, renderer).await?);
            let portraits = node.view(renderer, IRenderer::portraitsCall, Block::Latest).await;
            if let Some(portraits) = if_answered(portraits)?.or(listed.portraits) {
                programs.push(examine(&PORTRAITS, portraits).await?);
            }
        }
        let has_beacon = kind.name == BEACON_GAME.name;
        if has_beacon {
            let beacon = node.view(game.address(), IBeaconGame::beaconCall, Block::Latest).await;
            if let Some(beacon) = if_answered(beacon)?.or(listed.beacon) {
                programs.push(examine(&BEACON, beacon).await?);
            }
        }
        for expansion in expansions.each() {
            programs.push(examine(expansion.program, expansion.address()).await?);
        }

        let mut fault = worst_fault(&programs);
        if has_beacon && fault.is_none() {
            fault = beacon_fault(game, expansions, &programs).await?;
        }
        for expansion in expansions.each() {
            if fault.is_none() {
                fault = expansions.check(&expansion).await.err().map(Fault::Expansion);
            }
        }
        Ok(Self { programs, activations_paused, fault })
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
    activations_paused: bool,
) -> Result<ProgramHealth> {
    let (node, name) =
        (game.node(), if program.name == BEACON_GAME.name { GAME.name } else { program.name });
    let release = node.release_at(address, program).await?;
    // All that the art programs store is one address, which the checkup follows.
    let holds_assets = ![RENDERER.name, PORTRAITS.name].contains(&name);
    let origin = match release.is_some() && holds_assets {
        true => Some(origin::of(node, address, game.deployment().block).await?),
        false => None,
    };
    let life = node.life_of(address).await?;
    let mut health = ProgramHealth { name, address, release, origin, life, renewal: None };
    if let Some(renewal) = renewal {
        health.renewal = renewal.apply(&health, activations_paused).await?;
        health.life = node.life_of(address).await?;
    }
    Ok(health)
}

async fn beacon_fault(
    game: &Game,
    expansions: &Expansions,
    programs: &[ProgramHealth],
) -> Result<Option<Fault>> {
    let is_quicknet = game.beacon().await?.is_some_and(|beacon| beacon.is_on(&QUICKNET));
    if game.chain_id() != dev::CHAIN_ID && !is_quicknet {
        return Ok(Some(Fault::OtherBeacon));
    }
    let expansions: Vec<_> = expansions.each().iter().map(Expansion::name).collect();
    let mut old =
        programs.iter().filter(|program| program.release == Some(RELEASE_WITHOUT_BEACONS));
    Ok(old
        .find(|program| expansions.contains(&program.name))
        .map(|program| Fault::IgnoresBeacon(program.name)))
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
