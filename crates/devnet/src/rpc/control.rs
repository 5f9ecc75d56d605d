//! The methods that only a dev chain has: anvil's, and a few for Arbitrum.

use alloy_primitives::{Address, Bytes, U256};
use serde_json::{Value, json};

use super::{
    error::{Answer, Error},
    node::Node,
    params::Params,
    state::State,
    views::quantity,
};
use crate::chain::Chain;

const MAX_BLOCKS: u64 = 1_000_000_000;
/// Blocks that each have their own time are stored one by one.
const MAX_TIMED_BLOCKS: u64 = 1_000_000;
/// Past this many, the oldest snapshot is forgotten.
const MAX_SNAPSHOTS: usize = 256;

pub(super) fn call(state: &mut State, method: &str, params: Params<'_>) -> Answer {
    let node = &mut state.node;
    match method {
        "evm_mine" => {
            if let Some(timestamp) = params.optional_number(0)? {
                set_clock(&mut node.chain, timestamp)?;
            }
            node.mine_block();
            return Ok(quantity(0));
        }
        "anvil_mine" => {
            let (count, interval) = (params.optional_number(0)?, params.optional_number(1)?);
            mine(node, count.unwrap_or(1), interval.unwrap_or(0))?;
        }
        "evm_setAutomine" | "anvil_setAutomine" => {
            node.automine = params.required(0)?;
            if node.automine && !node.waiting.is_empty() {
                node.mine_block();
            }
        }
        "evm_increaseTime" | "anvil_increaseTime" => {
            let seconds = params.number(0)?;
            node.chain.advance_time(seconds);
            return Ok(json!(seconds));
        }
        "evm_setNextBlockTimestamp" | "anvil_setNextBlockTimestamp" => {
            set_clock(&mut node.chain, params.number(0)?)?;
        }
        "devnet_stopClock" => state.is_clock_stopped = params.required(0)?,
        "anvil_impersonateAccount" => drop(state.unlocked.impersonated.insert(params.required(0)?)),
        "anvil_stopImpersonatingAccount" => {
            state.unlocked.impersonated.remove(&params.required::<Address>(0)?);
        }
        "anvil_autoImpersonateAccount" => state.unlocked.is_everybody = params.required(0)?,
        "evm_snapshot" | "anvil_snapshot" => return Ok(snapshot(state)),
        "evm_revert" | "anvil_revert" => return Ok(json!(revert(state, params.number(0)?))),
        _ => node.change(|chain| set(chain, method, params))?,
    }
    Ok(Value::Null)
}

fn set(chain: &mut Chain, method: &str, params: Params<'_>) -> Answer<()> {
    let account = || params.required::<Address>(0);
    let word = |index| params.required::<U256>(index);
    match method {
        "anvil_setBalance" => chain.set_balance(account()?, word(1)?),
        "anvil_setCode" => chain.set_code(account()?, params.required::<Bytes>(1)?),
        "anvil_setNonce" => chain.world.set_nonce(account()?, params.number(1)?),
        "anvil_setNextBlockBaseFeePerGas" => chain.set_base_fee(params.number(0)?),
        "anvil_setStorageAt" => chain.set_storage(account()?, word(1)?, word(2)?),
        "devnet_delayNextBlock" => chain.delay_next_block(params.optional_number(0)?.unwrap_or(0)),
        "devnet_setActivationGas" => chain.set_activation_gas(params.number(0)?),
        "devnet_upgradeStylus" => chain.upgrade_stylus(),
        _ => return Err(Error::no_method(method)),
    }
    Ok(())
}

fn mine(node: &mut Node, count: u64, interval: u64) -> Answer<()> {
    let limit = if interval == 0 { MAX_BLOCKS } else { MAX_TIMED_BLOCKS };
    if count > limit {
        return Err(Error::over_limit(format_args!("at most {limit} blocks can be mined at once")));
    }
    // The first takes the transactions that wait.
    let one_by_one = if interval == 0 { count.min(1) } else { count };
    for _ in 0..one_by_one {
        node.chain.advance_time(interval);
        node.mine_block();
    }
    node.chain.mine(count - one_by_one);
    Ok(())
}

fn set_clock(chain: &mut Chain, timestamp: u64) -> Answer<()> {
    let newest = chain.timestamp();
    let ahead = timestamp.checked_sub(newest).ok_or_else(|| {
        Error::bad_params(format_args!("{timestamp} is before the newest block's time, {newest}"))
    })?;
    chain.clock = newest;
    chain.advance_time(ahead);
    Ok(())
}

fn snapshot(state: &mut State) -> Value {
    if state.snapshots.len() == MAX_SNAPSHOTS {
        state.snapshots.pop_first();
    }
    state.snapshots_taken += 1;
    state.snapshots.insert(state.snapshots_taken, state.node.clone());
    quantity(state.snapshots_taken)
}

/// Uses up the snapshot, and all that were taken after it.
fn revert(state: &mut State, id: u64) -> bool {
    let Some(node) = state.snapshots.remove(&id) else { return false };
    state.snapshots.retain(|&other, _| other < id);
    state.node = node;
    true
}
