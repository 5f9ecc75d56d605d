//! Serves hostios: each takes its price from the frame's ink, then does its work.

use std::ops::Range;

use alloy_primitives::{B256, Bytes, Log, keccak256};
use revm::{context::JournalTr, interpreter::Host as _};

use super::host::{Host, Served, Stop, read_ink, span, write_ink};
use crate::{
    gas::{INK_PER_GAS, log_gas, touch_gas},
    wasm::{Hostio, Request},
};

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
}

/// As much of the asked range as there is.
fn slice(bytes: &Bytes, offset: u64, length: u64) -> Bytes {
    let Range { start, end } = span(offset, length);
    bytes.slice(start.min(bytes.len())..end.min(bytes.len()))
}
