//! Finding a game's expansions.

use alloy_primitives::{Address, fixed_bytes};
use dungeon_miners_abi::IExpansion::gameCall;
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;
use dungeon_miners_abi::ITraining::expeditionsCall;
use dungeon_miners_chain::dev;
use dungeon_miners_programs::{EXPEDITIONS, Program, TRAINING};

use super::{Expansion, Expeditions, Training};
use crate::error::if_answered;
use crate::life::Life;
use crate::{Block, Error, Game, Result};

const IS_ERC1155: supportsInterfaceCall =
    supportsInterfaceCall { interfaceId: fixed_bytes!("0xd9b67a26") };

/// Where a game's expansions are said to be. Either may be missing.
#[derive(Clone, Debug)]
pub struct Expansions {
    game: Game,
    expeditions: Option<Address>,
    training: Option<Address>,
}

impl Expansions {
    /// Takes the addresses given, then the deployment file's, and without a file looks for the
    /// newest on a dev chain.
    pub async fn find(
        game: &Game,
        expeditions: Option<Address>,
        training: Option<Address>,
    ) -> Result<Self> {
        let listed = game.deployment();
        let may_look = !game.is_listed && listed.chain_id == dev::CHAIN_ID;
        let mut deployed = Vec::new();
        if may_look && expeditions.and(training).is_none() {
            deployed = if_answered(game.node().deployed_programs().await)?.unwrap_or_default();
        }
        // An expansion is deployed after its game.
        let later = deployed.rsplit(|&address| address == game.address()).next().unwrap_or(&[]);

        let mut found = Self { game: game.clone(), expeditions, training };
        if found.expeditions.is_none() {
            found.expeditions = match found.used_by(training).await?.or(listed.expeditions) {
                None if may_look => found.newest(&EXPEDITIONS, later).await?,
                None => found.used_by(listed.training).await?,
                known => known,
            };
        }
        if found.training.is_none() && found.expeditions.is_some() {
            // Other expeditions than the file's don't go with the file's training.
            let is_same = listed.expeditions.is_none() || listed.expeditions == found.expeditions;
            let in_file = listed.training.filter(|_| is_same);
            found.training = found.newest(&TRAINING, later).await?.or(in_file);
        }
        Ok(found)
    }

    /// Those that were found, not yet checked.
    pub fn each(&self) -> Vec<Expansion> {
        let all = [(&EXPEDITIONS, self.expeditions), (&TRAINING, self.training)].into_iter();
        all.filter_map(|(program, at)| Some(Expansion::new(&self.game, program, at?))).collect()
    }

    /// The expeditions contract.
    ///
    /// # Errors
    ///
    /// `NoExpansion`, or as [`Expansions::check`].
    pub async fn expeditions(&self) -> Result<Expeditions> {
        self.checked(&EXPEDITIONS, self.expeditions).await.map(Expeditions)
    }

    /// The training contract.
    ///
    /// # Errors
    ///
    /// `NoExpansion`, or as [`Expansions::check`] for it or its expeditions.
    pub async fn training(&self) -> Result<Training> {
        let contract = self.checked(&TRAINING, self.training).await?;
        Ok(Training { contract, expeditions: self.expeditions().await? })
    }

    /// Checks that `expansion` is what it is said to be, and belongs to this game.
    ///
    /// # Errors
    ///
    /// `OtherGame`, `OtherExpeditions`, `Unrecognised`, `Stopped`, or the endpoint's failure.
    pub async fn check(&self, expansion: &Expansion) -> Result<()> {
        let (contract, address) = (expansion.contract(), expansion.address());
        let (theirs, ours) = (contract.constant(gameCall).await?, self.game.address());
        if theirs != ours {
            return Err(Error::OtherGame { program: expansion.name(), address, theirs, ours });
        }
        if expansion.name() == EXPEDITIONS.name {
            let is_erc1155 = contract.constant(IS_ERC1155).await?;
            return is_erc1155.then_some(()).ok_or_else(|| contract.unrecognised());
        }
        let theirs = contract.constant(expeditionsCall).await?;
        match self.expeditions.filter(|&ours| ours != theirs) {
            Some(ours) => Err(Error::OtherExpeditions { address, theirs, ours }),
            None => Ok(()),
        }
    }

    async fn checked(&self, program: &'static Program, at: Option<Address>) -> Result<Expansion> {
        let missing = Error::NoExpansion { program: program.name, game: self.game.address() };
        let expansion = Expansion::new(&self.game, program, at.ok_or(missing)?);
        self.check(&expansion).await?;
        Ok(expansion)
    }

    async fn used_by(&self, training: Option<Address>) -> Result<Option<Address>> {
        let Some(training) = training else { return Ok(None) };
        if_answered(self.game.node().view(training, expeditionsCall, Block::Latest).await)
    }

    async fn newest(
        &self,
        program: &'static Program,
        among: &[Address],
    ) -> Result<Option<Address>> {
        let node = self.game.node();
        for &address in among.iter().rev() {
            let fits = match node.life_of(address).await? {
                Life::Active { .. } => {
                    if_answered(self.checked(program, Some(address)).await)?.is_some()
                }
                // A stopped program answers nothing, but can be known by its code.
                _ => node.release_at(address, program).await?.is_some(),
            };
            if fits {
                return Ok(Some(address));
            }
        }
        Ok(None)
    }
}
