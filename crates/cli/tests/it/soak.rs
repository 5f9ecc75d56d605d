//! A player mints and keeps watch with one key, through an endpoint with every fault, and both
//! commands are killed at random. `SOAK_MINTS` and `SOAK_SEED` set a long run.

use std::collections::BTreeSet;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use alloy_primitives::{B256, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{self as abi, Claimed, Mined};
use dungeon_miners_test_support::compiled::setting;
use dungeon_miners_test_support::endpoint::{Faults, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{PRICE, ServedGame, account, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, data_folder};

const PREMINT: u64 = 500;

struct Soak {
    devnet: ServedGame,
    endpoint: Unreliable,
    flags: Vec<String>,
    seed: u64,
}

impl Soak {
    fn start(&self, args: &[&str]) -> Running {
        let mut command = command_at(&self.endpoint.url, args);
        let is_told = std::env::var_os("SOAK_TELL").is_some();
        Running::start(command.args(&self.flags).stderr(if is_told {
            Stdio::inherit()
        } else {
            Stdio::null()
        }))
    }

    /// The transactions in which the game logged `E`, in order.
    fn logged<E: SolEvent>(&self, from_block: &Value) -> Vec<B256> {
        let filter = json!({ "address": self.devnet.game, "topics": [E::SIGNATURE_HASH], "fromBlock": from_block });
        let logs: Vec<Value> = parsed(&self.devnet.rpc("eth_getLogs", json!([filter])));
        logs.iter().map(|log| parsed(&log["transactionHash"])).collect()
    }

    /// Asks for the Miners that it has not been told of, until there are none. Returns their
    /// transactions, and how many runs were killed or failed.
    fn mint(&self, wanted: u64) -> (BTreeSet<B256>, [u32; 2]) {
        let (mut dice, mut told) = (fastrand::Rng::with_seed(self.seed), BTreeSet::new());
        let (mut killed, mut failed, mut last_news) = (0, 0, Instant::now());
        while let left @ 1.. = wanted - told.len() as u64 {
            let count = left.min(dice.u64(1..=8)).to_string();
            let life = Duration::from_millis(dice.u64(300..15_000));
            let (code, lines) = self.start(&["mint", "--count", &count]).kill_after(life);
            for report in lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
                if report["id"].is_u64() && told.insert(parsed(&report["transaction"])) {
                    last_news = Instant::now();
                }
            }
            killed += u32::from(code.is_none());
            failed += u32::from(code.is_some_and(|code| code != 0));
            let paid = self.devnet.supply() - PREMINT;
            assert!(paid <= told.len() as u64 + 1, "{paid} are paid for, and {} told", told.len());
            assert!(last_news.elapsed() < Duration::from_secs(300), "the mints have stalled");
        }
        (told, [killed, failed])
    }

    /// Returns how often it was killed.
    fn keep_watch(&self, is_done: impl Fn() -> bool) -> u32 {
        let (mut dice, mut killed) = (fastrand::Rng::with_seed(!self.seed), 0);
        while !is_done() {
            let life = Duration::from_millis(dice.u64(1_000..20_000));
            let keeper = self.start(&["watch", "--claim", "--seal", "--seal-after", "1"]);
            killed += u32::from(keeper.kill_after(life).0.is_none());
        }
        killed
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
        "--dev-account",
        "1",
        "--deployment",
        file,
        "--data-dir",
        data.to_str().unwrap(),
    ];
    let endpoint = Unreliable::start(&devnet.url, Faults::all(seed));
    let soak = Soak {
        devnet: devnet.served.clone(),
        endpoint,
        flags: flags.map(String::from).into(),
        seed,
    };

    let (has_minted, has_ended) = (AtomicBool::new(false), AtomicBool::new(false));
    let (minted, keeper_kills) = scope(|threads| {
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
            let kills = soak.keep_watch(|| has_minted.load(SeqCst));
            let end = Instant::now() + Duration::from_secs(180);
            kills + soak.keep_watch(|| !soak.is_prize_left() || Instant::now() > end)
        });
        let minted = threads.spawn(|| soak.mint(wanted)).join();
        has_minted.store(true, SeqCst);
        let kills = keeper.join();
        has_ended.store(true, SeqCst);
        (minted.unwrap(), kills.unwrap())
    });
    soak.endpoint.set(Faults::default());

    let (told, [kills, failures]) = minted;
    let claims = soak.logged::<Claimed>(&start).len();
    println!(
        "{entropy}: {wanted} mints, {claims} claims; mint was killed {kills} times and failed \
         {failures}, watch was killed {keeper_kills} times; faults: {:?}",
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
