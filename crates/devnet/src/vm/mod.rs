//! Runs one transaction on `revm`, set up as Arbitrum is.

mod frames;

use std::sync::Arc;

use alloy_primitives::{B256, U256};
use dungeon_miners_chain::dev::CHAIN_ID;
use revm::{
    Context,
    context::{
        BlockEnv, FrameStack, JournalTr, TxEnv,
        result::{EVMError, ExecutionResult, HaltReason, InvalidTransaction},
    },
    handler::{Handler, instructions::EthInstructions},
    state::EvmState,
};

use self::frames::{Evm, Frames};
use crate::{
    arbos::Precompiles,
    context::{Ctx, Db, Scratch},
    profile::{Profile, Recorder},
    settings::{BLOCK_GAS_LIMIT, CALL_GAS_CAP, SPEC, TX_GAS_CAP, l1_number},
    tx::{Receipt, Status},
    wasm::{Program, RecentPrograms},
};

pub(crate) struct Outcome {
    pub receipt: Receipt,
    pub changes: EvmState,
    pub activated: Vec<Arc<Program>>,
    pub recent: RecentPrograms,
}

pub(crate) fn run(db: Db<'_>, tx: TxEnv, recent: RecentPrograms) -> Outcome {
    let mut evm = evm(db, tx, recent);
    let result = Frames::new(None).run(&mut evm);
    let changes = evm.ctx.journaled_state.finalize();
    let (base_fee, Scratch { recent, activated, fault, .. }) =
        (evm.ctx.block.basefee, evm.ctx.chain);
    Outcome { receipt: receipt(result, fault, base_fee), changes, activated, recent }
}

pub(crate) fn profile(db: Db<'_>, mut tx: TxEnv) -> Profile {
    tx.gas_limit = tx.gas_limit.min(TX_GAS_CAP);
    let mut recorder = Recorder::new(tx.gas_limit);
    let mut evm = evm(db, tx, RecentPrograms::default());
    let result = Frames::new(Some(&mut recorder)).run(&mut evm);
    let refund = result.as_ref().map_or(0, |result| result.gas().final_refunded());
    recorder.finish(receipt(result, evm.ctx.chain.fault, evm.ctx.block.basefee), refund)
}

fn evm(db: Db<'_>, tx: TxEnv, recent: RecentPrograms) -> Evm<'_> {
    let mut ctx: Ctx<'_> = Context::new(db, SPEC);
    ctx.cfg.chain_id = CHAIN_ID;
    ctx.cfg.tx_gas_limit_cap = Some(CALL_GAS_CAP);
    ctx.cfg.disable_base_fee = tx.gas_price == 0;
    ctx.cfg.disable_eip3541 = true; // `Frames` applies it, with Stylus exempt.
    ctx.cfg.disable_eip3607 = true; // Tests send from contracts.
    ctx.cfg.disable_eip7623 = true; // Arbitrum has no calldata floor.
    ctx.block = BlockEnv {
        number: U256::from(l1_number(db.at.timestamp)),
        beneficiary: db.at.coinbase,
        timestamp: U256::from(db.at.timestamp),
        gas_limit: BLOCK_GAS_LIMIT,
        basefee: db.ledger.base_fee_at(db.at.number),
        difficulty: U256::ONE,
        prevrandao: Some(B256::with_last_byte(1)),
        ..ctx.block
    };
    ctx.tx = tx;
    ctx.chain.recent = recent;
    Evm {
        ctx,
        inspector: (),
        instruction: EthInstructions::new_mainnet_with_spec(SPEC),
        precompiles: Precompiles::new(),
        frame_stack: FrameStack::new(),
    }
}

fn receipt(
    result: Result<ExecutionResult, frames::Error>,
    fault: Option<String>,
    base_fee: u64,
) -> Receipt {
    let result = match result {
        Ok(result) => result,
        Err(error) => return Receipt::empty(Status::Rejected(rejection(&error, base_fee)), 0),
    };
    let with = |status| Receipt::empty(status, result.tx_gas_used());
    let (success, revert) = (with(Status::Success), with(Status::Revert));
    match result {
        ExecutionResult::Success { logs, output, .. } => Receipt {
            created: output.address().copied(),
            output: output.into_data(),
            logs,
            ..success
        },
        ExecutionResult::Revert { output, .. } => Receipt { output, ..revert },
        ExecutionResult::Halt { reason: HaltReason::OutOfGas(_), .. } => with(Status::OutOfGas),
        ExecutionResult::Halt { ref reason, .. } => {
            with(Status::Halt(fault.unwrap_or_else(|| reason.to_string())))
        }
    }
}

/// Wallets and libraries recognise these faults by geth's words for them.
fn rejection(error: &frames::Error, base_fee: u64) -> String {
    use InvalidTransaction as Invalid;
    let EVMError::Transaction(invalid) = error else { return error.to_string() };
    match invalid {
        Invalid::NonceTooLow { tx, state } => format!("nonce too low: tx {tx}, state {state}"),
        Invalid::NonceTooHigh { tx, state } => format!("nonce too high: tx {tx}, state {state}"),
        Invalid::LackOfFundForMaxFee { fee, balance } => {
            format!("insufficient funds for gas * price + value: have {balance} want {fee}")
        }
        Invalid::CallGasCostMoreThanGasLimit { initial_gas, gas_limit } => {
            format!("intrinsic gas too low: have {gas_limit}, want {initial_gas}")
        }
        Invalid::GasPriceLessThanBasefee => {
            format!("max fee per gas less than block base fee, which is {base_fee}")
        }
        other => other.to_string(),
    }
}
