//! Which bytes to deploy for each program.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use alloy_primitives::Address;
use alloy_sol_types::SolValue;
use dungeon_miners_devnet::{Chain, DeployError};
use dungeon_miners_drand::Network;
use dungeon_miners_programs::beacon_constructor_args;

use crate::{
    BEACON, BEACON_GAME, EXPEDITIONS, Expansions, GAME, PORTRAITS, PROGRAMS, Program, RENDERER,
    Settings, Suite, TRAINING,
};

/// A set of programs: this release's, but for any that a folder has replaced.
#[derive(Clone, Debug, Default)]
pub struct Build {
    replaced: BTreeMap<&'static str, Vec<u8>>,
}

impl Build {
    /// Takes each program for which `folder` has a file, such as `game.wasm`.
    ///
    /// # Errors
    ///
    /// If it has none, or one can't be read.
    pub fn from_folder(folder: &Path) -> io::Result<Self> {
        let mut replaced = BTreeMap::new();
        for program in PROGRAMS {
            let path = folder.join(program.name).with_extension("wasm");
            if path.try_exists()? {
                replaced.insert(program.name, fs::read(path)?);
            }
        }
        if replaced.is_empty() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "found no file such as game.wasm"));
        }
        Ok(Self { replaced })
    }

    /// As [`deploy`](crate::deploy).
    pub fn deploy(
        &self,
        chain: &mut Chain,
        from: Address,
        settings: &Settings,
    ) -> Result<Suite, DeployError> {
        let (portraits, renderer) = self.deploy_renderers(chain, from)?;
        let game =
            chain.deploy(from, self.wasm(GAME), Some(&settings.constructor_args(renderer)))?;
        Ok(Suite { game, renderer, portraits, beacon: None })
    }

    /// As [`Build::deploy`], for a beacon game on `network`. The settings' `entropy` is not used.
    pub fn deploy_beacon_game(
        &self,
        chain: &mut Chain,
        from: Address,
        settings: &Settings,
        network: &Network,
    ) -> Result<Suite, DeployError> {
        let (portraits, renderer) = self.deploy_renderers(chain, from)?;
        let beacon =
            chain.deploy(from, self.wasm(BEACON), Some(&beacon_constructor_args(network)))?;
        let args = settings.beacon_game_args(renderer, beacon);
        let game = chain.deploy(from, self.wasm(BEACON_GAME), Some(&args))?;
        Ok(Suite { game, renderer, portraits, beacon: Some(beacon) })
    }

    /// As [`deploy_expansions`](crate::deploy_expansions).
    pub fn deploy_expansions(
        &self,
        chain: &mut Chain,
        from: Address,
        game: Address,
    ) -> Result<Expansions, DeployError> {
        let expeditions = chain.deploy(from, self.wasm(EXPEDITIONS), Some(&game.abi_encode()))?;
        let training = chain.deploy(from, self.wasm(TRAINING), Some(&expeditions.abi_encode()))?;
        Ok(Expansions { expeditions, training })
    }

    fn deploy_renderers(
        &self,
        chain: &mut Chain,
        from: Address,
    ) -> Result<(Address, Address), DeployError> {
        let portraits = chain.deploy(from, self.wasm(PORTRAITS), None)?;
        let renderer = chain.deploy(from, self.wasm(RENDERER), Some(&portraits.abi_encode()))?;
        Ok((portraits, renderer))
    }

    fn wasm(&self, program: Program) -> &[u8] {
        self.replaced.get(program.name).map_or(program.wasm, Vec::as_slice)
    }
}
