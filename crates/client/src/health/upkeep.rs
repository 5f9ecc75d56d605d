//! Keeping a game's programs running, unattended.

use super::roster::Roster;
use super::{Life, Renewal};
use crate::expansions::Expansions;
use crate::{Player, Result, Sent};

/// A program is kept alive once it has fewer seconds left, so a keeper may be away for that long.
const RENEWAL_TIME: u64 = 120 * 86_400;

/// Renews what is due, each time that it is asked.
#[derive(Debug)]
pub struct Upkeep {
    roster: Roster,
    renewal: Renewal,
}

/// What was found of one program, and done about it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tended {
    /// Which program it is.
    pub name: &'static str,
    /// As it was found.
    pub before: Life,
    /// After any renewal.
    pub life: Life,
    /// A stopped program is left alone while activations are paused.
    pub renewal: Result<Option<Sent>>,
}

impl Upkeep {
    /// The player pays the chain's fees.
    pub fn new(player: &Player, expansions: &Expansions) -> Self {
        let renewal = Renewal { player: player.clone(), keepalive: true, reactivate: true };
        Self { roster: Roster::new(player.game(), expansions), renewal }
    }

    /// Keeps alive each program that has under 120 days left, and restarts each that has stopped.
    pub async fn tend(&mut self) -> Result<Vec<Tended>> {
        let (node, mut all) = (self.renewal.player.game().node(), Vec::new());
        for (program, address) in self.roster.programs().await? {
            let (name, before) = (program.name, node.life_of(address).await?);
            let (mut life, mut renewal) = (before, Ok(None));
            if before.seconds_left().is_none_or(|left| left < RENEWAL_TIME) {
                renewal = self.renewal.apply(name, address, before).await;
                life = node.life_of(address).await?;
            }
            all.push(Tended { name, before, life, renewal });
        }
        Ok(all)
    }
}
