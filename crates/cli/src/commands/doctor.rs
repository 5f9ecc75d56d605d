//! `dungeon-miners doctor`.

mod season;

use anyhow::{Result, bail};
use console::style;
use dungeon_miners_client::health::{Caveat, Checkup, Fault, Life, Origin, ProgramHealth, Renewal};

use crate::flags::{Caching, Connection, ExpansionAddresses, Signing};
use crate::output::{self, Output};
use crate::reports::doctor::Health;
use crate::text::{chain, earlier, format};

/// With less time left than this, a keepalive is advised.
const SOON: u64 = 60 * 86_400;

/// Check a game: its programs' release and time left, its season, its balance and its relays
///
/// A Stylus program stops a year after it was activated or kept alive, and when the chain upgrades
/// Stylus. No token or prize is lost, and anybody can pay the small fee that renews it.
///
/// Exits with 1 if a program has stopped, is of no known release or was created in a way that could
/// have rigged its storage, if an expansion belongs to another game, if a beacon off a dev
/// chain is not quicknet's, if a program has under 7 days left, if an earlier release's
/// contract needs a block hash that has under 6 hours left, if the balance is less than the books
/// reserve, if a round has waited over 60 days for its seal, if the game is shut down, if no drand
/// relay serves a recent round, or if the endpoint will not show how a program was created.
#[derive(clap::Args)]
pub struct Args {
    /// Restart the year of each running program that is old enough for that
    #[arg(long, alias = "keep-alive")]
    keepalive: bool,

    /// Activate each program that has stopped
    #[arg(long)]
    reactivate: bool,

    #[command(flatten)]
    caching: Caching,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let Args { keepalive, reactivate, .. } = *args;
    let game = args.connection.open(out).await?;
    let mut renewal = None;
    if keepalive || reactivate || args.caching.cache {
        renewal =
            Some(Renewal { player: args.signing.unlock(&game, out).await?, keepalive, reactivate });
    }
    out.say(format_args!("Checking the game on {}.", chain::name(game.chain_id())));

    let expansions = args.expansions.find(&game).await?;
    let mut checkup = Checkup::run(&game, &expansions, renewal.as_ref()).await?;
    // These two may be the fault of only this computer's connections.
    let is_worth_caching =
        matches!(checkup.fault, None | Some(Fault::NoRelay | Fault::UnknownOrigin(_)));
    if let Some(renewal) = renewal.as_ref().filter(|_| args.caching.cache && is_worth_caching) {
        let programs = Vec::from_iter(checkup.programs.iter().map(|it| (it.name, it.address)));
        args.caching.bid(game.node(), renewal.player.sender(), &programs).await?;
        checkup.look_at_cache(&game).await?;
    }
    out.say("");
    checkup.programs.iter().for_each(|program| tell(program, out));
    if expansions.each().is_empty() {
        out.say(style("This deployment has no expeditions or training.").dim());
    }
    checkup.progress.iter().for_each(|progress| season::tell(progress, out));
    for (relay, _) in checkup.relays.iter().filter(|(_, state)| state.is_ok()) {
        out.say(format_args!("{} {relay} serves the newest rounds", style("relay      ").bold()));
    }
    let warnings = warnings(&checkup);
    warnings.iter().for_each(output::warn);
    out.report(&Health::new(&checkup, warnings));
    out.say("");

    match checkup.fault {
        Some(fault) => return fail(fault, checkup.activations_paused),
        None => advise(&checkup, out),
    }
    out.remind_of_seals(&game.snapshot().await?);
    Ok(())
}

fn warnings(checkup: &Checkup) -> Vec<String> {
    let origins = checkup.unchecked();
    let origins =
        origins.map(|(name, why)| format!("the origin of the {name} program is unknown: {why}"));
    let relays = checkup.relays.iter().filter_map(|(relay, state)| {
        Some(format!("the relay {relay} gives no recent round: {}", state.as_ref().err()?))
    });
    let caveats = checkup.caveats.iter().filter_map(|caveat| match caveat {
        Caveat::Unfair(fairness) => fairness.warning().map(str::to_owned),
        Caveat::Treasury(address, flaw) => Some(format!("the treasury {address} {flaw}")),
        other => Some(format!("{other:?}")),
    });
    origins.chain(relays).chain(caveats).collect()
}

fn tell(
    &ProgramHealth { name, address, release, ref origin, life, is_cached, .. }: &ProgramHealth,
    out: Output,
) {
    let mark = |is_good, text: &str| match is_good {
        true => style(text.to_owned()).green(),
        false => style(text.to_owned()).red(),
    };
    let code = match release {
        Some(release) => mark(true, &format!("matches release {release}")),
        None => mark(false, "matches no known release"),
    };
    let life = match life {
        Life::Active { seconds_left: left } => {
            mark(left >= SOON, &format!("expires in {}", format::duration(left as f64)))
        }
        stopped => mark(false, &stopped.to_string()),
    };
    let cache =
        is_cached.map_or("", |is_cached| if is_cached { ", cached" } else { ", not cached" });
    out.say(format_args!(
        "{} {address}\n{:11} {code}, {life}{cache}",
        style(format!("{name:<11}")).bold(),
        ""
    ));
    if let Some(origin) = origin {
        let text = match origin {
            Origin::Standard => mark(true, "was created with empty storage"),
            Origin::Unknown(_) => {
                mark(false, "has an unknown origin: a creation that this endpoint will not show")
            }
            _ => mark(false, "was not created in the standard way"),
        };
        out.say(format_args!("{:11} {text}", ""));
    }
}

fn fail(fault: Fault, is_paused: bool) -> Result<()> {
    match fault {
        Fault::UnknownCode(name) => bail!(
            "the {name} program is of no release that this command knows, so it may misread the \
             game. Check the address, or update dungeon-miners"
        ),
        Fault::OtherOrigin(name) => bail!(
            "the {name} program was not created as cargo-stylus does it, so its deployer may have \
             given itself a debt, an approval or tokens. Pay nothing in unless you trust them"
        ),
        Fault::Stopped(name, life) if is_paused => bail!(
            "the {name} program {life}, and this chain has paused activations. Every token and \
             prize is intact: run `dungeon-miners doctor --reactivate` once they are allowed again"
        ),
        Fault::Stopped(name, life) => {
            bail!("the {name} program {life}. Restart it with `dungeon-miners doctor --reactivate`")
        }
        Fault::Incomplete => {
            bail!("a program does not say where the next one is. Check the address")
        }
        Fault::OtherBeacon => bail!(
            "the beacon's key, genesis or period is not that of drand's quicknet, so its deployer \
             may know every round beforehand. Pay nothing in"
        ),
        Fault::IgnoresBeacon(name) => bail!(
            "the {name} program is from before beacon games, so its outcomes can be steered. Deploy \
             new expansions with `dungeon-miners deploy --add-to FILE`, after removing the old from FILE"
        ),
        Fault::Expiring(name, seconds) => bail!(
            "the {name} program expires in {}. Run `dungeon-miners doctor --keepalive` now",
            format::duration(seconds as f64)
        ),
        Fault::FadingHash(name, blocks) => bail!(
            "the {name} program needs a hash that the chain may forget in {}. Run \
             `dungeon-miners seal` now",
            earlier::time_for(blocks)
        ),
        Fault::Shortfall(wei) => bail!(
            "the game holds {} less than its books reserve, so it cannot pay everybody. Pay nothing in",
            format::eth(wei)
        ),
        Fault::Overdue(time) => bail!(
            "a round has waited over 60 days for its seal, so new mints get no round. {}",
            season::deadline(time)
        ),
        Fault::ShutDown => bail!(
            "the game has been shut down for good. Owners get their prizes and refunds with \
             `dungeon-miners claim`"
        ),
        Fault::NoRelay => bail!(
            "no drand relay serves a recent round, so nothing can be minted or sealed. Name one that \
             works with --relay, or in the deployment file's `relays`"
        ),
        Fault::UnknownOrigin(name) => bail!(
            "the {name} program's code is right, but a deployer can rig a program's storage as it \
             creates it, and that could not be checked. Try an endpoint that serves old logs and \
             transactions"
        ),
        Fault::Expansion(error) => Err(error.into()),
        other => bail!("{other:?}"),
    }
}

fn advise(checkup @ Checkup { programs, activations_paused, .. }: &Checkup, out: Output) {
    let has_warned = !warnings(checkup).is_empty();
    let chores = checkup.progress.as_ref().map(season::chores).unwrap_or_default();
    chores.iter().for_each(|chore| out.paragraph(chore));
    let least_left = programs.iter().filter_map(|program| program.life.seconds_left()).min();
    match least_left.filter(|&left| left < SOON) {
        Some(left) => out.say(format_args!(
            "Run `dungeon-miners doctor --keepalive` within {}.",
            format::duration(left as f64)
        )),
        None if has_warned || !chores.is_empty() => {}
        None => out.say("All is well."),
    }
    if programs.iter().any(|program| program.is_cached == Some(false)) {
        out.paragraph(
            "A cached program is about 20,000 gas cheaper to call. --cache bids for that.",
        );
    }
    if *activations_paused {
        out.paragraph(
            "This chain has paused activations, so a program that expires cannot be restarted for \
             now. --keepalive still works.",
        );
    }
}
