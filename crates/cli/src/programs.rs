//! Stylus programs on a chain: their code, and how long they have to run.

use std::fmt;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::Address;
use alloy_sol_types::SolInterface;
use anyhow::anyhow;
use dungeon_miners_devnet::ArbWasm::{self, ArbWasmErrors};
use dungeon_miners_devnet::{ARB_WASM, fragment_addresses, read_wasm};
use dungeon_miners_suite::Program;
use wasmparser::{Parser, Payload};

use crate::rpc::{Rpc, RpcError};
use crate::words;

/// More than Stylus allows, so code that lists more is refused without fetching them all.
const MAX_FRAGMENTS: usize = 16;

/// Whether a program runs. `Display` completes "the program …".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Active {
        seconds_left: u64,
    },
    Expired,
    /// The chain has moved to a newer version of Stylus.
    Outdated,
    NeverActivated,
}

impl fmt::Display for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Active { seconds_left } => {
                write!(f, "expires in {}", words::duration(seconds_left as f64))
            }
            Self::Expired => f.write_str("has expired"),
            Self::Outdated => f.write_str("was stopped by an upgrade of Stylus"),
            Self::NeverActivated => f.write_str("was never activated"),
        }
    }
}

/// Asks ArbWasm about a program.
pub fn life(rpc: &Rpc, program: Address) -> Result<Life, RpcError> {
    let error = match rpc.view(ARB_WASM, &ArbWasm::programTimeLeftCall { program }, Block::Pending)
    {
        Ok(seconds_left) => return Ok(Life::Active { seconds_left }),
        Err(error) => error,
    };
    match arb_wasm_error(&error) {
        Some(ArbWasmErrors::ProgramExpired(_)) => Ok(Life::Expired),
        Some(ArbWasmErrors::ProgramNeedsUpgrade(_)) => Ok(Life::Outdated),
        Some(ArbWasmErrors::ProgramNotActivated(_)) => Ok(Life::NeverActivated),
        _ => Err(error),
    }
}

/// The typed error in a failed call of ArbWasm.
pub fn arb_wasm_error(error: &RpcError) -> Option<ArbWasmErrors> {
    let RpcError::Reverted(data) = error else { return None };
    ArbWasmErrors::abi_decode(data).ok()
}

/// Whether the code at `address` is this release's `program`.
pub fn is_release(rpc: &Rpc, address: Address, program: &Program) -> Result<bool, RpcError> {
    let code = rpc.code(address)?;
    let fragments = fragment_addresses(&code).into_iter().take(MAX_FRAGMENTS);
    let fragments = fragments.map(|at| rpc.code(at)).collect::<Result<Vec<_>, _>>()?;
    Ok(read_wasm(&code, &fragments).is_ok_and(|wasm| {
        sections(&wasm).is_some_and(|found| Some(found) == sections(program.wasm))
    }))
}

/// A module's sections, but for `project_hash`, which depends on the path that it was built in.
fn sections(wasm: &[u8]) -> Option<Vec<(u8, &[u8])>> {
    let mut sections = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload.ok()? {
            Payload::CustomSection(custom) if custom.name() == "project_hash" => {}
            payload => {
                if let Some((id, range)) = payload.as_section() {
                    sections.push((id, wasm.get(range)?));
                }
            }
        }
    }
    Some(sections)
}

/// Turns a failure that is none of a program's typed errors into advice. `name` completes
/// "the … program", and `unrecognised` is for an address that holds something else.
pub fn explain(
    rpc: &Rpc,
    address: Address,
    name: &str,
    error: RpcError,
    unrecognised: impl FnOnce() -> anyhow::Error,
) -> anyhow::Error {
    if matches!(error, RpcError::NoAnswer { .. }) {
        return error.into();
    }
    // Nodes word a stopped program's failure differently, so ask ArbWasm.
    match (life(rpc, address), error) {
        (Ok(life @ (Life::Expired | Life::Outdated)), _) => anyhow!(
            "the {name} program {life}. Nothing is lost, and anyone can restart it with \
             `dungeon-miners doctor --reactivate`"
        ),
        (Ok(Life::NeverActivated), _) => unrecognised(),
        (_, RpcError::Reverted(data)) if data.is_empty() => unrecognised(),
        (_, error) => error.into(),
    }
}
