//! What an operator is told before a launch, and when one stops. It goes to standard error, since
//! standard output is the deployment file.

use alloy_primitives::{Address, U256};
use anyhow::Result;
use console::style;
use dungeon_miners_client::Error;
use dungeon_miners_client::deploy::{DeployError, Pause, Plan, Quote};
use dungeon_miners_programs::{BEACON, GAME};

use super::outlook;
use crate::output::progress;
use crate::text::chain;
use crate::text::format::{self, eth};

/// An estimate is shown to a millionth of a coin.
const GRAIN: u64 = 1_000_000_000_000;

pub fn settings(plan: &Plan, game: Option<Address>, chain_id: u64) -> Result<()> {
    let (chain, mut rows) = (chain::name(chain_id), Vec::new());
    let title = match plan.settings() {
        Some(settings) => {
            rows.extend([
                ("Treasury", settings.treasury.to_string()),
                ("Price", eth(settings.price.wei())),
                ("Difficulty", format!("{} a mint", format::hashes(settings.difficulty.get()))),
                ("Curve", settings.curve.to_string()),
                ("Entropy", settings.entropy.to_string()),
            ]);
            rows.push(match plan.lull() {
                Some(lull) => ("Lull", format::period(lull.into())),
                None => ("Lull", "none: it has no seasons, so its last Miners never finish".into()),
            });
            format!("A game on {chain}. Its settings can never be changed.")
        }
        None => format!("Expeditions and training on {chain}."),
    };
    let new_beacon = plan.network().filter(|_| plan.address(&GAME).is_none());
    let new_beacon = new_beacon.map(|network| format!("on {}", network.name));
    let beacon = plan.address(&BEACON).map(|address| address.to_string()).or(new_beacon);
    rows.extend(beacon.map(|beacon| ("Beacon", beacon)));
    rows.extend(game.or(plan.address(&GAME)).map(|game| ("Game", game.to_string())));
    rows.extend(plan.settings().map(outlook::rows).transpose()?.into_iter().flatten());
    progress(style(title).for_stderr().bold());
    rows.iter().for_each(|(name, value)| progress(format_args!("  {name:<12}{value}")));
    Ok(())
}

pub fn pause(Pause { inactive, uploads, .. }: &Pause) {
    progress("Stylus activations are paused on this chain, and it has yet to activate this code:");
    for code in inactive {
        let (program, hash, address) = (code.program, code.code_hash, code.address);
        progress(format_args!("  {program:<12}code hash {hash}\n{:14}address   {address}", ""));
    }
    if !uploads.is_empty() {
        progress("The code can be uploaded to those addresses now. That makes no game yet.");
    }
}

pub fn cost(quote: &Quote, steps_done: usize) {
    if steps_done > 0 {
        progress(format_args!(
            "The chain already has {}.",
            format::count(steps_done as u64, "step")
        ));
    }
    if !quote.costs.is_empty() {
        let about = |wei: U256| eth(wei.next_multiple_of(U256::from(GRAIN)));
        progress(format_args!(
            "It takes {} and about {}. The account needs {}, in case the fee rises.",
            format::count(quote.costs.len() as u64, "transaction"),
            about(quote.total()),
            about(quote.needed()),
        ));
    }
}

pub fn how_to_go_on(error: &DeployError) {
    if !matches!(error, DeployError::Client(Error::Unsigned(_))) {
        progress("The launch is unfinished. Run the same command again to carry on.");
    }
}

pub fn flags_to_go_on(plan: &Plan) {
    let flags: String = plan.on_chain().map(|(name, at)| format!(" --{name} {at}")).collect();
    if !flags.is_empty() {
        progress(format_args!(
            "No deployment file was written. To keep what is on the chain, run again with:\n {flags}"
        ));
    }
}
