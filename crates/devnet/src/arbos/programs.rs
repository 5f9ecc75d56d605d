//! Which programs are active, and the price of activating one.
//!
//! These records live in ArbWasm's storage, so that a revert undoes an activation.

use std::sync::Arc;

use alloy_primitives::{B256, U256};
use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use revm::{context::JournalTr, context_interface::journaled_state::account::JournaledAccountTr};

use super::call::Failure;
use crate::{context::Ctx, wasm::Program};

const HOUR: u64 = 3600;
pub(super) const DAY: u64 = 24 * HOUR;
pub(super) const EXPIRY_DAYS: u64 = 365;
const FIRST_VERSION: u16 = 3;

const DEMAND_SLOT: U256 = U256::ZERO;
const WEI_PER_BYTE: u64 = 82_928_201;
/// Demand of this many bytes multiplies the price by e.
const DEMAND_INERTIA: u64 = 21_360_419;
/// Demand falls by a tebibyte a year.
const DEMAND_DECAY_PER_SECOND: u64 = (1 << 40) / (365 * DAY);

pub(crate) struct Active {
    pub program: Arc<Program>,
    /// Seconds since the hour in which it was activated or kept alive.
    pub age: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Inactive {
    #[error("ProgramNotActivated: the program has not been activated")]
    Never,
    #[error("ProgramNeedsUpgrade: the program was activated for Stylus {version}, not {current}")]
    Outdated { version: u16, current: u16 },
    #[error("ProgramExpired: the program was last activated {} days ago", age / DAY)]
    Expired { age: u64 },
}

impl From<Inactive> for Failure {
    fn from(inactive: Inactive) -> Self {
        match inactive {
            Inactive::Never => ArbWasm::ProgramNotActivated {}.into(),
            Inactive::Outdated { version, current } => {
                ArbWasm::ProgramNeedsUpgrade { version, stylusVersion: current }.into()
            }
            Inactive::Expired { age } => ArbWasm::ProgramExpired { ageInSeconds: age }.into(),
        }
    }
}

pub(super) fn stylus_version(ctx: &Ctx<'_>) -> u16 {
    FIRST_VERSION.saturating_add(ctx.journaled_state.database.world.stylus_upgrades)
}

pub(crate) fn active_program(ctx: &mut Ctx<'_>, code_hash: B256) -> Result<Active, Inactive> {
    let (status_slot, id_slot) = slots(code_hash);
    let [version, activated_at, ..] = load(ctx, status_slot).into_limbs();
    let id = B256::from(load(ctx, id_slot));
    let committed = ctx.journaled_state.database.world.programs.get(&id);
    let program = committed.or_else(|| ctx.chain.activated.iter().find(|new| new.id == id));
    let program = Arc::clone(program.ok_or(Inactive::Never)?);

    let (version, current) = (version as u16, stylus_version(ctx));
    let age = now(ctx).saturating_sub(activated_at);
    if version != current {
        Err(Inactive::Outdated { version, current })
    } else if age > EXPIRY_DAYS * DAY {
        Err(Inactive::Expired { age })
    } else {
        Ok(Active { program, age })
    }
}

/// Starts a program's year.
pub(super) fn record(ctx: &mut Ctx<'_>, code_hash: B256, program: Arc<Program>) {
    let (status_slot, id_slot) = slots(code_hash);
    let status =
        [stylus_version(ctx).into(), now(ctx) / HOUR * HOUR, is_cached(ctx, code_hash).into(), 0];
    store(ctx, status_slot, U256::from_limbs(status));
    store(ctx, id_slot, program.id.into());
    ctx.chain.activated.push(program);
}

/// Whether a cache manager has put it in the cache. It stays there while it is stopped.
pub(crate) fn is_cached(ctx: &mut Ctx<'_>, code_hash: B256) -> bool {
    load(ctx, slots(code_hash).0).into_limbs()[2] != 0
}

pub(super) fn set_cached(ctx: &mut Ctx<'_>, code_hash: B256, is_cached: bool) {
    let (slot, _) = slots(code_hash);
    let [version, activated_at, ..] = load(ctx, slot).into_limbs();
    store(ctx, slot, U256::from_limbs([version, activated_at, is_cached.into(), 0]));
}

/// Adds `bytes` to the recent demand, and prices them.
pub(super) fn data_fee(ctx: &mut Ctx<'_>, bytes: u64) -> U256 {
    let [demand, updated_at, ..] = load(ctx, DEMAND_SLOT).into_limbs();
    let decay = now(ctx).saturating_sub(updated_at).saturating_mul(DEMAND_DECAY_PER_SECOND);
    let demand = demand.saturating_sub(decay).saturating_add(bytes).min(u32::MAX.into());
    store(ctx, DEMAND_SLOT, U256::from_limbs([demand, now(ctx), 0, 0]));

    // The series for e^x, in integers so that every machine charges the same.
    let mut term = U256::from(bytes * WEI_PER_BYTE);
    let mut fee = term;
    for power in 1..=12 {
        term = term * U256::from(demand) / U256::from(DEMAND_INERTIA * power);
        fee += term;
    }
    fee
}

fn slots(code_hash: B256) -> (U256, U256) {
    let slot = U256::from_be_bytes(code_hash.0);
    (slot, !slot)
}

fn now(ctx: &Ctx<'_>) -> u64 {
    ctx.journaled_state.database.at.timestamp
}

fn load(ctx: &mut Ctx<'_>, slot: U256) -> U256 {
    let Ok(_) = ctx.journaled_state.load_account(ARB_WASM);
    let Ok(word) = ctx.journaled_state.sload(ARB_WASM, slot);
    word.data
}

fn store(ctx: &mut Ctx<'_>, slot: U256, word: U256) {
    let Ok(mut account) = ctx.journaled_state.load_account_mut(ARB_WASM);
    account.data.touch();
    let Ok(_) = ctx.journaled_state.sstore(ARB_WASM, slot, word);
}
