//! Serves hostios: each takes its price from the frame's ink, then does its work.

use std::ops::Range;

use alloy_primitives::{Address, B256, Bytes, Log, U256, keccak256};
use revm::{
    context::JournalTr,
    interpreter::{CallInputs, FrameInput, Host as _},
};

use super::{
    INK_PER_GAS,
    hostio::{Hostio, Request},
    log_gas,
    storage::StorageCache,
    touch_gas,
};
use crate::vm::Ctx;

/// Why a program does not simply carry on after a hostio.
pub(super) enum Stop {
    /// It ended, with this status: 0 for success.
    Exit(u32),
    /// It waits for another frame.
    Call(FrameInput),
    Trap,
    OutOfInk,
    OutOfStack,
}

pub(super) type Served<T = u64> = Result<T, Stop>;

/// What the host keeps for one frame.
#[derive(Default)]
pub(super) struct Frame {
    pub address: Address,
    pub caller: Address,
    pub value: U256,
    pub is_static: bool,
    pub ink: u64,
    pub refund: i64,
    pub output: Bytes,
    pub return_data: Bytes,
    pub storage: StorageCache,
    args: Bytes,
    reentrant: bool,
    /// The last code fetched, which is free to fetch again.
    code: Option<(Address, Bytes)>,
}

impl Frame {
    pub fn new(call: &CallInputs, args: Bytes, reentrant: bool) -> Self {
        Self {
            address: call.target_address,
            caller: call.caller,
            value: call.call_value(),
            is_static: call.is_static,
            ink: call.gas_limit * INK_PER_GAS,
            args,
            reentrant,
            ..Self::default()
        }
    }

    pub fn gas_left(&self) -> u64 {
        self.ink / INK_PER_GAS
    }

    pub fn buy_ink(&mut self, ink: u64) -> Served<()> {
        self.ink = self.ink.checked_sub(ink).ok_or(Stop::OutOfInk)?;
        Ok(())
    }

    pub fn buy_gas(&mut self, gas: u64) -> Served<()> {
        self.buy_ink(gas.saturating_mul(INK_PER_GAS))
    }

    pub fn require_gas(&self, gas: u64) -> Served<()> {
        if self.gas_left() < gas { Err(Stop::OutOfInk) } else { Ok(()) }
    }

    pub fn require_writable(&self) -> Served<()> {
        if self.is_static { Err(Stop::Trap) } else { Ok(()) }
    }
}

/// The ink to copy bytes out of a program's memory.
pub(super) fn read_ink(bytes: u64) -> u64 {
    16_381 + 55 * bytes.saturating_sub(32)
}

/// The ink to copy bytes into it.
fn write_ink(bytes: usize) -> u64 {
    5040 + 30 * (bytes as u64).saturating_sub(32)
}

/// A paused program, with the chain around it.
pub(super) struct Host<'h, 'a> {
    pub ctx: &'h mut Ctx<'a>,
    pub frame: &'h mut Frame,
    pub memory: &'h mut [u8],
}

impl Host<'_, '_> {
    /// Returns the hostio's result, or 0 if it has none.
    pub fn serve(&mut self, Request { hostio, args }: Request) -> Served {
        use Hostio::*;
        self.frame.buy_ink(hostio.base_ink())?;
        let [a, b, c, d, ..] = args;
        match hostio {
            ReadArgs => {
                self.frame.buy_ink(write_ink(self.frame.args.len()))?;
                self.write(a, self.frame.args.clone())
            }
            WriteResult => {
                self.frame.buy_ink(2 * read_ink(b))?;
                self.frame.output = Bytes::copy_from_slice(self.read(a, b)?);
                Ok(0)
            }
            ExitEarly => Err(Stop::Exit(a as u32)),
            PayForMemoryGrow => self.grow(a),
            Keccak => {
                self.frame.buy_ink(21_000 * b.div_ceil(32).saturating_sub(2))?;
                self.write(c, keccak256(self.read(a, b)?))
            }
            EmitLog => self.log(a, b, c),

            StorageLoad => self.storage_load(a, b),
            StorageCache => self.storage_cache(a, b),
            StorageFlush => self.storage_flush(a != 0),
            TransientLoad => self.transient_load(a, b),
            TransientStore => self.transient_store(a, b),

            Call | DelegateCall | StaticCall => self.call(hostio, args),
            Create1 | Create2 => self.create(hostio, args),
            ReadReturnData => {
                let part = slice(&self.frame.return_data, b, c);
                self.frame.buy_ink(write_ink(part.len()))?;
                self.write(a, &part).map(|_| part.len() as u64)
            }
            ReturnDataSize => Ok(self.frame.return_data.len() as u64),

            AccountBalance | AccountCodehash => self.account_word(hostio, a, b),
            AccountCodeSize => Ok(self.code(a)?.len() as u64),
            AccountCode => {
                let code = self.code(a)?;
                self.frame.buy_ink(write_ink(code.len()))?;
                let part = slice(&code, b, c);
                self.write(d, &part).map(|_| part.len() as u64)
            }

            MsgSender => self.write(a, self.frame.caller),
            MsgValue => self.write_word(a, self.frame.value),
            TxOrigin => self.write(a, self.ctx.tx.caller),
            TxGasPrice => self.write_word(a, self.ctx.effective_gas_price()),
            ContractAddress => self.write(a, self.frame.address),
            BlockBasefee => self.write_word(a, self.ctx.basefee()),
            BlockCoinbase => self.write(a, self.ctx.block.beneficiary),
            BlockNumber => Ok(self.ctx.block.number.to()),
            BlockTimestamp => Ok(self.ctx.block.timestamp.to()),
            BlockGasLimit => Ok(self.ctx.block.gas_limit),
            ChainId => Ok(self.ctx.cfg.chain_id),
            MsgReentrant => Ok(self.frame.reentrant.into()),
            GasLeft => Ok(self.frame.gas_left()),
            InkLeft => Ok(self.frame.ink),
            InkPrice => Ok(INK_PER_GAS),

            MathDiv | MathMod | MathPow | MathAddMod | MathMulMod => self.math(hostio, a, b, c),
        }
    }

    fn grow(&mut self, count: u64) -> Served {
        if count == 0 {
            self.frame.buy_ink(8400)?;
        }
        let pages = &mut self.ctx.chain.pages;
        self.frame.buy_gas(pages.price(count))?;
        pages.add(count);
        Ok(0)
    }

    fn log(&mut self, pointer: u64, length: u64, topics: u64) -> Served {
        let data_bytes =
            length.checked_sub(32 * topics).filter(|_| topics <= 4).ok_or(Stop::Trap)?;
        self.frame.buy_ink(read_ink(length))?;
        self.frame.buy_gas(log_gas(topics, data_bytes))?;
        self.frame.require_writable()?;
        let (topics, data) = self.read(pointer, length)?.split_at(32 * topics as usize);
        let topics = topics.chunks(32).map(B256::from_slice).collect();
        let log = Log::new_unchecked(self.frame.address, topics, Bytes::copy_from_slice(data));
        self.ctx.log(log);
        Ok(0)
    }

    fn account_word(&mut self, hostio: Hostio, address: u64, destination: u64) -> Served {
        self.frame.require_gas(touch_gas(true))?;
        let address = self.read_address(address)?;
        let Ok(account) = self.ctx.journaled_state.load_account(address);
        self.frame.buy_gas(touch_gas(account.is_cold))?;
        let word = match hostio {
            Hostio::AccountBalance => account.info.balance.into(),
            _ if account.is_empty() => B256::ZERO,
            _ => account.info.code_hash,
        };
        self.write(destination, word)
    }

    fn code(&mut self, address: u64) -> Served<Bytes> {
        self.frame.require_gas(touch_gas(true))?;
        let address = self.read_address(address)?;
        if let Some((_, code)) = self.frame.code.as_ref().filter(|(last, _)| *last == address) {
            return Ok(code.clone());
        }
        let code = self.ctx.load_account_code(address).ok_or(Stop::Trap)?;
        self.frame.buy_gas(touch_gas(code.is_cold) + 700)?;
        if !code.data.is_empty() {
            self.frame.code = Some((address, code.data.clone()));
        }
        Ok(code.data)
    }

    /// 256-bit arithmetic as the EVM does it. The result replaces the first operand.
    fn math(&mut self, hostio: Hostio, first: u64, second: u64, modulus: u64) -> Served {
        let (x, y) = (self.read_word(first)?, self.read_word(second)?);
        let result = match hostio {
            Hostio::MathDiv => x.checked_div(y).unwrap_or_default(),
            Hostio::MathMod => x.checked_rem(y).unwrap_or_default(),
            Hostio::MathAddMod => x.add_mod(y, self.read_word(modulus)?),
            Hostio::MathMulMod => x.mul_mod(y, self.read_word(modulus)?),
            _ => {
                self.frame.buy_ink(17_500 * (1 + y.byte_len() as u64))?;
                x.wrapping_pow(y)
            }
        };
        self.write_word(first, result)
    }

    pub fn read(&self, pointer: u64, length: u64) -> Served<&[u8]> {
        self.memory.get(span(pointer, length)).ok_or(Stop::Trap)
    }

    pub fn read_word(&self, pointer: u64) -> Served<U256> {
        self.read(pointer, 32).map(U256::from_be_slice)
    }

    pub fn read_address(&self, pointer: u64) -> Served<Address> {
        self.read(pointer, 20).map(Address::from_slice)
    }

    pub fn write(&mut self, pointer: u64, bytes: impl AsRef<[u8]>) -> Served {
        let bytes = bytes.as_ref();
        let place = self.memory.get_mut(span(pointer, bytes.len() as u64)).ok_or(Stop::Trap)?;
        place.copy_from_slice(bytes);
        Ok(0)
    }

    pub fn write_word(&mut self, pointer: u64, word: U256) -> Served {
        self.write(pointer, B256::from(word))
    }
}

fn span(start: u64, length: u64) -> Range<usize> {
    start as usize..(start as usize).saturating_add(length as usize)
}

/// As much of the asked range as there is.
fn slice(bytes: &Bytes, offset: u64, length: u64) -> Bytes {
    let Range { start, end } = span(offset, length);
    bytes.slice(start.min(bytes.len())..end.min(bytes.len()))
}
