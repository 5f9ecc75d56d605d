//! What is to be deployed, and how much of it is on the chain.

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::{IDungeonMiners, IRenderer};
use dungeon_miners_chain::dev;
use dungeon_miners_drand::{DEV, Network, QUICKNET};
use dungeon_miners_engine::Entropy;
use dungeon_miners_engine::season::DEFAULT_LULL;
use dungeon_miners_programs::{
    BEACON, EXPEDITIONS, GAME, PORTRAITS, Program, RENDERER, Settings, THIS_RELEASE, TRAINING,
    beacon_constructor_args,
};

use super::{DeployError, Result, checks};
use crate::earlier::{if_present, programs::earlier_release_at};
use crate::store::Store;
use crate::{Beacon, Block, Contract, Deployment, Node};

/// The order of deployment.
const ORDER: [&Program; 6] = [&BEACON, &PORTRAITS, &RENDERER, &GAME, &EXPEDITIONS, &TRAINING];

/// Each program whose constructor takes the address of another, with that one.
const BASES: [(&Program, &Program); 4] =
    [(&RENDERER, &PORTRAITS), (&GAME, &RENDERER), (&EXPEDITIONS, &GAME), (&TRAINING, &EXPEDITIONS)];

/// What to deploy, and how much of it is on the chain.
#[derive(Clone, Debug)]
pub struct Plan {
    subject: Subject,
    with_expansions: bool,
    /// Whether the game that it reuses is of an earlier release.
    is_before_seasons: bool,
    addresses: BTreeMap<&'static str, Address>,
}

#[derive(Clone, Debug)]
enum Subject {
    NewGame(Settings, &'static Network),
    GameInPlay(Box<Deployment>),
}

impl Plan {
    /// A game whose beacon verifies `network`'s rounds, with or without expeditions and training.
    pub fn game(settings: Settings, network: &'static Network, with_expansions: bool) -> Self {
        let subject = Subject::NewGame(settings, network);
        Self { subject, with_expansions, is_before_seasons: false, addresses: BTreeMap::new() }
    }

    /// The expansions that a deployment lacks. Its other keys are kept.
    pub fn expansions_for(mut deployment: Deployment) -> Self {
        let game = [(GAME.name, Some(deployment.game))];
        let others = optional_keys(&mut deployment).map(|(name, address)| (name, *address));
        let addresses = others.into_iter().chain(game).filter_map(|(name, at)| Some((name, at?)));
        let subject = Subject::GameInPlay(Box::new(deployment));
        Self {
            addresses: addresses.collect(),
            subject,
            with_expansions: true,
            is_before_seasons: false,
        }
    }

    /// Uses the program at `address` instead of deploying one.
    pub fn reuse(&mut self, program: &Program, address: Address) {
        self.addresses.insert(program.name, address);
    }

    /// Takes over an unfinished launch of an earlier release, if its `game` is on the chain, and
    /// gives that release. This release's programs would lead to another address.
    pub async fn take_over(
        &mut self,
        node: &Node,
        game: Address,
        transactions: &BTreeMap<String, B256>,
    ) -> Result<Option<&'static str>> {
        let release = earlier_release_at(node, game, &GAME).await?;
        if release.is_none() || self.address(&GAME).is_some_and(|wanted| wanted != game) {
            return Ok(None);
        }
        self.reuse(&GAME, game);
        for expansion in [EXPEDITIONS, TRAINING] {
            if let Some(&transaction) = transactions.get(expansion.name)
                && let Some(address) = node.program_created_by(transaction).await?
            {
                self.addresses.entry(expansion.name).or_insert(address);
            }
        }
        Ok(release)
    }

    /// The programs that a later plan should reuse, if this one has stopped halfway.
    pub fn on_chain(&self) -> impl Iterator<Item = (&'static str, Address)> {
        let own =
            self.programs().filter(|program| self.settings().is_some() || is_expansion(program));
        own.filter_map(|program| Some((program.name, self.address(program)?)))
    }

    /// Those of a new game.
    pub fn settings(&self) -> Option<&Settings> {
        match &self.subject {
            Subject::NewGame(settings, _) => Some(settings),
            Subject::GameInPlay(_) => None,
        }
    }

    /// The lull in those settings, unless the game has no seasons.
    pub fn lull(&self) -> Option<u32> {
        let Settings { entropy, lull, .. } = *self.settings()?;
        (entropy == Entropy::Beacon && !self.is_before_seasons).then_some(lull)
    }

    /// The network of the beacon that a new game gets, unless it reuses one.
    pub fn network(&self) -> Option<&'static Network> {
        match self.subject {
            Subject::NewGame(_, network) => Some(network),
            Subject::GameInPlay(_) => None,
        }
    }

    /// Where a program is, once it is reused or deployed.
    pub fn address(&self, program: &Program) -> Option<Address> {
        self.addresses.get(program.name).copied()
    }

    /// Checks that the chain and the treasury are fit, and that what it reuses is what it should be.
    pub async fn check(&mut self, node: &Node) -> Result<()> {
        let chain_id = node.chain_id().await?;
        if let Subject::GameInPlay(deployment) = &self.subject
            && deployment.chain_id != chain_id
        {
            return Err(DeployError::WrongChain { found: chain_id, wanted: deployment.chain_id });
        }
        match self.address(&GAME) {
            Some(game) => self.reuse_programs_of(node, game).await?,
            None => self.refuse_earlier_art(node).await?,
        }
        if self.network() == Some(&DEV) && chain_id != dev::CHAIN_ID {
            return Err(DeployError::UnsafeBeacon);
        }
        checks::chain(node).await?;
        if let Some(settings) = self.settings()
            && chain_id != dev::CHAIN_ID
            && self.address(&GAME).is_none()
        {
            checks::treasury(node, settings.treasury).await?;
        }
        for (program, base) in BASES {
            if self.address(program).is_some() && self.address(base).is_none() {
                return Err(DeployError::MissingBase { given: program.name, needed: base.name });
            }
        }
        for program in self.programs() {
            if let Some(address) = self.address(program) {
                self.read_back(node, program, address).await?;
            }
        }
        Ok(())
    }

    /// A game on the chain names the programs that it calls, so neither a file nor a flag need do so.
    async fn reuse_programs_of(&mut self, node: &Node, game: Address) -> Result<()> {
        let contract = Contract::new(node, &GAME, game);
        let renderer = contract.view(IDungeonMiners::rendererCall, Block::Latest).await?;
        let renderer = *self.addresses.entry(RENDERER.name).or_insert(renderer);
        let renderer = Contract::new(node, &RENDERER, renderer);
        let portraits = renderer.view(IRenderer::portraitsCall, Block::Latest).await?;
        self.addresses.entry(PORTRAITS.name).or_insert(portraits);

        // No flag asks for a sealed game, yet an earlier release may have left one to finish.
        let entropy = contract.view(IDungeonMiners::entropyCall, Block::Latest).await?;
        if let Subject::NewGame(settings, _) = &mut self.subject
            && entropy == Entropy::Sealed.id()
        {
            settings.entropy = Entropy::Sealed;
        }
        let lull = if_present(contract.view(IDungeonMiners::lullCall, Block::Latest).await)?;
        self.is_before_seasons = lull.is_none();
        if lull.is_none() && self.settings().is_some_and(|settings| settings.lull != DEFAULT_LULL) {
            return Err(DeployError::GameHasNoLull { game });
        }
        match if_present(contract.view(IDungeonMiners::beaconCall, Block::Latest).await)? {
            Some(beacon) => drop(self.addresses.entry(BEACON.name).or_insert(beacon)),
            None if self.settings().is_some() && self.missing().is_empty() => {}
            None => return Err(DeployError::GameHasNoBeacon { game }),
        }
        Ok(())
    }

    /// A game's renderer is fixed for good, so one that can't draw its Miners must not get that far.
    async fn refuse_earlier_art(&self, node: &Node) -> Result<()> {
        for program in [&RENDERER, &PORTRAITS] {
            if let Some(address) = self.address(program)
                && let Some(release) = earlier_release_at(node, address, program).await?
            {
                return Err(DeployError::EarlierArt { program: program.name, address, release });
            }
        }
        Ok(())
    }

    /// The deployment file, once every program has an address. `block` is no later than a new game.
    pub fn deployment(
        &self,
        node: &Node,
        chain_id: u64,
        block: u64,
        transactions: &BTreeMap<String, B256>,
    ) -> Deployment {
        let mut deployment = match &self.subject {
            Subject::GameInPlay(deployment) => (**deployment).clone(),
            Subject::NewGame(..) => {
                let game = self.address(&GAME).unwrap_or_default();
                let (mut deployment, endpoint) = (Deployment::new(chain_id, game), node.endpoint());
                // The file gets published. Any other URL may hold an API key, and on any other chain
                // this one would send each visitor to their own computer.
                let is_public =
                    chain_id == dev::CHAIN_ID && endpoint.is_local() && endpoint.is_origin_only();
                deployment.rpc = is_public.then(|| endpoint.url().to_owned());
                (deployment.block, deployment.release) = (block, Some(THIS_RELEASE.to_owned()));
                deployment
            }
        };
        for (name, address) in optional_keys(&mut deployment) {
            *address = self.addresses.get(name).copied();
        }
        deployment.transactions.extend(transactions.clone());
        deployment
    }

    /// Those that have no address yet, in order.
    pub(super) fn missing(&self) -> Vec<&'static Program> {
        self.programs().filter(|program| self.address(program).is_none()).collect()
    }

    /// The encoded arguments of a program's constructor, if it has one.
    pub(super) fn arguments(&self, program: &Program) -> Option<Vec<u8>> {
        if program.name == BEACON.name {
            return self.network().map(beacon_constructor_args);
        }
        let base = self.base_of(program)?;
        Some(match self.settings().filter(|_| program.name == GAME.name) {
            Some(settings) => settings.constructor_args(base, self.address(&BEACON)?),
            None => base.abi_encode(),
        })
    }

    pub(super) fn base_of(&self, program: &Program) -> Option<Address> {
        self.address(BASES.iter().find(|(user, _)| user.name == program.name)?.1)
    }

    /// Fails unless a program is active, works, and has the plan's settings.
    pub(super) async fn read_back(
        &self,
        node: &Node,
        program: &Program,
        address: Address,
    ) -> Result<()> {
        checks::active(node, program, address).await?;
        if program.name == BEACON.name {
            let beacon = Beacon::open(node, address, &[], &Store::default()).await?;
            let is_safe = beacon.is_on(&QUICKNET) || node.chain_id().await? == dev::CHAIN_ID;
            return is_safe.then_some(()).ok_or(DeployError::UnsafeBeacon);
        }
        let base = self.base_of(program).unwrap_or_default();
        let contract = Contract::new(node, program, address);
        checks::read_back(&contract, base, self).await
    }

    fn programs(&self) -> impl Iterator<Item = &'static Program> {
        ORDER.into_iter().filter(|program| match program.name == BEACON.name {
            // Only a game of an earlier release can be on the chain without one.
            true => self.address(&BEACON).is_some() || self.address(&GAME).is_none(),
            false => self.with_expansions || !is_expansion(program),
        })
    }
}

fn is_expansion(program: &Program) -> bool {
    [EXPEDITIONS.name, TRAINING.name].contains(&program.name)
}

fn optional_keys(file: &mut Deployment) -> [(&'static str, &mut Option<Address>); 5] {
    [
        (BEACON.name, &mut file.beacon),
        (PORTRAITS.name, &mut file.portraits),
        (RENDERER.name, &mut file.renderer),
        (EXPEDITIONS.name, &mut file.expeditions),
        (TRAINING.name, &mut file.training),
    ]
}
