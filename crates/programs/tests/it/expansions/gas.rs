//! The expansions' gas, as committed snapshots.
//!
//! Each figure is a whole transaction's, uncached. A Miner's first action replays its run, here of
//! 46 chambers. An action that finds a hash waiting stores it, as the rows that say "seals" do.

use std::fmt::Write;

use dungeon_miners_abi::MAX_BATCH;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Outfit, Prize, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::actions::*;
use super::fixture::*;
use super::views::item_ids;

/// A fixture that writes down what ALICE's calls to one contract cost.
struct Meter {
    fixture: Fixture,
    expansion: Expansion,
    table: String,
}

impl Meter {
    fn new(expansion: Expansion) -> Self {
        Self { fixture: Fixture::rich(), expansion, table: format!("{:<38}{:>8}\n", "call", "gas") }
    }

    fn send(&mut self, name: &str, call: &impl SolCall) {
        let gas = self.fixture.act(self.expansion, ALICE, call).gas_used;
        writeln!(self.table, "{name:<38}{gas:>8}").unwrap();
    }

    /// Measures a call, and takes it back.
    fn try_out(&mut self, name: &str, call: &impl SolCall) {
        let before = self.fixture.clone();
        self.send(name, call);
        self.fixture = before;
    }
}

#[test]
fn each_expeditions_call_costs_what_the_snapshot_says() {
    let (mut meter, id, task) = (Meter::new(Expeditions), ESCAPED, Task::TreasureHunt);
    meter.send("startTask, first", &start(id, task));
    meter.fixture.steer(Expeditions, id, |roll| {
        let haul = task.forecast(Outfit::NEW).haul(roll);
        haul.resource == Resource::Iron && !haul.ticket
    });
    meter.fixture.game.chain.advance_time(DAY);
    meter.try_out("outcomeOf", &outcomeOfCall { tokenId: uint(id) });
    meter.try_out("collect a task, seals", &collect(id));
    meter.send("seal", &sealCall);
    meter.send("collect a task", &collect(id));
    meter.try_out("startTask, repeat", &start(id, task));
    meter.try_out("upgrade, for one resource", &buy_pickaxe(id));
    meter.send("upgrade, for three", &upgradeCall { asset: 0, ..buy_pickaxe(id) });
    meter.fixture.act(Expeditions, BOB, &draw(BOBS));
    meter.try_out("startTask, repeat, seals", &start(id, task));
    meter.fixture.act(Expeditions, BOB, &sealCall);
    meter.send("draw", &draw(id));
    meter
        .fixture
        .steer(Expeditions, id, |roll| matches!(Prize::draw(Outfit::NEW, roll), Prize::Relic(_)));
    meter.send("collect a relic, seals", &collect(id));
    meter.send("safeTransferFrom, to a holder", &transfer(ALICE, BOB, 0, 100));
    meter.send("safeBatchTransferFrom, of two", &batch(ALICE, BOB, &[(0, 100), (1, 100)]));
    meter.send("setApprovalForAll", &setApprovalForAllCall { operator: BOB, approved: true });
    meter.send("supportsInterface", &supportsInterfaceCall { interfaceId: 0xd9b6_7a26_u32.into() });
    meter.send("balanceOf", &balanceOfCall { account: ALICE, id: U256::ZERO });
    meter.send("forecast", &forecastCall { tokenId: uint(id), task: task.id() });
    let uris = item_ids().map(|id| uriCall { id: uint(id) });
    let dearest = uris.max_by_key(|call| meter.fixture.ask(Expeditions, call).gas_used).unwrap();
    meter.send("uri, of Iron", &uriCall { id: U256::ZERO });
    meter.send("uri, the dearest", &dearest);
    insta::assert_snapshot!("expeditions", meter.table);
}

#[test]
fn a_batch_costs_what_the_snapshot_says() {
    let (mut meter, most) = (Meter::new(Expeditions), u64::from(MAX_BATCH));
    for id in 1..=most {
        if meter.fixture.game.owner(id) != ALICE {
            meter.fixture.game.give(id, ALICE);
        }
    }
    while meter.fixture.game.supply() < most + 47 {
        meter.fixture.game.mint(CAROL, Default::default());
    }
    let errands = Vec::from_iter((1..=most).map(|id| (id, Task::BasicExtraction.id())));
    meter.send(&format!("collectAndStart, {most} first starts"), &collect_and_start(&errands));
    meter.fixture.act(Expeditions, ALICE, &sealCall);
    meter.fixture.game.chain.advance_time(DAY);
    for count in [1, 16, errands.len()] {
        let call = collect_and_start(&errands[..count]);
        meter.try_out(&format!("collectAndStart, {count} back and out"), &call);
    }
    insta::assert_snapshot!("batches", meter.table);
}

#[test]
fn each_training_call_costs_what_the_snapshot_says() {
    let (mut meter, id, spire) = (Meter::new(Training), ESCAPED, Dungeon::StarfallSpire);
    for dungeon in [Dungeon::MossyWarren, spire] {
        meter.fixture.act(Training, BOB, &train(BOBS, dungeon, 0));
        meter.fixture.act(Training, BOB, &collect(BOBS));
    }
    let appraise = appraiseCall { tokenId: uint(id), dungeon: spire.id() };
    meter.send("appraise, before enlisting", &appraise);
    meter.send("train, first, for four resources", &train(id, spire, 1));
    let after = |roll: &_| spire.hoard(&keccak, 1).train(Attributes::NEW, roll);
    meter.fixture.steer(Training, id, |roll| after(roll) != Attributes::NEW);
    meter.try_out("outcomeOf", &heroOutcomeCall { tokenId: uint(id) });
    meter.try_out("collect, seals", &collect(id));
    meter.send("seal", &sealCall);
    meter.send("collect", &collect(id));
    meter.send("appraise", &appraise);
    meter.send("getHero", &getHeroCall { tokenId: uint(id) });
    meter.try_out("train, repeat, for one resource", &train(id, Dungeon::MossyWarren, 1));
    meter.try_out("train, repeat, for four", &train(id, spire, 2));
    insta::assert_snapshot!("training", meter.table);
}
