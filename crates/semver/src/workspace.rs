//! The ways in which an outsider can depend on the workspace.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// A published package, with one choice of features.
pub struct View {
    pub name: String,
    /// The crate to import, unless the package is only a command.
    pub library: Option<String>,
    /// Each of the workspace's crates that this builds, and the features that it then has.
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
pub struct Metadata {
    pub build_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    /// `publish = false` is an empty list of registries.
    publish: Option<Vec<String>>,
    features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Package {
    fn library(&self) -> Option<&String> {
        let is_library = |kind: &String| matches!(kind.as_str(), "lib" | "rlib" | "proc-macro");
        let target = self.targets.iter().find(|target| target.kind.iter().any(is_library))?;
        Some(&target.name)
    }
}

pub fn metadata() -> Result<Metadata> {
    Ok(serde_json::from_str(&cargo(&["metadata", "--no-deps", "--format-version=1"])?)?)
}

/// Each published package as it comes, with each feature, and without its default ones.
pub fn views(Metadata { packages, .. }: &Metadata) -> Result<Vec<View>> {
    let mut views = Vec::new();
    for package in packages.iter().filter(|package| package.publish != Some(Vec::new())) {
        let choices = package.features.keys().map(|feature| match feature.as_str() {
            "default" => ("+no-default-features".to_owned(), "--no-default-features".to_owned()),
            _ => (format!("+{feature}"), format!("--features={feature}")),
        });
        for (suffix, flag) in choices.chain([(String::new(), "--features=".to_owned())]) {
            views.push(View {
                name: format!("{}{suffix}", package.name),
                library: package.library().cloned(),
                features: features(&package.name, &flag, packages)?,
            });
        }
    }
    Ok(views)
}

fn features(name: &str, flag: &str, ours: &[Package]) -> Result<BTreeMap<String, Vec<String>>> {
    let format = "--format={lib}:{f}:";
    let tree = cargo(&["tree", "--edges=normal", "--prefix=none", format, "-p", name, flag])?;
    let mut crates = BTreeMap::new();
    for line in tree.lines() {
        let mut parts = line.split(':');
        let (library, features) = parts.next().zip(parts.next()).context("cargo tree's output")?;
        if ours.iter().filter_map(Package::library).any(|name| name == library) {
            let features = features.split_terminator(',').map(str::to_owned);
            crates.insert(library.to_owned(), features.collect());
        }
    }
    Ok(crates)
}

fn cargo(args: &[&str]) -> Result<String> {
    let output =
        Command::new("cargo").args(args).arg("--locked").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cargo {} failed", args[0]);
    Ok(String::from_utf8(output.stdout)?)
}
