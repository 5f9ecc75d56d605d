use alloy_primitives::{Address, Log};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{Claimed, Mined, PaymentDeferred};
use dungeon_miners_abi::IExpeditions::{Collected, TaskStarted};

use super::*;

const ME: Address = Address::repeat_byte(1);
const OTHER: Address = Address::repeat_byte(2);
const GAME: Address = Address::repeat_byte(3);

fn log(address: Address, event: impl SolEvent) -> Log {
    Log { address, data: event.encode_log_data() }
}

/// What one account's operations log, for a Miner with this id.
fn operations(at: Address, account: Address, id: u64) -> Vec<Log> {
    let (token, wei) = (U256::from(id), U256::from::<u64>);
    let (first, second) = (wei(900 * id), wei(100 * id));
    vec![
        log(at, Mined { tokenId: wei(100 + id), minter: account, classId: 0, gender: 0, item: 0 }),
        log(
            at,
            Claimed {
                tokenId: token,
                winner: account,
                first,
                secondTokenId: wei(9),
                secondWinner: ME,
                second,
            },
        ),
        log(
            at,
            Collected { tokenId: token, owner: account, kind: 1, id: 1, amount: 300, ticket: true },
        ),
        log(at, TaskStarted { tokenId: token, task: 2, endsAt: 77 }),
    ]
}

fn outcome(logs: Vec<Log>) -> Outcome {
    Receipts { account: ME, contracts: vec![GAME], miners: vec![1], logs }.outcome()
}

#[test]
fn a_bundle_tells_only_of_this_accounts_operations_in_these_contracts() {
    let strangers = [operations(GAME, OTHER, 2), operations(OTHER, ME, 1)].concat();
    assert_eq!(outcome(strangers.clone()), Outcome::default());

    let shared = outcome([strangers.clone(), operations(GAME, ME, 1), strangers].concat());
    assert_eq!(shared, outcome(operations(GAME, ME, 1)));
    assert_eq!((shared.minted, shared.paid), (vec![101], U256::from(1_000)));
    assert_eq!(shared.total, Purse { goods: [0, 300, 0, 0], tickets: 1 });
    assert_eq!(shared.started, [Started { id: 1, task: 2, ends_at: 77 }]);
}

#[test]
fn a_payment_that_was_refused_is_owed_and_not_paid() {
    let mut logs = operations(GAME, ME, 1);
    logs.push(log(GAME, PaymentDeferred { account: ME, amount: U256::from(900) }));
    let Outcome { paid, owed, .. } = outcome(logs);
    assert_eq!([paid, owed], [100, 900].map(U256::from));
}

#[test]
fn anothers_claim_counts_for_the_miner_whose_second_prize_it_paid() {
    let logs = operations(GAME, OTHER, 2);
    let drawn = Receipts { account: ME, contracts: vec![GAME], miners: vec![9], logs }.outcome();
    assert_eq!((drawn.claims.len(), drawn.paid), (1, U256::from(200)));
}
