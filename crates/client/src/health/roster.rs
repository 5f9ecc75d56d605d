//! Which programs make up a game.

use alloy_primitives::Address;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::{IDungeonMiners, IRenderer};
use dungeon_miners_programs::{BEACON, BEACON_GAME, GAME, PORTRAITS, Program, RENDERER};

use crate::error::if_answered;
use crate::expansions::Expansions;
use crate::{Block, Game, Result};

/// Each program names the next, but only while it runs. The deployment file stands in for it.
#[derive(Debug)]
pub(super) struct Roster {
    pub game: Game,
    pub has_beacon: bool,
    renderer: Option<Address>,
    portraits: Option<Address>,
    beacon: Option<Address>,
    expansions: Expansions,
}

impl Roster {
    pub async fn new(game: &Game, expansions: &Expansions) -> Result<Self> {
        let kind = game.node().game_release_at(game.address()).await?;
        let has_beacon = kind.is_some_and(|(kind, _)| kind.name == BEACON_GAME.name);
        let (game, expansions) = (game.clone(), expansions.clone());
        Ok(Self { game, has_beacon, renderer: None, portraits: None, beacon: None, expansions })
    }

    /// All that can be found now. Restarting one may reveal another.
    pub async fn programs(&mut self) -> Result<Vec<(&'static Program, Address)>> {
        let (game, listed) = (self.game.address(), self.game.deployment());
        self.renderer = self.named(self.renderer, Some(game), IDungeonMiners::rendererCall).await?;
        let renderer = self.renderer.or(listed.renderer);
        self.portraits = self.named(self.portraits, renderer, IRenderer::portraitsCall).await?;
        let beacon_game = self.has_beacon.then_some(game);
        self.beacon = self.named(self.beacon, beacon_game, IDungeonMiners::beaconCall).await?;
        let own = [
            (if self.has_beacon { &BEACON_GAME } else { &GAME }, Some(game)),
            (&RENDERER, renderer),
            (&PORTRAITS, renderer.and(self.portraits.or(listed.portraits))),
            (&BEACON, beacon_game.and(self.beacon.or(listed.beacon))),
        ];
        let own = own.into_iter().filter_map(|(program, address)| Some((program, address?)));
        Ok(own.chain(self.expansions.each().iter().map(|it| (it.program, it.address()))).collect())
    }

    async fn named(
        &self,
        known: Option<Address>,
        by: Option<Address>,
        view: impl SolCall<Return = Address>,
    ) -> Result<Option<Address>> {
        match (known, by) {
            (None, Some(by)) => if_answered(self.game.node().view(by, view, Block::Latest).await),
            _ => Ok(known),
        }
    }
}

/// A beacon game's program has a name of its own, and the place of `game`.
pub(super) fn place_of(program: &Program) -> &'static str {
    if program.name == BEACON_GAME.name { GAME.name } else { program.name }
}
