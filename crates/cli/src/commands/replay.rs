//! `dungeon-miners replay`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;
use std::str::FromStr;

use alloy_primitives::keccak256;
use anyhow::{Context, Result, anyhow, ensure};
use dungeon_miners_chain::deployment::input;
use dungeon_miners_chain::deployment::json::{self, Object};
use dungeon_miners_chain::text::decode;
use dungeon_miners_engine::{Choices, Class, Curve, Gear, Hash, Item, Log, Miner, UnknownName};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::flags::values;
use crate::output::card;
use crate::output::{self, Output};
use crate::reports::offline::Replay;
use crate::text::{format, story};

/// Room for over 100,000 hashes, of which a run reads 46.
const MAX_LINE_BYTES: usize = 8 << 20;

/// After this many, the input is surely not a file of runs.
const MAX_BAD_LINES: u64 = 20;

/// Replay runs from their hashes, with no chain
///
/// Reads one JSON object a line, with `hash` (the token's), `class`, `item`, `curve` and `later`
/// (the token hashes minted after it). Classes, items and curves go by id or by name.
///
/// With --json, prints each run's `status`, `looks` and `states`. A state is [base HP, base AP, HP,
/// AP, ATK, SPD, gold, five gear ids, curse, buff, debuff, revives]; the first is the spawn.
#[derive(clap::Args)]
pub struct Args {
    /// The runs [default: standard input]
    file: Option<PathBuf>,

    /// Tell every blow of every battle
    #[arg(long)]
    blows: bool,
}

/// One line of the input.
#[derive(Deserialize)]
struct Run {
    #[serde(deserialize_with = "hash")]
    hash: Hash,
    class: Box<RawValue>,
    item: Box<RawValue>,
    curve: Box<RawValue>,
    #[serde(deserialize_with = "hashes")]
    later: Vec<Hash>,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let mut reader = BufReader::new(decode(open(args)?));
    let (mut line, mut bad_lines) = (Vec::new(), 0);
    for number in 1_u64.. {
        line.clear();
        let mut bounded = reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if bounded.read_until(b'\n', &mut line).context("cannot read the runs")? == 0 {
            break;
        }
        ensure!(line.len() <= MAX_LINE_BYTES, "line {number}: longer than the limit of 8 MiB");
        let line = str::from_utf8(&line)?;
        if input::trim(line).is_empty() {
            continue;
        }
        match replay(line) {
            Ok(log) if out.is_json() => out.report(&report(&log)),
            Ok(log) => tell(out, number, &log, args.blows),
            Err(cause) => {
                output::error(&cause.context(format!("line {number}")));
                bad_lines += 1;
                ensure!(bad_lines < MAX_BAD_LINES, "stopped after {bad_lines} bad lines");
            }
        }
    }
    ensure!(
        bad_lines == 0,
        "skipped {}; each run is one JSON object on a line of its own",
        format::count(bad_lines, "bad line")
    );
    Ok(())
}

fn open(args: &Args) -> Result<Box<dyn Read>> {
    Ok(match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?)
        }
        None => {
            if io::stdin().is_terminal() {
                output::warn("reading runs from the keyboard; end with Ctrl-D");
            }
            Box::new(io::stdin().lock())
        }
    })
}

fn replay(line: &str) -> Result<Log> {
    let Run { hash, class, item, curve, later } = Object::parse(line)?.read()?;
    let choices = Choices {
        class: named(&Class::ALL, &class).context("bad `class`")?,
        item: named(&Item::ALL, &item).context("bad `item`")?,
        ..Choices::default()
    };
    let curve = named(&Curve::ALL, &curve).context("bad `curve`")?;
    Ok(Log::replay(|bytes: &[u8]| keccak256(bytes).0, hash, choices, curve, later))
}

fn named<T>(all: &[T], value: &RawValue) -> Result<T>
where
    T: FromStr<Err = UnknownName> + Display + Clone,
{
    let text = json::scalar(value);
    values::by_name_or_word(all, &text).map_err(|expected| {
        anyhow!("{expected}; found \"{:.40}\"", text.escape_debug().to_string())
    })
}

fn hash<'de, D: Deserializer<'de>>(from: D) -> Result<Hash, D::Error> {
    json::string(from, input::hex_bytes)
}

fn hashes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Hash>, D::Error> {
    json::checked(from, "a list of hashes, each in quotes", |list: Vec<String>| {
        let hash = |(n, text): (u64, String)| {
            input::hex_bytes(&text).map_err(|why| why.within(format_args!("hash {n}")))
        };
        (1..).zip(list).map(hash).collect()
    })
}

fn tell(out: Output, line: u64, log: &Log, blows: bool) {
    let (spawn, miner) = (&log.spawn, log.miner());
    out.heading(format_args!("Line {line}: {}", story::build(spawn.choices())));
    out.say(format_args!("Sets out with {}", story::stats(spawn)));
    out.say(format_args!("Wears {}", story::outfit(spawn)));
    card::tell_story(out, &log.chambers, blows);
    let fate = story::colour(miner.status).apply_to(story::fate(log));
    out.say(format_args!("{}: {fate}, with {}", miner.status, story::stats(miner)));
}

fn report(log: &Log) -> Replay {
    Replay {
        status: log.miner().status.name().to_lowercase(),
        looks: log.spawn.looks.to_array(),
        states: log.states().map(state).collect(),
    }
}

fn state(miner: &Miner) -> [u16; 16] {
    let Miner { base_hp, base_ap, hp, ap, atk, spd, gold, .. } = *miner;
    let [head, armor, pants, feet, weapon] = miner.gear.map(Gear::id).map(u16::from);
    let [curse, buff, debuff, revives] =
        [miner.curse, miner.buff, miner.debuff, miner.revives].map(u16::from);
    [
        base_hp, base_ap, hp, ap, atk, spd, gold, head, armor, pants, feet, weapon, curse, buff,
        debuff, revives,
    ]
}
