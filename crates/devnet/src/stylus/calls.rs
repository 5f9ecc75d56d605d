//! The hostios that open another frame.
//!
//! A program pays for the frame's gas once it has ended, and pays for all of it: unlike the EVM,
//! Stylus does not give the caller what is left of a transfer's stipend.

use alloy_primitives::{Address, Bytes, U256};
use revm::{
    context::{CreateScheme, JournalTr},
    handler::FrameResult,
    interpreter::{
        CallInput, CallInputs, CallScheme, CallValue, CreateInputs, FrameInput, InstructionResult,
    },
};

use super::host::{Host, Served, Stop, read_ink};
use crate::{
    gas::{gas_used, touch_gas},
    wasm::{Hostio, Request},
};

const TRANSFER_GAS: u64 = 9000;
const NEW_ACCOUNT_GAS: u64 = 25_000;
const STIPEND: u64 = 2300;
const CREATE_GAS: u64 = 32_000;
const HASH_WORD_GAS: u64 = 6;
/// Nitro gives this status for every failed call, reverted or not.
const FAILED: u64 = 2;

impl Host<'_, '_> {
    pub(super) fn call(&mut self, hostio: Hostio, args: [u64; 6]) -> Served {
        let [to, data, length, ..] = args;
        let (value, asked_gas) = match hostio {
            Hostio::Call => (self.read_word(args[3])?, args[4]),
            _ => (U256::ZERO, args[3]),
        };
        let (to, input) = (self.read_address(to)?, self.read_payload(data, length)?);
        let pays = !value.is_zero();
        if pays && self.frame.is_static {
            return self.write_length(args[5], Bytes::new()).map(|_| FAILED);
        }

        let Ok(account) = self.ctx.journaled_state.load_account_with_code(to);
        let new_account_gas = if account.is_empty() { NEW_ACCOUNT_GAS } else { 0 };
        let value_gas = if pays { TRANSFER_GAS + new_account_gas } else { 0 };
        self.frame.buy_gas(touch_gas(account.is_cold) + value_gas)?;
        let delegate = account.info.code.as_ref().and_then(|code| code.eip7702_address());
        let Ok(holder) = self.ctx.journaled_state.load_account_with_code(delegate.unwrap_or(to));
        let known_bytecode = (holder.info.code_hash, holder.info.code.clone().unwrap_or_default());

        let frame = &self.frame;
        let mut call = CallInputs {
            input: CallInput::Bytes(input),
            return_memory_offset: 0..0,
            gas_limit: asked_gas.min(frame.gas_left() * 63 / 64) + if pays { STIPEND } else { 0 },
            reservoir: 0,
            bytecode_address: to,
            known_bytecode,
            target_address: to,
            caller: frame.address,
            value: CallValue::Transfer(value),
            scheme: CallScheme::Call,
            is_static: frame.is_static,
            charged_new_account_state_gas: false,
        };
        if hostio == Hostio::StaticCall {
            (call.scheme, call.is_static) = (CallScheme::StaticCall, true);
        } else if hostio == Hostio::DelegateCall {
            (call.scheme, call.value) =
                (CallScheme::DelegateCall, CallValue::Apparent(frame.value));
            (call.target_address, call.caller) = (frame.address, frame.caller);
        }
        Err(Stop::Call(FrameInput::Call(Box::new(call))))
    }

    pub(super) fn create(&mut self, hostio: Hostio, args: [u64; 6]) -> Served {
        let [code, length, value, salt, ..] = args;
        let (code, value) = (self.read_payload(code, length)?, self.read_word(value)?);
        let (scheme, hash_gas) = match hostio {
            Hostio::Create1 => (CreateScheme::Create, 0),
            _ => {
                let scheme = CreateScheme::Create2 { salt: self.read_word(salt)? };
                (scheme, HASH_WORD_GAS * length.div_ceil(32))
            }
        };
        if self.frame.is_static {
            return Err(Stop::OutOfInk);
        }
        self.frame.buy_gas(CREATE_GAS + hash_gas)?;
        let gas = self.frame.gas_left() - self.frame.gas_left() / 64;
        let create = CreateInputs::new(self.frame.address, scheme, value, code, gas, 0);
        Err(Stop::Call(FrameInput::Create(Box::new(create))))
    }

    /// Completes the hostio whose frame has ended.
    pub(super) fn finish_call(&mut self, request: Request, end: FrameResult) -> Served {
        self.frame.buy_gas(gas_used(&end))?;
        let result = end.instruction_result();
        if result.is_ok() {
            self.frame.refund += end.gas().refunded();
        }
        // The pointers for the results come last.
        let last = if matches!(request.hostio, Hostio::Call | Hostio::Create2) { 5 } else { 4 };
        let (output, returns_data) = match end {
            FrameResult::Call(call) => (call.result.output, result.is_ok_or_revert()),
            FrameResult::Create(create) => {
                let address = create.address.filter(|_| result.is_ok());
                self.write(request.args[last - 1], address.unwrap_or(Address::ZERO))?;
                (create.result.output, result == InstructionResult::Revert)
            }
        };
        self.write_length(request.args[last], if returns_data { output } else { Bytes::new() })?;
        Ok(if result.is_ok() { 0 } else { FAILED })
    }

    fn read_payload(&mut self, pointer: u64, length: u64) -> Served<Bytes> {
        self.frame.buy_ink(2 * read_ink(length))?;
        self.read(pointer, length).map(Bytes::copy_from_slice)
    }

    /// Keeps the return data, and tells the program its length.
    fn write_length(&mut self, pointer: u64, return_data: Bytes) -> Served {
        self.frame.return_data = return_data;
        self.write(pointer, (self.frame.return_data.len() as u32).to_le_bytes())
    }
}
