//! The contracts' error type.

use alloc::vec::Vec;

use alloy_sol_types::SolError;

use crate::encoding::{Fields, Words, encode};

/// One of the errors in a contract's interface, already ABI-encoded.
///
/// An enum of all of them would make every `Result` over a hundred bytes wide, and moving
/// those about costs program size, which every call pays for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revert(Vec<u8>);

/// A value, or a [`Revert`].
pub type Result<T = (), E = Revert> = core::result::Result<T, E>;

impl Revert {
    /// What another contract reverted with, to be passed on as it is.
    pub fn from_return_data(data: Vec<u8>) -> Self {
        Self(data)
    }
}

impl<E: SolError> From<E> for Revert
where
    Fields<E::Parameters<'static>>: From<E> + Words,
{
    #[inline(always)]
    fn from(error: E) -> Self {
        Self(encode(E::SELECTOR, &Fields::<E::Parameters<'static>>::from(error)))
    }
}

impl From<Revert> for Vec<u8> {
    fn from(revert: Revert) -> Self {
        revert.0
    }
}

// `export-abi` can't show events either, so the whole interface is generated into `abi/` instead.
#[cfg(feature = "export-abi")]
impl stylus_sdk::abi::export::internal::InnerTypes for Revert {}
