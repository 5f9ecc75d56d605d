//! Any crate's rustdoc JSON, with any of its features, without a build for each.
//!
//! Cargo merges the features of packages built together, which would hide an item that has gone
//! behind one. So Cargo only builds the dependencies, and calls this program in place of rustdoc.
//! We record each command, and run it later with just the features that we want.

use std::{
    collections::HashMap,
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    rc::Rc,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::TempDir;

use crate::workspace::View;

/// Set when Cargo calls this program: the folder for the recorded commands.
pub const RECORD_IN: &str = "DUNGEON_MINERS_RECORD_RUSTDOC";

/// One crate's JSON. Items stay untyped, so that a new toolchain's format needs no change here.
#[derive(Deserialize)]
pub struct Crate {
    pub root: u64,
    pub index: HashMap<u64, Value>,
    pub paths: HashMap<u64, Summary>,
    pub format_version: u64,
    pub target: Value,
}

/// Where an item is defined.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct Summary {
    pub path: Vec<String>,
    pub kind: String,
}

/// How Cargo would document a crate.
#[derive(Default, Serialize, Deserialize)]
struct Recorded {
    name: String,
    folder: PathBuf,
    /// All but the features, the output folder and the form of messages.
    args: Vec<String>,
    features: Vec<String>,
    env: HashMap<String, String>,
}

/// Stands in for rustdoc.
pub fn record(folder: &Path) -> Result<()> {
    let is_for_macros = |name: &str| {
        name == "OUT_DIR" || name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
    };
    let mut recorded = Recorded {
        name: env::var("CARGO_CRATE_NAME")?,
        folder: env::current_dir()?,
        env: env::vars().filter(|(name, _)| is_for_macros(name)).collect(),
        ..Recorded::default()
    };
    let mut given = env::args().skip(1).peekable();
    while let Some(arg) = given.next() {
        if let Some(cfg) = given.next_if(|next| arg == "--cfg" && next.starts_with("feature=")) {
            recorded.features.extend(cfg.split('"').nth(1).map(str::to_owned));
        } else if arg == "-o" {
            given.next();
        } else if !arg.starts_with("--error-format") && !arg.starts_with("--json") {
            recorded.args.push(arg);
        }
    }
    Ok(fs::write(folder.join(&recorded.name), serde_json::to_vec(&recorded)?)?)
}

fn cargo_doc(build: &Path, args: &[&str]) -> Result<Vec<Recorded>> {
    // With a new output folder, Cargo takes no crate's docs for up to date.
    let (output, records) = (TempDir::new()?, TempDir::new()?);
    let status = Command::new("cargo")
        .args(["doc", "--quiet", "--locked", "--no-deps", "--lib"])
        .args(args)
        .env("CARGO_BUILD_BUILD_DIR", build)
        .env("CARGO_TARGET_DIR", output.path())
        .env("RUSTDOC", env::current_exe()?)
        .env(RECORD_IN, records.path())
        .status()?;
    ensure!(status.success(), "cargo doc failed");
    let files = fs::read_dir(records.path())?;
    files.map(|file| Ok(serde_json::from_slice(&fs::read(file?.path())?)?)).collect()
}

pub struct Rustdoc {
    commands: Vec<Recorded>,
    made: HashMap<(String, Vec<String>), Rc<Crate>>,
}

impl Rustdoc {
    pub fn prepare(build: &Path, views: &[View]) -> Result<Self> {
        // These are the lint stage's arguments, so its build serves.
        let mut commands = cargo_doc(build, &["--workspace", "--examples"])?;

        // Features that are off there get a small build of their own. One with every feature would
        // not do for all: with `export-abi`, the SDK's macros write code that needs it in each user.
        let mut args = vec!["--all-features"];
        for command in &commands {
            let mut wanted = views.iter().filter_map(|view| view.features.get(&command.name));
            if !wanted.all(|features| command.covers(features)) {
                args.extend(["--package", &command.env["CARGO_PKG_NAME"]]);
            }
        }
        if args.len() > 1 {
            commands.extend(cargo_doc(build, &args)?);
        }
        Ok(Self { commands, made: HashMap::new() })
    }

    pub fn json(&mut self, name: &str, features: &[String]) -> Result<Rc<Crate>> {
        let key = (name.to_owned(), features.to_vec());
        if let Some(made) = self.made.get(&key) {
            return Ok(Rc::clone(made));
        }
        let command = self.commands.iter().find(|it| it.name == name && it.covers(features));
        let made = command.with_context(|| format!("cargo doc left out {name}"))?.run(features)?;
        Ok(Rc::clone(self.made.entry(key).or_insert(Rc::new(made))))
    }
}

impl Recorded {
    fn covers(&self, features: &[String]) -> bool {
        features.iter().all(|feature| self.features.contains(feature))
    }

    fn run(&self, features: &[String]) -> Result<Crate> {
        let output = Command::new("rustdoc")
            .current_dir(&self.folder)
            .args(&self.args)
            .args(features.iter().map(|feature| format!("--cfg=feature=\"{feature}\"")))
            .args(["-Zunstable-options", "--output-format=json", "--output=-", "--cap-lints=allow"])
            .args(["--document-private-items", "--document-hidden-items"])
            .envs(&self.env)
            // JSON output is unstable. Set for Cargo too, this would rebuild most dependencies.
            .env("RUSTC_BOOTSTRAP", "1")
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(output.status.success(), "rustdoc failed on {} with {features:?}", self.name);
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}
