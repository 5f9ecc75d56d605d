//! Signed and unsigned transactions.

use alloy_consensus::{
    SignableTransaction, Signed, TxEip1559, TxEip7702, TxEnvelope, TxLegacy,
    crypto::secp256k1::sign_message,
};
use alloy_eips::{Encodable2718, eip7702::Authorization};
use alloy_primitives::{B256, Signature, U256, keccak256};
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_devnet::{BASE_FEE, DEV_ACCOUNTS};

use super::*;

fn payment() -> TxEip1559 {
    TxEip1559 {
        chain_id: CHAIN_ID,
        gas_limit: 21_000,
        max_fee_per_gas: 3 * u128::from(BASE_FEE),
        max_priority_fee_per_gas: BASE_FEE.into(),
        to: STRANGER.into(),
        value: U256::from(5),
        ..TxEip1559::default()
    }
}

fn signed_by<T: SignableTransaction<Signature>>(key: B256, tx: T) -> Bytes
where
    TxEnvelope: From<Signed<T>>,
{
    let signature = sign_message(key, tx.signature_hash()).unwrap();
    TxEnvelope::from(tx.into_signed(signature)).encoded_2718().into()
}

fn signed(tx: TxEip1559) -> Value {
    json!([signed_by(DEV_ACCOUNTS[0].key, tx)])
}

#[test]
fn every_dev_key_signs_for_its_address_and_pays_the_base_fee() {
    let client = Client::new(Chain::new());
    for account in DEV_ACCOUNTS {
        let raw = signed_by(account.key, payment());
        let hash = client.ask("eth_sendRawTransaction", json!([raw]));
        assert_eq!(hash, json!(keccak256(&raw)));
        let receipt = client.receipt(&hash);
        assert_eq!((&receipt["from"], number(&receipt["status"])), (&json!(account.address), 1));
        let left = Chain::new().balance(ME) - U256::from(5 + 21_000 * BASE_FEE);
        assert_eq!(client.ask("eth_getBalance", json!([account.address])), json!(left));
    }
}

#[test]
fn a_legacy_transaction_keeps_its_type() {
    let client = Client::new(Chain::new());
    let tx = TxLegacy { gas_price: BASE_FEE.into(), gas_limit: 60_000, ..TxLegacy::default() };
    let hash = client.ask("eth_sendRawTransaction", json!([signed_by(DEV_ACCOUNTS[0].key, tx)]));
    let receipt = client.receipt(&hash);
    assert_eq!((number(&receipt["type"]), &receipt["contractAddress"]), (0, &json!(ME.create(0))));
}

#[test]
fn an_account_can_delegate_to_a_program() {
    let (client, program) = Client::with(&store());
    let wallet = DEV_ACCOUNTS[1];
    let authorization =
        Authorization { chain_id: U256::from(CHAIN_ID), address: program, nonce: 0 };
    let signature = sign_message(wallet.key, authorization.signature_hash()).unwrap();
    let tx = TxEip7702 {
        chain_id: CHAIN_ID,
        nonce: 1,
        gas_limit: 200_000,
        max_fee_per_gas: BASE_FEE.into(),
        to: wallet.address,
        authorization_list: vec![authorization.into_signed(signature)],
        input: words(&[1, 7]).into(),
        ..TxEip7702::default()
    };
    client.ask("eth_sendRawTransaction", json!([signed_by(DEV_ACCOUNTS[0].key, tx)]));
    assert_eq!(client.ask("eth_getStorageAt", json!([wallet.address, "0x1"])), json!(word(7)));
}

#[test]
fn an_invalid_transaction_is_refused_in_geths_words() {
    let client = Client::new(Chain::new());
    client.ask("eth_sendRawTransaction", signed(payment()));
    let next = || TxEip1559 { nonce: 1, ..payment() };
    for (tx, reason) in [
        (payment(), "nonce too low"),
        (TxEip1559 { nonce: 2, ..payment() }, "nonce too high"),
        (TxEip1559 { chain_id: 1, ..next() }, "invalid chain id"),
        (TxEip1559 { max_fee_per_gas: 0, ..next() }, "less than block base fee"),
        (TxEip1559 { gas_limit: 20_000, ..next() }, "intrinsic gas too low"),
        (TxEip1559 { value: U256::ONE << 200, ..next() }, "insufficient funds"),
        (TxEip1559 { input: vec![0; 95_000].into(), ..next() }, "oversized data"),
    ] {
        client.assert_refuses("eth_sendRawTransaction", signed(tx), reason);
    }
    client.assert_refuses("eth_sendRawTransaction", json!(["0x02c0"]), "not a signed transaction");
    client.assert_refuses("eth_sendTransaction", json!([{ "from": STRANGER }]), "unknown account");
    assert_eq!(client.ask("eth_blockNumber", json!([])), "0x1");
}

#[test]
fn a_failing_transaction_with_its_own_gas_limit_is_mined() {
    let (client, program) = Client::with("unreachable");
    let hash =
        client.ask("eth_sendTransaction", json!([{ "from": ME, "to": program, "gas": "0x10000" }]));
    assert_eq!(client.receipt(&hash)["status"], "0x0");
}

#[test]
fn without_automine_transactions_wait_and_then_share_a_block() {
    let (client, program) = Client::with(&logger());
    client.ask("evm_setAutomine", json!([false]));
    let first = signed(TxEip1559 { nonce: 1, to: program.into(), gas_limit: 90_000, ..payment() });
    let hashes = [client.ask("eth_sendRawTransaction", first.clone()), client.send(program, &[])];
    client.assert_refuses("eth_sendRawTransaction", first, "already known");

    let nonce = |tag| number(&client.ask("eth_getTransactionCount", json!([ME, tag])));
    assert_eq!((nonce("latest"), nonce("pending")), (1, 3));
    let waiting = client.ask("eth_getTransactionByHash", json!([hashes[1]]));
    assert_eq!((&waiting["hash"], &waiting["blockNumber"]), (&hashes[1], &Value::Null));
    assert_eq!(client.receipt(&hashes[1]), Value::Null);

    client.ask("anvil_setBalance", json!([STRANGER, "0x1"]));
    client.ask("evm_mine", json!([]));
    let block = client.block("0x2");
    assert_eq!(block["transactions"], json!(hashes));
    let second = client.receipt(&hashes[1]);
    assert_eq!(
        (&second["cumulativeGasUsed"], number(&second["logs"][0]["logIndex"])),
        (&block["gasUsed"], 1)
    );
    assert_eq!(client.ask("eth_getBlockReceipts", json!(["0x2"]))[1], second);
}

#[test]
fn a_nonce_that_comes_a_little_early_is_held() {
    let client = Client::new(Chain::new());
    let send = |nonce| {
        client.ask("eth_sendTransaction", json!([{ "from": ME, "to": ME, "nonce": nonce }]))
    };
    std::thread::scope(|threads| {
        let second = threads.spawn(|| send("0x1"));
        std::thread::sleep(std::time::Duration::from_millis(100));
        send("0x0");
        let sent = client.ask("eth_getTransactionByHash", json!([second.join().unwrap()]));
        assert_eq!(sent["blockNumber"], "0x2");
        assert_eq!(sent["blockTimestamp"], client.block("latest")["timestamp"]);
    });
}

#[test]
fn an_estimate_with_no_block_is_of_the_next() {
    let (client, program) =
        Client::with("(return (i64.lt_u (call $block_timestamp) (i64.const 1767300000)))");
    client.ask("evm_increaseTime", json!([DAY]));
    client.ask("eth_estimateGas", json!([request(program, &[])]));
    client.assert_refuses("eth_estimateGas", json!([request(program, &[]), "latest"]), "reverted");
}
