//! The transactions that deploy a program.

use alloy_primitives::{Address, B256, U256, address, keccak256};
use alloy_sol_types::{SolCall, sol};

/// The contract through which `cargo stylus` deploys, activates and constructs in one transaction.
pub const STYLUS_DEPLOYER: Address = address!("0xcEcba2F1DC234f70Dd89F2041029807F8D03A990");

/// The usual CREATE2 factory. Its calldata is a salt and init code, and it returns 20 bytes.
pub const CREATE2_FACTORY: Address = address!("0x4e59b44847b379578588920cA78FbF26c0B4956C");

sol! {
    /// The contract at [`STYLUS_DEPLOYER`].
    #[allow(missing_docs)]
    interface StylusDeployer {
        function deploy(bytes bytecode, bytes initData, uint256 initValue, bytes32 salt)
            external payable returns (address);
        event ContractDeployed(address deployedContract);
        error ContractInitializationError(address newContract, bytes data);
    }

    /// Every constructor has this selector, whatever its arguments.
    function stylus_constructor();
}

/// Init code that returns `code`, in the 43-byte form that `cargo stylus verify` expects.
pub fn init_code(code: &[u8]) -> Vec<u8> {
    const PUSH32: u8 = 0x7f;
    // DUP1, PUSH1 43, PUSH1 0, CODECOPY, PUSH1 0, RETURN, STOP
    const COPY_AND_RETURN: [u8; 10] = [0x80, 0x60, 43, 0x60, 0, 0x39, 0x60, 0, 0xf3, 0];
    let length = B256::from(U256::from(code.len()));
    [&[PUSH32], length.as_slice(), &COPY_AND_RETURN, code].concat()
}

/// Whether this calldata for [`STYLUS_DEPLOYER`] creates `code` and does nothing else in creating it,
/// so that the program's storage starts empty.
pub fn is_plain_deployment(calldata: &[u8], code: &[u8]) -> bool {
    StylusDeployer::deployCall::abi_decode(calldata)
        .is_ok_and(|call| call.bytecode == init_code(code))
}

/// The calldata for [`CREATE2_FACTORY`] that puts `code` on the chain, and where it will be.
pub fn through_factory(code: &[u8]) -> (Vec<u8>, Address) {
    let init_code = init_code(code);
    let address = CREATE2_FACTORY.create2(B256::ZERO, keccak256(&init_code));
    ([&B256::ZERO[..], &init_code].concat(), address)
}

/// The call of [`STYLUS_DEPLOYER`] that creates `code` and gives its constructor these encoded
/// arguments. A salt of 0 leaves the address to the deployer's nonce.
pub fn deploy_call(code: &[u8], arguments: Option<&[u8]>, salt: u64) -> StylusDeployer::deployCall {
    let construct = |arguments| [&stylus_constructorCall::SELECTOR[..], arguments].concat();
    StylusDeployer::deployCall {
        bytecode: init_code(code).into(),
        initData: arguments.map(construct).unwrap_or_default().into(),
        initValue: U256::ZERO,
        salt: U256::from(salt).into(),
    }
}

/// Where a call with a salt puts its program. No other creation code can lead to that address,
/// whoever makes the call.
pub fn salted_address(call: &StylusDeployer::deployCall) -> Address {
    let salt = keccak256([&call.salt[..], &call.initData].concat());
    STYLUS_DEPLOYER.create2(salt, keccak256(&call.bytecode))
}
