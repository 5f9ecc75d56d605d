//! The TestVM, with calls answered by a [`World`]. Its own mocks share one return-data buffer, so
//! they can't serve an entry point that makes two different calls.

use std::cell::RefCell;
use std::rc::Rc;
use std::slice;

use alloy_primitives::{Address, B256, U256};
use stylus_sdk::stylus_core::host::*;
use stylus_sdk::testing::TestVM;

use super::world::{Answer, World};

/// What a contract under test takes for the chain.
#[derive(Clone)]
pub struct MockHost {
    pub(super) vm: TestVM,
    pub(super) world: Rc<RefCell<World>>,
}

impl Host for MockHost {}

impl MockHost {
    /// Leaves a call's return data where the SDK reads it, and gives the call's status.
    fn reply(&self, answer: Answer, answer_len: &mut usize) -> u8 {
        let (Ok(bytes) | Err(bytes)) = &answer;
        self.vm.write_result(bytes);
        *answer_len = bytes.len();
        answer.is_err().into()
    }
}

/// The TestVM's coinbase cannot be set.
impl BlockAccess for MockHost {
    fn block_basefee(&self) -> U256 {
        self.vm.block_basefee()
    }

    fn block_coinbase(&self) -> Address {
        self.world.borrow().coinbase
    }

    fn block_number(&self) -> u64 {
        self.vm.block_number()
    }

    fn block_timestamp(&self) -> u64 {
        self.vm.block_timestamp()
    }

    fn block_gas_limit(&self) -> u64 {
        self.vm.block_gas_limit()
    }
}

macro_rules! delegate {
    ($($access:ident { $($method:ident($($arg:ident: $type:ty),*) $(-> $out:ty)?;)* })*) => {$(
        impl $access for MockHost {$(
            fn $method(&self, $($arg: $type),*) $(-> $out)? {
                self.vm.$method($($arg),*)
            }
        )*}
    )*};
}

delegate! {
    AccountAccess {
        balance(account: Address) -> U256;
        contract_address() -> Address;
        code(account: Address) -> Vec<u8>;
        code_size(account: Address) -> usize;
        code_hash(account: Address) -> B256;
    }
    CalldataAccess {
        read_args(len: usize) -> Vec<u8>;
        read_return_data(offset: usize, size: Option<usize>) -> Vec<u8>;
        return_data_size() -> usize;
        write_result(data: &[u8]);
    }
    ChainAccess { chain_id() -> u64; }
    CryptographyAccess { native_keccak256(input: &[u8]) -> B256; }
    MemoryAccess { pay_for_memory_grow(pages: u16); }
    MessageAccess {
        msg_sender() -> Address;
        msg_reentrant() -> bool;
        msg_value() -> U256;
        tx_origin() -> Address;
    }
    MeteringAccess {
        evm_gas_left() -> u64;
        evm_ink_left() -> u64;
        tx_gas_price() -> U256;
        tx_ink_price() -> u32;
    }
    RawLogAccess {
        emit_log(input: &[u8], topics: usize);
        raw_log(topics: &[B256], data: &[u8]) -> Result<(), &'static str>;
    }
}

impl StorageAccess for MockHost {
    fn storage_load_bytes32(&self, key: U256) -> B256 {
        self.vm.get_storage(key)
    }

    unsafe fn storage_cache_bytes32(&self, key: U256, value: B256) {
        self.vm.set_storage(key, value);
    }

    fn flush_cache(&self, _clear: bool) {}
}

// SAFETY: neither touches its pointers.
unsafe impl UnsafeDeploymentAccess for MockHost {
    unsafe fn create1(&self, _: *const u8, _: usize, _: *const u8, _: *mut u8, _: *mut usize) {
        unreachable!("no contract here deploys another");
    }

    unsafe fn create2(
        &self,
        _: *const u8,
        _: usize,
        _: *const u8,
        _: *const u8,
        _: *mut u8,
        _: *mut usize,
    ) {
        unreachable!("no contract here deploys another");
    }
}

// SAFETY: each reads only the 20 bytes at `to`, the `len` at `data` and the 32 at `value`.
unsafe impl UnsafeCallAccess for MockHost {
    unsafe fn call_contract(
        &self,
        to: *const u8,
        data: *const u8,
        len: usize,
        value: *const u8,
        _gas: u64,
        answer_len: &mut usize,
    ) -> u8 {
        // SAFETY: the caller vouches for all three pointers.
        let ((to, data), value) =
            unsafe { (read_call(to, data, len), slice::from_raw_parts(value, 32)) };
        self.reply(self.world.borrow_mut().call(to, data, U256::from_be_slice(value)), answer_len)
    }

    unsafe fn static_call_contract(
        &self,
        to: *const u8,
        data: *const u8,
        len: usize,
        _gas: u64,
        answer_len: &mut usize,
    ) -> u8 {
        // SAFETY: the caller vouches for both pointers.
        let (to, data) = unsafe { read_call(to, data, len) };
        self.reply(self.world.borrow().answer(to, &data), answer_len)
    }

    unsafe fn delegate_call_contract(
        &self,
        _: *const u8,
        _: *const u8,
        _: usize,
        _: u64,
        _: &mut usize,
    ) -> u8 {
        unreachable!("no contract here delegates");
    }
}

unsafe fn read_call(to: *const u8, data: *const u8, len: usize) -> (Address, Vec<u8>) {
    // SAFETY: the SDK passes an address, and a slice with its length.
    let (to, data) = unsafe { (slice::from_raw_parts(to, 20), slice::from_raw_parts(data, len)) };
    (Address::from_slice(to), data.to_vec())
}
