//! Proving from its address alone that a program was created plainly.
//!
//! A CREATE2 address commits to the creation code. So it needs no log, and holds whoever sent the
//! transaction, a multisig included.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::{IDungeonMiners, IExpansion, ITraining};
use dungeon_miners_chain::deployer::{deploy_call, salted_address};
use dungeon_miners_drand::{DEV, QUICKNET};
use dungeon_miners_engine::season::DEFAULT_LULL;
use dungeon_miners_programs::{
    BEACON, EXPEDITIONS, GAME, Program, TRAINING, beacon_constructor_args,
};

use crate::deploy::MAX_SALT;
use crate::earlier::programs::earlier_game_arguments;
use crate::node::View;
use crate::{Block, Node, Result};

/// Whether a launch would put this very program here. A stopped one does not give its arguments.
pub(super) async fn is_of_a_launch(
    node: &Node,
    program: &Program,
    address: Address,
) -> Result<bool> {
    let (code, is_game) = (node.code(address).await?, program.name == GAME.name);
    let candidates = match program.name == BEACON.name {
        true => [&QUICKNET, &DEV].map(beacon_constructor_args).into(),
        false => arguments(node, program, address).await?,
    };
    let leads_here = |arguments: &Vec<u8>| {
        let mut salts = 1..=if is_game { MAX_SALT } else { 1 };
        salts.any(|salt| salted_address(&deploy_call(&code, Some(arguments), salt)) == address)
    };
    Ok(candidates.iter().any(leads_here))
}

/// What its constructor may have been given. Each argument is one word, which a view gives back.
async fn arguments(node: &Node, program: &Program, address: Address) -> Result<Vec<Vec<u8>>> {
    let selectors = match program.name {
        name if name == EXPEDITIONS.name => vec![IExpansion::gameCall::SELECTOR],
        name if name == TRAINING.name => vec![ITraining::expeditionsCall::SELECTOR],
        _ => vec![
            IDungeonMiners::treasuryCall::SELECTOR,
            IDungeonMiners::rendererCall::SELECTOR,
            IDungeonMiners::priceCall::SELECTOR,
            IDungeonMiners::difficultyCall::SELECTOR,
            IDungeonMiners::curveCall::SELECTOR,
            IDungeonMiners::entropyCall::SELECTOR,
            IDungeonMiners::beaconCall::SELECTOR,
            IDungeonMiners::lullCall::SELECTOR,
        ],
    };
    let views =
        Vec::from_iter(selectors.iter().map(|selector| View::with(address, selector.to_vec())));
    let head = node.read_head(&views, Block::Latest).await?;
    let mut words: Vec<U256> = views.iter().map_while(|view| head.get(view)).collect();
    // An instant game is constructed with the default lull, and reports none.
    if let Some(lull) = words.get_mut(7).filter(|lull| lull.is_zero()) {
        *lull = U256::from(DEFAULT_LULL);
    }
    let lists = [earlier_game_arguments(&words), words];
    Ok(lists.iter().map(|words| words.iter().flat_map(SolValue::abi_encode).collect()).collect())
}
