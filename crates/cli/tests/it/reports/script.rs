//! One long game, in which every command prints every kind of line that it has.

use alloy_primitives::{Address, B256};
use dungeon_miners_test_support::endpoint::{Faults, Unreliable};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{ROUND_WAIT, ServedGame, account};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::shapes::{Keys, Shapes};
use crate::command::{Devnet, command_at, run_with_input, watch, web_server};
use crate::keeper::Keeper;
use crate::seasons::{three_players, wins};

struct Script {
    game: ServedGame,
    folder: TempDir,
    shapes: Shapes,
}

pub fn play_everything() -> Keys {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (game, folder) = (devnet.hurried(), tempfile::tempdir().unwrap());
    let mut script = Script { game, folder, shapes: Shapes::default() };
    script.shapes.note("devnet", &devnet.ready);
    script.without_a_chain();
    script.minting_and_prizes();
    script.expeditions();
    script.training();
    script.watch();
    script.operating();
    script.game.pass_days(40);
    script.run("doctor --keep-alive");
    script.seasons();
    script.block_hashes();
    script.shapes.finish()
}

impl Script {
    fn run(&mut self, line: &str) -> Vec<Value> {
        self.run_as(line.split(' ').next().unwrap(), line)
    }

    fn run_as(&mut self, report: &str, line: &str) -> Vec<Value> {
        let args: Vec<_> = line.split(' ').chain(["--json"]).collect();
        let lines = run(command_at(&self.game.url, &args).current_dir(&self.folder));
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

    fn minting_and_prizes(&mut self) {
        self.run("mine");
        self.run("mint");
        self.game.mint_arriving(account(1));
        self.game.pass(ROUND_WAIT);
        for line in ["stats", "seal", "list", "show 500 --svg", "withdraw --treasury"] {
            self.run(line);
        }
        self.run(&format!("transfer 501 {}", account(2)));

        // A winner that refuses its prize, and later withdraws it.
        let (_, owner) = self.game.escapee();
        self.game.rpc("anvil_setCode", json!([account(owner), "0x5f5ffd"]));
        self.run(&format!("claim --dev-account {owner}"));
        self.game.rpc("anvil_setCode", json!([account(owner), "0x"]));
        self.run(&format!("withdraw --dev-account {owner} --to {}", Address::repeat_byte(7)));
        self.run("statement");
        self.run_as("statement-totals", "statement --totals");
    }

    fn operating(&mut self) {
        self.run_as("mint-dry-run", "mint --dry-run");
        self.run_as("mint-cast", "mint --cast");
        self.game.rpc("devnet_setActivationGas", json!([u64::MAX]));
        self.run_as("deploy-dry-run", "deploy --unsigned steps --no-expansions --price 1gwei");
        self.game.rpc("devnet_setActivationGas", json!([0]));
        let relay = crate::command::web_server(404, String::new());
        let ran = run(&mut command_at(&self.game.url, &["doctor", "--json", "--relay", &relay]));
        self.shapes.note("doctor", &ran.fails(&[]).json_lines()[0]);

        self.game.mint_arriving(account(2));
        self.game.pass(ROUND_WAIT);
        let flags = "keeper --port 0 --seal-after 1ms --min-balance 9999999ether --dev-account 3";
        let mut keeper =
            Running::start(&mut command_at(&self.game.url, &Vec::from_iter(flags.split(' '))));
        let lines = keeper.json_until(|line| line["event"] == "sealed");
        // Whether there is a prize to pay is up to chance.
        lines
            .iter()
            .filter(|line| line["event"] != "paid")
            .for_each(|line| self.shapes.note("keeper", line));
    }

    fn expeditions(&mut self) {
        self.game.grant([1_000_000, 1_000_000, 1_000_000, 1_000_000, 1_000]);
        self.run("expedition 1 --upgrade drill --start basic");
        self.game.pass_days(1);
        self.run("expedition 1");
        self.run("expedition 1 --collect");
        for prize in ["outcome(relic)", "outcome(upgrade)"] {
            self.run_until("expedition 1 --draw", "expedition-collect", prize);
        }
        self.run("expedition 1");

        self.run("expedition 2 --start basic --dev-account 1");
        self.run("list --dev-account 1");
        self.game.pass_days(1);
        self.run("expedition --all --dev-account 1");
    }

    fn training(&mut self) {
        self.run("train 1");
        self.run_until("train 1 spire --yes", "train-collect", "changed[]");
        self.game.begin_training(11);
        self.game.pass(ROUND_WAIT);
        self.run("train 11");
    }

    fn watch(&mut self) {
        let (game, stranger) = (&self.game, account(1));
        let endpoint = Unreliable::start(&game.url, Faults::default());
        let flags = "watch --json --claim --seal --seal-after 1ms --interval 50ms --dev-account 1";
        let mut watch =
            Running::start(&mut command_at(&endpoint.url, &Vec::from_iter(flags.split(' '))));
        let mut lines = watch.json_until(|line| line["event"] == "round_saved");
        if !lines.iter().any(|line| line["until"].is_u64()) {
            lines.extend(watch.json_until(|line| line["until"].is_u64()));
        }

        endpoint.set(Faults { is_down: true, ..Faults::default() });
        lines.extend(watch.json_until(|line| line["event"] == "disconnected"));
        let first = game.supply() + 1;
        while (first..=game.supply()).all(|id| game.claimable(id).is_zero()) {
            (0..50).for_each(|_| game.mint_arriving(stranger));
            game.seal_all();
        }
        game.rpc("anvil_setCode", json!([stranger, "0x5f5ffd"]));
        endpoint.set(Faults::default());
        lines.extend(watch.json_until(|line| line["deferred"][0].is_object()));
        game.mint_arriving(account(2));
        game.pass(ROUND_WAIT);
        lines.extend(watch.json_until(|line| line["event"] == "seal_sent"));
        // Whether a seal's receipt is late is up to the machine.
        lines.retain(|line| line["event"] != "trouble");
        lines.iter().for_each(|line| self.shapes.note("watch", line));
    }

    /// In a game of its own, which it ends.
    fn seasons(&mut self) {
        let (_server, game) = three_players();
        self.game = game.hurried();
        let (mut watch, dead) = (
            Running::start(&mut command_at(&game.url, &["watch", "--json", "--interval", "50ms"])),
            web_server(404, String::new()),
        );
        let mut lines = vec![watch.next_json()];
        for line in ["sponsor 1ether", "show 3", "list --dev-account 3"] {
            self.run(line);
        }
        game.pass_days(3);
        self.run("close");
        let winner = wins(&game)[0].tokenId;
        self.run(&format!("show {winner}"));
        self.run(&format!("list {}", game.owner(winner)));

        game.mint_arriving(account(1));
        self.run("stats");
        game.close_season();
        game.pass(ROUND_WAIT);
        self.run("seal");
        lines.extend(watch.json_until(|line| line["event"] == "won" && line["id"] == 4));

        game.mint_arriving(account(1));
        game.pass_days(3);
        self.run("doctor");
        let mut keeper = Keeper::start(&game.url, &["--seal-after", "1ms"]).process;
        let mut logged = keeper.json_until(|line| line["event"] == "closed");
        game.pass(ROUND_WAIT);
        logged.extend(keeper.json_until(|line| line["event"] == "finale"));
        drop(keeper);
        logged.iter().for_each(|line| self.shapes.note("keeper", line));

        game.seal_all();
        game.mint_arriving(account(1));
        game.pass_days(91);
        for command in ["stats", "list --dev-account 1", &format!("show {}", game.supply())] {
            let args = Vec::from_iter(command.split(' ').chain(["--json", "--relay", &dead]));
            let line = run(&mut command_at(&game.url, &args)).fails(&[]).json_lines().remove(0);
            self.shapes.note(args[0], &line);
        }
        lines.extend(
            crate::command::watch(&game.url, &["--relay", &dead])
                .json_until(|line| line["event"] == "out_of_date"),
        );
        lines.extend(
            crate::command::watch(&game.url, &["--from-block", "0"])
                .json_until(|line| line["event"] == "up_to_date"),
        );
        self.run_as("shut_down", &format!("shut-down --yes --relay {dead}"));
        lines.extend(watch.json_until(|line| line["event"] == "shut_down"));
        lines.iter().for_each(|line| self.shapes.note("watch", line));
    }

    /// The keys that only an earlier release's contracts give a value.
    fn block_hashes(&mut self) {
        let _server;
        (_server, self.game) = saved::serve("0.2.0", "sealed");
        for line in ["stats", "seal", "expedition 6 --collect --dev-account 1"] {
            self.run(line);
        }

        let (_server, game) = saved::serve("0.2.0", "sealed");
        let mut keeper = watch(&game.url, &["--seal", "--seal-after", "1ms", "--dev-account", "3"]);
        let line = keeper.json_until(|line| line["expansion"].is_string()).pop().unwrap();
        self.shapes.note("watch", &line);
    }
}
