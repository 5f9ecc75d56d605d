//! Mining, time travel and setting state.

use alloy_sol_types::SolCall;
use dungeon_miners_chain::ARB_WASM;
use dungeon_miners_chain::ArbWasm::activationGasCall;

use super::*;

#[test]
fn mines_any_number_of_blocks_given_in_hex_or_decimal() {
    let client = Client::new(Chain::new());
    for count in
        [json!([400_000]), json!(["0x61a80"]), json!(["400000", "0x0"]), json!([]), json!([0])]
    {
        client.ask("anvil_mine", count);
    }
    assert_eq!(number(&client.ask("eth_blockNumber", json!([]))), 1_200_001);
    let block = client.block("0x12345");
    assert_eq!(client.ask("eth_getBlockByHash", json!([block["parentHash"]]))["number"], "0x12344");
    client.assert_refuses("anvil_mine", json!([u64::MAX]), "at most 1000000000 blocks");
    client.assert_refuses("anvil_mine", json!([1_000_001, 1]), "at most 1000000 blocks");
}

#[test]
fn time_moves_forwards_only() {
    let client = Client::new(Chain::new());
    let now = || number(&client.block("latest")["timestamp"]);
    let start = now();
    client.ask("evm_mine", json!([start + 1000]));
    assert_eq!(now(), start + 1000);
    client.ask("evm_increaseTime", json!([DAY]));
    client.ask("anvil_mine", json!([3, DAY]));
    assert_eq!((now() - start) / DAY, 4);
    client.assert_refuses("evm_setNextBlockTimestamp", json!([start]), "before the newest block");
}

#[test]
fn a_stopped_clock_moves_only_when_it_is_told_to() {
    let (stopped, running) = (Client::new(Chain::new()), Client::new(Chain::new()));
    let now = |client: &Client| {
        client.ask("evm_mine", json!([]));
        number(&client.block("latest")["timestamp"])
    };
    stopped.ask("devnet_stopClock", json!([true]));
    running.ask("devnet_stopClock", json!([true]));
    running.ask("devnet_stopClock", json!([false]));
    let starts = [now(&stopped), now(&running)];
    std::thread::sleep(std::time::Duration::from_millis(1100));
    stopped.ask("evm_increaseTime", json!([DAY]));
    assert_eq!(now(&stopped), starts[0] + DAY);
    assert!(now(&running) > starts[1]);
}

#[test]
fn state_can_be_set_and_a_snapshot_undoes_it() {
    let client = Client::new(Chain::new());
    let account = || {
        let read = |method| client.ask(method, json!([STRANGER]));
        let slot = client.ask("eth_getStorageAt", json!([STRANGER, "0x1"]));
        json!([read("eth_getBalance"), read("eth_getCode"), read("eth_getTransactionCount"), slot])
    };
    let (before, snapshot) = (account(), json!([client.ask("evm_snapshot", json!([]))]));
    client.ask("anvil_setBalance", json!([STRANGER, "0x5"]));
    client.ask("anvil_setCode", json!([STRANGER, "0x00"]));
    client.ask("anvil_setNonce", json!([STRANGER, "0x3"]));
    client.ask("anvil_setStorageAt", json!([STRANGER, "0x1", word(7)]));
    assert_eq!(account(), json!(["0x5", "0x00", "0x3", word(7)]));

    let sent = client.send(STRANGER, &[]);
    assert_eq!(client.ask("evm_revert", snapshot.clone()), true);
    assert_eq!((account(), client.receipt(&sent)), (before, Value::Null));
    assert_eq!(client.ask("evm_revert", snapshot), false);
}

#[test]
fn stylus_can_be_paused_and_upgraded() {
    let (client, program) = Client::with("");
    client.ask("devnet_setActivationGas", json!(["0xffffffffffffffff"]));
    let charge = request(ARB_WASM, &activationGasCall::SELECTOR);
    assert_eq!(client.ask("eth_call", json!([charge])), json!(word(u64::MAX)));
    client.ask("devnet_upgradeStylus", json!([]));
    client.assert_refuses("eth_call", json!([request(program, &[])]), "ProgramNeedsUpgrade");
}

#[test]
fn an_impersonated_account_sends_without_a_key() {
    let client = Client::new(Chain::new());
    client.ask("anvil_setBalance", json!([STRANGER, "0xffffffffffffffff"]));
    let tx = || json!([{ "from": STRANGER, "to": ME }]);
    for (method, on, off) in [
        ("anvil_impersonateAccount", json!(STRANGER), "anvil_stopImpersonatingAccount"),
        ("anvil_autoImpersonateAccount", json!(true), "anvil_autoImpersonateAccount"),
    ] {
        client.assert_refuses("eth_sendTransaction", tx(), "unknown account");
        client.ask(method, json!([on]));
        assert_eq!(
            client.receipt(&client.ask("eth_sendTransaction", tx()))["from"],
            json!(STRANGER)
        );
        client.ask(off, json!([if on == true { json!(false) } else { on }]));
    }
    client.assert_refuses("eth_sendTransaction", tx(), "unknown account");
}

#[test]
fn the_base_fee_moves_from_the_next_block_and_old_blocks_keep_theirs() {
    let client = Client::new(Chain::new());
    let old = client.send(STRANGER, &[]);
    client.ask("anvil_setNextBlockBaseFeePerGas", json!([100_020_000]));
    let at_the_quote = json!([{ "from": ME, "to": ME, "maxFeePerGas": "0x5f5e100" }]);
    client.assert_refuses("eth_sendTransaction", at_the_quote, "base fee, which is 100020000");

    let balance = || client.ask("eth_getBalance", json!([ME])).as_str().unwrap()[2..].to_owned();
    let (before, new) = (balance(), client.send(STRANGER, &[]));
    let [before, after] = [before, balance()].map(|hex| u128::from_str_radix(&hex, 16).unwrap());
    assert_eq!(before - after, 21_000 * 100_020_000);
    let prices = [old, new].map(|hash| number(&client.receipt(&hash)["effectiveGasPrice"]));
    assert_eq!(prices, [100_000_000, 100_020_000]);
    let history = client.ask("eth_feeHistory", json!([2, "latest"]));
    assert_eq!(history["baseFeePerGas"], json!(["0x5f5e100", "0x5f62f20", "0x5f62f20"]));
}
