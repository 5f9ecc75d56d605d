//! `dungeon-miners doctor`.

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, U256, keccak256};
use alloy_rpc_types_eth::TransactionRequest;
use anyhow::{Context, Result, bail, ensure};
use console::style;
use dungeon_miners_abi::{IDungeonMiners, IRenderer};
use dungeon_miners_devnet::ARB_WASM;
use dungeon_miners_devnet::ArbWasm::{self, ArbWasmErrors};
use dungeon_miners_suite::{GAME, PORTRAITS, Program, RENDERER};
use serde_json::{Value, json};

use crate::commands::seal;
use crate::expansions::Addresses;
use crate::game::{Connection, Game, chain_name};
use crate::origin::{self, Origin};
use crate::output::Output;
use crate::programs::{self, Life};
use crate::rpc::{self, Rpc, answer};
use crate::sender::{Sender, Sent, Signing};
use crate::words::{self, eth};

const DAY: u64 = 86_400;

/// With less time left than this, a keepalive is advised.
const SOON: u64 = 60 * DAY;

/// A chain's owner pauses activations by charging more gas for one than a transaction can have.
const PAUSED_ABOVE_GAS: u64 = 30_000_000;

/// Check a game's code against this release, and how long its programs have to run
///
/// A Stylus program stops a year after it was activated or kept alive, and when the chain upgrades
/// Stylus. No token or prize is lost, and anybody can pay the small fee that renews it.
///
/// Exits with 1 if a program has stopped, differs from this release or was created in a way that could
/// have rigged its storage, or if an expansion belongs to another game.
#[derive(clap::Args)]
pub struct Args {
    /// Restart the year of each running program that is old enough for that
    #[arg(long, alias = "keep-alive")]
    keepalive: bool,

    /// Activate each program that has stopped
    #[arg(long)]
    reactivate: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: Addresses,
    #[command(flatten)]
    signing: Signing,
}

/// What is known of one program.
struct Checkup {
    name: &'static str,
    address: Address,
    is_release: bool,
    /// `None` if its storage is of no account, or its code is not this release's anyway.
    origin: Option<Origin>,
    life: Life,
    treatment: Option<Sent>,
}

struct Doctor<'a> {
    args: &'a Args,
    rpc: &'a Rpc,
    first_block: u64,
    sender: Option<Sender<'a>>,
    is_paused: bool,
    out: Output,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let (rpc, listed) = (&game.rpc, &game.deployment);
    let sender =
        (args.keepalive || args.reactivate).then(|| args.signing.unlock(&game)).transpose()?;
    let doctor =
        Doctor { args, rpc, first_block: listed.block, sender, is_paused: is_paused(rpc)?, out };
    let (chain, version) = (chain_name(listed.chain_id), env!("CARGO_PKG_VERSION"));
    out.say(format_args!("Checking the game on {chain} against release {version}.\n"));

    // Each program names the next, but only while it runs. The deployment file stands in for it.
    let mut checkups = vec![doctor.see(&GAME, game.address())?];
    let renderer = answer(rpc.view(game.address(), &IDungeonMiners::rendererCall, Block::Latest))?;
    if let Some(renderer) = renderer.or(listed.renderer) {
        checkups.push(doctor.see(&RENDERER, renderer)?);
        let portraits = answer(rpc.view(renderer, &IRenderer::portraitsCall, Block::Latest))?;
        if let Some(portraits) = portraits.or(listed.portraits) {
            checkups.push(doctor.see(&PORTRAITS, portraits)?);
        }
    }

    let expansions = args.expansions.find(&game)?;
    for expansion in expansions.each() {
        checkups.push(doctor.see(expansion.program, expansion.address)?);
    }
    if expansions.each().next().is_none() {
        out.say(style("This deployment has no expeditions or training.").dim());
    }

    let verdict = verdict(&checkups, doctor.is_paused)
        .and_then(|()| expansions.each().try_for_each(|expansion| expansions.check(&expansion)));
    out.report(&json!({
        "release": version,
        "healthy": verdict.is_ok(),
        "activations_paused": doctor.is_paused,
        "programs": checkups.iter().map(Checkup::report).collect::<Vec<_>>(),
    }));
    out.say("");
    verdict?;
    advise(&game, &checkups, doctor.is_paused, out)
}

impl Doctor<'_> {
    /// Examines a program, renews it if asked to, and tells how it then stands.
    fn see(&self, program: &Program, address: Address) -> Result<Checkup> {
        let name = program.name;
        let is_release = programs::is_release(self.rpc, address, program)?;
        // All that the art programs store is one address, which `run` follows.
        let holds_assets = ![RENDERER.name, PORTRAITS.name].contains(&name);
        let origin = (is_release && holds_assets)
            .then(|| origin::of(self.rpc, address, self.first_block))
            .transpose()?;
        let life =
            || programs::life(self.rpc, address).context("this chain does not seem to run Stylus");
        let treatment = self.treat(name, address, life()?);
        let treatment = treatment.with_context(|| format!("cannot renew the {name} program"))?;
        let checkup = Checkup { name, address, is_release, origin, life: life()?, treatment };

        let mark =
            |is_good, text: String| if is_good { style(text).green() } else { style(text).red() };
        self.out.say(format_args!(
            "{} {address}\n{:11} {}, {}",
            style(format!("{name:<11}")).bold(),
            "",
            mark(
                is_release,
                format!("{} this release", if is_release { "matches" } else { "differs from" })
            ),
            mark(checkup.seconds_left().is_some_and(|left| left >= SOON), checkup.life.to_string()),
        ));
        if let Some(origin) = origin {
            let text = mark(origin == Origin::Standard, origin.to_string());
            self.out.say(format_args!("{:11} {text}", ""));
        }
        Ok(checkup)
    }

    fn treat(&self, name: &str, program: Address, life: Life) -> Result<Option<Sent>> {
        let Some(sender) = &self.sender else { return Ok(None) };
        let (doing, request) = match life {
            Life::Active { .. } if self.args.keepalive => {
                let codehash = keccak256(self.rpc.code(program)?);
                (
                    "Keeping alive",
                    rpc::request_to(ARB_WASM, &ArbWasm::codehashKeepaliveCall { codehash }),
                )
            }
            Life::Active { .. } => return Ok(None),
            _ if self.args.reactivate && !self.is_paused => {
                ("Activating", rpc::request_to(ARB_WASM, &ArbWasm::activateProgramCall { program }))
            }
            _ => return Ok(None),
        };
        let Some(fee) = self.fee(&request.clone().from(sender.address()))? else {
            self.out
                .say(format_args!("The {name} program was renewed too recently to be kept alive."));
            return Ok(None);
        };
        self.out.say(format_args!("{doing} the {name} program, for a fee of about {}.", eth(fee)));
        // The fee moves with demand, and ArbWasm returns what it does not need.
        let sent = sender.send(request.value(fee + fee / U256::from(5)), 0)?;
        self.out.say(&sent);
        Ok(Some(sent))
    }

    /// The fee that ArbWasm asks when it is offered nothing, or `None` if it is too soon.
    fn fee(&self, request: &TransactionRequest) -> Result<Option<U256>> {
        let Err(error) = self.rpc.call(request, Block::Pending) else {
            return Ok(Some(U256::ZERO));
        };
        match programs::arb_wasm_error(&error) {
            Some(ArbWasmErrors::ProgramInsufficientValue(value)) => Ok(Some(value.want)),
            Some(ArbWasmErrors::ProgramKeepaliveTooSoon(_)) => Ok(None),
            Some(ArbWasmErrors::ProgramNotWasm(_)) => {
                bail!("it is not a Stylus program. Check the address")
            }
            _ => Err(error.into()),
        }
    }
}

impl Checkup {
    fn seconds_left(&self) -> Option<u64> {
        match self.life {
            Life::Active { seconds_left } => Some(seconds_left),
            _ => None,
        }
    }

    fn report(&self) -> Value {
        json!({
            "name": self.name,
            "address": self.address,
            "matches_release": self.is_release,
            "origin": self.origin,
            "state": match self.life {
                Life::Active { .. } => "active",
                Life::Expired => "expired",
                Life::Outdated => "outdated",
                Life::NeverActivated => "not_activated",
            },
            "seconds_left": self.seconds_left(),
            "renewal": self.treatment,
        })
    }
}

/// Before ArbOS 59 there is no such setting, and so no pause.
fn is_paused(rpc: &Rpc) -> Result<bool> {
    let gas = answer(rpc.view(ARB_WASM, &ArbWasm::activationGasCall, Block::Latest))?;
    Ok(gas.is_some_and(|gas| gas > PAUSED_ABOVE_GAS))
}

fn verdict(checkups: &[Checkup], is_paused: bool) -> Result<()> {
    if let Some(Checkup { name, .. }) = checkups.iter().find(|checkup| !checkup.is_release) {
        bail!(
            "the {name} program is not this release's, so this command may misread the game. Check \
             the address, or install the release that it was deployed from"
        );
    }
    if let Some(Checkup { name, .. }) = checkups.iter().find(|c| c.origin == Some(Origin::Other)) {
        bail!(
            "the {name} program was not created as cargo-stylus does it, so its deployer may have \
             given itself a debt, an approval or tokens. Pay nothing in unless you trust them"
        );
    }
    if let Some(Checkup { name, life, .. }) = checkups.iter().find(|c| c.seconds_left().is_none()) {
        ensure!(
            !is_paused,
            "the {name} program {life}, and this chain has paused activations. Every token and \
             prize is intact: run `dungeon-miners doctor --reactivate` once they are allowed again"
        );
        bail!("the {name} program {life}. Restart it with `dungeon-miners doctor --reactivate`");
    }
    let is_whole = checkups.iter().any(|checkup| checkup.name == PORTRAITS.name);
    ensure!(is_whole, "a program does not say where the next one is. Check the address");
    Ok(())
}

fn advise(game: &Game, checkups: &[Checkup], is_paused: bool, out: Output) -> Result<()> {
    let is_unchecked = checkups.iter().any(|checkup| checkup.origin == Some(Origin::Unknown));
    match checkups.iter().filter_map(Checkup::seconds_left).min().filter(|&left| left < SOON) {
        Some(left) => out.say(format_args!(
            "Run `dungeon-miners doctor --keepalive` within {}.",
            words::duration(left as f64)
        )),
        None if is_unchecked => {}
        None => out.say("All is well."),
    }
    if is_unchecked {
        out.paragraph(
            "The code is right, but a deployer can rig a program's storage as it creates it, and \
             that could not be checked. Try an endpoint that serves old logs and transactions.",
        );
    }
    if is_paused {
        out.paragraph(
            "This chain has paused activations, so a program that expires cannot be restarted for \
             now. --keepalive still works.",
        );
    }
    seal::offer(&game.snapshot()?, out);
    Ok(())
}
