//! One long game, in which every command prints every kind of line that it has.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use alloy_primitives::{Address, B256};
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::shapes::{Keys, Shapes};
use crate::command::{Devnet, command_at, run_with_input};

struct Script {
    devnet: Devnet,
    folder: TempDir,
    shapes: Shapes,
}

/// Plays on a devnet that is started with these extra flags.
pub fn play_everything(devnet_flags: &[&str]) -> Keys {
    let devnet =
        Devnet::easy(&[&["--entropy", "sealed", "--premint", "500"], devnet_flags].concat());
    let mut script =
        Script { devnet, folder: tempfile::tempdir().unwrap(), shapes: Shapes::default() };
    script.shapes.note("devnet", &script.devnet.ready);
    script.without_a_chain();
    script.game();
    script.expeditions();
    script.training();
    script.watch();
    script.operating();
    script.devnet.pass_days(40);
    script.run("doctor --keep-alive");
    script.shapes.finish()
}

impl Script {
    fn run(&mut self, line: &str) -> Vec<Value> {
        self.run_as(line.split(' ').next().unwrap(), line)
    }

    fn run_as(&mut self, report: &str, line: &str) -> Vec<Value> {
        let args: Vec<_> = line.split(' ').chain(["--json"]).collect();
        let lines = run(command_at(&self.devnet.url, &args).current_dir(&self.folder));
        let lines = lines.says(&[]).json_lines();
        lines.iter().for_each(|line| self.shapes.note(report, line));
        lines
    }

    /// Runs `line` until chance has shown `path` in `report`.
    fn run_until(&mut self, line: &str, report: &str, path: &str) {
        for _ in 0..300 {
            if self.shapes.has(report, path) {
                return;
            }
            self.run(line);
        }
        panic!("`{line}` never gave {path}");
    }

    fn without_a_chain(&mut self) {
        self.run("demo --seed 1");
        self.run("simulate --runs 2000 --class mage");
        self.run("gallery encounters");
        self.run("completions bash");
        self.run_as("mine-bench", "mine --bench --threads 1");
        let hash = B256::repeat_byte(7);
        let input = json!({ "hash": hash, "class": 0, "item": 0, "curve": 0, "later": [hash] });
        self.shapes
            .note("replay", &run_with_input(&["replay", "--json"], input.to_string()).json());
    }

    fn game(&mut self) {
        self.run("mine");
        self.run("mint");
        self.devnet.mint(account(1));
        for line in ["stats", "seal", "list", "show 500 --svg", "withdraw --treasury"] {
            self.run(line);
        }
        self.run(&format!("transfer 501 {}", account(2)));

        // A winner that refuses its prize, and later withdraws it.
        let (_, owner) = self.devnet.escapee();
        self.devnet.rpc("anvil_setCode", json!([account(owner), "0x5f5ffd"]));
        self.run(&format!("claim --dev-account {owner}"));
        self.devnet.rpc("anvil_setCode", json!([account(owner), "0x"]));
        self.run(&format!("withdraw --dev-account {owner} --to {}", Address::repeat_byte(7)));
    }

    fn operating(&mut self) {
        self.run_as("mint-dry-run", "mint --dry-run");
        self.run_as("mint-cast", "mint --cast");
        self.run_as("deploy-dry-run", "deploy --unsigned steps --no-expansions");

        self.devnet.mint(account(2));
        let flags = "keeper --port 0 --seal-after 1ms --min-balance 9999999ether --dev-account 3";
        let mut keeper =
            Running::start(&mut command_at(&self.devnet.url, &Vec::from_iter(flags.split(' '))));
        let lines = keeper.json_until(|line| line["event"] == "sealed");
        lines.iter().for_each(|line| self.shapes.note("keeper", line));
    }

    fn expeditions(&mut self) {
        self.devnet.grant([1_000_000, 1_000_000, 1_000_000, 1_000_000, 1_000]);
        self.run("expedition 1 --upgrade drill --start basic --no-seal");
        self.run("expedition 1");
        self.run("seal");
        self.run("expedition 11 --start basic --no-seal");
        self.devnet.pass_days(2);
        self.devnet.rpc("anvil_mine", json!([400_000]));
        self.run("expedition 1 --collect");
        self.run("expedition 11 --collect");
        for prize in ["outcome(relic)", "outcome(upgrade)"] {
            self.run_until("expedition 1 --draw", "expedition-collect", prize);
        }
        self.run("expedition 1");

        self.run("expedition --all --start basic --dev-account 1");
        self.run("list --dev-account 1");
        self.devnet.pass_days(1);
        self.run("expedition --all --dev-account 1");
    }

    fn training(&mut self) {
        self.run("train 1");
        self.run_until("train 1 spire --yes", "train-collect", "changed[]");
        self.devnet.begin_training(11);
        self.run("train 11");
    }

    fn watch(&mut self) {
        let (devnet, stranger) = (&self.devnet, account(1));
        let is_down = Arc::new(AtomicBool::new(false));
        let switch = Arc::clone(&is_down);
        let proxy = Proxy::start(devnet, move |_, _| match switch.load(SeqCst) {
            true => Reply::HangUp,
            false => Reply::Forward,
        });
        let flags = "watch --json --claim --seal --seal-after 1ms --interval 50ms --dev-account 1";
        let mut watch =
            Running::start(&mut command_at(&proxy.url, &Vec::from_iter(flags.split(' '))));
        let mut lines = watch.json_until(|line| line["expansion"] == "training");
        if !lines.iter().any(|line| line["until"].is_u64()) {
            lines.extend(watch.json_until(|line| line["until"].is_u64()));
        }

        is_down.store(true, SeqCst);
        lines.extend(watch.json_until(|line| line["event"] == "disconnected"));
        let first = devnet.supply() + 1;
        let has_escaped = |id| id >= first && devnet.miner(id).status == 2;
        while !has_escaped(devnet.supply().saturating_sub(46)) {
            devnet.mint(stranger);
        }
        devnet.rpc("anvil_setCode", json!([stranger, "0x5f5ffd"]));
        // The claim seals this one, so the keeper's own seal needs another.
        is_down.store(false, SeqCst);
        lines.extend(watch.json_until(|line| line["event"] == "claim"));
        devnet.mint(account(2));
        lines.extend(watch.json_until(|line| line["event"] == "seal_sent" && line["id"].is_u64()));
        lines.iter().for_each(|line| self.shapes.note("watch", line));
    }
}
