//! Expeditions and training beside a beacon game.

use std::sync::LazyLock;

use dungeon_miners_abi::IExpansion::*;
use dungeon_miners_abi::IExpeditions::collectAndStartCall;
use dungeon_miners_abi::IExpeditions::{
    self, Collected, drawCall, getExpeditionCall, startTaskCall,
};
use dungeon_miners_abi::{
    GAS_HEADROOM_PERCENT, IExpansion, IExpeditions, ITraining, MAX_BATCH, NO_ROUND_YET, NO_TASK,
    SEAL_GAS_MARGIN,
};
use dungeon_miners_expansions::expedition::{Outfit, Task};
use dungeon_miners_expansions::hero::{Attributes, Dungeon};
use dungeon_miners_programs::devnet::deploy_expansions;

use super::prelude::*;
use crate::expansions::batches::other_logs;
use crate::starvation::sweep;

const ID: U256 = U256::ONE;

/// A game in which ALICE's Miner 1 has finished its run, and she is rich.
#[derive(Clone)]
struct Fixture {
    game: BeaconGame,
    expeditions: Address,
    training: Address,
}

impl Fixture {
    fn new() -> Self {
        static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| {
            let (mut game, _) = BeaconGame::scripted(47, |_| true);
            game.seal_all();
            let address = game.contracts.game;
            let deployed = deploy_expansions(&mut game.chain, OPERATOR, address).unwrap();
            let (expeditions, training) = (deployed.expeditions, deployed.training);
            (0..=TICKET).for_each(|id| {
                game.chain.set_storage(expeditions, balance_slot(ALICE, id), uint(9_999))
            });
            let mut fixture = Fixture { game, expeditions, training };
            fixture.act(
                expeditions,
                IExpeditions::setApprovalForAllCall { operator: training, approved: true },
            );
            fixture
        });
        FIXTURE.clone()
    }

    fn send(&mut self, from: Address, to: Address, call: impl SolCall) -> Receipt {
        self.game.chain.send(Tx::call(from, to, call.abi_encode()))
    }

    #[track_caller]
    fn act<C: SolCall>(&mut self, to: Address, call: C) -> C::Return {
        returned::<C>(&self.send(ALICE, to, call))
    }

    /// The commitments of the open task or draw, and of the open training.
    fn rounds(&mut self) -> [u64; 2] {
        let expedition = self.act(self.expeditions, getExpeditionCall { tokenId: ID });
        [expedition.round, self.act(self.training, ITraining::getHeroCall { tokenId: ID }).round]
    }

    fn draw_and_train(&mut self, is_delayed: bool) {
        let train = ITraining::trainCall { tokenId: ID, dungeon: 3, state: 0 }.abi_encode();
        for (to, call) in
            [(self.expeditions, drawCall { tokenId: ID }.abi_encode()), (self.training, train)]
        {
            if is_delayed {
                self.game.chain.delay_next_block(0);
            }
            assert!(self.game.chain.send(Tx::call(ALICE, to, call)).is_success());
        }
    }
}

fn collect_with(round: u64) -> collectWithCall {
    collectWithCall { tokenId: ID, signature: signature(round) }
}

fn roll(round: u64, contract: Address) -> [u8; 32] {
    dungeon_miners_expansions::roll(&keccak, &randomness(round).0, &contract, &ID.to_be_bytes())
}

#[test]
fn a_task_takes_the_first_round_after_its_end_and_keeps_however_late() {
    let mut fixture = Fixture::new();
    let at = fixture.expeditions;
    assert!(fixture.act(at, usesBeaconCall));
    fixture.act(at, startTaskCall { tokenId: ID, task: 3 });
    let open = fixture.act(at, getExpeditionCall { tokenId: ID });
    let round = open.round;
    assert!((0..3).contains(&(time_of(round) - open.endsAt)));
    assert_eq!(fixture.act(at, IExpansion::unsealedBlockCall), 0);
    let early = IExpeditions::TaskNotOver { tokenId: ID, endsAt: open.endsAt };
    assert_reverts(&fixture.send(ALICE, at, collect_with(round)), early);

    fixture.game.chain.advance_time(300 * DAY);
    fixture.game.chain.mine(3 * HISTORY_AGE);
    let waiting = AwaitingRound { tokenId: ID, round };
    assert_reverts(
        &fixture.send(ALICE, at, IExpansion::collectCall { tokenId: ID }),
        waiting.clone(),
    );
    assert_reverts(&fixture.send(BOB, at, IExpeditions::outcomeOfCall { tokenId: ID }), waiting);
    assert_reverts(&fixture.send(ALICE, at, collect_with(round + 1)), InvalidSignature { round });
    let theirs = IExpansion::NotMinerOwner { tokenId: ID, sender: BOB, owner: ALICE };
    assert_reverts(&fixture.send(BOB, at, collect_with(round)), theirs);
    sweep(&fixture.game, &Tx::call(ALICE, at, collect_with(round).abi_encode()));

    let haul = Task::TreasureHunt.forecast(Outfit::NEW).haul(&roll(round, at));
    let seen =
        fixture.act(at, IExpeditions::outcomeWithCall { tokenId: ID, signature: signature(round) });
    let got = events::<Collected>(&fixture.send(ALICE, at, collect_with(round))).remove(0);
    assert_eq!(
        [(seen.id, seen.amount), (got.id, got.amount)],
        [(haul.resource.id().into(), haul.amount); 2]
    );
}

#[test]
fn a_draw_and_a_training_commit_as_a_mint_does() {
    let mut fixture = Fixture::new();
    let (round, at) = (DEV.schedule.first_from(fixture.game.chain.clock() + 15), fixture.training);
    fixture.draw_and_train(false);
    assert_eq!(fixture.rounds(), [round; 2]);

    // Nobody can give them another.
    fixture.game.chain.advance_time(DAY);
    for to in [fixture.expeditions, at] {
        assert!(fixture.send(BOB, to, fixRoundCall { tokenId: ID }).logs.is_empty());
    }
    let trained = Dungeon::StarfallSpire.hoard(&keccak, 0).train(Attributes::NEW, &roll(round, at));
    let seen =
        fixture.act(at, ITraining::outcomeWithCall { tokenId: ID, signature: signature(round) });
    fixture.act(at, collect_with(round));
    fixture.act(fixture.expeditions, collect_with(round));
    let hero = fixture.act(at, ITraining::getHeroCall { tokenId: ID });
    assert_eq!((&seen, hero.pieces, fixture.rounds()), (&hero, trained.digits(), [0; 2]));
}

#[test]
fn an_action_through_the_delayed_inbox_has_no_round_until_a_sequencers_block() {
    let mut fixture = Fixture::new();
    fixture.game.chain.advance_time(3_600);
    fixture.draw_and_train(true);
    let round = DEV.schedule.first_from(fixture.game.chain.clock() + 15);
    for (index, to) in [fixture.expeditions, fixture.training].into_iter().enumerate() {
        fixture.game.chain.delay_next_block(u64::MAX);
        assert!(fixture.send(ALICE, to, fixRoundCall { tokenId: ID }).logs.is_empty());
        assert_eq!(fixture.rounds()[index], NO_ROUND_YET);
        let early = fixture.send(ALICE, to, collect_with(NO_ROUND_YET));
        assert_reverts(&early, AwaitingRound { tokenId: ID, round: 0 });

        let fixed =
            events::<ActionRoundFixed>(&fixture.send(BOB, to, fixRoundCall { tokenId: ID }));
        assert_eq!(fixed, [ActionRoundFixed { tokenId: ID, round }]);
        fixture.act(to, collect_with(round));
    }
}

#[test]
fn fixing_a_round_admits_no_miner_that_is_still_exploring() {
    let mut fixture = Fixture::new();
    let (at, token_id) = (fixture.expeditions, uint(47));
    fixture.act(at, fixRoundCall { tokenId: token_id });
    let started = fixture.send(ALICE, at, startTaskCall { tokenId: token_id, task: 0 });
    assert_reverts(&started, IExpansion::RunNotOver { tokenId: token_id, status: 0 });
}

impl Fixture {
    /// ALICE's Miners from 1 to `count`, each on a task with a round of its own that is out.
    fn with_tasks(count: u64) -> Self {
        let mut fixture = Self::new();
        (0..count).for_each(|_| _ = fixture.game.mint(CAROL, BLESSED));
        fixture.game.seal_all();
        for id in 1..=count {
            if id % 2 == 0 {
                fixture.game.give(id, ALICE);
            }
            fixture.game.chain.advance_time(3);
            fixture.act(fixture.expeditions, startTaskCall { tokenId: uint(id), task: 3 });
        }
        fixture.game.chain.advance_time(DAY);
        fixture
    }

    fn expedition(&self, id: u64) -> dungeon_miners_abi::Expedition {
        let call = getExpeditionCall { tokenId: uint(id) }.abi_encode();
        returned::<getExpeditionCall>(&self.game.chain.call(Tx::call(BOB, self.expeditions, call)))
    }

    /// For the Miners from 1 on, with the signatures that they need.
    fn batch(&self, tasks: &[u8]) -> collectAndStartCall {
        let ids = 1..=tasks.len() as u64;
        let signed = |id| match self.expedition(id).round {
            0 => Bytes::new(),
            round => signature(round),
        };
        let (ids, signatures) = ids.map(|id| (uint(id), signed(id))).unzip();
        collectAndStartCall { tokenIds: ids, tasks: tasks.to_vec(), signatures }
    }
}

#[test]
fn a_batch_leaves_what_the_single_calls_do() {
    let mut singly = Fixture::with_tasks(4);
    let at = singly.expeditions;
    singly.act(at, singly.batch(&[NO_TASK; 2]));
    singly.act(at, drawCall { tokenId: uint(2_u64) });
    singly.game.chain.advance_time(60);
    let (mut together, call) = (singly.clone(), singly.batch(&[0, 1, NO_TASK, 2]));

    let mut receipts = Vec::new();
    for ((&id, &task), signature) in call.tokenIds.iter().zip(&call.tasks).zip(&call.signatures) {
        let collect = collectWithCall { tokenId: id, signature: signature.clone() }.abi_encode();
        let start = startTaskCall { tokenId: id, task }.abi_encode();
        let calls =
            [(!signature.is_empty()).then_some(collect), (task != NO_TASK).then_some(start)];
        for tx in calls.into_iter().flatten().map(|call| Tx::call(ALICE, at, call)) {
            let chain = &mut singly.game.chain;
            receipts.push(if receipts.is_empty() { chain.send(tx) } else { chain.append(tx) });
        }
    }
    assert!(receipts.len() == 6 && receipts.iter().all(Receipt::is_success));
    let receipt = [together.send(ALICE, at, call)];
    assert_eq!(other_logs(&receipt), other_logs(&receipts));
    let state = |fixture: &Fixture| {
        let ids = (0..=TICKET).chain(100..106);
        let items = ids.map(|id| fixture.game.chain.storage(at, balance_slot(ALICE, id)));
        (Vec::from_iter(items), [1, 2, 3, 4].map(|id| fixture.expedition(id)))
    };
    assert_eq!(state(&together), state(&singly));
}

#[test]
fn each_miner_of_a_batch_needs_its_own_rounds_signature() {
    let mut fixture = Fixture::with_tasks(2);
    let (at, round) = (fixture.expeditions, fixture.expedition(2).round);
    let mut call = fixture.batch(&[0, 0]);
    sweep(&fixture.game, &Tx::call(ALICE, at, call.abi_encode()));
    call.signatures[1] = call.signatures[0].clone();
    assert_reverts(&fixture.send(ALICE, at, call.clone()), InvalidSignature { round });
    call.signatures[1] = Bytes::new();
    assert_reverts(&fixture.send(ALICE, at, call), AwaitingRound { tokenId: uint(2_u64), round });
}

#[test]
fn the_largest_batch_with_a_clients_margins_needs_under_half_of_a_transactions_gas() {
    let mut fixture = Fixture::with_tasks(MAX_BATCH.into());
    let receipt = fixture.send(ALICE, fixture.expeditions, fixture.batch(&[3; MAX_BATCH as usize]));
    assert_eq!(events::<Collected>(&receipt).len(), usize::from(MAX_BATCH));
    let limit = receipt.gas_used * (100 + GAS_HEADROOM_PERCENT) / 100 + SEAL_GAS_MARGIN;
    println!("{} gas, and a limit of {limit}", receipt.gas_used);
    assert!(limit < 32_000_000 / 2);
}
