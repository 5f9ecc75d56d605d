//! The deployment file: where it goes, and what it tells players.

use std::fs::File;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use anyhow::{Context, Result, ensure};
use dungeon_miners_chain::deployment::input;
use dungeon_miners_chain::{KNOWN_CHAINS, dev};
use dungeon_miners_client::{Deployment, Endpoint, read_deployment};

use crate::flags::connection;

#[derive(clap::Args)]
#[command(next_help_heading = "The deployment file")]
pub struct Destination {
    /// Where to write it [default: deployment.json, or that of --add-to]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long)]
    force: bool,

    /// An endpoint for players [default: on a dev chain a loopback one, else none]
    #[arg(long, value_name = "URL")]
    public_rpc_url: Option<String>,

    /// The chain's name for players [default: that of a chain that this command knows]
    #[arg(long, value_name = "NAME", value_parser = input::label)]
    chain_name: Option<String>,

    /// The symbol of the chain's coin [default: ETH]
    #[arg(long, value_name = "SYMBOL", value_parser = input::label)]
    currency: Option<String>,

    /// The chain's block explorer [default: likewise]
    #[arg(long, value_name = "URL", value_parser = input::website)]
    explorer: Option<String>,
}

impl Destination {
    pub fn path<'a>(&'a self, updated: Option<&'a Path>) -> &'a Path {
        self.out.as_deref().or(updated).unwrap_or(Path::new(connection::DEFAULT_FILE))
    }

    /// Checks that players could reach the endpoint that is given for them.
    pub fn check_endpoint(&self, chain_id: u64) -> Result<()> {
        let Some(url) = &self.public_rpc_url else { return Ok(()) };
        let endpoint: Endpoint = url.parse().context("bad --public-rpc-url")?;
        ensure!(
            chain_id == dev::CHAIN_ID || !is_visitors_own(&endpoint),
            "--public-rpc-url is {endpoint}, which would send each visitor to their own computer"
        );
        Ok(())
    }

    /// Checks that the file can be written.
    pub fn check(&self, updated: Option<&Path>) -> Result<()> {
        let path = self.path(updated);
        let (shown, exists) = (path.display(), path.exists());
        ensure!(!path.is_dir(), "--out {shown} is a folder");
        let trial = File::options().append(true).create(true).open(path);
        trial.with_context(|| format!("cannot write {shown}"))?;
        if !exists {
            std::fs::remove_file(path)?;
        }
        Ok(())
    }

    /// Checks that writing it loses nothing. An interrupted run may have written it for `resumed`.
    pub fn expect_room(&self, updated: Option<&Path>, resumed: Option<Address>) -> Result<()> {
        let (path, real) = (self.path(updated), |path: &Path| path.canonicalize().ok());
        let is_update = updated.is_some_and(|file| real(file) == real(path));
        let is_own = read_deployment(path).is_ok_and(|file| Some(file.game) == resumed);
        ensure!(
            !path.exists() || self.force || is_update || is_own,
            "{} exists. Choose another --out, or replace it with --force",
            path.display()
        );
        Ok(())
    }

    /// A flag beats what a file has, and that beats what is known of the chain.
    pub fn completed(&self, mut file: Deployment) -> Deployment {
        let known = KNOWN_CHAINS.iter().find(|chain| chain.id == file.chain_id);
        let known = known.filter(|_| file.release.is_some());
        let choose = |flag: &Option<String>, own: Option<String>, usual: Option<&str>| {
            flag.clone().or(own).or(usual.map(str::to_owned))
        };
        file.rpc = choose(&self.public_rpc_url, file.rpc, None);
        file.chain_name = choose(&self.chain_name, file.chain_name, known.map(|chain| chain.title));
        file.currency = choose(&self.currency, file.currency, known.map(|_| "ETH"));
        file.explorer =
            choose(&self.explorer, file.explorer, known.and_then(|chain| chain.explorer));
        file
    }
}

/// What the site would lack with this file, off a dev chain.
pub fn site_needs(file: &Deployment) -> Option<String> {
    const ADVICE: &str = "Give --public-rpc-url, or set `rpc` in the file before you publish it, to an \
                          https:// endpoint that anybody may see";
    let flaw = match file.rpc.as_deref().and_then(|url| url.parse::<Endpoint>().ok()) {
        _ if file.chain_id == dev::CHAIN_ID => return None,
        None => "names none".to_owned(),
        Some(url) if is_visitors_own(&url) => format!("names {url}, each visitor's own computer"),
        Some(url) if !["https:", "wss:"].iter().any(|it| url.url().starts_with(it)) => {
            format!("names {url}, which browsers block on an https:// page")
        }
        Some(_) => return None,
    };
    Some(format!("The site still needs an endpoint: the deployment file {flaw}. {ADVICE}."))
}

/// Besides loopback, a node's listening address often gets copied as its URL.
fn is_visitors_own(endpoint: &Endpoint) -> bool {
    let origin = endpoint.to_string();
    endpoint.is_local() || ["//0.0.0.0", "//[::]"].iter().any(|host| origin.contains(host))
}
