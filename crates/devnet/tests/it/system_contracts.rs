//! The cache manager, the CREATE2 factory and Multicall3.

use alloy_primitives::{U256, keccak256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_chain::STYLUS_DEPLOYER;
use dungeon_miners_chain::cache::{ARB_WASM_CACHE, ArbWasmCache, CacheManager::placeBidCall};
use dungeon_miners_chain::{CREATE2_FACTORY, deployer};
use dungeon_miners_devnet::{CACHE_MANAGER, Chain, Figures, MULTICALL3, Tx};

use crate::support::*;

sol! {
    function setMinBid(uint192 minBid);
    function evict(address program);

    struct Call3 { address target; bool allowFailure; bytes callData; }
    struct Outcome { bool success; bytes returnData; }
    function aggregate3(Call3[] calls) returns (Outcome[]);
}

#[test]
fn a_bid_makes_a_program_cheaper_to_enter_until_it_is_evicted() {
    let wasm = program("");
    let ((mut chain, program), figures) = (deployed(&wasm), Figures::of(&wasm).unwrap());
    let gas = |chain: &Chain| chain.call_pending(Tx::call(ME, program, [])).gas_used;
    let is_cached = |chain: &Chain| {
        let call = ArbWasmCache::codehashIsCachedCall { codehash: keccak256(chain.code(program)) };
        chain.call(Tx::call(ME, ARB_WASM_CACHE, call.abi_encode())).output[31] == 1
    };
    let (uncached, bid) =
        (gas(&chain), Tx::call(ME, CACHE_MANAGER, placeBidCall { program }.abi_encode()));
    let direct = ArbWasmCache::cacheProgramCall { addr: program }.abi_encode();
    assert!(!chain.send(Tx::call(ME, ARB_WASM_CACHE, direct)).is_success());
    chain.send(Tx::call(
        ME,
        CACHE_MANAGER,
        setMinBidCall { minBid: 7.try_into().unwrap() }.abi_encode(),
    ));
    assert!(!chain.send(bid.clone().value(U256::from(6))).is_success() && !is_cached(&chain));

    assert!(chain.send(bid.clone().value(U256::from(7))).is_success() && is_cached(&chain));
    assert_eq!(uncached - gas(&chain), figures.entry_gas - figures.cached_entry_gas);
    assert!(!chain.send(bid.value(U256::from(7))).is_success(), "it is already cached");
    chain.upgrade_stylus();
    assert!(chain.activate(ME, program).is_success() && is_cached(&chain));

    chain.send(Tx::call(ME, CACHE_MANAGER, evictCall { program }.abi_encode()));
    assert_eq!((gas(&chain), is_cached(&chain)), (uncached, false));
}

#[test]
fn code_and_programs_land_where_they_are_foretold_and_only_once() {
    let (mut chain, address) = deployed(&program(""));
    let code = chain.code(address);
    let (calldata, foretold) = deployer::through_factory(&code);
    let receipt = chain.send(Tx::call(ME, CREATE2_FACTORY, calldata.clone()));
    assert_eq!((&receipt.output[..], chain.code(foretold)), (&foretold[..], code.clone()));
    assert!(!chain.send(Tx::call(ME, CREATE2_FACTORY, calldata)).is_success());

    let call = deployer::deploy_call(&code, Some(b"settings"), 2);
    assert!(chain.send(Tx::call(STRANGER, STYLUS_DEPLOYER, call.abi_encode())).is_success());
    assert_eq!(chain.code(deployer::salted_address(&call)), code);
}

#[test]
fn multicall_gives_each_result_and_fails_only_for_a_call_that_may_not() {
    let echo = output(0, 1) + "(return (i32.load8_u (i32.const 0)))";
    let (chain, target) = deployed(&program(&echo));
    let aggregate = |allow_failure| {
        let call =
            |status: u8| Call3 { target, allowFailure: allow_failure, callData: [status].into() };
        chain.call(Tx::call(
            ME,
            MULTICALL3,
            aggregate3Call { calls: vec![call(0), call(1)] }.abi_encode(),
        ))
    };
    let outcomes = aggregate3Call::abi_decode_returns(&aggregate(true).output).unwrap();
    let outcomes = outcomes.iter().map(|outcome| (outcome.success, outcome.returnData[0]));
    assert_eq!(Vec::from_iter(outcomes), [(true, 0), (false, 1)]);
    assert!(!aggregate(false).is_success());
}
