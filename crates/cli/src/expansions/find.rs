//! From the command line to a game's expansions.

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, fixed_bytes};
use anyhow::{Context, Result, ensure};
use dungeon_miners_abi::IExpansion::gameCall;
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;
use dungeon_miners_abi::ITraining::expeditionsCall;
use dungeon_miners_devnet::CHAIN_ID;
use dungeon_miners_suite::{EXPEDITIONS, Program, TRAINING};

use super::Expansion;
use crate::game::{Game, deployed_programs};
use crate::programs::{self, Life};
use crate::{input, rpc};

const IS_ERC1155: supportsInterfaceCall =
    supportsInterfaceCall { interfaceId: fixed_bytes!("0xd9b67a26") };

/// The flags that say where the expansions are.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Addresses {
    /// The expeditions contract [default: the deployment file's; on a dev chain, the game's newest]
    #[arg(long, value_name = "ADDRESS", value_parser = input::address)]
    #[arg(env = "DUNGEON_MINERS_EXPEDITIONS", hide_env_values = true)]
    expeditions: Option<Address>,

    /// The training contract [default: found in the same way]
    #[arg(long, value_name = "ADDRESS", value_parser = input::address)]
    #[arg(env = "DUNGEON_MINERS_TRAINING", hide_env_values = true)]
    training: Option<Address>,
}

/// Where a game's expansions are said to be. Either may be missing.
#[derive(Clone, Copy)]
pub struct Expansions<'a> {
    game: &'a Game,
    expeditions: Option<Address>,
    training: Option<Address>,
}

impl Addresses {
    /// Takes the flags first, then the deployment file, and without one looks on a dev chain.
    pub fn find<'a>(&self, game: &'a Game) -> Result<Expansions<'a>> {
        let (rpc, listed) = (&game.rpc, &game.deployment);
        let may_look = !game.is_listed && listed.chain_id == CHAIN_ID;
        let deployed = if may_look { deployed_programs(rpc)? } else { Vec::new() };
        // An expansion is deployed after its game.
        let later = deployed.rsplit(|&address| address == game.address()).next().unwrap_or(&[]);
        let used_by = |training: Option<Address>| match training {
            Some(training) => rpc::answer(rpc.view(training, &expeditionsCall, Block::Latest)),
            None => Ok(None),
        };

        let mut found = Expansions { game, expeditions: self.expeditions, training: self.training };
        if found.expeditions.is_none() {
            found.expeditions = match used_by(self.training)?.or(listed.expeditions) {
                None if may_look => found.newest(&EXPEDITIONS, later)?,
                None => used_by(listed.training)?,
                known => known,
            };
        }
        if found.training.is_none() && found.expeditions.is_some() {
            // Other expeditions than the file's don't go with the file's training.
            let is_same = listed.expeditions.is_none() || listed.expeditions == found.expeditions;
            found.training =
                found.newest(&TRAINING, later)?.or(listed.training.filter(|_| is_same));
        }
        Ok(found)
    }
}

impl<'a> Expansions<'a> {
    /// Those that the deployment has, not yet checked.
    pub fn each(&self) -> impl Iterator<Item = Expansion<'a>> + use<'a> {
        let game = self.game;
        let all = [(&EXPEDITIONS, self.expeditions), (&TRAINING, self.training)].into_iter();
        all.filter_map(move |(program, at)| Some(Expansion { game, program, address: at? }))
    }

    /// The contract that runs `program`, checked.
    pub fn get(&self, program: &Program) -> Result<Expansion<'a>> {
        let (game, name) = (self.game, program.name);
        let found = self.each().find(|found| found.name() == name).with_context(|| {
            format!(
                "no {name} contract is known for the game at {game}. Name it with --{name} \
                 ADDRESS, or deploy the expansions with `scripts/deploy.sh --add-to FILE`"
            )
        })?;
        self.check(&found)?;
        Ok(found)
    }

    /// Fails unless `contract` is what it is said to be, and belongs to this game.
    pub fn check(&self, contract: &Expansion) -> Result<()> {
        let (name, address) = (contract.name(), contract.address);
        let (theirs, ours) = (contract.view(&gameCall, Block::Latest)?, self.game.address());
        ensure!(
            theirs == ours,
            "the {name} contract at {address} belongs to the game at {theirs}, not to {ours}. \
             Check --{name} and --game, or the deployment file"
        );
        if name == EXPEDITIONS.name {
            ensure!(contract.view(&IS_ERC1155, Block::Latest)?, contract.unrecognised());
        } else {
            let theirs = contract.view(&expeditionsCall, Block::Latest)?;
            if let Some(ours) = self.expeditions.filter(|&ours| ours != theirs) {
                anyhow::bail!(
                    "the training contract at {address} uses the expeditions at {theirs}, not \
                     {ours}. Check --training and --expeditions, or the deployment file"
                );
            }
        }
        Ok(())
    }

    fn newest(&self, program: &'static Program, among: &[Address]) -> Result<Option<Address>> {
        let (game, rpc) = (self.game, &self.game.rpc);
        for &address in among.iter().rev() {
            let fits = match programs::life(rpc, address)? {
                Life::Active { .. } => match self.check(&Expansion { game, program, address }) {
                    Err(error) if rpc::is_unanswered(&error) => return Err(error),
                    checked => checked.is_ok(),
                },
                // A stopped program answers nothing, but can be known by its code.
                _ => programs::is_release(rpc, address, program)?,
            };
            if fits {
                return Ok(Some(address));
            }
        }
        Ok(None)
    }
}
