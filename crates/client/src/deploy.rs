//! Deploying a game and its expansions from a checkout, with cargo-stylus.
//!
//! Nothing is spent until the chain and every program are known to be fit. Each program is then
//! found on the chain and read back before anything is paid for that builds on it.

mod cargo_stylus;
mod checks;

use std::collections::BTreeMap;

use alloy_primitives::{Address, U256, hex};
use dungeon_miners_abi::{IDungeonMiners, IRenderer};
use dungeon_miners_arbitrum::{HISTORY, STYLUS_DEPLOYER, chain_name, dev};
use dungeon_miners_drand::{DEV, Network, QUICKNET};
use dungeon_miners_engine::Entropy;
pub use dungeon_miners_programs::Settings;
use dungeon_miners_programs::{
    BEACON, BEACON_GAME, EXPEDITIONS, GAME, PORTRAITS, Program, RENDERER, TRAINING,
};

pub use self::cargo_stylus::CargoStylus;
use crate::store::Store;
use crate::{Beacon, Block, Contract, Deployment, Error, Node, Notice};

/// The programs in the order of deployment. Each but the first takes the address of the one before.
const ORDER: [Program; 5] = [PORTRAITS, RENDERER, GAME, EXPEDITIONS, TRAINING];

/// Why a deployment stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant and its fields")]
pub enum DeployError {
    #[error(transparent)]
    Client(#[from] Error),
    #[error("the {given} program is given without the {needed} program that it uses")]
    MissingBase { given: &'static str, needed: &'static str },
    #[error("the game is on {}, but the endpoint is on {}", chain_name(*wanted), chain_name(*found))]
    WrongChain { found: u64, wanted: u64 },
    #[error("Stylus activations are paused on this chain. Nothing was spent")]
    ActivationsPaused,
    #[error("this chain does not take programs over 24 KB: it needs ArbOS 60")]
    NoFragments,
    #[error("this chain has no StylusDeployer at {STYLUS_DEPLOYER}")]
    NoDeployer,
    #[error("sealed entropy needs the history contract at {HISTORY}, which this chain lacks")]
    NoHistoryForGame,
    #[error(
        "expeditions and training need the history contract at {HISTORY}, which this chain lacks"
    )]
    NoHistoryForExpansions,
    #[error("off a dev chain the beacon must be quicknet's, or its rounds could be foreseen")]
    UnsafeBeacon,
    #[error("cargo-stylus takes only an http:// or https:// endpoint")]
    NeedsHttp,
    #[error("cargo stylus {command} failed for the {program} program:\n{output}")]
    CargoStylus { command: &'static str, program: &'static str, output: String },
    #[error("cargo stylus reported success, but the chain shows no new {program} program")]
    NotFound { program: &'static str },
    #[error("the {program} program at {address} is not active")]
    Inactive { program: &'static str, address: Address },
    #[error("{view} on {address} gave {found}, not {wanted}")]
    Mismatch { address: Address, view: &'static str, found: String, wanted: String },
}

type Result<T> = std::result::Result<T, DeployError>;

/// What to deploy, and how much of it is on the chain.
#[derive(Clone, Debug)]
pub struct Plan {
    subject: Subject,
    /// Of a new beacon game. Its beacon is deployed first, outside the order.
    network: Option<&'static Network>,
    programs: &'static [Program],
    addresses: BTreeMap<&'static str, Address>,
}

#[derive(Clone, Debug)]
enum Subject {
    NewGame(Settings),
    GameInPlay(Box<Deployment>),
}

impl Plan {
    /// A game, with or without expeditions and training.
    pub fn game(settings: Settings, with_expansions: bool) -> Self {
        let programs = if with_expansions { &ORDER[..] } else { &ORDER[..3] };
        Self {
            subject: Subject::NewGame(settings),
            network: None,
            programs,
            addresses: BTreeMap::new(),
        }
    }

    /// A beacon game on `network`, unless a beacon is reused. The settings' `entropy` is not used.
    pub fn beacon_game(
        settings: Settings,
        network: &'static Network,
        with_expansions: bool,
    ) -> Self {
        Self { network: Some(network), ..Self::game(settings, with_expansions) }
    }

    /// The expansions that a deployment lacks. Its other keys are kept.
    pub fn expansions_for(mut deployment: Deployment) -> Self {
        let game = [(GAME.name, Some(deployment.game))];
        let others = optional_keys(&mut deployment).map(|(name, address)| (name, *address));
        let addresses = others.into_iter().chain(game).filter_map(|(name, at)| Some((name, at?)));
        let subject = Subject::GameInPlay(Box::new(deployment));
        Self { addresses: addresses.collect(), subject, network: None, programs: &ORDER }
    }

    /// Uses the program at `address` instead of deploying one.
    pub fn reuse(&mut self, program: &Program, address: Address) {
        self.addresses.insert(program.name, address);
    }

    /// The programs that a later plan should reuse, if this one has stopped halfway.
    pub fn on_chain(&self) -> impl Iterator<Item = (&'static str, Address)> {
        let own = match self.subject {
            Subject::NewGame(_) => self.programs,
            Subject::GameInPlay(_) => &ORDER[3..],
        };
        own.iter()
            .chain(self.network.map(|_| &BEACON))
            .filter_map(|program| Some((program.name, self.address(program)?)))
    }

    /// Deploys what is not on the chain, checks all of it, and gives the deployment file.
    ///
    /// # Errors
    ///
    /// Any [`DeployError`]. [`Plan::on_chain`] then lists what was paid for.
    pub async fn run(&mut self, node: &Node, tool: &CargoStylus) -> Result<Deployment> {
        let chain_id = self.check_chain(node).await?;
        for (base, program) in self.programs.iter().zip(&self.programs[1..]) {
            if self.address(program).is_some() && self.address(base).is_none() {
                return Err(DeployError::MissingBase { given: program.name, needed: base.name });
            }
        }
        if self.network.is_some()
            && self.address(&GAME).is_some()
            && self.address(&BEACON).is_none()
        {
            return Err(DeployError::MissingBase { given: GAME.name, needed: BEACON.name });
        }
        for program in self.programs.iter().chain(self.network.map(|_| &BEACON)) {
            match self.address(program) {
                Some(address) => checks::active(node, program, address).await?,
                None => tool.check(node, self.source(program)).await?,
            }
        }

        // A game that is already there may be of any age.
        let is_new = self.address(&GAME).is_none();
        let first_block = if is_new { node.block_number().await? } else { 0 };
        let beacon = self.provide_beacon(node, tool, chain_id).await?;
        let (mut base, mut game) = (Address::ZERO, Address::ZERO);
        for program in self.programs {
            let address = match self.address(program) {
                Some(address) => address,
                None => self.deploy(node, tool, program, base).await?,
            };
            if program.name == GAME.name {
                game = address;
            }
            let contract = Contract::new(node, program, address);
            checks::read_back(&contract, base, game, self.settings(), beacon).await?;
            base = address;
        }
        Ok(self.deployment(node, chain_id, game, first_block))
    }

    fn address(&self, program: &Program) -> Option<Address> {
        self.addresses.get(program.name).copied()
    }

    /// The program to build for a place in the order.
    fn source<'a>(&self, program: &'a Program) -> &'a Program {
        if program.name == GAME.name && self.network.is_some() { &BEACON_GAME } else { program }
    }

    async fn provide_beacon(
        &mut self,
        node: &Node,
        tool: &CargoStylus,
        chain_id: u64,
    ) -> Result<Option<Address>> {
        if self.network.is_none() {
            return Ok(None);
        }
        let address = match self.address(&BEACON) {
            Some(address) => address,
            None => self.deploy(node, tool, &BEACON, Address::ZERO).await?,
        };
        let is_quicknet =
            Beacon::open(node, address, &[], &Store::default()).await?.is_on(&QUICKNET);
        (is_quicknet || chain_id == dev::CHAIN_ID)
            .then_some(Some(address))
            .ok_or(DeployError::UnsafeBeacon)
    }

    fn settings(&self) -> Option<&Settings> {
        match &self.subject {
            Subject::NewGame(settings) => Some(settings),
            Subject::GameInPlay(_) => None,
        }
    }

    /// Gives the chain's id, once the chain is known to be fit for the plan.
    async fn check_chain(&mut self, node: &Node) -> Result<u64> {
        let chain_id = node.chain_id().await?;
        if let Subject::GameInPlay(deployment) = &self.subject {
            if deployment.chain_id != chain_id {
                return Err(DeployError::WrongChain {
                    found: chain_id,
                    wanted: deployment.chain_id,
                });
            }
            // The game knows these two, so a file need not.
            let game = Contract::new(node, &GAME, deployment.game);
            let renderer = game.view(IDungeonMiners::rendererCall, Block::Latest).await?;
            let renderer = *self.addresses.entry(RENDERER.name).or_insert(renderer);
            let renderer = Contract::new(node, &RENDERER, renderer);
            let portraits = renderer.view(IRenderer::portraitsCall, Block::Latest).await?;
            self.addresses.entry(PORTRAITS.name).or_insert(portraits);
        }
        if self.network == Some(&DEV) && chain_id != dev::CHAIN_ID {
            return Err(DeployError::UnsafeBeacon);
        }
        checks::chain(node).await?;
        if node.code(HISTORY).await?.is_empty() {
            let is_sealed =
                self.settings().is_some_and(|settings| settings.entropy == Entropy::Sealed);
            if is_sealed && self.network.is_none() {
                return Err(DeployError::NoHistoryForGame);
            } else if self.programs.len() == ORDER.len() {
                return Err(DeployError::NoHistoryForExpansions);
            }
        }
        Ok(chain_id)
    }

    async fn deploy(
        &mut self,
        node: &Node,
        tool: &CargoStylus,
        program: &Program,
        base: Address,
    ) -> Result<Address> {
        let beacon = self.network.and(self.address(&BEACON));
        let arguments = match (self.settings(), self.network) {
            _ if program.name == PORTRAITS.name => Vec::new(),
            (_, Some(network)) if program.name == BEACON.name => vec![
                hex::encode_prefixed(network.uncompressed_key),
                network.schedule.genesis.to_string(),
                network.schedule.period.to_string(),
                network.known_round.0.to_string(),
                hex::encode_prefixed(network.known_round.1),
            ],
            (Some(settings), _) if program.name == GAME.name => vec![
                settings.treasury.to_string(),
                base.to_string(),
                U256::from(settings.price.wei()).to_string(),
                settings.difficulty.to_string(),
                settings.curve.id().to_string(),
                beacon.map_or(settings.entropy.id().to_string(), |beacon| beacon.to_string()),
            ],
            _ => vec![base.to_string()],
        };
        node.notify(Notice::Deploying { program: program.name });
        let (address, transaction) = tool.deploy(node, self.source(program), &arguments).await?;
        // A deployment can succeed and its activation fail, so the chain has the last word.
        checks::active(node, program, address).await?;
        self.reuse(program, address);
        node.notify(Notice::Deployed { program: program.name, address, transaction });
        Ok(address)
    }

    fn deployment(&self, node: &Node, chain_id: u64, game: Address, block: u64) -> Deployment {
        let mut deployment = match &self.subject {
            Subject::GameInPlay(deployment) => (**deployment).clone(),
            Subject::NewGame(_) => {
                let (mut deployment, endpoint) = (Deployment::new(chain_id, game), node.endpoint());
                // The file gets published, and any other URL may hold an API key.
                let is_public = endpoint.is_local() && endpoint.is_origin_only();
                deployment.rpc = is_public.then(|| endpoint.url().to_owned());
                deployment.block = block;
                deployment
            }
        };
        for (name, address) in optional_keys(&mut deployment) {
            *address = self.addresses.get(name).copied();
        }
        deployment
    }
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
