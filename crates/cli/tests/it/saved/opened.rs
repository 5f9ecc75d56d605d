//! A saved game as its player would come back to it: the same chain, deployment file and data folder.

use std::fs;
use std::process::Command;

use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::saved::{self, GAMES};
use dungeon_miners_test_support::served::ServedGame;
use serde_json::Value;
use tempfile::TempDir;

use crate::command::{Devnet, command};

/// The dev account that has the prize, the debt and the open actions.
pub const PLAYER: usize = 1;

pub struct Opened {
    pub kind: &'static str,
    /// What the command said when the game was saved, by command line.
    pub reports: Value,
    devnet: Devnet,
    /// Where commands run.
    pub home: TempDir,
}

pub fn for_each_game(test: impl Fn(&Opened)) {
    for (release, kind) in GAMES {
        println!("The {kind} game of release {release}");
        test(&Opened::new(release, kind));
    }
}

impl Opened {
    pub fn new(release: &str, kind: &'static str) -> Self {
        let (folder, home) = (saved::folder(release, kind), tempfile::tempdir().unwrap());
        let devnet = Devnet::resume(release, kind, &[]);

        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let rpc = serde_json::from_str::<Value>(&read("deployment.json")).unwrap()["rpc"].take();
        let moved = |name| read(name).replace(rpc.as_str().unwrap(), &devnet.url);
        fs::write(home.path().join("deployment.json"), moved("deployment.json")).unwrap();
        run(Command::new("cp").arg("-R").arg(folder.join("data")).arg(home.path())).says(&[]);
        let reports = serde_json::from_str(&moved("reports.json")).unwrap();
        Self { kind, reports, devnet, home }
    }

    pub fn has_seasons(&self) -> bool {
        !self.reports["stats"]["seasons"].is_null()
    }

    /// Only such expansions can lose an outcome, as they did Miner #6's.
    pub fn rolls_from_blocks(&self) -> bool {
        self.reports["expedition 6"]["open"]["outcome"]["kind"] == "nothing"
    }

    pub fn run(&self, line: &str) -> Ran {
        let mut command = command(&Vec::from_iter(line.split(' ')));
        command.current_dir(self.home.path()).env("DUNGEON_MINERS_DATA", "data");
        run(&mut command)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json()
    }

    /// Runs a command line with the player's key, for its JSON, with no wait for a round.
    pub fn play(&self, line: &str) -> Ran {
        self.run(&format!("{line} --json --dev-account {PLAYER} --rpc-url {}", self.hurried().url))
    }
}

impl std::ops::Deref for Opened {
    type Target = ServedGame;

    fn deref(&self) -> &ServedGame {
        &self.devnet
    }
}
