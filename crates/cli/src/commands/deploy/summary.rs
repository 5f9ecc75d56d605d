//! What an operator is told before a launch, and when one stops. It goes to standard error, since
//! standard output is the deployment file.

use alloy_primitives::{Address, U256};
use console::style;
use dungeon_miners_client::Error;
use dungeon_miners_client::deploy::{DeployError, Plan, Quote};
use dungeon_miners_programs::{BEACON, GAME};

use crate::output::progress;
use crate::text::chain;
use crate::text::format::{self, eth};

/// An estimate is shown to a millionth of a coin.
const GRAIN: u64 = 1_000_000_000_000;

pub fn show(plan: &Plan, game: Option<Address>, chain_id: u64, quote: &Quote, steps_done: usize) {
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
    progress(style(title).for_stderr().bold());
    rows.iter().for_each(|(name, value)| progress(format_args!("  {name:<12}{value}")));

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
