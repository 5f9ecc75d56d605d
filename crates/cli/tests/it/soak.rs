//! A player mints and keeps watch with one key, through an endpoint and a relay with every fault, and
//! both commands are killed at random. A run may fail only for a cause that a fault accounts for.
//! `SOAK_MINTS` and `SOAK_SEED` set a long run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use alloy_primitives::{B256, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{self as abi, Claimed, Mined};
use dungeon_miners_test_support::compiled::setting;
use dungeon_miners_test_support::endpoint::{Faults, RelayFaults, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{PRICE, ServedGame, account, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, data_folder};

const PREMINT: u64 = 500;

/// What a failed run may say, and the faults of which one must then have struck during that run.
const CAUSES: [(&str, &[&str]); 6] = [
    ("no drand relay gave round", &["relay"]),
    ("no answer from", &["failure", "lost answer", "hang", "rate limit", "window limit"]),
    ("does not answer as an Ethereum node does (its answer to", &["missing field"]),
    ("the node refused: internal error", &["failure", "lost answer"]),
    ("the node refused: header not found", &["lag", "stall"]),
    ("the node refused: intrinsic gas too low", &["dearer L1 gas"]),
];

struct Soak {
    devnet: ServedGame,
    endpoint: Unreliable,
    flags: Vec<String>,
    seed: u64,
    /// How many runs of each command ended in each way.
    endings: Mutex<BTreeMap<String, u32>>,
}

impl Soak {
    /// Runs a command for at most `life`, and returns the lines that it printed.
    fn run(&self, args: &[&str], life: Duration) -> Vec<String> {
        let (stderr, before) = (tempfile::NamedTempFile::new().unwrap(), self.endpoint.strikes());
        let mut command = command_at(&self.endpoint.url, args);
        command.args(&self.flags).env("DUNGEON_MINERS_RELAYS", &self.endpoint.relay_url);
        let (code, lines) =
            Running::start(command.stderr(stderr.reopen().unwrap())).kill_after(life);
        let said = std::fs::read_to_string(stderr).unwrap();
        if std::env::var_os("SOAK_TELL").is_some() {
            eprint!("{said}");
        }
        let ending = match code {
            None => "killed",
            Some(0) => "succeeded",
            Some(_) => self.cause_of(&said, &before),
        };
        *self.endings.lock().unwrap().entry(format!("{}: {ending}", args[0])).or_default() += 1;
        lines
    }

    /// `before` is how often each fault had struck when the run began.
    fn cause_of(&self, said: &str, before: &BTreeMap<&str, u64>) -> &'static str {
        let mut struck = self.endpoint.strikes();
        struck.retain(|fault, count| before.get(fault) != Some(count));
        let error = said.rsplit_once("error: ").map_or("", |(_, error)| error);
        let error = Vec::from_iter(error.split_whitespace()).join(" ");
        let has_struck = |fault: &&str| struck.keys().any(|name| name.starts_with(fault));
        let cause = CAUSES
            .into_iter()
            .find(|(words, faults)| error.contains(words) && faults.iter().any(has_struck));
        cause.unwrap_or_else(|| panic!("no fault of {struck:?} accounts for:\n{said}")).0
    }

    /// The transactions in which the game logged `E`, in order.
    fn logged<E: SolEvent>(&self, from_block: &Value) -> Vec<B256> {
        let filter = json!({ "address": self.devnet.game, "topics": [E::SIGNATURE_HASH], "fromBlock": from_block });
        let logs: Vec<Value> = parsed(&self.devnet.rpc("eth_getLogs", json!([filter])));
        logs.iter().map(|log| parsed(&log["transactionHash"])).collect()
    }

    /// Asks for the Miners that it has not been told of, until there are none. Returns their
    /// transactions.
    fn mint(&self, wanted: u64) -> BTreeSet<B256> {
        let (mut dice, mut told) = (fastrand::Rng::with_seed(self.seed), BTreeSet::new());
        let mut last_news = Instant::now();
        while let left @ 1.. = wanted - told.len() as u64 {
            let count = left.min(dice.u64(1..=8)).to_string();
            let life = Duration::from_millis(dice.u64(300..25_000));
            let lines = self.run(&["mint", "--count", &count], life);
            for report in lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
                if report["id"].is_u64() && told.insert(parsed(&report["transaction"])) {
                    last_news = Instant::now();
                }
            }
            let paid = self.devnet.supply() - PREMINT;
            assert!(paid <= told.len() as u64 + 1, "{paid} are paid for, and {} told", told.len());
            assert!(last_news.elapsed() < Duration::from_secs(300), "the mints have stalled");
        }
        told
    }

    fn keep_watch(&self, is_done: impl Fn() -> bool) {
        let mut dice = fastrand::Rng::with_seed(!self.seed);
        while !is_done() {
            let life = Duration::from_millis(dice.u64(1_000..25_000));
            self.run(&["watch", "--claim", "--seal", "--seal-after", "1"], life);
        }
    }

    fn is_prize_left(&self) -> bool {
        let first = self.devnet.view(abi::lastClaimedCall).to::<u64>() + 1;
        let last = self.devnet.supply() - 46;
        // A Miner whose last rounds are unsealed has no prize yet.
        self.devnet.miner(last + 46).status == 3
            || (first..=last).any(|id| !self.devnet.claimable(id).is_zero())
    }
}

fn soak(entropy: &str) {
    let (wanted, seed) = (setting("SOAK_MINTS", 12), setting("SOAK_SEED", 1));
    let file = data_folder().join("deployment.json");
    let file = file.to_str().unwrap();
    let devnet = Devnet::easy(&[
        "--entropy",
        entropy,
        "--premint",
        &PREMINT.to_string(),
        "--deployment",
        file,
    ]);
    // A short run has no escape of its own, so the player gets those that may still have a prize.
    for id in devnet.escapee().0..=PREMINT {
        devnet.give(id, account(1));
    }
    devnet.rpc("anvil_setBalance", json!([account(1), U256::from(PRICE) * U256::from(2 * wanted)]));
    let start = devnet.rpc("eth_blockNumber", json!([]));
    let data = data_folder();
    let flags = [
        "--json",
        "--rpc-timeout",
        "3",
        "--dev-account",
        "1",
        "--deployment",
        file,
        "--data-dir",
        data.to_str().unwrap(),
    ];
    let endpoint = Unreliable::start(&devnet.url, Faults::worst(seed));
    endpoint.set_relay(RelayFaults::all(seed));
    let soak = Soak {
        devnet: devnet.served.clone(),
        endpoint,
        flags: flags.map(String::from).into(),
        seed,
        endings: Mutex::default(),
    };

    let (has_minted, has_ended) = (AtomicBool::new(false), AtomicBool::new(false));
    let told = scope(|threads| {
        // The chain's clock runs ten times as fast, so that rounds come soon.
        threads.spawn(|| {
            let skip =
                json!({ "jsonrpc": "2.0", "id": 1, "method": "evm_increaseTime", "params": [3] });
            while !has_ended.load(SeqCst) {
                post(&soak.endpoint.url, &skip);
                sleep(Duration::from_millis(333));
            }
        });
        let keeper = threads.spawn(|| {
            soak.keep_watch(|| has_minted.load(SeqCst));
            let end = Instant::now() + Duration::from_secs(180);
            soak.keep_watch(|| !soak.is_prize_left() || Instant::now() > end);
        });
        let minted = threads.spawn(|| soak.mint(wanted)).join();
        has_minted.store(true, SeqCst);
        let kept = keeper.join();
        has_ended.store(true, SeqCst);
        kept.and(minted).unwrap()
    });
    soak.endpoint.set(Faults::default());

    let claims = soak.logged::<Claimed>(&start).len();
    println!(
        "{entropy}: {wanted} mints, {claims} claims; runs: {:?}; faults: {:?}",
        soak.endings.lock().unwrap(),
        soak.endpoint.strikes()
    );
    assert_eq!(BTreeSet::from_iter(soak.logged::<Mined>(&start)), told);
    assert_eq!(soak.devnet.supply(), PREMINT + wanted);
    assert!(claims > 0 && !soak.is_prize_left());
}

#[test]
fn an_instant_game() {
    soak("instant");
}

#[test]
fn a_beacon_game() {
    soak("beacon");
}
