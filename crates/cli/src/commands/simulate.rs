//! `dungeon-miners simulate`.

use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Class, Curve, Item, LAST_CHAMBER};
use dungeon_miners_odds::{Prizes, Report, Simulation};
use indicatif::{ProgressBar, ProgressStyle};

use crate::flags::values::Named;
use crate::output::Output;
use crate::reports::offline::{self, ClassOdds, Deaths};
use crate::text::format;

/// About half an hour of one core.
const MAX_RUNS: u32 = 100_000_000;

/// The length of a bar that stands for 100%.
const BAR_COLUMNS: f64 = 50.0;

/// Play many runs, with no chain, and report the odds
///
/// Plays one long game on all cores, with real Keccak. Reports the chance of escape with its 95%
/// confidence interval, how far Miners get, what kills them, and the prizes at the standard price.
/// The same options always give the same results.
#[derive(clap::Args)]
pub struct Args {
    /// How many Miners to follow, up to 100 million: 50000, 50,000, 50k or 5e4
    #[arg(long, default_value = "100,000", value_parser = runs, allow_negative_numbers = true)]
    runs: NonZeroU32,

    /// Every Miner's class, by name or id [default: the four take turns]
    #[arg(long, value_parser = Named(&Class::ALL))]
    class: Option<Class>,

    /// Every Miner's starting item, by name or id
    #[arg(long, default_value = "none", value_parser = Named(&Item::ALL))]
    item: Item,

    /// The game's difficulty curve: standard or classic
    #[arg(long, default_value_t, value_parser = Named(&Curve::ALL))]
    curve: Curve,

    /// Picks the game; another seed gives another sample
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    seed: u64,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let Args { runs, class, item, curve, seed } = *args;
    let simulation = Simulation { runs, class, item, curve, seed };

    let style =
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} runs, {eta} left")?;
    let progress = ProgressBar::new(runs.get().into()).with_style(style);
    let report = simulation.play(|played| progress.inc(played.into()));
    progress.finish_and_clear();

    let prizes = report.prizes(Price::STANDARD);
    out.report(&summarise(&simulation, &report, prizes));
    tell_setup(out, &simulation);
    tell_escapes(out, &report);
    tell_survival(out, &report);
    tell_deaths(out, &report);
    tell_prizes(out, item, prizes);
    Ok(())
}

fn runs(text: &str) -> Result<NonZeroU32> {
    let text = text.trim().to_ascii_lowercase();
    // A comma before anything but three digits may be a decimal point, so it is left to fail.
    let is_grouped =
        text.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    let text = if is_grouped { text.replace(',', "") } else { text };
    let number = text.replace('_', "").replace('k', "e3").replace('m', "e6").parse::<f64>().ok();
    // "1.000" is a thousand to some people and one to others.
    let number = number.filter(|number| number.fract() == 0.0 && !text.ends_with(".000"));
    let number = number.context("expected a whole number, such as 50000 or 50k")?;
    ensure!(number <= MAX_RUNS.into(), "the limit is {}", format::count(MAX_RUNS.into(), "run"));
    NonZeroU32::new(number as u32).context("at least 1 run is needed")
}

fn tell_setup(out: Output, simulation: &Simulation) {
    let Simulation { runs, class, item, curve, seed } = *simulation;
    let runs = format::count(runs.get().into(), "run");
    let class = class.map_or("all classes", Class::name);
    let item = if item == Item::None { "no item" } else { item.name() };
    out.say(format_args!("{runs}: {class}, {item}, {curve} curve, seed {seed}"));
}

fn tell_escapes(out: Output, report: &Report) {
    out.heading("Escapes, with 95% confidence intervals");
    let by_class: Vec<_> =
        report.odds_by_class().map(|(class, odds)| (class.name(), odds)).collect();
    let all = (by_class.len() > 1).then(|| ("All", report.odds()));
    for (name, odds) in by_class.into_iter().chain(all) {
        let escaped = format::thousands(odds.escaped().into());
        let one_in = odds.one_in().map_or(String::new(), |runs| format!(", or 1 in {runs:.0}"));
        out.say(format_args!("  {name:<16}{escaped:>10}  {odds}{one_in}"));
    }
}

fn tell_survival(out: Output, report: &Report) {
    out.heading("Still alive");
    let survivors = report.survivors();
    for chamber in (4..LAST_CHAMBER).step_by(4).chain([LAST_CHAMBER]) {
        let label = format!("After chamber {chamber}");
        tell_share(out, &label, survivors[usize::from(chamber)], report.odds().runs());
    }
}

fn tell_deaths(out: Output, report: &Report) {
    let dead = report.odds().runs() - report.odds().escaped();
    if dead > 0 {
        out.heading("Causes of death");
    }
    for (cause, deaths) in report.deaths() {
        tell_share(out, &cause.to_string(), deaths, dead);
    }
}

fn tell_share(out: Output, label: &str, part: u32, whole: u32) {
    let share = f64::from(part) / f64::from(whole);
    let (part, bar) =
        (format::thousands(part.into()), "█".repeat((share * BAR_COLUMNS).round() as usize));
    out.say(format!("  {label:<16}{part:>10}  {:>5.1}%  {bar}", 100.0 * share).trim_end());
}

fn tell_prizes(out: Output, item: Item, prizes: Option<Prizes>) {
    out.heading("Prizes for an escape");
    let Some(prizes) = prizes else {
        return out.say("  Nobody escaped, so a finale would share the whole pot.");
    };
    let eth = |wei: u128| wei as f64 / 1e18;
    for (label, wei) in [
        ("Smallest", prizes.smallest),
        ("Median", prizes.median),
        ("Mean", prizes.mean),
        ("90th percentile", prizes.ninetieth_percentile),
        ("Largest", prizes.largest),
    ] {
        out.say(format_args!("  {label:<16}{:>10.2} ETH", eth(wei)));
    }
    let (cost, back) = (eth(Price::STANDARD.with_item(item)), eth(prizes.per_mint));
    out.say(format_args!(
        "\nA mint costs {cost} ETH before gas, and returns {back:.4} ETH on average: {:.0}%.",
        100.0 * back / cost
    ));
}

fn summarise(
    simulation: &Simulation,
    report: &Report,
    prizes: Option<Prizes>,
) -> offline::Simulation {
    let classes = report.odds_by_class();
    let deaths = report.deaths().into_iter();
    offline::Simulation {
        class: simulation.class.map(Class::name),
        item: simulation.item.name(),
        curve: simulation.curve.name(),
        seed: simulation.seed,
        odds: report.odds().into(),
        classes: classes
            .map(|(class, odds)| ClassOdds { class: class.name(), odds: odds.into() })
            .collect(),
        survivors: report.survivors().into(),
        deaths: deaths.map(|(cause, count)| Deaths { cause: cause.to_string(), count }).collect(),
        mint_cost_wei: Price::STANDARD.with_item(simulation.item).into(),
        prizes: prizes.map(Into::into),
    }
}
