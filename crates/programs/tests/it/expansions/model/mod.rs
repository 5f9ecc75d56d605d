//! Random play, at once on both compiled contracts and on a plain model of them.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `EXPANSION_GAMES` | 6 | Games, of 1,000 steps each |
//! | `MODEL_SEED` | 0 | The first game's seed. Each later game takes the next |
//!
//! Players start with nothing in a game with an even seed, and rich in one with an odd seed.

mod books;
mod items;
mod miner;
mod rules;
mod steps;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use dungeon_miners_expansions::expedition::Task;
use fastrand::Rng;

use self::books::Books;
use self::miner::Miner;
use self::rules::{Model, Refusal, Ruling};
use self::steps::{Chooser, Move, Step};
use super::fixture::*;
use crate::model::Route;

const STEPS: u64 = 1_000;

/// What each run must reach: the calls that succeed, what they bring, and the errors.
const REACHED: &str = "startTask, draw, upgrade, train, collectWith, fixRound, setApprovalForAll, \
    collectAndStart, collections together, late rounds fixed, \
    safeTransferFrom, safeBatchTransferFrom, burnBatch, sales, sales in mid-action, waits, \
    resources won, tickets won, relics won, upgrades won, power gained, power kept, \
    ActionOpen, AwaitingRound, DungeonMoved, \
    ERC1155InsufficientBalance, ERC1155InvalidOperator, ERC1155InvalidReceiver, \
    ERC1155MissingApprovalForAll, ERC721NonexistentToken, InvalidAsset, InvalidDungeon, \
    InvalidRarity, InvalidSignature, InvalidTask, NoOpenAction, NotMinerOwner, RunNotOver, \
    TaskNotOver, ToolsCooling, WrongRarity";

type Tally = BTreeMap<&'static str, u64>;

/// One game on the chain, and its twin in the model.
struct Twins<'a> {
    fixture: Fixture,
    model: Model,
    books: Books,
    rng: Rng,
    players: Vec<Address>,
    powers: BTreeMap<u64, u32>,
    tally: &'a mut Tally,
}

impl<'a> Twins<'a> {
    fn new(seed: u64, tally: &'a mut Tally) -> Self {
        let mut fixture = Fixture::new();
        let players = vec![ALICE, BOB, CAROL, fixture.item_wallet(Reaction::Accept)];
        let hookless = fixture.game.wallet(Reaction::Accept);
        let ids = [ESCAPED, BOBS, SPARE, 4, DEAD, fixture.game.supply()];
        let miners = ids.map(|id| (id, Miner::import(&fixture.game, id))).into();
        let mut model =
            Model { addresses: fixture.addresses, hookless, miners, ..Model::default() };

        let opening = RICHES.map(|amount| amount * (seed % 2));
        for &player in &players {
            fixture.grant(player, opening);
            model.balances.extend((0..).map(|id| (player, id)).zip(opening));
        }
        let mut books = Books::default();
        books.balances.clone_from(&model.balances);
        let powers = BTreeMap::new();
        Self { fixture, model, books, rng: Rng::with_seed(seed), players, powers, tally }
    }

    fn choose(&mut self) -> Step {
        let Self { rng, model, players, fixture, .. } = self;
        Chooser { rng, model, players, now: fixture.game.chain.clock() }.step()
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Send { sender, ref call, route } => self.send(sender, call, route),
            Step::Sell { id, buyer } => {
                self.fixture.game.give(id, buyer);
                self.model.is_delayed = false;
                let miner = self.model.miners.get_mut(&id).unwrap();
                miner.owner = buyer;
                let is_busy = miner.activity.is_some() || miner.training.is_some();
                self.count(if is_busy { "sales in mid-action" } else { "sales" });
            }
            Step::Wait { seconds } => {
                self.fixture.game.chain.advance_time(seconds);
                self.count("waits");
            }
        }
    }

    /// The chain must give the very events, or the very error, that the model does.
    fn send(&mut self, sender: Address, call: &Move, route: Route) {
        let (name, tx) = call.encode(&self.fixture, sender);
        // Chance alone would bring about one ticket a game.
        if let Move::Start { id, task: task @ 1.. } = *call
            && route == Route::NewBlock
            && self.rng.u8(..4) == 0
            && self.fixture.game.chain.call_pending(tx.clone()).is_success()
        {
            let forecast = Task::from_id(task).unwrap().forecast(self.model.miners[&id].outfit);
            self.fixture.wait_for_luck(Expeditions, id, &tx, |roll| forecast.haul(roll).ticket);
        }
        let chain = &mut self.fixture.game.chain;
        if route == Route::Delayed {
            chain.delay_next_block(0);
        }
        let receipt = if route == Route::SameBlock { chain.append(tx) } else { chain.send(tx) };
        self.model.now = chain.timestamp();
        self.model.is_delayed =
            route == Route::Delayed || route == Route::SameBlock && self.model.is_delayed;
        self.books.enter(&receipt, self.model.now);
        let ruling = self.model.call(sender, call);
        let name = ruling.as_ref().map_or_else(|refusal| refusal.0, |()| name);
        assert_agrees(&receipt, ruling.map(|()| Vec::new()));
        let own = receipt.logs.iter().filter(|log| self.fixture.addresses.contains(&log.address));
        assert_eq!(
            own.map(|log| log.data.clone()).collect::<Vec<_>>(),
            self.model.logs,
            "the events"
        );
        self.count(name);
        self.count_results(&receipt);
    }

    fn count_results(&mut self, receipt: &Receipt) {
        if events::<Collected>(receipt).len() > 1 {
            self.count("collections together");
        }
        for Collected { kind, ticket, .. } in events(receipt) {
            self.count(["resources won", "relics won", "upgrades won"][usize::from(kind) - 1]);
            if ticket {
                self.count("tickets won");
            }
        }
        for Trained { oldPower: old, newPower: new, .. } in events(receipt) {
            self.count(if new > old { "power gained" } else { "power kept" });
        }
        if !events::<ActionRoundFixed>(receipt).is_empty() {
            self.count("late rounds fixed");
        }
    }

    fn check(&mut self) {
        assert_eq!(self.books.balances, self.model.balances, "the sum of the events");
        for (&(account, id), &amount) in &self.model.balances {
            let slot = balance_slot(account, id);
            let stored = self.fixture.game.chain.storage(self.fixture.at(Expeditions), slot);
            assert_eq!(stored, uint(amount), "item {id} of {account}");
        }
        for (id, miner) in self.model.miners.clone() {
            if miner.power.is_some() {
                self.check_miner(id, &miner);
            }
            for expansion in [Expeditions, Training] {
                // An outcome follows from the round, which was just checked. Verifying one is slow.
                if let Some(round) = miner.round(expansion).filter(|_| self.rng.u8(..64) == 0) {
                    self.check_outcome(expansion, id, round);
                }
            }
        }
    }

    fn check_miner(&mut self, id: u64, miner: &Miner) {
        assert_eq!(self.fixture.expedition(id), miner.expedition(), "Miner {id}");
        let hero = self.fixture.hero(id);
        assert!(self.powers.insert(id, hero.power) <= Some(hero.power), "hero {id} lost power");
        assert_eq!(hero, miner.hero(), "hero {id}");
    }

    fn check_outcome(&self, expansion: Expansion, id: u64, round: u64) {
        let expected = match expansion {
            Expeditions => self.model.outcome(id, round).map(|outcome| outcome.abi_encode()),
            Training => self.model.trained(id, round).map(|miner| miner.hero().abi_encode()),
        };
        assert_agrees(&self.fixture.ask(expansion, &self.fixture.look(expansion, id)), expected);
    }
}

#[track_caller]
fn assert_agrees(receipt: &Receipt, ruling: Ruling<Vec<u8>>) {
    let (status, name, output) = match ruling {
        Ok(output) => (Status::Success, "success", output),
        Err(Refusal(name, output)) => (Status::Revert, name, output),
    };
    assert_eq!((&receipt.status, &receipt.output), (&status, &output.into()), "expected {name}");
}

#[test]
fn both_contracts_keep_to_the_model() {
    let (first, games) = (setting("MODEL_SEED", 0), setting("EXPANSION_GAMES", 6));
    let mut tally = Tally::new();
    for seed in first..first + games {
        let mut twins = Twins::new(seed, &mut tally);
        for number in 1..=STEPS {
            let step = twins.choose();
            let agreed = panic::catch_unwind(AssertUnwindSafe(|| {
                twins.take(&step);
                twins.check();
            }));
            assert!(agreed.is_ok(), "MODEL_SEED={seed} fails at step {number}: {step:?}");
        }
    }
    println!("{} steps: {tally:#?}", games * STEPS);
    for what in REACHED.split(", ") {
        let count = tally.get(what).copied().unwrap_or(0);
        assert!(count >= games / 6, "only {count} of {what:?} in {games} games");
    }
}
