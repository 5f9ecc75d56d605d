//! Short ways to write the calls, and the three kinds of action as one, for what holds of them all.

use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Haul, Outfit, Prize, Relic, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};

use super::fixture::*;

pub fn start(id: u64, task: Task) -> startTaskCall {
    startTaskCall { tokenId: uint(id), task: task.id() }
}

pub fn draw(id: u64) -> drawCall {
    drawCall { tokenId: uint(id) }
}

/// The Rare pickaxe, for 750 Iron.
pub fn buy_pickaxe(id: u64) -> upgradeCall {
    upgradeCall { tokenId: uint(id), asset: 1, rarity: 1 }
}

pub fn train(id: u64, dungeon: Dungeon, state: u64) -> trainCall {
    trainCall { tokenId: uint(id), dungeon: dungeon.id(), state }
}

pub fn collect_with(id: u64, round: u64) -> collectWithCall {
    collectWithCall { tokenId: uint(id), signature: signature(round) }
}

pub fn transfer(from: Address, to: Address, id: u64, value: u64) -> safeTransferFromCall {
    safeTransferFromCall { from, to, id: uint(id), value: uint(value), data: Bytes::new() }
}

pub fn batch(from: Address, to: Address, items: &[(u64, u64)]) -> safeBatchTransferFromCall {
    let burnBatchCall { ids, values, .. } = burn(from, items);
    safeBatchTransferFromCall { from, to, ids, values, data: Bytes::new() }
}

pub fn burn(account: Address, items: &[(u64, u64)]) -> burnBatchCall {
    let (ids, values) = items.iter().map(|&(id, value)| (uint(id), uint(value))).unzip();
    burnBatchCall { account, ids, values }
}

pub fn short(sender: Address, id: u64, balance: u64, needed: u64) -> ERC1155InsufficientBalance {
    let (balance, needed) = (uint(balance), uint(needed));
    ERC1155InsufficientBalance { sender, balance, needed, tokenId: uint(id) }
}

impl Fixture {
    /// The call that collects a Miner's open action.
    pub fn collection(&self, expansion: Expansion, id: u64) -> collectWithCall {
        collectWithCall { tokenId: uint(id), signature: self.signature(expansion, id) }
    }

    /// The view of its outcome. The two contracts' calls differ only in what they return.
    pub fn look(&self, expansion: Expansion, id: u64) -> outcomeWithCall {
        outcomeWithCall { tokenId: uint(id), signature: self.signature(expansion, id) }
    }

    /// The hero as its open training will leave it.
    pub fn hero_to_be(&self, id: u64) -> Hero {
        returned::<heroOutcomeCall>(&self.ask(Training, &self.look(Training, id)))
    }

    /// Has the Miner's owner collect.
    #[track_caller]
    pub fn collect(&mut self, expansion: Expansion, id: u64) -> Receipt {
        self.act(expansion, self.game.owner(id), &self.collection(expansion, id))
    }

    pub fn try_collect(&mut self, expansion: Expansion, from: Address, id: u64) -> Receipt {
        self.send(expansion, from, &self.collection(expansion, id))
    }

    /// For Miners and their next tasks, with the signatures that they need.
    pub fn collect_and_start(&self, orders: &[(u64, u8)]) -> collectAndStartCall {
        let (ids, tasks) = orders.iter().map(|&(id, task)| (uint(id), task)).unzip();
        let signed = |&(id, _): &(u64, u8)| match id <= self.game.supply() {
            true => self.signature(Expeditions, id),
            false => Bytes::new(),
        };
        collectAndStartCall {
            tokenIds: ids,
            tasks,
            signatures: orders.iter().map(signed).collect(),
        }
    }

    /// Sends a Miner on a task whose haul `suits`, and lets a day pass.
    pub fn finish_task(&mut self, id: u64, task: Task, suits: impl Fn(Haul) -> bool) {
        let forecast = task.forecast(Outfit::from_ids(self.expedition(id).rarities).unwrap());
        self.steer(Expeditions, id, &start(id, task), |roll| suits(forecast.haul(roll)));
        self.game.chain.advance_time(DAY);
    }
}

/// A Miner's first action in a contract where nobody has drawn or trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Task,
    Draw,
    Training,
}

// What each is steered to, which chance gives under one time in 15.
const GEMS: Outcome = Outcome { kind: 1, id: 3, amount: 75, ticket: false };
const IDOL: Outcome = Outcome { kind: 2, id: 104, amount: 1, ticket: false };
const SPIRE: Dungeon = Dungeon::StarfallSpire;

/// A hero with the weapon from the Spire's first hoard, and no more.
fn armed() -> Attributes {
    let mut hero = Attributes::NEW;
    hero.0[0] = SPIRE.hoard(&keccak, 0).pieces[0];
    hero
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Task, Self::Draw, Self::Training];

    pub fn expansion(self) -> Expansion {
        if self == Self::Training { Training } else { Expeditions }
    }

    pub fn calldata(self, id: u64) -> Vec<u8> {
        match self {
            Self::Task => start(id, Task::TreasureHunt).abi_encode(),
            Self::Draw => draw(id).abi_encode(),
            Self::Training => train(id, SPIRE, 0).abi_encode(),
        }
    }

    pub fn tx(self, fixture: &Fixture, from: Address, id: u64) -> Tx {
        Tx::call(from, fixture.at(self.expansion()), self.calldata(id))
    }

    /// The same kind of action by BOB's Miner, which may follow this one.
    pub fn by_bob(self, fixture: &Fixture) -> Tx {
        match self {
            Self::Training => fixture.tx(Training, BOB, &train(BOBS, Dungeon::MossyWarren, 0)),
            _ => self.tx(fixture, BOB, BOBS),
        }
    }

    fn wins(self, roll: &Hash) -> bool {
        match self {
            Self::Task => {
                let haul = Task::TreasureHunt.forecast(Outfit::NEW).haul(roll);
                haul.resource == Resource::Gem && !haul.ticket
            }
            Self::Draw => Prize::draw(Outfit::NEW, roll) == Prize::Relic(Relic::Idol),
            Self::Training => SPIRE.hoard(&keccak, 0).train(Attributes::NEW, roll) == armed(),
        }
    }

    /// Has [`DEAD`] begin it, steered to win. The next block is a day later.
    pub fn begin(self, fixture: &mut Fixture) {
        let tx = self.tx(fixture, fixture.game.owner(DEAD), DEAD);
        fixture.wait_for_luck(self.expansion(), DEAD, &tx, |roll| self.wins(roll));
        assert!(fixture.game.chain.send(tx).is_success());
        fixture.game.chain.advance_time(DAY);
    }

    /// A rich fixture in which it has just begun.
    pub fn begun(self) -> Fixture {
        let mut fixture = Fixture::rich();
        self.begin(&mut fixture);
        fixture
    }

    /// Requires that `outcomeWith` shows the win.
    #[track_caller]
    pub fn assert_shown(self, fixture: &Fixture) {
        match self {
            Self::Training => assert_eq!(fixture.hero_to_be(DEAD).pieces, armed().digits()),
            _ => assert_eq!(
                fixture.view(Expeditions, &fixture.look(Expeditions, DEAD)),
                self.prize()
            ),
        }
    }

    /// Has the Miner's owner collect, and requires that it or the hero then has the win.
    #[track_caller]
    pub fn assert_collected(self, fixture: &mut Fixture) {
        let (owner, prize) = (fixture.game.owner(DEAD), self.prize());
        let before = fixture.balance(owner, prize.id);
        fixture.collect(self.expansion(), DEAD);
        match self {
            Self::Training => assert_eq!(fixture.hero(DEAD).pieces, armed().digits()),
            _ => assert_eq!(fixture.balance(owner, prize.id) - before, u64::from(prize.amount)),
        }
    }

    fn prize(self) -> Outcome {
        if self == Self::Draw { IDOL } else { GEMS }
    }
}
