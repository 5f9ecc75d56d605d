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

const STEPS: u64 = 1_000;

/// What each run must reach: the calls that succeed, what they bring, and the errors.
const REACHED: &str = "startTask, draw, upgrade, train, collect, seal, setApprovalForAll, \
    collectAndStart, collections together, \
    safeTransferFrom, safeBatchTransferFrom, burnBatch, sales, sales in mid-action, waits, \
    resources won, tickets won, relics won, upgrades won, nothing won, power gained, power kept, \
    hashes stored, hashes lost, public outcomes lost, ActionOpen, DungeonMoved, \
    ERC1155InsufficientBalance, ERC1155InvalidOperator, ERC1155InvalidReceiver, \
    ERC1155MissingApprovalForAll, ERC721NonexistentToken, InvalidAsset, InvalidDungeon, \
    InvalidRarity, InvalidTask, NoOpenAction, NotMinerOwner, OutcomePending, RunNotOver, \
    TaskNotOver, ToolsCooling, WrongRarity";

type Tally = BTreeMap<&'static str, u64>;

/// One game on the chain, and its twin in the model.
struct Twins<'a> {
    fixture: Fixture,
    model: Model,
    books: Books,
    rng: Rng,
    players: Vec<Address>,
    /// The outcome that each open action has shown, with whether its hash was lost by then.
    shown: BTreeMap<(Expansion, u64), (Bytes, bool)>,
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
        let (shown, powers) = Default::default();
        Self { fixture, model, books, rng: Rng::with_seed(seed), players, shown, powers, tally }
    }

    fn choose(&mut self) -> Step {
        let Self { rng, model, players, fixture, .. } = self;
        let (block, now) = (fixture.game.chain.block_number(), fixture.game.chain.timestamp());
        Chooser { rng, model, players, block, now }.step()
    }

    fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Send { sender, ref call, same_block } => self.send(sender, call, same_block),
            Step::Sell { id, buyer } => {
                self.fixture.game.give(id, buyer);
                let miner = self.model.miners.get_mut(&id).unwrap();
                miner.owner = buyer;
                let is_busy = miner.errand.is_some() || miner.training.is_some();
                self.count(if is_busy { "sales in mid-action" } else { "sales" });
            }
            Step::Wait { seconds, blocks } => {
                self.fixture.game.chain.advance_time(seconds);
                self.fixture.game.chain.mine(blocks);
                self.count("waits");
            }
        }
    }

    /// The chain must give the very events, or the very error, that the model does.
    fn send(&mut self, sender: Address, call: &Move, same_block: bool) {
        let (name, tx) = call.encode(&self.fixture, sender);
        let chain = &mut self.fixture.game.chain;
        let receipt = if same_block { chain.append(tx) } else { chain.send(tx) };
        self.books.enter(&receipt, chain.timestamp());
        let ruling = self.model.call(chain, sender, call);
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
        // A batch opens the next action in the same step.
        for collected in events::<Collected>(&receipt) {
            self.shown.remove(&(Expeditions, collected.tokenId.to()));
        }

        // Chance alone would bring about one ticket a game.
        if let Move::Start { id, task: task @ 1.. } = *call
            && receipt.is_success()
            && self.rng.u8(..6) == 0
        {
            let forecast = Task::from_id(task).unwrap().forecast(self.model.miners[&id].outfit);
            self.fixture.steer(Expeditions, id, |roll| forecast.haul(roll).ticket);
        }
    }

    fn count_results(&mut self, receipt: &Receipt) {
        if events::<Collected>(receipt).len() > 1 {
            self.count("collections together");
        }
        for Collected { kind, ticket, .. } in events(receipt) {
            self.count(
                ["nothing won", "resources won", "relics won", "upgrades won"][usize::from(kind)],
            );
            if ticket {
                self.count("tickets won");
            }
        }
        for Trained { oldPower: old, newPower: new, .. } in events(receipt) {
            self.count(if new > old { "power gained" } else { "power kept" });
        }
        for BlockSealed { hash, .. } in events(receipt) {
            self.count(if hash.is_zero() { "hashes lost" } else { "hashes stored" });
        }
    }

    /// Reads inside the newest block, whose hash a later step may still change.
    fn ask(&self, expansion: Expansion, call: &impl SolCall) -> Receipt {
        self.fixture.game.chain.call(self.fixture.tx(expansion, OPERATOR, call))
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
                match miner.open_block(expansion) {
                    Some(block) => self.check_outcome(expansion, id, block),
                    None => _ = self.shown.remove(&(expansion, id)),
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

    fn check_outcome(&mut self, expansion: Expansion, id: u64, block: u64) {
        let (model, chain) = (&self.model, &self.fixture.game.chain);
        let receipt = self.ask(expansion, &outcomeOfCall { tokenId: uint(id) });
        let expected = match expansion {
            Expeditions => model.outcome(chain, id).map(|outcome| outcome.abi_encode()),
            Training => model.trained(chain, id).map(|miner| miner.hero().abi_encode()),
        };
        assert_agrees(&receipt, expected);
        if !receipt.is_success() {
            return;
        }
        let now = (receipt.output, model.is_lost(chain, expansion, block));
        match self.shown.insert((expansion, id), now.clone()) {
            Some((_, false)) if now.1 => self.count("public outcomes lost"),
            Some(before) => assert_eq!(before, now, "the outcome of Miner {id} changed"),
            None => {}
        }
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
