//! The functions that a program may import.

use wasmi::{Func, FuncType, Store, Val, ValType};

use crate::profile::Part;

/// A hostio that a paused program is waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub hostio: Hostio,
    pub args: [u64; 6],
}

macro_rules! hostios {
    ($($variant:ident $name:ident($($param:ident),*) $(-> $result:ident)?, $ink:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Hostio { $($variant),* }

        impl Hostio {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($name)),* }
            }

            /// The ink that it costs whatever it is asked.
            pub fn base_ink(self) -> u64 {
                match self { $(Self::$variant => $ink),* }
            }

            fn signature(self) -> (&'static [ValType], &'static [ValType]) {
                match self {
                    $(Self::$variant => (&[$(ValType::$param),*], &[$(ValType::$result)?])),*
                }
            }
        }
    };
}

hostios! {
    ReadArgs read_args(I32), 8400;
    WriteResult write_result(I32, I32), 8400;
    ExitEarly exit_early(I32), 0;
    PayForMemoryGrow pay_for_memory_grow(I32), 0;
    Keccak native_keccak256(I32, I32, I32), 121_800;
    EmitLog emit_log(I32, I32, I32), 68_073;

    StorageLoad storage_load_bytes32(I32, I32), 18_480;
    StorageCache storage_cache_bytes32(I32, I32), 18_480;
    StorageFlush storage_flush_cache(I32), 68_073;
    TransientLoad transient_load_bytes32(I32, I32), 78_153;
    TransientStore transient_store_bytes32(I32, I32), 78_153;

    Call call_contract(I32, I32, I32, I32, I64, I32) -> I32, 83_193;
    DelegateCall delegate_call_contract(I32, I32, I32, I64, I32) -> I32, 83_193;
    StaticCall static_call_contract(I32, I32, I32, I64, I32) -> I32, 83_193;
    Create1 create1(I32, I32, I32, I32, I32), 83_193;
    Create2 create2(I32, I32, I32, I32, I32, I32), 88_233;
    ReadReturnData read_return_data(I32, I32, I32) -> I32, 68_073;
    ReturnDataSize return_data_size() -> I32, 8400;

    AccountBalance account_balance(I32, I32), 78_153;
    AccountCodehash account_codehash(I32, I32), 78_153;
    AccountCodeSize account_code_size(I32) -> I32, 68_073;
    AccountCode account_code(I32, I32, I32, I32) -> I32, 68_073;

    MsgSender msg_sender(I32), 13_440;
    MsgValue msg_value(I32), 13_440;
    TxOrigin tx_origin(I32), 13_440;
    TxGasPrice tx_gas_price(I32), 13_440;
    ContractAddress contract_address(I32), 13_440;
    BlockBasefee block_basefee(I32), 13_440;
    BlockCoinbase block_coinbase(I32), 13_440;
    BlockNumber block_number() -> I64, 8400;
    BlockTimestamp block_timestamp() -> I64, 8400;
    BlockGasLimit block_gas_limit() -> I64, 8400;
    ChainId chainid() -> I64, 8400;
    MsgReentrant msg_reentrant() -> I32, 8400;
    GasLeft evm_gas_left() -> I64, 8400;
    InkLeft evm_ink_left() -> I64, 8400;
    InkPrice tx_ink_price() -> I32, 8400;

    MathDiv math_div(I32, I32), 43_520;
    MathMod math_mod(I32, I32), 43_520;
    MathPow math_pow(I32, I32), 26_520;
    MathAddMod math_add_mod(I32, I32, I32), 49_560;
    MathMulMod math_mul_mod(I32, I32, I32), 52_660;
}

impl Hostio {
    pub fn find(module: &str, name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|hostio| module == "vm_hooks" && hostio.name() == name)
    }

    pub fn has_type(self, ty: &wasmparser::FuncType) -> bool {
        let same = |ours: &[ValType], theirs: &[wasmparser::ValType]| {
            let convert = |ty: &ValType| match ty {
                ValType::I64 => wasmparser::ValType::I64,
                _ => wasmparser::ValType::I32,
            };
            ours.iter().map(convert).eq(theirs.iter().copied())
        };
        let (params, results) = self.signature();
        same(params, ty.params()) && same(results, ty.results())
    }

    /// Where a profile counts it.
    pub fn part(self) -> Part {
        match self {
            Self::PayForMemoryGrow => Part::Memory,
            Self::StorageLoad | Self::StorageCache | Self::StorageFlush => Part::Storage,
            Self::TransientLoad | Self::TransientStore => Part::Storage,
            _ => Part::Hostios,
        }
    }

    /// `value` as the type that it returns, if it returns anything.
    pub fn result(self, value: u64) -> Option<Val> {
        self.signature().1.first().map(|ty| match ty {
            ValType::I64 => Val::I64(value as i64),
            _ => Val::I32(value as i32),
        })
    }

    /// The import itself, which leaves a [`Request`] in the store and pauses the program.
    pub fn define(self, store: &mut Store<Option<Request>>) -> Func {
        let (params, results) = self.signature();
        let ty = FuncType::new(params.iter().copied(), results.iter().copied());
        Func::new(store, ty, move |mut caller, values, _| {
            let mut args = [0; 6];
            for (arg, value) in args.iter_mut().zip(values) {
                *arg = match *value {
                    Val::I32(value) => value.cast_unsigned().into(),
                    Val::I64(value) => value.cast_unsigned(),
                    _ => unreachable!("hostios take only integers"),
                };
            }
            *caller.data_mut() = Some(Request { hostio: self, args });
            Err(wasmi::Error::i32_exit(0))
        })
    }
}
