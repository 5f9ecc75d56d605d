//! `collectAndStart`, against the single calls that it stands for.

use alloy_primitives::Log;
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::NO_TASK;
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Outfit, Prize, Task};

use super::actions::*;
use super::erc1155::laden;
use super::fixture::*;
use crate::starvation::sweep;
use crate::support::CalledBack;

/// One of ALICE's that has never acted.
const FRESH: u64 = 5;
const MINERS: [u64; 4] = [SPARE, DEAD, ESCAPED, FRESH];

/// [`SPARE`] has Gems to collect, [`DEAD`] an Idol, and [`ESCAPED`] Iron and a ticket.
fn camp() -> Fixture {
    let mut fixture = laden();
    if fixture.game.owner(FRESH) != ALICE {
        fixture.game.give(FRESH, ALICE);
    }
    fixture
}

fn state(fixture: &Fixture, owner: Address) -> impl PartialEq + std::fmt::Debug + use<> {
    let items = (fixture.holdings(owner), fixture.balance(owner, 104));
    (items, MINERS.map(|id| fixture.expedition(id)))
}

/// All but the mints.
fn other_logs(receipts: &[Receipt]) -> Vec<&Log> {
    let mints = [TransferSingle::SIGNATURE_HASH, TransferBatch::SIGNATURE_HASH];
    let logs = receipts.iter().flat_map(|receipt| &receipt.logs);
    logs.filter(|log| !mints.contains(&log.topics()[0])).collect()
}

/// Requires the state and the events that the single calls give in one block.
#[track_caller]
fn assert_as_singles(fixture: &Fixture, orders: &[(u64, u8)]) -> Receipt {
    let (mut singly, mut together, mut receipts) = (fixture.clone(), fixture.clone(), Vec::new());
    for &(id, task) in orders {
        let start = startTaskCall { tokenId: uint(id), task };
        let calls = [
            (singly.expedition(id).action != 0)
                .then(|| singly.collection(Expeditions, id).abi_encode()),
            (task != NO_TASK).then(|| start.abi_encode()),
        ];
        for call in calls.into_iter().flatten() {
            let (tx, chain) =
                (Tx::call(ALICE, fixture.at(Expeditions), call), &mut singly.game.chain);
            receipts.push(if receipts.is_empty() { chain.send(tx) } else { chain.append(tx) });
        }
    }
    assert!(receipts.iter().all(Receipt::is_success));
    let receipt = together.act(Expeditions, ALICE, &fixture.collect_and_start(orders));
    assert_eq!(state(&together, ALICE), state(&singly, ALICE), "{orders:?}");
    assert_eq!(other_logs(std::slice::from_ref(&receipt)), other_logs(&receipts), "{orders:?}");
    receipt
}

#[test]
fn a_batch_leaves_what_the_single_calls_do_and_mints_once_at_the_end() {
    let fixture = camp();
    for tasks in [[0, 1, 2, 3], [NO_TASK; 4], [3, NO_TASK, 0, NO_TASK], [NO_TASK, 2, NO_TASK, 1]] {
        let receipt = assert_as_singles(&fixture, &Vec::from_iter(MINERS.into_iter().zip(tasks)));
        let (ids, values) = (uints(&[3, 104, 0, TICKET]), uints(&[75, 1, 390, 1]));
        let mint = TransferBatch { operator: ALICE, from: Address::ZERO, to: ALICE, ids, values };
        assert_eq!(receipt.logs.last().unwrap().data, mint.encode_log_data());
        assert_eq!(other_logs(std::slice::from_ref(&receipt)).len(), receipt.logs.len() - 1);
    }
}

#[test]
fn hauls_of_one_resource_are_minted_as_their_sum() {
    let mut fixture = Fixture::rich();
    for id in [SPARE, ESCAPED] {
        fixture.finish_task(id, Task::BasicExtraction, |haul| haul.resource == Resource::Iron);
    }
    let receipt = assert_as_singles(&fixture, &[(SPARE, 0), (ESCAPED, NO_TASK)]);
    let minted = events::<TransferSingle>(&receipt).into_iter().map(|mint| (mint.id, mint.value));
    assert_eq!(Vec::from_iter(minted), [(uint(0), uint(600))]);
}

#[test]
fn an_upgrade_that_is_won_counts_for_the_task_after_it() {
    let mut fixture = Fixture::rich();
    fixture.act(Expeditions, ALICE, &upgradeCall { asset: 0, ..buy_pickaxe(DEAD) });
    let outfit = Outfit::from_ids([1, 0, 0, 0]).unwrap();
    fixture.steer(Expeditions, DEAD, &draw(DEAD), |roll| {
        matches!(Prize::draw(outfit, roll), Prize::Upgrade(_))
    });
    assert_as_singles(&fixture, &[(DEAD, 0)]);

    let receipt = fixture.act(Expeditions, ALICE, &fixture.collect_and_start(&[(DEAD, 0)]));
    let seconds = events::<TaskStarted>(&receipt)[0].endsAt - fixture.game.chain.timestamp();
    assert_eq!(seconds, 4 * 3_600 * 82 / 100, "the Rare pickaxe's time");
}

#[test]
fn a_miner_named_twice_is_collected_once() {
    let fixture = camp();
    let receipt = assert_as_singles(&fixture, &[(SPARE, NO_TASK), (SPARE, NO_TASK), (SPARE, 1)]);
    assert_eq!(events::<Collected>(&receipt).len(), 1);

    let (mut once, mut twice) = (fixture.clone(), fixture.clone());
    once.act(Expeditions, ALICE, &fixture.collect_and_start(&[(SPARE, 1)]));
    let again =
        twice.send(Expeditions, ALICE, &fixture.collect_and_start(&[(SPARE, 1), (SPARE, 1)]));
    let ends_at = once.expedition(SPARE).endsAt;
    assert_reverts(&again, TaskNotOver { tokenId: uint(SPARE), endsAt: ends_at });
}

#[test]
fn one_refusal_undoes_the_whole_batch() {
    #[track_caller]
    fn refuses(fixture: &Fixture, last: (u64, u8), error: impl SolError) {
        let mut tried = fixture.clone();
        let call = fixture.collect_and_start(&[(SPARE, 0), (ESCAPED, NO_TASK), last]);
        assert_reverts(&tried.send(Expeditions, ALICE, &call), error);
        assert_eq!(state(&tried, ALICE), state(fixture, ALICE));
    }
    let mut fixture = camp();
    let (newest, foreign) =
        (fixture.game.supply(), NotMinerOwner { tokenId: uint(BOBS), sender: ALICE, owner: BOB });
    refuses(&fixture, (BOBS, 0), foreign.clone());
    refuses(&fixture, (BOBS, NO_TASK), foreign);
    refuses(&fixture, (newest + 1, NO_TASK), ERC721NonexistentToken { tokenId: uint(newest + 1) });
    refuses(&fixture, (newest, 0), RunNotOver { tokenId: uint(newest), status: 0 });
    refuses(&fixture, (DEAD, 4), InvalidTask { task: 4 });
    refuses(&fixture, (DEAD, 254), InvalidTask { task: 254 });

    for _ in 0..10 {
        fixture.game.chain.advance_time(DAY / 4);
        fixture.act(Expeditions, ALICE, &fixture.collect_and_start(&[(FRESH, 0)]));
    }
    let open = fixture.expedition(FRESH);
    refuses(&fixture, (FRESH, NO_TASK), TaskNotOver { tokenId: uint(FRESH), endsAt: open.endsAt });
    fixture.game.chain.advance_time(DAY / 4);
    let cooling = ToolsCooling { tokenId: uint(FRESH), coolsUntil: open.endsAt + DAY };
    refuses(&fixture, (FRESH, 0), cooling);
    assert_as_singles(&fixture, &[(SPARE, 0), (FRESH, NO_TASK)]);
}

#[test]
fn each_miner_of_a_batch_needs_its_own_rounds_signature() {
    let mut fixture = camp();
    let (mut call, round) =
        (fixture.collect_and_start(&[(SPARE, 0), (DEAD, 0)]), fixture.round(Expeditions, DEAD));
    sweep(&fixture.game, &fixture.tx(Expeditions, ALICE, &call));
    call.signatures[1] = call.signatures[0].clone();
    assert_reverts(&fixture.send(Expeditions, ALICE, &call), InvalidSignature { round });
    call.signatures[1] = Bytes::new();
    assert_reverts(
        &fixture.send(Expeditions, ALICE, &call),
        AwaitingRound { tokenId: uint(DEAD), round },
    );
}

#[test]
fn a_round_that_a_batch_has_verified_admits_no_other_signature() {
    let mut fixture = camp();
    let orders = [(SPARE, 0), (FRESH, 0)];
    fixture.act(Expeditions, ALICE, &fixture.collect_and_start(&orders));
    fixture.game.chain.advance_time(DAY);
    let (mut call, round) = (fixture.collect_and_start(&orders), fixture.round(Expeditions, FRESH));
    assert_eq!(round, fixture.round(Expeditions, SPARE));
    assert_as_singles(&fixture, &orders);
    for wrong in [long_signature(round + 1), long_signature(round).slice(..95)] {
        call.signatures[1] = wrong;
        assert_reverts(&fixture.send(Expeditions, ALICE, &call), InvalidSignature { round });
    }
}

#[test]
fn no_miners_do_nothing_and_uneven_arrays_are_refused() {
    let mut fixture = camp();
    for sender in [ALICE, Address::ZERO] {
        let receipt = fixture.game.chain.call(fixture.tx(
            Expeditions,
            sender,
            &fixture.collect_and_start(&[]),
        ));
        assert!(receipt.is_success() && receipt.logs.is_empty());
    }
    let even = fixture.collect_and_start(&[(SPARE, 0), (DEAD, 0)]);
    let paid = fixture.tx(Expeditions, ALICE, &even).value(U256::ONE);
    assert_eq!(fixture.game.chain.call_pending(paid).status, Status::Revert);
    for count in [0, 1, 3] {
        let error = ERC1155InvalidArrayLength { idsLength: uint(2_u64), valuesLength: uint(count) };
        for call in [
            collectAndStartCall { tasks: vec![0; count], ..even.clone() },
            collectAndStartCall { signatures: vec![Bytes::new(); count], ..even.clone() },
        ] {
            assert_reverts(&fixture.send(Expeditions, ALICE, &call), error.clone());
        }
    }
}

#[test]
fn a_task_too_wide_for_its_byte_is_not_cut_down() {
    let fixture = camp();
    let signatures = vec![fixture.signature(Expeditions, SPARE)];
    let args = (uints(&[SPARE]), uints(&[256]), signatures.clone()).abi_encode_params();
    let data = [&keccak(b"collectAndStart(uint256[],uint8[],bytes[])")[..4], &args].concat();
    let run =
        |data| fixture.game.chain.call_pending(Tx::call(ALICE, fixture.at(Expeditions), data));
    assert_eq!(run(data.clone()).status, Status::Revert);
    let narrow = (uints(&[SPARE]), uints(&[0]), signatures).abi_encode_params();
    assert!(run([&data[..4], &narrow].concat()).is_success());
}

#[test]
fn the_hook_comes_once_when_all_is_written_and_its_refusal_undoes_all() {
    let mut fixture = camp();
    let wallet = fixture.item_wallet(Reaction::Accept);
    MINERS.into_iter().for_each(|id| fixture.game.give(id, wallet));
    let call = fixture.collect_and_start(&[(SPARE, NO_TASK), (DEAD, 0), (ESCAPED, NO_TASK)]);
    let call_backs = [
        (call.abi_encode(), false),
        (fixture.collection(Expeditions, ESCAPED).abi_encode(), false),
        (fixture.collect_and_start(&[(ESCAPED, NO_TASK), (SPARE, 2)]).abi_encode(), true),
        (draw(ESCAPED).abi_encode(), true),
        (transfer(wallet, CAROL, 104, 1).abi_encode(), true),
    ];
    for (data, succeeds) in call_backs {
        let [mut inside, mut after, mut refusing] =
            [Reaction::CallBack, Reaction::Accept, Reaction::CallBackAndRefuse].map(|reaction| {
                let mut fixture = fixture.clone();
                fixture.prepare(wallet, reaction, Expeditions, &data);
                fixture
            });
        let heard = events::<CalledBack>(&inside.act(Expeditions, wallet, &call));
        after.act(Expeditions, wallet, &call);
        let plain = after.game.chain.append(Tx::call(wallet, fixture.at(Expeditions), data));
        assert_eq!(heard, [CalledBack { success: succeeds, answer: plain.output }]);
        assert_eq!(state(&inside, wallet), state(&after, wallet));

        let refused = refusing.send(Expeditions, wallet, &call);
        assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });
        assert_eq!(state(&refusing, wallet), state(&fixture, wallet));
    }

    // With nothing to mint, no hook is asked.
    fixture.prepare(wallet, Reaction::Refuse, Expeditions, &[]);
    fixture.act(Expeditions, wallet, &fixture.collect_and_start(&[(FRESH, 0)]));
}
