//! A devnet's state file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use dungeon_miners_client::Deployment;
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_devnet::{Chain, SavedChain};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{files, output, signals};

#[derive(Serialize, Deserialize)]
struct Contents {
    /// In Unix time.
    saved_at: u64,
    /// The deployment file of the devnet's own game.
    game: Option<Value>,
    chain: SavedChain,
}

pub struct StateFile {
    path: PathBuf,
    /// Two devnets would overwrite each other's chains.
    _lock: File,
}

impl StateFile {
    pub fn open(path: &Path) -> Result<Self> {
        let lock_path = path.with_added_extension("lock");
        files::save(&lock_path, "")?;
        let lock = File::open(lock_path)?;
        lock.try_lock()
            .ok()
            .with_context(|| format!("another devnet is using {}", path.display()))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// The chain and its game. Its clock has run on meanwhile, as a real one would.
    pub fn load(&self) -> Result<Option<(Chain, Option<Deployment>)>> {
        let read = || {
            let Some(Contents { saved_at, game, chain }) = files::recall(&self.path)? else {
                return Ok(None);
            };
            let mut chain = Chain::try_from(chain)?;
            chain.advance_time(now()?.saturating_sub(saved_at));
            let game = game.map(|game| Deployment::parse_text(&game.to_string())).transpose()?;
            anyhow::Ok(Some((chain, game)))
        };
        read().with_context(|| {
            format!("cannot resume from {}, which is left as it is", self.path.display())
        })
    }

    /// Saves the chain now, soon after each new block, and when the process is told to stop.
    pub fn keep(self, server: Arc<Server>, game: Option<Deployment>) -> Result<()> {
        let mut newest = self.save(&server, game.as_ref())?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let mut stop = Box::pin(runtime.block_on(async { signals::stop_request() })?);
        let keeping = async move {
            let mut pause = Duration::from_secs(1);
            loop {
                let is_last = tokio::select! {
                    () = tokio::time::sleep(pause) => false,
                    () = &mut stop => true,
                };
                let start = Instant::now();
                if is_last || server.with_chain(|chain| newest_hash(chain)) != newest {
                    let saved = output::or_warn(
                        self.save(&server, game.as_ref()),
                        "the state is not saved",
                    );
                    if is_last {
                        std::process::exit(saved.is_none().into());
                    }
                    newest = saved.flatten();
                }
                // A large chain is saved less often, so that saving takes a tenth of the time.
                pause = Duration::from_secs(1).max(9 * start.elapsed());
            }
        };
        std::thread::spawn(move || runtime.block_on(keeping));
        Ok(())
    }

    fn save(
        &self,
        server: &Server,
        game: Option<&Deployment>,
    ) -> Result<Option<alloy_primitives::B256>> {
        let (chain, game) =
            (server.with_chain(|chain| chain.clone()), game.map(serde_json::to_value).transpose()?);
        files::keep(
            &self.path,
            &Contents { saved_at: now()?, game, chain: SavedChain::from(&chain) },
        )?;
        Ok(newest_hash(&chain))
    }
}

fn newest_hash(chain: &Chain) -> Option<alloy_primitives::B256> {
    chain.block_hash(chain.block_number())
}

fn now() -> Result<u64> {
    Ok(SystemTime::UNIX_EPOCH.elapsed()?.as_secs())
}
