//! Sending, paying, estimating and taking snapshots.

use alloy_primitives::U256;
use dungeon_miners_devnet::{BASE_FEE, Chain, Status, Tx};

use crate::{
    calls::{relay, via},
    support::*,
};

#[test]
fn a_transaction_is_free_unless_it_names_a_price_and_never_tips() {
    for (offered, paid) in [(0, 0), (BASE_FEE, BASE_FEE), (50 * BASE_FEE, BASE_FEE)] {
        let mut chain = Chain::new();
        let before = chain.balance(ME);
        chain.send(Tx::transfer(ME, STRANGER, U256::from(5)).gas_price(offered.into()));
        assert_eq!(before - chain.balance(ME), U256::from(5 + 21_000 * paid));
        assert_eq!((chain.balance(STRANGER), chain.nonce(ME)), (U256::from(5), 1));
    }
}

#[test]
fn an_invalid_transaction_is_rejected_and_makes_no_block() {
    for (tx, reason) in [
        (Tx::transfer(STRANGER, ME, U256::ONE), "insufficient funds"),
        (Tx::call(ME, STRANGER, []).gas(20_999), "intrinsic gas too low"),
        (Tx::call(ME, STRANGER, []).gas_price(1), "less than block base fee"),
    ] {
        let mut chain = Chain::new();
        let Status::Rejected(said) = chain.send(tx).status else { panic!("{reason}") };
        assert!(said.contains(reason), "{said}");
        assert_eq!((chain.block_number(), chain.nonce(ME)), (0, 0));
    }
}

#[test]
fn a_failed_transaction_is_mined_but_changes_only_the_nonce() {
    let (mut chain, address) = deployed(&program(&(store() + "unreachable")));
    let receipt = chain.send(Tx::call(ME, address, words(&[1, 7])).value(U256::ONE));
    assert_eq!((receipt.status, chain.block_number(), chain.nonce(ME)), (Status::Revert, 2, 2));
    assert_eq!(
        (chain.storage(address, U256::ONE), chain.balance(address)),
        (U256::ZERO, U256::ZERO)
    );
}

#[test]
fn calls_and_clones_leave_the_chain_as_it_was() {
    let (chain, address) = deployed(&program(&store()));
    let tx = Tx::call(ME, address, words(&[1, 7]));
    let mut copy = chain.clone();
    assert!(copy.send(tx.clone()).is_success() && chain.call(tx).is_success());
    assert_eq!((chain.storage(address, U256::ONE), chain.block_number()), (U256::ZERO, 1));
    assert_eq!((copy.storage(address, U256::ONE), copy.block_number()), (U256::from(7), 2));
}

#[test]
fn a_program_keeps_its_code_after_it_sends_or_receives_eth() {
    let (mut chain, address) = deployed(&relay("call_contract", 0));
    let code = chain.code(address);
    chain.send(Tx::call(ME, address, via(STRANGER, 1, &[])).value(U256::from(2)));
    chain.send(Tx::transfer(address, STRANGER, U256::ONE));
    assert_eq!((chain.code(address), chain.balance(STRANGER)), (code, U256::from(2)));
}

#[test]
fn an_estimate_is_the_lowest_limit_that_works() {
    // Clearing a slot earns a refund, so the limit must be well above the gas used.
    let (mut chain, address) = deployed(&program(&store()));
    chain.set_storage(address, U256::ONE, U256::ONE);
    let tx = Tx::call(ME, address, words(&[1, 0]));
    let estimate = chain.estimate_gas(tx.clone()).unwrap();
    assert_eq!(chain.send(tx.clone().gas(estimate - 1)).status, Status::OutOfGas);
    let receipt = chain.send(tx.gas(estimate));
    assert_eq!((receipt.status, receipt.gas_used), (Status::Success, estimate - 4800));
    assert_eq!(chain.estimate_gas(Tx::call(ME, STRANGER, [])), Ok(21_000));
}

#[test]
fn a_transaction_that_cannot_succeed_has_no_estimate() {
    let (chain, address) = deployed(&program(&(output(0, 1) + "(return (i32.const 1))")));
    let receipt = chain.estimate_gas(Tx::call(ME, address, [9])).unwrap_err();
    assert_eq!((receipt.status, receipt.output), (Status::Revert, [9].into()));
}
