use dungeon_miners_devnet::SavedChain;

use super::*;

fn load(text: &str) -> Result<Chain, String> {
    let saved: SavedChain = serde_json::from_str(text).map_err(|error| error.to_string())?;
    Chain::try_from(saved).map_err(|error| error.to_string())
}

#[test]
fn a_saved_chain_answers_and_goes_on_as_the_first_would() {
    let (client, program) = Client::with(&(logger() + &store()));
    client.ask("anvil_setNextBlockBaseFeePerGas", json!([777]));
    let sent = client.send(program, &words(&[1, 2]));
    client.ask("anvil_mine", json!([1000]));
    client.ask("evm_increaseTime", json!([DAY]));
    let mut first = client.0.with_chain(|chain| chain.clone());
    let text = serde_json::to_string(&SavedChain::from(&first)).unwrap();
    let mut second = load(&text).unwrap();

    let resumed = Client::new(second.clone());
    for (method, params) in [
        ("eth_getBlockByNumber", json!(["latest", true])),
        ("eth_getTransactionByHash", json!([sent])),
        ("eth_getTransactionReceipt", json!([sent])),
        ("eth_getLogs", json!([{ "fromBlock": "0x0" }])),
        ("eth_getStorageAt", json!([program, "0x1"])),
        ("eth_gasPrice", json!([])),
    ] {
        assert_eq!(resumed.ask(method, params.clone()), client.ask(method, params), "{method}");
    }
    let tx = dungeon_miners_devnet::Tx::call(ME, program, words(&[1, 3]));
    assert_eq!(second.send(tx.clone()), first.send(tx));
    assert_eq!(second.block_hash(second.block_number()), first.block_hash(first.block_number()));

    for (from, to, cause) in
        [("\"first\":1,", "\"first\":2,", "not in order"), ("[\"0x0061", "[\"0x0062", "damaged")]
    {
        assert!(load(&text.replace(from, to)).unwrap_err().contains(cause));
    }
}
