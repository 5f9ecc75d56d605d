//! Which programs make up a game.

use alloy_primitives::Address;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::{IDungeonMiners, IRenderer};
use dungeon_miners_programs::{BEACON, GAME, PORTRAITS, Program, RENDERER};

use crate::error::if_answered;
use crate::expansions::Expansions;
use crate::{Block, Game, Result};

/// Each program names the next, but only while it runs. The deployment file stands in for it.
#[derive(Debug)]
pub(super) struct Roster {
    game: Game,
    renderer: Option<Address>,
    portraits: Option<Address>,
    beacon: Option<Address>,
    expansions: Expansions,
}

impl Roster {
    pub fn new(game: &Game, expansions: &Expansions) -> Self {
        let (game, expansions) = (game.clone(), expansions.clone());
        Self { game, renderer: None, portraits: None, beacon: None, expansions }
    }

    /// All that can be found now. Restarting one may reveal another.
    pub async fn programs(&mut self) -> Result<Vec<(&'static Program, Address)>> {
        let (game, listed) = (self.game.address(), self.game.deployment());
        self.renderer = self.named(self.renderer, Some(game), IDungeonMiners::rendererCall).await?;
        let renderer = self.renderer.or(listed.renderer);
        self.portraits = self.named(self.portraits, renderer, IRenderer::portraitsCall).await?;
        self.beacon = self.named(self.beacon, Some(game), IDungeonMiners::beaconCall).await?;
        let own = [
            (&GAME, Some(game)),
            (&RENDERER, renderer),
            (&PORTRAITS, renderer.and(self.portraits.or(listed.portraits))),
            (&BEACON, self.beacon.or(listed.beacon)),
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
