//! Block hashes, and where contracts can read them.

use std::collections::HashSet;

use alloy_primitives::{B256, U256, hex};
use alloy_sol_types::{SolCall, SolError, sol};
use dungeon_miners_chain::{ARB_SYS, HISTORY};
use dungeon_miners_devnet::{Chain, HISTORY_WINDOW, Receipt, Tx};

use crate::support::*;

sol! {
    function arbBlockNumber() returns (uint256);
    function arbBlockHash(uint256 number) returns (bytes32);
    error InvalidBlockNumber(uint256 requested, uint256 current);
}

fn arb_sys(number: u64) -> Tx {
    Tx::call(ME, ARB_SYS, arbBlockHashCall { number: U256::from(number) }.abi_encode())
}

fn history(number: u64) -> Tx {
    Tx::call(ME, HISTORY, word(number))
}

fn hash(receipt: Receipt) -> Option<B256> {
    receipt.is_success().then(|| B256::from_slice(&receipt.output))
}

fn mined(count: u64) -> Chain {
    let mut chain = Chain::new();
    chain.mine(count);
    chain
}

#[test]
fn arb_sys_serves_the_256_blocks_before_the_current_one() {
    let chain = mined(1000);
    for number in [744, 999] {
        assert_eq!(hash(chain.call(arb_sys(number))), chain.block_hash(number));
    }
    for number in [743, 1000, u64::MAX] {
        let error = InvalidBlockNumber { requested: U256::from(number), current: U256::from(1000) };
        assert_eq!(chain.call(arb_sys(number)).output, error.abi_encode());
    }
}

#[test]
fn arb_sys_charges_803_for_a_number_and_806_for_a_hash() {
    let chain = mined(5);
    let number = chain.profile(Tx::call(ME, ARB_SYS, arbBlockNumberCall {}.abi_encode()));
    assert_eq!((&number.receipt.output[..], number.frames[0].gas), (&word(6)[..], 803));
    assert_eq!(chain.profile(arb_sys(5)).frames[0].gas, 806);
}

#[test]
fn the_history_contract_serves_its_window_and_no_more() {
    let head = 2 * HISTORY_WINDOW + 5;
    let chain = mined(head);
    assert!(!chain.code(HISTORY).is_empty());
    for age in [1, 5, 6, 257, HISTORY_WINDOW] {
        assert_eq!(hash(chain.call(history(head - age))), chain.block_hash(head - age), "{age}");
    }
    for number in [head, head - HISTORY_WINDOW - 1] {
        assert_eq!(hash(chain.call(history(number))), None);
    }
    assert_eq!(hash(chain.call(Tx::call(ME, HISTORY, words(&[head - 1, 0])))), None);
}

#[test]
fn at_pending_arb_sys_has_the_newest_hash_but_the_history_contract_does_not() {
    let mut chain = mined(10);
    let newest = chain.block_hash(10);
    assert_eq!(hash(chain.call(arb_sys(10))), None);
    assert_eq!(hash(chain.call_pending(arb_sys(10))), newest);
    assert_eq!(hash(chain.call_pending(history(10))), Some(B256::ZERO));
    assert_eq!(hash(chain.call_pending(history(9))), chain.block_hash(9));
    assert_eq!(hash(chain.send(history(10))), newest);
}

#[test]
fn empty_blocks_have_distinct_hashes_that_depend_on_earlier_transactions() {
    let mut hashes = HashSet::new();
    for wei in [1, 2] {
        let mut chain = Chain::new();
        chain.send(Tx::transfer(ME, STRANGER, U256::from(wei)));
        chain.mine(400_000);
        assert_eq!((chain.block_number(), chain.block_hash(400_002)), (400_001, None));
        hashes.extend((1..=400_001).step_by(400).map(|number| chain.block_hash(number).unwrap()));
    }
    assert_eq!(hashes.len(), 2 * 1001);
}

#[test]
fn appending_changes_the_newest_hash_and_no_other() {
    let mut chain = mined(3);
    let hashes = |chain: &Chain| [1, 2, 3].map(|number| chain.block_hash(number));
    let before = hashes(&chain);
    chain.append(Tx::transfer(ME, STRANGER, U256::ONE));
    assert_eq!((chain.block_number(), &hashes(&chain)[..2]), (3, &before[..2]));
    assert_ne!(hashes(&chain)[2], before[2]);
}

#[test]
fn the_next_block_is_the_first_to_see_the_clock_move() {
    let mut chain = Chain::new();
    let start = chain.timestamp();
    chain.set_code(STRANGER, hex!("42 5f52 60205ff3"));
    chain.advance_time(100);
    let now = Tx::call(ME, STRANGER, []);
    assert_eq!(chain.call(now.clone()).output[..], word(start));
    assert_eq!(chain.call_pending(now).output[..], word(start + 100));
    chain.mine(1);
    assert_eq!(chain.timestamp(), start + 100);
}

#[test]
fn the_evms_blockhash_counts_l1_blocks_and_stays_put() {
    let mut chain = Chain::new();
    chain.set_code(STRANGER, hex!("5f35 40 5f52 60205ff3"));
    let ask = Tx::call(ME, STRANGER, word(chain.timestamp() / 12));
    assert_eq!(hash(chain.send(ask.clone())), Some(B256::ZERO), "that L1 block is the current one");
    chain.advance_time(12);
    let first = hash(chain.send(ask.clone()));
    chain.advance_time(600);
    assert_ne!(first, Some(B256::ZERO));
    assert_eq!(hash(chain.send(ask)), first);
}
