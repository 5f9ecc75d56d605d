//! The expansions' gas. A Miner's first action replays its run, here of 46 chambers.

use dungeon_miners_abi::{GAS_HEADROOM_PERCENT, MAX_BATCH, SEAL_GAS_MARGIN};
use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Outfit, Prize, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::Table;
use crate::expansions::actions::*;
use crate::expansions::fixture::*;
use crate::expansions::views::item_ids;

/// A fixture that writes down what ALICE's calls to one contract cost.
struct Meter {
    fixture: Fixture,
    expansion: Expansion,
    table: Table,
}

impl Meter {
    fn new(expansion: Expansion) -> Self {
        Self { fixture: Fixture::rich(), expansion, table: Table::new(&["Call", "Gas"]) }
    }

    fn send(&mut self, name: &str, call: &impl SolCall) {
        let gas = self.fixture.act(self.expansion, ALICE, call).gas_used;
        self.table.row(name, [gas]);
    }

    /// Begins an action of [`ESCAPED`] whose roll `suits`, and then collects it.
    fn play(&mut self, names: [&str; 3], call: &impl SolCall, suits: impl Fn(&Hash) -> bool) {
        let gas = self.fixture.steer(self.expansion, ESCAPED, call, suits).gas_used;
        self.table.row(names[0], [gas]);
        self.fixture.game.chain.advance_time(DAY);
        self.send(names[1], &self.fixture.look(self.expansion, ESCAPED));
        self.send(names[2], &self.fixture.collection(self.expansion, ESCAPED));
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
    let names =
        ["`startTask`, a Miner's first", "`outcomeWith`, of a task", "`collectWith`, of a task"];
    meter.play(names, &start(id, task), |roll| {
        let haul = task.forecast(Outfit::NEW).haul(roll);
        haul.resource == Resource::Iron && !haul.ticket
    });
    meter.try_out("`startTask`, a later one", &start(id, task));
    meter.try_out("`upgrade`, for one resource", &buy_pickaxe(id));
    meter.send("`upgrade`, for three", &upgradeCall { asset: 0, ..buy_pickaxe(id) });
    meter.fixture.act(Expeditions, BOB, &draw(BOBS));
    let names = ["`draw`", "`outcomeWith`, of a draw", "`collectWith`, of a relic"];
    meter.play(names, &draw(id), |roll| matches!(Prize::draw(Outfit::NEW, roll), Prize::Relic(_)));
    meter.send("`safeTransferFrom`, to a holder", &transfer(ALICE, BOB, 0, 100));
    meter.send("`safeBatchTransferFrom`, of two", &batch(ALICE, BOB, &[(0, 100), (1, 100)]));
    meter.send("`setApprovalForAll`", &setApprovalForAllCall { operator: BOB, approved: true });
    meter.send(
        "`supportsInterface`",
        &supportsInterfaceCall { interfaceId: 0xd9b6_7a26_u32.into() },
    );
    meter.send("`balanceOf`", &balanceOfCall { account: ALICE, id: U256::ZERO });
    meter.send("`forecast`", &forecastCall { tokenId: uint(id), task: task.id() });
    let uris = item_ids().map(|id| uriCall { id: uint(id) });
    let dearest = uris.max_by_key(|call| meter.fixture.ask(Expeditions, call).gas_used).unwrap();
    meter.send("`uri`, of Iron", &uriCall { id: U256::ZERO });
    meter.send("`uri`, the dearest", &dearest);
    meter.table.assert_snapshot("expeditions");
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
    meter.fixture.game.seal_all();
    let orders = Vec::from_iter((1..=most).map(|id| (id, Task::BasicExtraction.id())));
    let call = meter.fixture.collect_and_start(&orders);
    meter.send(&format!("`collectAndStart`, for {most} Miners that have never been out"), &call);
    meter.fixture.game.chain.advance_time(DAY);
    for count in [1, 16, orders.len()] {
        let call = meter.fixture.collect_and_start(&orders[..count]);
        let receipt = meter.fixture.clone().act(Expeditions, ALICE, &call);
        meter.table.row(
            &format!("`collectAndStart`, for {count} back from a task, with one round"),
            [receipt.gas_used],
        );
        assert_eq!(events::<Collected>(&receipt).len(), count);
        assert!(receipt.gas_used <= 1_100_000, "{count} Miners took {}", receipt.gas_used);
    }

    for &order in &orders {
        meter.fixture.act(Expeditions, ALICE, &meter.fixture.collect_and_start(&[order]));
        meter.fixture.game.chain.advance_time(3);
    }
    meter.fixture.game.chain.advance_time(DAY);
    let gas =
        meter.fixture.act(Expeditions, ALICE, &meter.fixture.collect_and_start(&orders)).gas_used;
    meter
        .table
        .row(&format!("`collectAndStart`, for {most} that each have a round of their own"), [gas]);
    // With a client's margins, it needs under half of a transaction's gas.
    let limit = gas * (100 + GAS_HEADROOM_PERCENT) / 100 + SEAL_GAS_MARGIN;
    assert!(limit < 32_000_000 / 2, "{limit}");
    meter.table.assert_snapshot("batches");
}

#[test]
fn each_training_call_costs_what_the_snapshot_says() {
    let (mut meter, id, spire) = (Meter::new(Training), ESCAPED, Dungeon::StarfallSpire);
    for dungeon in [Dungeon::MossyWarren, spire] {
        meter.fixture.act(Training, BOB, &train(BOBS, dungeon, 0));
        meter.fixture.collect(Training, BOBS);
    }
    let appraise = appraiseCall { tokenId: uint(id), dungeon: spire.id() };
    meter.send("`appraise`, before enlisting", &appraise);
    let after = |roll: &_| spire.hoard(&keccak, 1).train(Attributes::NEW, roll);
    let names = ["`train`, a hero's first, for four resources", "`outcomeWith`", "`collectWith`"];
    meter.play(names, &train(id, spire, 1), |roll| after(roll) != Attributes::NEW);
    meter.send("`appraise`", &appraise);
    meter.send("`getHero`", &getHeroCall { tokenId: uint(id) });
    meter.try_out("`train`, later, for one resource", &train(id, Dungeon::MossyWarren, 1));
    meter.try_out("`train`, later, for four", &train(id, spire, 2));
    meter.table.assert_snapshot("training");
}
