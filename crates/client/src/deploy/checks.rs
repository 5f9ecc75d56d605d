//! What a deployment checks before it spends anything, and afterwards.

use std::fmt::Display;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::{IDungeonMiners, IExpansion, IExpeditions, IRenderer, ITraining};
use dungeon_miners_chain::ArbOwnerPublic::getMaxStylusContractFragmentsCall;
use dungeon_miners_chain::{ARB_OWNER_PUBLIC, STYLUS_DEPLOYER};
use dungeon_miners_engine::{Choices, Miner, Status};
use dungeon_miners_programs::{BEACON, EXPEDITIONS, GAME, Program, RENDERER, TRAINING};

use super::{DeployError, Plan, Result, TreasuryFlaw};
use crate::error::if_answered;
use crate::{Block, Contract, Node};

const DATA_URI: &str = "data:application/json;base64,";

/// Fails unless the chain has what a deployment needs.
pub async fn chain(node: &Node) -> Result<()> {
    node.life_of(Address::ZERO).await?;
    let fragments = node.view(ARB_OWNER_PUBLIC, getMaxStylusContractFragmentsCall, Block::Latest);
    if if_answered(fragments.await)?.unwrap_or(0) < 2 {
        return Err(DeployError::NoFragments);
    }
    if node.code(STYLUS_DEPLOYER).await?.is_empty() {
        return Err(DeployError::NoDeployer);
    }
    Ok(())
}

/// Fails if the income would be lost there.
pub async fn treasury(node: &Node, address: Address) -> Result<()> {
    match TreasuryFlaw::of(node, address).await? {
        Some(flaw) if flaw.loses_income() => Err(DeployError::UnfitTreasury { address, flaw }),
        _ => Ok(()),
    }
}

pub async fn active(node: &Node, program: &Program, address: Address) -> Result<()> {
    let seconds_left = node.life_of(address).await?.seconds_left();
    seconds_left.map(drop).ok_or(DeployError::Inactive { program: program.name, address })
}

/// Fails unless `contract` works, and points at `base`: the program deployed before it.
pub async fn read_back(contract: &Contract, base: Address, plan: &Plan) -> Result<()> {
    let (name, game) = (contract.name(), plan.address(&GAME).unwrap_or_default());
    if name == RENDERER.name {
        expect(contract, IRenderer::portraitsCall, base).await?;
        // A dead Miner's picture takes the portraits too.
        let miner = Miner { status: Status::Dead, ..Miner::spawn(&[0; 32], Choices::default()) };
        let call = IRenderer::renderSVGCall { miner: (&miner).into(), encounters: [].into() };
        expect_start(contract, call, "<svg").await?;
    } else if name == GAME.name {
        if let Some(settings) = plan.settings() {
            expect(contract, IDungeonMiners::treasuryCall, settings.treasury).await?;
            expect(contract, IDungeonMiners::priceCall, U256::from(settings.price.wei())).await?;
            expect(contract, IDungeonMiners::difficultyCall, settings.difficulty.get()).await?;
            expect(contract, IDungeonMiners::curveCall, settings.curve.id()).await?;
            expect(contract, IDungeonMiners::entropyCall, settings.entropy.id()).await?;
        }
        if let Some(lull) = plan.lull() {
            expect(contract, IDungeonMiners::lullCall, lull.into()).await?;
        }
        if let Some(beacon) = plan.address(&BEACON) {
            expect(contract, IDungeonMiners::beaconCall, beacon).await?;
        }
        expect(contract, IDungeonMiners::rendererCall, base).await?;
        expect_start(contract, IDungeonMiners::contractURICall, DATA_URI).await?;
    } else if name == EXPEDITIONS.name {
        expect(contract, IExpansion::gameCall, game).await?;
        expect_start(contract, IExpeditions::uriCall { id: U256::ZERO }, DATA_URI).await?;
    } else if name == TRAINING.name {
        expect(contract, ITraining::expeditionsCall, base).await?;
        expect(contract, IExpansion::gameCall, game).await?;
    }
    Ok(())
}

async fn expect<C: SolCall<Return: PartialEq + Display>>(
    contract: &Contract,
    call: C,
    wanted: C::Return,
) -> Result<()> {
    let found = contract.view(call, Block::Latest).await?;
    if found == wanted {
        return Ok(());
    }
    let (address, found, wanted) = (contract.address(), found.to_string(), wanted.to_string());
    Err(DeployError::Mismatch { address, view: C::SIGNATURE, found, wanted })
}

async fn expect_start(
    contract: &Contract,
    call: impl SolCall<Return = String>,
    start: &str,
) -> Result<()> {
    match contract.view(call, Block::Latest).await?.starts_with(start) {
        true => Ok(()),
        false => Err(contract.unrecognised().into()),
    }
}
