//! The binary under test, and a real `dungeon-miners devnet` for it to play on.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use alloy_primitives::Address;
use axum::Router;
use axum::http::{StatusCode, Uri};
use dungeon_miners_test_support::compiled::signature;
use dungeon_miners_test_support::endpoint::{Proxy, Unreliable};
use dungeon_miners_test_support::process::{Ran, Running, feed, run};
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{ServedGame, parsed};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::Builder;

/// The checkout.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The binary, with none of the developer's own settings.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon-miners"));
    command.args(args).env_clear().current_dir(env!("CARGO_TARGET_TMPDIR")).stdin(Stdio::null());
    command.env("DUNGEON_MINERS_DATA", data_folder());
    command
}

/// Where this test's commands keep their files. All devnets have one chain id, so tests cannot share it.
pub fn data_folder() -> PathBuf {
    thread_local!(static FOLDER: TempDir = tempfile::tempdir().unwrap());
    FOLDER.with(|folder| folder.path().to_owned())
}

/// Empties it, so that the next command reads all that the last one kept.
pub fn clear_data_folder() {
    std::fs::remove_dir_all(data_folder()).unwrap();
    std::fs::create_dir(data_folder()).unwrap();
}

/// The binary, pointed at an endpoint. That may be a proxy, which is no relay, so it is given one.
pub fn command_at(url: &str, args: &[&str]) -> Command {
    static RELAY: LazyLock<String> = LazyLock::new(|| {
        serve(Router::new().fallback(async |uri: Uri| {
            let round = uri.path().rsplit('/').next().unwrap().parse();
            let answer = round.map(|round| json!({ "signature": signature(round) }).to_string());
            answer.or(Err(StatusCode::NOT_FOUND))
        }))
    });
    let mut command = command(args);
    command.env("ETH_RPC_URL", url).env("DUNGEON_MINERS_RELAYS", &*RELAY);
    command
}

/// `watch --json`, once it has begun.
pub fn watch(url: &str, flags: &[&str]) -> Running {
    let mut watch =
        Running::start(command_at(url, &["watch", "--json", "--interval", "50ms"]).args(flags));
    assert_eq!(watch.next_json()["event"], "watching");
    watch
}

/// A web server with one answer, and its URL.
pub fn web_server(status: u16, body: String) -> String {
    serve(Router::new().fallback((StatusCode::from_u16(status).unwrap(), body)))
}

pub fn serve(routes: Router) -> String {
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));
    url
}

pub fn is_send(request: &Value) -> bool {
    request["method"] == "eth_sendRawTransaction"
}

pub fn run_with_input(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    feed(&mut command(args), input)
}

/// An endpoint that the binary can be run against.
pub trait Host {
    fn run(&self, args: &[&str]) -> Ran;
}

impl Host for ServedGame {
    fn run(&self, args: &[&str]) -> Ran {
        run(&mut command_at(&self.url, args))
    }
}

/// The command is left to find the devnet's own relay.
impl Host for Devnet {
    fn run(&self, args: &[&str]) -> Ran {
        run(command(args).env("ETH_RPC_URL", &self.url))
    }
}

impl Host for Proxy {
    fn run(&self, args: &[&str]) -> Ran {
        run(&mut command_at(&self.url, args))
    }
}

impl Host for Unreliable {
    fn run(&self, args: &[&str]) -> Ran {
        run(&mut command_at(&self.url, args))
    }
}

/// A served chain. Dropping it stops it.
pub struct Devnet {
    pub process: Running,
    pub ready: Value,
    pub served: ServedGame,
}

impl Devnet {
    /// A devnet whose mints need no work.
    pub fn easy(flags: &[&str]) -> Self {
        Self::start(&[&["--difficulty", "1"], flags].concat())
    }

    /// Likewise with an `instant` game, whose mints wait for no round.
    pub fn instant(flags: &[&str]) -> Self {
        Self::easy(&[&["--entropy", "instant"], flags].concat())
    }

    /// A devnet on a copy of a chain that an earlier release saved.
    pub fn resume(release: &str, kind: &str, flags: &[&str]) -> Self {
        let path = data_folder().join(format!("{release}-{kind}.json"));
        std::fs::write(&path, saved::state(release, kind)).unwrap();
        Self::start(&[&["--state", path.to_str().unwrap()], flags].concat())
    }

    pub fn start(flags: &[&str]) -> Self {
        Self::on_real_time(&[&["--repeatable"], flags].concat())
    }

    /// Its history differs at each start.
    pub fn on_real_time(flags: &[&str]) -> Self {
        let mut process = Running::start(command(&["devnet", "--port", "0", "--json"]).args(flags));
        let ready = process.next_json();
        let [game, expeditions, training] = ["game", "expeditions", "training"]
            .map(|key| parsed::<Option<Address>>(&ready[key]).unwrap_or_default());
        let served = ServedGame { url: parsed(&ready["rpc"]), game, expeditions, training };
        Self { served, ready, process }
    }
}

impl std::ops::Deref for Devnet {
    type Target = ServedGame;

    fn deref(&self) -> &ServedGame {
        &self.served
    }
}
