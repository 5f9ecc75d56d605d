//! Finding a game: the endpoint, the chain and the address.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use alloy_primitives::Address;
use dungeon_miners_abi::IDungeonMiners::symbolCall;
use dungeon_miners_chain::deployment::{Invalid, input};
use dungeon_miners_chain::dev;
use dungeon_miners_chain::text::{MAX_BYTES, read_text};
use dungeon_miners_programs::GAME;

use crate::notice::Listener;
use crate::store::Store;
use crate::{Block, Deployment, Endpoint, Error, Game, Node, Notice, Result};

/// What is known of where a game is. With nothing, it finds the newest game on the local dev chain.
#[derive(Clone, Default)]
#[must_use]
pub struct Locator {
    endpoints: Vec<Endpoint>,
    data_folder: Option<PathBuf>,
    game: Option<Address>,
    file: Option<PathBuf>,
    relays: Vec<Endpoint>,
    chain_id: Option<u64>,
    timeout: Option<Duration>,
    listener: Option<Listener>,
}

impl Locator {
    /// Knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this endpoint when those added before it fail, and none of a deployment file's.
    pub fn endpoint(mut self, endpoint: Endpoint) -> Self {
        self.endpoints.push(endpoint);
        self
    }

    /// Keeps transactions, searches and rounds in this folder, which programs can share.
    pub fn data_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { data_folder: Some(folder.into()), ..self }
    }

    /// Uses this game, whatever a deployment file says.
    pub fn game(self, address: Address) -> Self {
        Self { game: Some(address), ..self }
    }

    /// Takes from this file, or from one at an HTTP or HTTPS URL, what is not given otherwise.
    pub fn deployment_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Asks this drand relay for a beacon game's rounds, after any that were added before it, and
    /// none of a deployment file's. Its URL ends in the drand chain's hash.
    pub fn relay(mut self, relay: Endpoint) -> Self {
        self.relays.push(relay);
        self
    }

    /// Fails unless the endpoint is on this chain.
    pub fn chain(self, chain_id: u64) -> Self {
        Self { chain_id: Some(chain_id), ..self }
    }

    /// Waits this long for each answer, and not [`Node::DEFAULT_TIMEOUT`].
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Has `listener` told of each step of all that is done with the game.
    pub fn on_notice(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Reaches the endpoint, and checks that it is on the right chain and that the game is there.
    ///
    /// # Errors
    ///
    /// `DeploymentFile`, `WrongChain`, `GameUnnamed`, `NoGameFound`, `NoContract`, or the
    /// endpoint's failure.
    pub async fn open(mut self) -> Result<Game> {
        let listed = self.read_file().await?;
        let mut flaws = listed.as_ref().map_or(Vec::new(), |listed| listed.warnings().to_vec());
        let (first, others) = self.choose_endpoints(listed.as_ref(), &mut flaws)?;
        let node =
            Node::with_fallbacks(first, others, self.timeout.unwrap_or(Node::DEFAULT_TIMEOUT))?;
        let node = node.with_listener(self.listener);
        node.keep_paces_in(&Store::new(self.data_folder.clone()));
        flaws.drain(..).for_each(|flaw| node.notify(Notice::FileFlaw(&flaw)));
        let chain_id = node.chain_id().await?;
        let expect_chain = |wanted, file| match wanted == chain_id {
            true => Ok(()),
            false => {
                let endpoint = node.endpoint().clone();
                Err(Error::WrongChain { endpoint, found: chain_id, wanted, file })
            }
        };
        expect_chain(self.chain_id.unwrap_or(chain_id), None)?;

        let listed = listed.filter(|listed| self.game.is_none_or(|game| game == listed.game));
        let is_listed = listed.is_some();
        let deployment = match (listed, self.game) {
            (Some(listed), _) => {
                expect_chain(listed.chain_id, self.file.clone()).map(|()| listed)?
            }
            (None, Some(game)) => Deployment::new(chain_id, game),
            (None, None) => Deployment::new(chain_id, newest_game(&node, chain_id).await?),
        };
        if node.code(deployment.game).await?.is_empty() {
            let file = self.file.filter(|_| is_listed);
            return Err(Error::NoContract { address: deployment.game, chain_id, file });
        }
        let relays = match self.relays.is_empty() {
            true => parse_all(&deployment.relays, "relays", &mut flaws),
            false => self.relays,
        };
        flaws.iter().for_each(|flaw| node.notify(Notice::FileFlaw(flaw)));
        let store = Store::new(self.data_folder).within(chain_id.to_string());
        Ok(Game::new(&node, deployment, is_listed, relays, store))
    }

    async fn read_file(&mut self) -> Result<Option<Deployment>> {
        let Some(path) = &mut self.file else { return Ok(None) };
        let url = path.to_str().filter(|text| input::website(text).is_ok());
        let Some(url) = url.and_then(|url| url.parse::<Endpoint>().ok()) else {
            return read_deployment(path).map(Some);
        };
        // Messages name the file, and the rest of its URL may hold a token.
        *path = format!("at {url}").into();
        let bytes = url.get(MAX_BYTES, self.timeout.unwrap_or(Node::DEFAULT_TIMEOUT)).await;
        let parsed = bytes.map_err(Invalid::new).and_then(|bytes| Deployment::parse(&bytes));
        parsed.map(Some).map_err(|cause| Error::DeploymentFile { path: path.clone(), cause })
    }

    fn choose_endpoints(
        &self,
        listed: Option<&Deployment>,
        flaws: &mut Vec<Invalid>,
    ) -> Result<(Endpoint, Vec<Endpoint>)> {
        let mut all = self.endpoints.clone();
        if let Some((listed, path)) = listed.zip(self.file.as_ref()).filter(|_| all.is_empty()) {
            let first = listed.rpc.as_deref().map(str::parse::<Endpoint>).transpose();
            all.extend(first.map_err(|why| Error::DeploymentFile {
                path: path.clone(),
                cause: Invalid::new(why).within("bad `rpc`"),
            })?);
            all.extend(parse_all(&listed.fallback_rpcs, "fallback_rpcs", flaws));
        }
        let mut all = all.into_iter();
        Ok((all.next().unwrap_or_default(), all.collect()))
    }
}

/// A bad URL is left out, since the others may do.
fn parse_all(urls: &[String], key: &str, flaws: &mut Vec<Invalid>) -> Vec<Endpoint> {
    let mut note = |why| flaws.push(Invalid::new(why).within(format_args!("bad `{key}`")));
    urls.iter().filter_map(|url| url.parse().map_err(&mut note).ok()).collect()
}

/// Reads a deployment file.
///
/// # Errors
///
/// `DeploymentFile`, with the cause.
pub fn read_deployment(path: &Path) -> Result<Deployment> {
    File::open(path)
        .and_then(read_text)
        .map_err(Invalid::new)
        .and_then(|text| Deployment::parse_text(&text))
        .map_err(|cause| Error::DeploymentFile { path: path.to_owned(), cause })
}

async fn newest_game(node: &Node, chain_id: u64) -> Result<Address> {
    if chain_id != dev::CHAIN_ID {
        return Err(Error::GameUnnamed { chain_id });
    }
    for address in node.deployed_programs().await?.into_iter().rev() {
        let is_game = match node.view(address, symbolCall, Block::Latest).await {
            Ok(symbol) => symbol == "MINER",
            // An expired game answers nothing, but can be known by its code.
            Err(_) => node.release_at(address, &GAME).await?.is_some(),
        };
        if is_game {
            return Ok(address);
        }
    }
    Err(Error::NoGameFound { endpoint: node.endpoint().clone() })
}
