//! A launch's transactions as files, for a wallet elsewhere.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use alloy_primitives::{B256, U256, keccak256};
use anyhow::Result;
use dungeon_miners_client::deploy::{Quote, Step};
use serde_json::{Value, json};

use crate::files;

const SCRIPT: &str = "send.sh";

/// Writes a batch for Safe's Transaction Builder for each step, and a script of `cast` lines. One
/// batch of all would be more than a sequencer takes in a transaction.
pub fn write(folder: &Path, chain_id: u64, steps: &[Step], quote: &Quote) -> Result<Vec<String>> {
    remove_earlier(folder)?;
    let mut script =
        "#!/bin/sh\n# Give it cast's flags, such as --ledger --rpc-url URL.\nset -e\n".to_owned();
    let (mut written, now) = (Vec::new(), SystemTime::UNIX_EPOCH.elapsed()?.as_millis());
    for ((Step { name, to, input, .. }, cost), number) in steps.iter().zip(&quote.costs).zip(1..) {
        // They may be signed days later, and what the fee does not need comes back.
        let value = cost.data_fee * U256::from(2);
        let mut batch = json!({
            "version": "1.0",
            "chainId": chain_id.to_string(),
            "createdAt": now,
            "meta": { "name": format!("Dungeon Miners: {name}") },
            "transactions": [{ "to": to.to_string(), "value": value.to_string(), "data": input }],
        });
        batch["meta"]["checksum"] = json!(checksum(&batch));
        let path = folder.join(format!("step-{number:02}-{}.json", name.replace(' ', "-")));
        files::save(&path, batch.to_string())?;
        written.push(path.display().to_string());
        script += &format!(
            "echo '{name}'\ncast send {to} {input} --value {value} --chain {chain_id} \"$@\"\n"
        );
    }
    files::save(&folder.join(SCRIPT), script)?;
    Ok(written)
}

/// The Transaction Builder warns of a batch whose `meta.checksum` is not this. The name does not count.
fn checksum(batch: &Value) -> B256 {
    let mut nameless = batch.clone();
    nameless["meta"]["name"] = Value::Null;
    keccak256(text_to_hash(&nameless))
}

/// JSON, but an object is the list of its sorted keys and then each value with a comma after it.
fn text_to_hash(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(text_to_hash)).join(","))
        }
        Value::Object(object) => {
            let sorted = BTreeMap::from_iter(object);
            let values = String::from_iter(sorted.values().map(|value| text_to_hash(value) + ","));
            format!("{{{}{values}}}", json!(Vec::from_iter(sorted.keys())))
        }
        plain => plain.to_string(),
    }
}

/// They are numbered anew, so an earlier run's would be in the way.
fn remove_earlier(folder: &Path) -> Result<()> {
    files::make_folder(folder)?;
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        let is_step =
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("step-"));
        if is_step
            && std::fs::read_to_string(&path).is_ok_and(|text| text.contains("\"Dungeon Miners: "))
        {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}

pub fn instructions(folder: &Path) -> String {
    format!(
        "Nothing was sent. Send the steps in {} in order: with `sh {} --ledger`, or one at a time \
         through a Safe's Transaction Builder. Then run this command again.",
        folder.display(),
        folder.join(SCRIPT).display(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected value comes from the Transaction Builder's own `calculateChecksum`.
    #[test]
    fn the_checksum_is_the_transaction_builders() {
        let batch = json!({
            "version": "1.0",
            "chainId": "42161",
            "createdAt": 1_798_891_200_000_u64,
            "meta": { "name": "Dungeon Miners: game" },
            "transactions": [
                { "to": "0xcEcba2F1DC234f70Dd89F2041029807F8D03A990", "value": "7", "data": "0x12ab" },
            ],
        });
        assert_eq!(
            checksum(&batch).to_string(),
            "0xa247e056930084beef77e8a4b642aedf1f4656f013706c0b92c3b264bf24fef5"
        );
    }
}
