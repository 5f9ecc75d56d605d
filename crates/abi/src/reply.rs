//! A return type for contracts that encode a long `string` themselves.

use alloc::vec::Vec;

use stylus_sdk::ArbResult;
use stylus_sdk::abi::internal::EncodableReturnType;

/// The return data of a `string`, or of a revert, to be handed back as it is.
///
/// The SDK would copy a `String` twice more, and each 64 KiB of memory costs 1,000 gas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodedString(pub Result<Vec<u8>, Vec<u8>>);

impl EncodableReturnType for EncodedString {
    fn encode(self) -> ArbResult {
        self.0
    }
}

#[cfg(feature = "export-abi")]
impl stylus_sdk::abi::internal::AbiResult for EncodedString {
    type OkType = alloc::string::String;
}

#[cfg(feature = "export-abi")]
impl stylus_sdk::abi::export::internal::InnerTypes for EncodedString {}
