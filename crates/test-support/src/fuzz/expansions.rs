//! Any calldata to an expansion: as for the game, and nothing is made or taken that should not be.

use std::sync::LazyLock;

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::{
    Expedition, Hero,
    IExpansion::{IExpansionCalls, IExpansionErrors, collectWithCall},
    IExpeditions::{self as expeditions, IExpeditionsErrors},
    ITraining::{self as training, ITrainingCalls, ITrainingErrors},
};
use dungeon_miners_devnet::{Chain, Tx};
use dungeon_miners_programs::devnet::{Expansions, deploy_expansions};

use super::calldata::{OWNER, STRANGER, is_one_of, send_checked};
use super::game::BEACON_GAME;
use crate::compiled::{DAY, returned, signature};

/// Two finished Miners. The busy one has a task and a training to collect.
const IDLE: U256 = U256::ONE;
const BUSY: U256 = U256::from_limbs([2, 0, 0, 0]);
const TREASURE_HUNT: u8 = 3;

/// The resources and the ticket.
fn item_ids() -> Vec<U256> {
    (0..5_u8).map(U256::from).collect()
}

/// The owner has earned some of every resource, tickets, and enough Iron for an upgrade.
static CAMP: LazyLock<(Chain, Expansions)> = LazyLock::new(|| {
    let mut chain = BEACON_GAME.chain.clone();
    let at = deploy_expansions(&mut chain, OWNER, BEACON_GAME.contracts.game).unwrap();
    for (id, ticket) in [(0, true), (0, false), (0, false), (1, false), (2, false), (3, false)] {
        hunt(&mut chain, at, id, ticket);
        let signature = task_signature(&chain, at);
        act(&mut chain, at.expeditions, collectWithCall { tokenId: BUSY, signature });
    }
    hunt(&mut chain, at, 0, false);
    let approval = expeditions::setApprovalForAllCall { operator: at.training, approved: true };
    act(&mut chain, at.expeditions, approval);
    act(&mut chain, at.training, training::trainCall { tokenId: BUSY, dungeon: 0, state: 0 });
    (chain, at)
});

fn act<C: SolCall>(chain: &mut Chain, contract: Address, call: C) {
    let receipt = chain.send(Tx::call(OWNER, contract, call.abi_encode()));
    assert!(receipt.is_success(), "{}: {receipt:?}", C::SIGNATURE);
}

fn read<C: SolCall>(chain: &Chain, contract: Address, call: C) -> C::Return {
    returned::<C>(&chain.call_pending(Tx::call(OWNER, contract, call.abi_encode())))
}

fn task_signature(chain: &Chain, at: Expansions) -> Bytes {
    signature(read(chain, at.expeditions, expeditions::getExpeditionCall { tokenId: BUSY }).round)
}

/// Sends the busy Miner on a task in the first round that gives this haul, and lets it end.
fn hunt(chain: &mut Chain, at: Expansions, id: u64, ticket: bool) {
    let start = expeditions::startTaskCall { tokenId: BUSY, task: TREASURE_HUNT };
    let mut trials = (1..).map(|rounds| {
        let mut trial = chain.clone();
        trial.advance_time(3 * rounds);
        act(&mut trial, at.expeditions, start.clone());
        trial
    });
    let found = trials.find(|trial| {
        let call =
            expeditions::outcomeWithCall { tokenId: BUSY, signature: task_signature(trial, at) };
        let outcome = read(trial, at.expeditions, call);
        (outcome.id, outcome.ticket) == (id, ticket)
    });
    *chain = found.expect("some round gives it");
    chain.advance_time(DAY);
}

/// Every function with each Miner's id and small numbers, and then these calls, from the owner.
fn seeds(selectors: &[[u8; 4]], more: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let args = [(IDLE, 1, 1), (BUSY, 0, 0)].map(|args: (_, u64, u64)| args.abi_encode());
    let selectors = selectors.iter().chain(IExpansionCalls::SELECTORS);
    let calls =
        selectors.flat_map(|selector| args.iter().map(|args| [&selector[..], args].concat()));
    calls.chain(more.iter().cloned()).map(|call| [&[0][..], &call].concat()).collect()
}

pub fn expedition_seeds() -> Vec<Vec<u8>> {
    use expeditions::*;
    let (from, to, one, ids) = (OWNER, STRANGER, U256::ONE, item_ids());
    let (values, data) = (vec![one; ids.len()], [7; 40]);
    let signature = task_signature(&CAMP.0, CAMP.1);
    let (tasks, signatures) = (vec![0, 1], vec![Bytes::new(), signature.clone()]);
    let more = [
        outcomeWithCall { tokenId: BUSY, signature: signature.clone() }.abi_encode(),
        collectWithCall { tokenId: BUSY, signature }.abi_encode(),
        collectAndStartCall { tokenIds: vec![IDLE, BUSY], tasks, signatures }.abi_encode(),
        balanceOfBatchCall { accounts: vec![from; ids.len()], ids: ids.clone() }.abi_encode(),
        burnBatchCall { account: from, ids: ids.clone(), values: values.clone() }.abi_encode(),
        safeBatchTransferFromCall { from, to, ids, values, data: data.into() }.abi_encode(),
        safeTransferFromCall { from, to, id: one, value: one, data: data.into() }.abi_encode(),
        uriCall { id: U256::from(1_702) }.abi_encode(),
    ];
    seeds(IExpeditionsCalls::SELECTORS, &more)
}

pub fn training_seeds() -> Vec<Vec<u8>> {
    let train = training::trainCall { tokenId: IDLE, dungeon: 3, state: 0 };
    let round = read(&CAMP.0, CAMP.1.training, training::getHeroCall { tokenId: BUSY }).round;
    let collect = collectWithCall { tokenId: BUSY, signature: signature(round) };
    seeds(ITrainingCalls::SELECTORS, &[train.abi_encode(), collect.abi_encode()])
}

pub fn check_expeditions(input: &[u8]) {
    check(CAMP.1.expeditions, input, is_one_of::<IExpeditionsErrors>);
}

pub fn check_training(input: &[u8]) {
    check(CAMP.1.training, input, is_one_of::<ITrainingErrors>);
}

#[derive(Debug, PartialEq)]
struct Belongings {
    /// The owner's, then the stranger's.
    items: [Vec<U256>; 2],
    expeditions: [Expedition; 2],
    heroes: [Hero; 2],
}

impl Belongings {
    fn on(chain: &Chain) -> Self {
        let (at, miners) = (CAMP.1, [IDLE, BUSY]);
        let items = |account| {
            let call =
                expeditions::balanceOfBatchCall { accounts: vec![account; 5], ids: item_ids() };
            read(chain, at.expeditions, call)
        };
        Self {
            items: [OWNER, STRANGER].map(items),
            expeditions: miners.map(|id| {
                read(chain, at.expeditions, expeditions::getExpeditionCall { tokenId: id })
            }),
            heroes: miners
                .map(|id| read(chain, at.training, training::getHeroCall { tokenId: id })),
        }
    }

    fn total(&self, id: usize) -> U256 {
        self.items[0][id].checked_add(self.items[1][id]).expect("a balance wrapped")
    }
}

/// The first byte picks the sender.
fn check(contract: Address, input: &[u8], is_own: fn(&[u8]) -> bool) {
    static BEFORE: LazyLock<Belongings> = LazyLock::new(|| Belongings::on(&CAMP.0));
    let &[sender, ref data @ ..] = input else { return };
    let (sender, mut chain) = ([OWNER, STRANGER][usize::from(sender % 2)], CAMP.0.clone());
    let is_known = |error: &[u8]| is_own(error) || is_one_of::<IExpansionErrors>(error);
    if !send_checked(&mut chain, Tx::call(sender, contract, data.to_vec()), is_known).is_success() {
        return;
    }
    let after = Belongings::on(&chain);
    if sender == STRANGER {
        assert_eq!(after, *BEFORE, "a stranger changed something");
    }
    let collections = [collectWithCall::SELECTOR, expeditions::collectAndStartCall::SELECTOR];
    if contract != CAMP.1.expeditions || !collections.iter().any(|it| data.starts_with(it)) {
        assert!((0..5).all(|id| after.total(id) <= BEFORE.total(id)), "items were made: {after:?}");
    }
    for (before, after) in BEFORE.heroes.iter().zip(&after.heroes) {
        assert!(after.power >= before.power, "a hero lost power");
    }
}
