//! Any calldata to a contract: it answers or reverts with an error of its own, and never panics.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolInterface, SolValue};
use dungeon_miners_abi::IDungeonMiners::getRunCall;
use dungeon_miners_abi::IPortraits::{IPortraitsErrors, portraitSVGCall};
use dungeon_miners_abi::IRenderer::{self as renderer, IRendererErrors};
use dungeon_miners_abi::{Chamber, Standing};
use dungeon_miners_devnet::{Chain, Receipt, Status, Tx};

use super::game::{BEACON_GAME, escapees};
use crate::accounts::{ALICE, BOB};

/// Owns every token.
pub const OWNER: Address = ALICE;
pub const STRANGER: Address = BOB;
const CHAMBERS: u64 = 46;
const DEAD: u8 = 1;

/// The starts of runs: just minted, under way, escaped and dead.
fn runs() -> [Vec<Chamber>; 4] {
    let run = |id| BEACON_GAME.view(&getRunCall { tokenId: id });
    let is_dead = |run: &Vec<Chamber>| run.last().is_some_and(|last| last.miner.status == DEAD);
    let dead = (1..=CHAMBERS).map(U256::from).map(run).find(is_dead).expect("a Miner has died");
    let escaped = run(escapees(&BEACON_GAME)[0]);
    [escaped[..1].to_vec(), escaped[..30].to_vec(), escaped, dead]
}

pub fn renderer_seeds() -> Vec<Vec<u8>> {
    let mut seeds =
        vec![renderer::contractURICall.abi_encode(), renderer::portraitsCall.abi_encode()];
    for run in runs() {
        let miner = run[run.len() - 1].miner.clone();
        let entered = &run[run.len() - usize::from(miner.chamber)..];
        let encounters = entered.iter().map(|chamber| chamber.encounter).collect();
        let svg = renderer::renderSVGCall { miner, encounters };
        seeds.push(svg.abi_encode());
        let renderer::renderSVGCall { miner, encounters } = svg;
        let standing = Standing { season: 2, waitsFor: 1, round: 9, won: 1 << 60, claimable: true };
        let uri = renderer::renderURICall { tokenId: U256::ONE, miner, encounters, standing };
        seeds.push(uri.abi_encode());
    }
    seeds
}

pub fn check_renderer(data: &[u8]) {
    check_picture::<IRendererErrors>(BEACON_GAME.contracts.renderer, data);
}

pub fn portrait_seeds() -> Vec<Vec<u8>> {
    let last = |run: Vec<Chamber>| run[run.len() - 1].miner.clone();
    runs().map(|run| portraitSVGCall { miner: last(run) }.abi_encode()).into()
}

pub fn check_portraits(data: &[u8]) {
    check_picture::<IPortraitsErrors>(BEACON_GAME.contracts.portraits, data);
}

fn check_picture<Errors: SolInterface>(program: Address, data: &[u8]) {
    let tx = Tx::call(STRANGER, program, data.to_vec());
    let receipt = send_checked(&mut BEACON_GAME.chain.clone(), tx, is_one_of::<Errors>);
    if receipt.is_success() && !data.starts_with(&renderer::portraitsCall::SELECTOR) {
        let text = String::abi_decode_validate(&receipt.output).expect("it returns a string");
        let is_svg = text.starts_with("<svg") && text.ends_with("</svg>");
        assert!(is_svg || text.starts_with("data:application/json;base64,"), "{text:.200}");
    }
}

pub fn is_one_of<Errors: SolInterface>(error: &[u8]) -> bool {
    Errors::abi_decode(error).is_ok()
}

pub fn send_checked(chain: &mut Chain, tx: Tx, is_known: impl Fn(&[u8]) -> bool) -> Receipt {
    let before = chain.clone();
    let receipt = chain.send(tx.clone());
    match receipt.status {
        Status::Success | Status::Rejected(_) => {}
        // The SDK refuses bad calldata with no data. So does a panic, but it writes no result.
        Status::Revert if receipt.output.is_empty() => {
            let profile = before.profile(tx);
            let mut charges = profile.frames[0].charges.iter();
            assert!(charges.any(|charge| charge.name == "write_result"), "it panicked:\n{profile}");
        }
        Status::Revert => {
            assert!(is_known(&receipt.output), "unknown error {}", receipt.output);
        }
        Status::OutOfGas | Status::Halt(_) => panic!("it ended with {}", receipt.status),
    }
    receipt
}
