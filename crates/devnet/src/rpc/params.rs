//! A request's positional parameters.

use alloy_eips::BlockId;
use alloy_primitives::U64;
use serde::Deserialize;
use serde_json::Value;

use super::error::{Answer, Error};

#[derive(Clone, Copy)]
pub(super) struct Params<'a>(pub &'a [Value]);

impl<'a> Params<'a> {
    pub fn optional<T: Deserialize<'a>>(self, index: usize) -> Answer<Option<T>> {
        let value = self.0.get(index).filter(|value| !value.is_null());
        value.map(T::deserialize).transpose().map_err(|reason| {
            Error::bad_params(format_args!("invalid argument {index}: {:.200}", reason.to_string()))
        })
    }

    pub fn required<T: Deserialize<'a>>(self, index: usize) -> Answer<T> {
        let missing = || Error::bad_params(format_args!("missing argument {index}"));
        self.optional(index)?.ok_or_else(missing)
    }

    /// A quantity, in hex, in decimal or as a JSON number.
    pub fn number(self, index: usize) -> Answer<u64> {
        self.required::<U64>(index).map(|number| number.to())
    }

    pub fn optional_number(self, index: usize) -> Answer<Option<u64>> {
        Ok(self.optional::<U64>(index)?.map(|number| number.to()))
    }

    /// A block's tag, number or hash. Without one, `latest`.
    pub fn block(self, index: usize) -> Answer<BlockId> {
        Ok(self.optional(index)?.unwrap_or(BlockId::latest()))
    }
}
