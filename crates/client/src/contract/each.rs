//! One view for many Miners, in few calls.

use alloy_primitives::{Address, U256};
use alloy_rpc_types_eth::{TransactionInput, TransactionRequest};
use alloy_sol_types::{SolCall, SolType};

use crate::error::if_answered;
use crate::{Contract, Error, Result};

/// Miners in one call. Its answer is code to the chain, so at most 24,576 bytes: 64 of 11 words fit.
pub(crate) const MINERS_PER_CALL: usize = 64;

const CALLS_PER_BATCH: usize = 8;

impl Contract {
    /// Calls a view that takes a Miner's id and has an answer of a fixed size, for each of `ids`.
    /// `None` stands for the contract's own refusal.
    pub(crate) async fn view_each<C: SolCall>(
        &self,
        call: impl Fn(U256) -> C,
        ids: &[u64],
        block: u64,
    ) -> Result<Vec<Option<C::Return>>> {
        let size = const { C::ReturnTuple::ENCODED_SIZE.expect("an answer of a fixed size") };
        let (mut answers, mut is_batching) = (Vec::new(), ids.len() > MINERS_PER_CALL);
        for group in ids.chunks(MINERS_PER_CALL * CALLS_PER_BATCH) {
            let pages = group.chunks(MINERS_PER_CALL);
            let requests: Vec<_> =
                pages.clone().map(|ids| gather(self.address, C::SELECTOR, size, ids)).collect();
            let mut outputs = vec![None; requests.len()];
            if is_batching {
                outputs = self.node.try_batch(&requests, block.into()).await;
                is_batching = outputs.iter().any(Option::is_some);
            }
            for ((page, request), mut output) in pages.zip(requests).zip(outputs) {
                if output.is_none() {
                    output = if_answered(self.node.call(request, block.into()).await)?;
                }
                let output = output.unwrap_or_default();
                let mut entries = output.chunks_exact(32 + size);
                for &id in page {
                    // A plain call tells why one failed, and serves where no creation code is run.
                    answers.push(match entries.next().and_then(decode::<C>) {
                        Some(answer) => Some(answer),
                        None => match self.view(call(U256::from(id)), block.into()).await {
                            Err(Error::Refused { .. }) => None,
                            answer => Some(answer?),
                        },
                    });
                }
            }
        }
        Ok(answers)
    }
}

fn decode<C: SolCall>(entry: &[u8]) -> Option<C::Return> {
    let (length, answer) = entry.split_at(32);
    let is_whole = U256::from_be_slice(length) == U256::from(answer.len());
    C::abi_decode_returns(answer).ok().filter(|_| is_whole)
}

/// A call of creation code, which needs no contract on the chain. For each id it returns a word with
/// the length of the answer, which is 0 if the view failed, and then `size` bytes of that answer.
fn gather(to: Address, selector: [u8; 4], size: usize, ids: &[u64]) -> TransactionRequest {
    const MUL: u8 = 0x02;
    const RETURNDATASIZE: u8 = 0x3d;
    const MSTORE: u8 = 0x52;
    const GAS: u8 = 0x5a;
    const PUSH0: u8 = 0x5f;
    const RETURN: u8 = 0xf3;
    const STATICCALL: u8 = 0xfa;
    // In memory, the selector ends the first word and the id is the second. The entries follow.
    let (calldata, id_place, entries) = (28, 32, 64);

    let push = |bytes: &[u8]| [&[PUSH0 + bytes.len() as u8], bytes].concat();
    let number = |number: usize| push(&(number as u16).to_be_bytes());
    let mut code = vec![push(&selector), vec![PUSH0, MSTORE]];
    for (entry, id) in (entries..).step_by(32 + size).zip(ids) {
        code.extend([push(&id.to_be_bytes()), number(id_place), vec![MSTORE]]);
        code.extend([size, entry + 32, 4 + 32, calldata].map(number));
        code.extend([push(to.as_slice()), vec![GAS, STATICCALL, RETURNDATASIZE, MUL]]);
        code.extend([number(entry), vec![MSTORE]]);
    }
    code.extend([number(ids.len() * (32 + size)), number(entries), vec![RETURN]]);
    TransactionRequest::default().input(TransactionInput::both(code.concat().into()))
}
